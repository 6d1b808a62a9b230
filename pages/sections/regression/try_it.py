"""Three experiments: change the data, change the plane, or draw another sample."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from core.problems import InputError
from core.regression import RegressionFit
from core.regression.sampling import N_SAMPLES
from core.regression.surface import View, numeric_axes, tilt, tilt_steps
from pages.controls.editors import cell_editor
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, KeyFigure, KeyFigures, note, sampling_note
from pages.document.charts.fits import fit_picture
from pages.document.formats import number, shortened
from pages.document.sentences import MAX_NAME
from pages.workspace.options import Fixed, Option, Select, Whole, option

from . import sampling
from .equation import equation_blocks, is_short
from .picture import PlotAxes, axes_of, choose_axes, picture, view_of
from .sidebar import Regression

_STEPS = range(-20, 21)
_WAYS = {"edit": "Edit a value", "tilt": "Tilt a fit of your own", "sample": "Draw another sample"}


def _tilted_axes(analysis: Regression, chosen: PlotAxes) -> tuple[str, ...]:
    return numeric_axes(analysis.result, axes_of(chosen)) if analysis.result.kind == "least squares" else ()


def _way(analysis: Regression, chosen: PlotAxes) -> Option:
    return Select("Experiment", _WAYS, style="bare row") if _tilted_axes(analysis, chosen) else Fixed("edit")


def _tilt(position: int) -> Callable[[Regression, PlotAxes], Option]:
    """The lift comes first, then a tilt along each axis."""

    def declared(analysis: Regression, chosen: PlotAxes) -> Option:
        fit, axes = analysis.result, _tilted_axes(analysis, chosen)
        if not isinstance(fit, RegressionFit) or not axes or position > len(axes):
            return Fixed(0)
        if position == 0 and not fit.design.intercept:
            return Fixed(0)
        label = "Raise it by"
        if position:
            term = fit.design.source_label((fit.inputs.position(axes[position - 1]),))
            label = f"Add to the slope of {shortened(term, MAX_NAME)}"
        step = tilt_steps(fit, axes)[position]
        choices = {count: f"{step * count:zg}".replace("-", "−") for count in _STEPS}
        return Select(label, choices, -8 if position == 1 else 0, style="slider")

    return declared


@dataclass(frozen=True)
class TryOptions(PlotAxes):
    way: str = option(_way, name="try")
    tilt0: int = option(_tilt(0))
    tilt1: int = option(_tilt(1))
    tilt2: int = option(_tilt(2))
    sample: int = option(Whole("Sample", 1, N_SAMPLES, 1))


def _draw(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    choose_axes(page, form)
    form.draw("way")
    {"edit": draw_editing, "tilt": draw_tilting, "sample": draw_sampling}[form.values.way](page, analysis, form)


def draw_editing(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    predictors, response = analysis.result.inputs.names, analysis.result.response
    # After more than two predictors, the response would be scrolled out of sight.
    columns = [*predictors, response] if len(predictors) <= 2 else [response, *predictors]
    left, right = st.columns([2, 3])
    with left:
        cell_editor(page, columns, height=355)
    with right:
        page.show(_following, analysis, form.values)


def draw_tilting(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    if not form.applies("tilt1"):
        raise InputError("Tilting needs a numeric response, and a number on the first axis.")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        form.draw("tilt0", "tilt1", "tilt2")
        page.show(_rival_sse, analysis, form.values)
    with right:
        page.show(_rival_picture, analysis, form.values)


def draw_sampling(page: Page, analysis: Regression, form: Form[TryOptions]) -> None:
    sampling.draw_sampling(page, analysis, form.values, form.values.sample, lambda at: form.choose("Sample", sample=at))


def _following(analysis: Regression, chosen: PlotAxes) -> list[Block]:
    blocks = picture(analysis, chosen, "edited fit", 380)
    return [*blocks, *equation_blocks(analysis.result)] if is_short(analysis.result) else blocks


def _rival(analysis: Regression, chosen: TryOptions) -> tuple[RegressionFit, View, float]:
    fit = analysis.result
    assert isinstance(fit, RegressionFit)
    counts, steps = (chosen.tilt0, chosen.tilt1, chosen.tilt2), tilt_steps(fit, _tilted_axes(analysis, chosen))
    lift, *tilts = (step * count for step, count in zip(steps, counts, strict=False))
    view, sse = tilt(fit, view_of(analysis, chosen), lift, tilts)
    return fit, view, sse if any(counts) else fit.sse


def _rival_sse(analysis: Regression, chosen: TryOptions) -> list[Block]:
    fit, _, sse = _rival(analysis, chosen)
    yours = KeyFigure("Your SSE", number(sse), "The sum of the squared vertical residuals from your fit.")
    figures = KeyFigures([yours, KeyFigure("Least SSE", number(fit.sse), "The same for the least squares fit.")])
    if fit.design.intercept:
        return [figures]
    return [figures, note("With no intercept, a fit can only turn about the origin.")]


def _rival_picture(analysis: Regression, chosen: TryOptions) -> list[Block]:
    fit, view, _ = _rival(analysis, chosen)
    figure = fit_picture(view, fit.outcomes[0], analysis.data.row_labels(view.points.index), 420, rival=True)
    return [Chart("your fit", figure), *sampling_note(len(view.points), fit.n_rows)]


TRY_IT = Tab("try-it", "Try it", TryOptions, draw=_draw)
