"""A model's means with their intervals, along a number or across levels."""

from collections.abc import Sequence

import numpy as np

from core.numerics.arrays import Floats

from .style import Spec, band, faded, line, points

_WIDTH_OF_A_LEVEL = 0.6


def mean_traces(
    x: Floats, curve: Floats, colour: str, name: str, *, levels: Sequence[object] | None, joined: bool = False
) -> list[Spec]:
    """`curve` has a row for each x: the mean, then its interval, which may be NaN. `name` is escaped already.

    Levels are `joined` by a line to show an interaction.
    """
    mean, low, high = curve.T
    if levels is not None:
        bars = {"array": high - mean, "arrayminus": mean - low, "color": colour, "thickness": 2.5, "width": 5}
        marks = points([x, mean], map(str, levels), colour, name, size=11, symbol="diamond", opacity=1)
        joining = [line(x, mean, colour, width=1.5, opacity=0.5)] if joined else []
        return [*joining, marks | {"error_y": bars, "zorder": 1}]
    known, traces = np.isfinite(low), []
    if known.any():
        traces.append(band(list(x[known]), low[known], high[known], faded(colour, 0.18), "") | {"showlegend": False})
    return [*traces, line(x, mean, colour, name, width=3, hoverinfo="x+y+name" if name else "x+y")]


def within_reach(x: Floats, own: Floats) -> slice:
    """The rising `x` that span a group's `own` values, so that its line does not run on where it has no rows."""
    if not len(own) or own.min() == own.max():
        return slice(None)
    first, last = np.searchsorted(x, own.min(), "right") - 1, np.searchsorted(x, own.max())
    return slice(max(first, 0), last + 1)


def dodge(position: int, count: int) -> float:
    """How far from its level's tick one of `count` groups stands."""
    return _WIDTH_OF_A_LEVEL * ((position + 0.5) / count - 0.5)


def jitter(n_points: int, count: int = 1) -> Floats:
    """A seeded spread within the room of one of `count` groups."""
    return np.random.default_rng(0).uniform(-1, 1, n_points) * _WIDTH_OF_A_LEVEL / (3 * count)
