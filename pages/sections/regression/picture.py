"""The first screen: the plane, the key figures and the equation."""

from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from core.numerics.inference import SIGNIFICANT
from core.problems import InputError, listed, quoted
from core.regression import RegressionFit
from core.regression.surface import View, view_fit
from pages.charts.regression import fit_picture
from pages.charts.text import percent, signed_sum
from pages.widgets.blocks import Beside, Block, Chart, KeyFigures, Text, attempt, note, sampling_note
from pages.widgets.glossary import key_figure
from pages.widgets.pickers import describe_held, pick_held, pick_pair

from .model import Regression

_MAX_WRITTEN_TERMS = 12
# Each point has a stem, and more of them would hide the plane.
_MAX_POINTS = 1_500


@dataclass(frozen=True)
class Angle:
    """How the fit is looked at."""

    axes: tuple[str, ...]
    held: dict[str, float | str] = field(default_factory=dict)
    to_origin: bool = False


def choose_angle(analysis: Regression) -> Angle:
    inputs, choices = analysis.result.inputs, analysis.choices
    numeric = [variable.name for variable in inputs.variables if variable.levels is None]
    axes, held = tuple(numeric or inputs.names[:1]), {}
    if len(inputs.names) > min(len(axes), 2):
        with st.expander("Axes and held values"):
            if len(numeric) > 2:
                axes = pick_pair(choices, "axis", ("First axis", "Second axis"), numeric)
            held = pick_held(choices, "hold", inputs, axes)
    reaches_zero = bool(numeric) and not set(axes) & set(analysis.call.arguments["logs"])
    hint = "Extend the fit to where its predictors are zero, and mark the intercept."
    return Angle(axes, held, reaches_zero and choices.toggle("origin", "Extend to the origin", help=hint))


def headline(analysis: Regression, angle: Angle, height: int = 490) -> list[Block]:
    fit = analysis.result
    figures = {
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        "sigma": fit.sigma,
        "rows": fit.n_rows,
    }
    pairs = [key_figure(key, value) for key, value in figures.items()]
    words: list[Block] = [KeyFigures(pairs), Text(raw_equation(fit), "equation"), Text(_reading(fit))]
    return [Beside([attempt(lambda: plane(analysis, angle, "fit", height)), words], [5, 3])]


def plane(analysis: Regression, angle: Angle, name: str, height: int) -> list[Block]:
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


def view_of(analysis: Regression, angle: Angle) -> View:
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
