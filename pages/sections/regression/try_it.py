"""Two experiments: change the data, or change the plane."""

from functools import partial

import streamlit as st

from core.regression.surface import tilt, tilt_steps
from pages.charts.regression import fit_picture
from pages.charts.text import number
from pages.widgets.blocks import Block, Chart, KeyFigure, KeyFigures, Text, sampling_note
from pages.widgets.editors import cell_editor
from pages.widgets.escaping import markdown

from .model import Regression
from .picture import Angle, plane, raw_equation, view_of

_STEPS = range(-20, 21)


def render(analysis: Regression, angle: Angle) -> None:
    ways = {"edit": "Edit a value", "tilt": "Tilt a fit of your own"}
    way = analysis.choices.switch("try", "Experiment", ways)
    (render_editing if way == "edit" else render_tilting)(analysis, angle)


def render_editing(analysis: Regression, angle: Angle) -> None:
    left, right = st.columns([2, 3])
    with left:
        cell_editor(analysis.data, [*analysis.result.inputs.names, analysis.result.response], height=355)
    with right:
        analysis.show(following, angle)


def render_tilting(analysis: Regression, angle: Angle) -> None:
    if analysis.result.inputs.variables[analysis.result.inputs.position(angle.axes[0])].levels:
        st.info("Tilting needs a numeric predictor.")
        return
    left, right = st.columns([2, 3], gap="medium")
    labels = ["Raise it by", *(f"Add to the slope of {name}" for name in angle.axes)]
    moves = []
    with left:
        for n, (label, step) in enumerate(zip(labels, tilt_steps(analysis.result, angle.axes), strict=True)):
            show = partial(_multiple, step)
            moves.append(
                step
                * analysis.choices.one(
                    f"tilt{n}", markdown(label), _STEPS, -8 * (n == 1), show=show, widget=st.select_slider
                )
            )
        analysis.show(rival_sse, angle, moves)
    with right:
        analysis.show(rival_plane, angle, moves)


def following(analysis: Regression, angle: Angle) -> list[Block]:
    return [*plane(analysis, angle, "edited fit", 380), Text(raw_equation(analysis.result), "equation")]


def rival_sse(analysis: Regression, angle: Angle, moves: list[float]) -> list[Block]:
    fit = analysis.result
    _, sse = tilt(fit, view_of(analysis, angle), moves[0], moves[1:])
    yours = KeyFigure(
        "Your SSE", number(sse if any(moves) else fit.sse), "The sum of the squared vertical residuals from your fit."
    )
    return [KeyFigures([yours, KeyFigure("Least SSE", number(fit.sse), "The same for the least squares fit.")])]


def rival_plane(analysis: Regression, angle: Angle, moves: list[float]) -> list[Block]:
    fit = analysis.result
    view, _ = tilt(fit, view_of(analysis, angle), moves[0], moves[1:])
    figure = fit_picture(view, fit.response, analysis.data.row_labels(view.points.index), 420, rival=True)
    return [Chart("your fit", figure), *sampling_note(len(view.points), fit.n_rows)]


def _multiple(step: float, count: int) -> str:
    return f"{step * count:zg}".replace("-", "−")
