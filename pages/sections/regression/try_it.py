"""Two experiments: change the data, or change the plane."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from core.regression.surface import tilt, tilt_steps
from pages.controls.editors import cell_editor
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, KeyFigure, KeyFigures, Text, sampling_note
from pages.document.charts.regression import fit_picture
from pages.document.formats import number
from pages.workspace.options import Fixed, Option, Select, option

from .picture import PlotAxes, choose_axes, plane, raw_equation, view_of
from .sidebar import Regression

_STEPS = range(-20, 21)


def _tilt(position: int) -> Callable[[Regression, "TryOptions"], Option]:
    """The lift comes first, then a tilt along each axis."""

    def declared(analysis: Regression, chosen: "TryOptions") -> Option:
        axes = [name for name in (chosen.axis_x, chosen.axis_y) if name is not None]
        if position > len(axes) or not axes or axes[0] in analysis.data.profile.categorical:
            return Fixed(0)
        label = f"Add to the slope of {axes[position - 1]}" if position else "Raise it by"
        step = tilt_steps(analysis.result, axes)[position]
        choices = {count: _multiple(step, count) for count in _STEPS}
        return Select(label, choices, -8 if position == 1 else 0, style="slider")

    return declared


@dataclass(frozen=True)
class TryOptions(PlotAxes):
    way: str = option(
        Select("Experiment", {"edit": "Edit a value", "tilt": "Tilt a fit of your own"}, style="bare row"), name="try"
    )
    tilt0: int = option(_tilt(0))
    tilt1: int = option(_tilt(1))
    tilt2: int = option(_tilt(2))


def _draw(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    choose_axes(page, form)
    form.draw("way")
    (draw_editing if form.values.way == "edit" else draw_tilting)(page, analysis, form)


def draw_editing(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    left, right = st.columns([2, 3])
    with left:
        cell_editor(page, [*analysis.result.inputs.names, analysis.result.response], height=355)
    with right:
        page.show(following, analysis, form.values)


def draw_tilting(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    if not form.applies("tilt0"):
        st.info("Tilting needs a numeric predictor.")
        return
    chosen = form.values
    counts = (chosen.tilt0, chosen.tilt1, chosen.tilt2)
    moves = [step * count for step, count in zip(tilt_steps(analysis.result, chosen.axes), counts, strict=False)]
    left, right = st.columns([2, 3], gap="medium")
    with left:
        form.draw("tilt0", "tilt1", "tilt2")
        page.show(rival_sse, analysis, chosen, moves)
    with right:
        page.show(rival_plane, analysis, chosen, moves)


def following(analysis: Regression, angle: PlotAxes) -> list[Block]:
    return [*plane(analysis, angle, "edited fit", 380), Text(raw_equation(analysis.result), "equation")]


def rival_sse(analysis: Regression, angle: PlotAxes, moves: list[float]) -> list[Block]:
    fit = analysis.result
    _, sse = tilt(fit, view_of(analysis, angle), moves[0], moves[1:])
    yours = KeyFigure(
        "Your SSE", number(sse if any(moves) else fit.sse), "The sum of the squared vertical residuals from your fit."
    )
    return [KeyFigures([yours, KeyFigure("Least SSE", number(fit.sse), "The same for the least squares fit.")])]


def rival_plane(analysis: Regression, angle: PlotAxes, moves: list[float]) -> list[Block]:
    fit = analysis.result
    view, _ = tilt(fit, view_of(analysis, angle), moves[0], moves[1:])
    figure = fit_picture(view, fit.response, analysis.data.row_labels(view.points.index), 420, rival=True)
    return [Chart("your fit", figure), *sampling_note(len(view.points), fit.n_rows)]


def _multiple(step: float, count: int) -> str:
    return f"{step * count:zg}".replace("-", "−")


TRY_IT = Tab("try-it", "Try it", TryOptions, draw=_draw)
