"""The first screen: the plane, the key figures and the equation."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from core.numerics.inference import SIGNIFICANT
from core.problems import InputError, listed, quoted
from core.regression import RegressionFit
from core.regression.surface import View, view_fit
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import (
    describe_held,
    first_axis,
    held_option,
    other_axis,
)
from pages.document.blocks import Beside, Block, Chart, KeyFigures, Text, note, or_notice, sampling_note
from pages.document.charts.regression import fit_picture
from pages.document.formats import percent, signed_sum
from pages.document.glossary import key_figure
from pages.workspace.options import Fixed, Option, Switch, option

from .sidebar import Regression

_MAX_WRITTEN_TERMS = 12
# Each point has a stem, and more of them would hide the plane.
_MAX_POINTS = 1_500


def _numeric(analysis: Regression) -> list[str]:
    return [variable.name for variable in analysis.result.inputs.variables if variable.levels is None]


def _first_axis(analysis: Regression, _: object) -> Option:
    numeric = _numeric(analysis)
    if len(numeric) > 2:
        return first_axis("First axis", numeric)
    return Fixed(next(iter([*numeric, *analysis.result.inputs.names]), None))


def _second_axis(analysis: Regression, chosen: "PlotAxes") -> Option:
    numeric = _numeric(analysis)
    if len(numeric) > 2:
        return other_axis("Second axis", numeric, [chosen.axis_x])
    return Fixed(numeric[1] if len(numeric) == 2 else None)


def _origin(analysis: Regression, chosen: "PlotAxes") -> Option:
    if not _numeric(analysis) or {chosen.axis_x, chosen.axis_y} & set(analysis.call.arguments.get("logs", ())):
        return Fixed(False)
    return Switch(
        "Extend to the origin", help="Extend the fit to where its predictors are zero, and mark the intercept."
    )


@dataclass(frozen=True)
class PlotAxes:
    """How the fit is looked at."""

    axis_x: str = option(_first_axis)
    axis_y: str | None = option(_second_axis)
    held: dict[str, float | str] = option(
        lambda analysis, chosen: held_option(analysis.result.inputs, [chosen.axis_x, chosen.axis_y]), name="hold"
    )
    to_origin: bool = option(_origin, name="origin")

    @property
    def axes(self) -> tuple[str, ...]:
        return tuple(name for name in (self.axis_x, self.axis_y) if name is not None)


def choose_axes(page: Page, form: Form[Any]) -> None:
    """They stand in the sidebar of each tab that draws the fit."""
    with page.sidebar:
        if form.applies("axis_x", "held"):
            with st.expander("Axes and held values"):
                form.draw("axis_x", "axis_y", "held")
        form.draw("to_origin")


def headline(analysis: Regression, angle: PlotAxes, height: int = 450) -> list[Block]:
    fit = analysis.result
    figures = {
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        "sigma": fit.sigma,
        "rows": fit.n_rows,
    }
    pairs = [key_figure(key, value) for key, value in figures.items()]
    words: list[Block] = [KeyFigures(pairs), Text(raw_equation(fit), "equation"), Text(_reading(fit))]
    return [Beside([or_notice(lambda: plane(analysis, angle, "fit", height)), words], [5, 3])]


def plane(analysis: Regression, angle: PlotAxes, name: str, height: int) -> list[Block]:
    view = view_of(analysis, angle)
    figure = fit_picture(view, analysis.result.response, analysis.data.row_labels(view.points.index), height)
    adjusted = (
        f"{describe_held(view.held)} Points are adjusted to match, so each one's distance from the fit is its true "
        "residual."
    )
    return [
        Chart(name, figure),
        *[note(adjusted)] * bool(view.held),
        *sampling_note(len(view.points), analysis.result.n_rows),
    ]


def view_of(analysis: Regression, angle: PlotAxes) -> View:
    view = view_fit(analysis.result, angle.axes, angle.held, to_origin=angle.to_origin, max_points=_MAX_POINTS)
    if np.isnan(view.on_surface).all():
        raise InputError(f"The fit cannot be drawn at these held values: {view.curve['note'].iloc[0]}.")
    return view


def raw_equation(fit: RegressionFit) -> str:
    return _equation(fit, [(b, label if term else "") for b, label, term, _ in _kept_terms(fit)])


def centred_equation(fit: RegressionFit) -> str:
    slopes = [
        (b, f"({label} {signed_sum([(1, ''), (-mean, '')])[2:]})") for b, label, term, mean in _kept_terms(fit) if term
    ]
    return _equation(fit, [(fit.response_mean, ""), *slopes])


def _kept_terms(fit: RegressionFit) -> list[tuple[float, str, bool, float]]:
    """Each estimate, its label, whether it is a slope, and its term's mean."""
    rows = zip(
        fit.coefficients["estimate"],
        fit.coefficients.index,
        fit.design.terms,
        fit.term_means,
        fit.solution.kept,
        strict=True,
    )
    return [
        (b, f"[{label}]" if any(level is not None for _, level in term) else label, bool(term), mean)
        for b, label, term, mean, kept in rows
        if kept
    ]


def _equation(fit: RegressionFit, terms: list[tuple[float, str]]) -> str:
    more = f" + … ({len(terms) - _MAX_WRITTEN_TERMS:,} more terms)" * (len(terms) > _MAX_WRITTEN_TERMS)
    return f"{fit.response} = {signed_sum(terms[:_MAX_WRITTEN_TERMS])}{more}"


def _reading(fit: RegressionFit) -> str:
    about = "" if fit.design.intercept else " about zero"
    share = f"The model accounts for {percent(fit.r_squared)} of the variation in {quoted(fit.response)}{about}"
    if fit.solution.exact:
        return f"{share}, exactly."
    clear = list(fit.term_tests.index[fit.term_tests["p_value"] < SIGNIFICANT])
    if clear:
        return (
            f"{share}; {listed(clear, 4)} {'adds' if len(clear) == 1 else 'each add'} more than chance would (p < "
            "0.05)."
        )
    if fit.anova["p_value"].iloc[0] < SIGNIFICANT:
        return f"{share}, although the terms overlap too much for any one to stand out."
    return f"{share}, which chance alone could give."
