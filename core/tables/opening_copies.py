"""Whether one column only says again what another says. A predictor that is merely very good is no copy."""

import numpy as np

from ..numerics.arrays import Floats

_EXACT = 0.9999  # squared correlations
_CLOSE = 0.999
# With fewer rows, luck alone may put points on a line, or keep their order.
_MIN_ROWS_FOR_LINE = 5
_MIN_ROWS_FOR_ORDER = 20
_MIN_ROWS_A_SIDE = 5


def is_copy(x: Floats, y: Floats, *, numbers: bool) -> bool:
    """The same classes under other names or, if both are `numbers`, one quantity converted, rounded or logged."""
    x, y = _complete(x, y)
    if len(x) < _MIN_ROWS_FOR_LINE:
        return False
    if _relabels(x, y):
        return True
    if not numbers or (r_squared := _r_squared(x, y)) < 0.1:
        return False
    if r_squared > _EXACT:
        return True
    if not _keeps_order(x, y):
        return False
    logged = [(np.log(u), v) for u, v in ((x, y), (y, x)) if u.min() > 0]
    return r_squared > _CLOSE or any(_r_squared(*pair) > _EXACT for pair in logged) or _bands(x, y) or _bands(y, x)


def is_cut_of(two_valued: Floats, y: Floats) -> bool:
    """Whether it only says on which side of a threshold `y` lies, as "passed" does of a mark."""
    two_valued, y = _complete(two_valued, y)
    if len(y) < _MIN_ROWS_FOR_ORDER or np.unique(two_valued, return_counts=True)[1].min() < _MIN_ROWS_A_SIDE:
        return False
    return _keeps_order(two_valued, y) and _bands(two_valued, y, min_cuts=1)


def is_redundant(x: Floats, other: Floats, *, numbers: bool) -> bool:
    """Whether a linear model with one has no use for the other. A square or a logarithm has its use."""
    x, other = _complete(x, other)
    if len(x) < _MIN_ROWS_FOR_LINE:
        return False
    return _r_squared(x, other) > _CLOSE if numbers else _relabels(x, other)


def _complete(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    both = ~(np.isnan(x) | np.isnan(y))
    return x[both], y[both]


def _r_squared(x: Floats, y: Floats) -> float:
    # Scaling first keeps the squares of very large or small values within a float.
    x, y = x / (np.abs(x).max() or 1), y / (np.abs(y).max() or 1)
    x, y = x - x.mean(), y - y.mean()
    spreads = (x @ x) * (y @ y)
    return float((x @ y) ** 2 / spreads) if spreads else 0.0


def _keeps_order(x: Floats, y: Floats) -> bool:
    """No two rows disagree on which is larger, or all do. Rounding never breaks this, and noise soon does."""
    return any((np.diff(signed[np.lexsort((signed, y))]) >= 0).all() for signed in (x, -x))


def _bands(coarse: Floats, fine: Floats, min_cuts: int = 3) -> bool:
    """Given that they keep their order: `coarse` cuts `fine` into bands, with no more room between than within."""
    values, first_rows = np.unique(fine, return_index=True)
    steps, crosses = np.diff(values), np.diff(coarse[first_rows]) != 0
    if len(values) < _MIN_ROWS_FOR_ORDER or not min_cuts <= crosses.sum() <= 0.75 * len(steps):
        return False
    return bool(np.median(steps[crosses]) <= 3 * steps.mean())


def _relabels(x: Floats, y: Floats) -> bool:
    """Each value of one goes with a single value of the other, and they repeat too often for that to be luck."""
    if len(x) < _MIN_ROWS_FOR_ORDER or ((x == x[0]) != (y == y[0])).any():
        return False
    count = len(np.unique(y))
    pairs = x + 1j * y  # as complex numbers, which sort faster than rows
    return 1 < count <= len(y) / 4 and count == len(np.unique(x)) == len(np.unique(pairs))
