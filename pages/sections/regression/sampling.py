"""Draw another sample: how a fit and its interval vary when the same model gives new responses."""

from collections.abc import Callable

import streamlit as st

from core.models.grids import Grid
from core.numerics.arrays import sample_rows
from core.problems import InputError, quoted
from core.regression import RegressionFit
from core.regression.sampling import N_SAMPLES, draw_samples
from core.regression.surface import numeric_axes, view_fit
from pages.controls.page import Page
from pages.document.blocks import note
from pages.document.charts import sampling as charts
from pages.document.formats import number, percent
from pages.document.look import Look
from pages.render.display import show
from pages.render.live_chart import Panel, Readout, Slider, pack, sliding_chart

from .picture import PlotAxes, axes_of, drawable
from .sidebar import Regression

_MAX_POINTS = 100
_HEIGHT = 330


def draw_sampling(page: Page, analysis: Regression, chosen: PlotAxes, at: int, go_to: Callable[[int], None]) -> None:
    fit = analysis.result
    if not isinstance(fit, RegressionFit) or not (axes := numeric_axes(fit, axes_of(chosen))):
        raise InputError("Drawing samples needs a numeric response, and a number on the first axis.")
    inputs = (axes, chosen.held, page.look)
    sliding_chart("samples", page.remember("samples", analysis, inputs, lambda: _content(fit, *inputs)), at, go_to)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Draw another sample", on_click=go_to, args=(at % N_SAMPLES + 1,), type="primary")
        show([note("Simulated: the fit plays the truth (grey), and each row gets a new, independent normal error.")])


def _content(fit: RegressionFit, axes: tuple[str, ...], held: dict[str, float | str], look: Look) -> str:
    if (source := (fit.inputs.position(axes[0]),)) not in fit.sources:
        raise InputError(f"{quoted(axes[0])} was set aside, so it has no slope to follow. Choose another first axis.")
    term, label = fit.sources[source][0], f"Slope of {fit.design.source_label(source)}"
    view = drawable(view_fit(fit, axes, held, max_points=_MAX_POINTS))
    samples = draw_samples(fit, sample_rows(fit.n_rows, _MAX_POINTS))
    surfaces = samples.predictions(Grid(view.axes, view.grid, view.held).cases)
    drawn = {
        "sampled fit": (charts.wobbling_fit(view, surfaces, samples.errors, fit.outcomes[0], _HEIGHT), 3.0),
        "sampled slopes": (charts.growing_histogram(samples, term, label, _HEIGHT), 2.0),
        "sampled intervals": (charts.stacked_intervals(samples, term, label, _HEIGHT), 2.0),
    }
    panels = [Panel(name, figure, width, frames) for name, ((figure, frames), width) in drawn.items()]
    covered = [f"{count} of {n}" for n, count in enumerate(samples.covers(term).cumsum(), 1)]
    slopes, true_slope = list(map(number, samples.estimates(term))), number(fit.solution.estimates[term])
    readouts = [
        Readout("This sample's slope", "The estimate from the latest sample.", slopes),
        Readout("The true slope", "That of the model which gave the samples.", [true_slope] * N_SAMPLES),
        Readout(f"{percent(fit.level, 0)} intervals that cover it", "Each sample has an interval of its own.", covered),
    ]
    return pack(panels, look, Slider("Sample", N_SAMPLES, f"All {N_SAMPLES}", N_SAMPLES, readouts))
