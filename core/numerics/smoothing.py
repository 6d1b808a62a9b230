"""A smooth curve through a scatter plot."""

import numpy as np

from .arrays import Floats, sample_rows

MAX_SMOOTHED_ROWS = 5_000
MIN_SMOOTHED_ROWS = 8
_MIN_NEIGHBOURS = 30  # with fewer, the curve follows the noise


def smooth(x: Floats, y: Floats, *, span: float = 2 / 3, steps: int = 60) -> tuple[Floats, Floats]:
    """Cleveland's local lines with tricube weights, at `steps` places across x, from a seeded sample of a long table.

    No point is down-weighted for its residual, so the curve follows the mean, also of a 0/1 or skewed y.
    Pairs with a gap are left out. With too few pairs, or a constant x, the curve is empty.
    """
    usable = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    usable = usable[sample_rows(len(usable), MAX_SMOOTHED_ROWS)]
    x, y = x[usable], y[usable]
    if len(x) < MIN_SMOOTHED_ROWS or np.ptp(x) == 0:
        return np.empty(0), np.empty(0)
    distinct = np.unique(x)
    places = distinct if len(distinct) <= steps else np.linspace(x.min(), x.max(), steps)
    offsets = (x - places[:, None]) / np.ptp(x)
    distances, nearest = np.abs(offsets), min(max(int(span * len(x)), _MIN_NEIGHBOURS), len(x)) - 1
    # Widened by a hair, so that a place whose neighbours all tie still has some.
    reach = np.partition(distances, nearest, axis=1)[:, [nearest]] * (1 + 1e-10) + 1e-100
    weights = (1 - np.minimum(distances / reach, 1) ** 3) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    centres = (weights * offsets).sum(axis=1)
    offsets -= centres[:, None]
    spreads = (weights * offsets**2).sum(axis=1)
    has_slope = spreads > 1e-10 * reach[:, 0] ** 2
    slopes = np.divide((weights * offsets) @ (y - y.mean()), spreads, out=np.zeros(len(places)), where=has_slope)
    return places, weights @ y - slopes * centres
