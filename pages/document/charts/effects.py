"""An effect as a curve with its band, or as means with their intervals."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from core.models.effects import Effect
from core.numerics.arrays import Floats
from pages.document.formats import chart_text, number, shortened

from .curves import dodge, jitter, mean_traces, within_reach
from .style import BLUE, GREY, Figure, Spec, axis, colours, figure, points

_MAX_TITLE = 28
# Between separated classes a band runs from 0 to 100%, and would only hide the curves.
_WIDEST_BAND = 0.999


def effect_plot(
    effect: Effect, residuals: pd.DataFrame | None, labels: Sequence[str], height: int, outcome: str
) -> Figure:
    """A line of one `outcome` for each value of `by`, or else a line for each class.

    A logged response is drawn in its own units.
    """
    fit, by_level = effect.fit, isinstance(effect.at[0], str)
    in_units = np.exp if fit.log_response else np.asarray
    # The shape is (value of `by`, value, outcome, the mean and its two ends).
    cells = in_units(effect.table[["fit", "ci_low", "ci_high"]].to_numpy(copy=True)).reshape(*effect.means.shape, 3)
    title = chance_title(fit.response, outcome) if fit.classes else fit.response
    if effect.by is not None:
        names = [value if isinstance(value, str) else number(value, 3, trimmed=True) for value in effect.by_values]
        curves = cells[:, :, fit.outcomes.index(outcome)]
    elif len(fit.outcomes) > 1:
        names, curves, title = list(fit.outcomes), cells[0].swapaxes(0, 1), "Probability"
    else:
        names, curves = [""], cells[:, :, 0]
    if fit.classes and not by_level and (curves[..., 2] - curves[..., 1] > _WIDEST_BAND).any():
        curves[..., 1:] = np.nan
    levels = effect.at if by_level else None
    shades, traces = colours(len(names)) if len(names) > 1 else [BLUE], []
    for n, (name, curve, colour) in enumerate(zip(names, curves, shades, strict=True)):
        shift = dodge(n, len(names)) if by_level else 0.0
        if residuals is not None:
            own = (residuals["line"] == n).to_numpy()
            place = residuals["place"].to_numpy()[own] + (shift + jitter(int(own.sum()), len(names)) if by_level else 0)
            heights = in_units(residuals["height"].to_numpy()[own])
            traces.append(_faint_points(place, heights, np.array(labels, object)[own], colour if effect.by else GREY))
        x = np.array(range(len(effect.at)) if by_level else effect.at, float) + shift
        drawn = slice(None) if by_level else within_reach(x, _values_in_group(effect, n))
        traces += mean_traces(
            x[drawn], curve[drawn], colour, chart_text(name, 20), levels=levels, joined=bool(effect.by)
        )
    yaxis = axis(shortened(title, _MAX_TITLE), zeroline=False)
    if fit.classes:
        yaxis |= {"tickformat": ".0%" if np.nanmax(curves, initial=0) > 0.05 else ".1%", "rangemode": "tozero"}
    return figure(
        traces,
        height,
        xaxis=axis(shortened(effect.name, _MAX_TITLE), levels, wrap_at=10, zeroline=False),
        yaxis=yaxis,
        showlegend=len(names) > 1,
        legend={"title": {"text": chart_text(effect.by or "", 16)}},
    )


def _values_in_group(effect: Effect, level: int) -> Floats:
    """Of the predictor, in the rows that have this level of `by`. Empty unless `by` has levels."""
    inputs = effect.fit.inputs
    if effect.by is None or not inputs.variables[inputs.position(effect.by)].levels:
        return np.empty(0)
    x, codes = (inputs.values[inputs.position(name)] for name in (effect.name, effect.by))
    return np.compress(codes == level, x)


def chance_title(response: str, outcome: str) -> str:
    whole = f"P({response} = {outcome})"
    return whole if len(whole) <= _MAX_TITLE else f"P({outcome})"


def _faint_points(x: Floats, y: Floats, labels: Iterable[str], colour: str) -> Spec:
    return points([x, y], labels, colour, size=5, opacity=0.35)
