"""The first screen: the picture, the key figures and the verdict."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.problems import InputError
from core.regression import LogitFit, RegressionFit
from core.regression.surface import MAX_LINES, View, opening_axes, reaches_origin, view_fit
from core.tables.columns import level_name
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import describe_held, held_option
from pages.document.analysis import once_a_fit
from pages.document.blocks import Beside, Block, Chart, KeyFigures, Text, note, or_notice, sampling_note
from pages.document.charts.fits import fit_picture, logit_picture
from pages.document.charts.style import colours
from pages.document.glossary import key_figure
from pages.document.sentences import small_print, summary
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, Option, Select, Switch, option

from .equation import equation_blocks, is_short
from .sidebar import Regression

# Each point has a stem, and more of them would hide the plane.
_MAX_POINTS = 1_500
_ADJUSTED = "Points are adjusted to match, so each one's distance from the fit is its true residual."

_opening_axes = once_a_fit(opening_axes)


def _level_counts(analysis: Regression) -> dict[str, int]:
    """For each predictor; zero for a number."""
    return {variable.name: len(variable.levels or ()) for variable in analysis.result.inputs.variables}


def _first_axis(analysis: Regression, _: object) -> Option:
    names, usual = analysis.result.inputs.names, _opening_axes(analysis.result)
    return Select("First axis", names, usual[0]) if len(names) > 1 else Fixed(next(iter(names), None))


def _second_axis(analysis: Regression, chosen: "PlotAxes") -> Option:
    counts = _level_counts(analysis)
    fewest = 1 if counts.get(chosen.axis_x or "") else 0  # a category can be paired only with another
    others = [name for name, count in counts.items() if name != chosen.axis_x and fewest <= count <= MAX_LINES]
    if not others or len(analysis.result.outcomes) > 1:
        return Fixed("")
    opening = _opening_axes(analysis.result)
    usual = next((name for name in reversed(opening) if name in others), "") if len(opening) > 1 else ""
    hint = "A number gives a surface in 3D, and a category gives a line for each level."
    return Select("Second axis", {"": "(none)", **{name: name for name in others}}, usual, help=hint)


def _flat(analysis: Regression, chosen: "PlotAxes") -> Option:
    if not chosen.axis_y or _level_counts(analysis)[chosen.axis_y]:
        return Fixed(False)
    return Switch("Draw in 2D", help="Draw the first axis alone, with the second held still.")


def _origin(analysis: Regression, chosen: "PlotAxes") -> Option:
    if not reaches_origin(analysis.result, axes_of(chosen)):
        return Fixed(False)
    hint = "Extend the fit to where its predictors are zero, and mark the intercept."
    return Switch("Extend to the origin", help=hint)


def axes_of(chosen: "PlotAxes") -> tuple[str, ...]:
    return tuple(name for name in (chosen.axis_x, None if chosen.flat else chosen.axis_y) if name)


@dataclass(frozen=True)
class PlotAxes:
    """How the fit is looked at."""

    axis_x: str | None = option(_first_axis)
    axis_y: str = option(_second_axis)
    flat: bool = option(_flat)
    held: dict[str, float | str] = option(
        lambda analysis, chosen: held_option(analysis.result.inputs, axes_of(chosen)), name="hold"
    )
    to_origin: bool = option(_origin, name="origin")


def choose_axes(page: Page, form: Form[Any]) -> None:
    """They stand in the sidebar of each tab that draws the fit."""
    with page.sidebar:
        form.draw_folded("The picture", "axis_x", "axis_y", "flat", "to_origin", "held")


def headline(analysis: Regression, chosen: PlotAxes, height: int = 450) -> list[Block]:
    fit = analysis.result
    words: list[Block] = [KeyFigures([key_figure(key, value) for key, value in _figures(fit).items()])]
    if is_short(fit):
        words += equation_blocks(fit)
    words += map(Text, summary(fit))
    if said := small_print(fit):
        words.append(note(said))
    return [Beside([or_notice(lambda: picture(analysis, chosen, "fit", height)), words], [5, 3])]


def picture(analysis: Regression, chosen: PlotAxes, name: str, height: int) -> list[Block]:
    fit, view = analysis.result, view_of(analysis, chosen)
    labels = analysis.data.row_labels(view.points.index)
    if isinstance(fit, LogitFit):
        figure = logit_picture(view, fit.response, class_colours(fit, analysis.data), labels, height)
    else:
        figure = fit_picture(view, fit.outcomes[0], labels, height)
    return [Chart(name, figure), *_held_note(fit, view), *sampling_note(len(view.points), fit.n_rows)]


def _held_note(fit: RegressionFit | LogitFit, view: View) -> list[Block]:
    if not view.held:
        return []
    said = describe_held(view.held, fit.inputs)
    return [note(said if fit.classes else f"{said} {_ADJUSTED}")]


def class_colours(fit: LogitFit, data: Dataset) -> dict[str, str]:
    """In the fit's order. A class keeps the colour that it has on other pages, whichever is the positive one."""
    levels = list(map(level_name, data.colouring(fit.response).cat.categories))
    shades = dict(zip(levels, colours(len(levels)), strict=True))
    return {name: shades[name] for name in fit.classes}


def view_of(analysis: Regression, chosen: PlotAxes) -> View:
    view = view_fit(analysis.result, axes_of(chosen), chosen.held, to_origin=chosen.to_origin, max_points=_MAX_POINTS)
    return drawable(view)


def drawable(view: View) -> View:
    if np.isnan(view.on_surface).all():
        raise InputError(f"The fit cannot be drawn at these held values: {view.curve['note'].iloc[0]}.")
    return view


def _figures(fit: RegressionFit | LogitFit) -> dict[str, float]:
    if isinstance(fit, LogitFit):
        figures = {"mcfadden": fit.mcfadden_r_squared, "nagelkerke": fit.nagelkerke_r_squared}
    else:
        figures = {"r_squared": fit.r_squared, "adjusted_r_squared": fit.adjusted_r_squared, "sigma": fit.sigma}
    return {**figures, "rows": fit.n_rows}
