"""Predictors that say nearly the same thing.

A booster splits one effect between such predictors as chance has it, and a logit may give them large slopes that
cancel. Their effect can be read only by moving them together.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask, sample_rows
from ..tables.columns import Columns

MIN_RANK_CORRELATION = 0.95
# Among fewer rows, unrelated predictors could agree by chance.
MIN_SHARED_ROWS = 30
# The work grows with the square of their number, so any after these stand alone.
MAX_COMPARED = 500
_ROWS_CORRELATED, _ROWS_MATCHED = 2_000, 50_000


def group_near_copies(inputs: Columns, leading_first: Sequence[str]) -> list[tuple[str, ...]]:
    """Every predictor, in one group each. A group is its leader, then the later ones that nearly copy the leader."""
    positions = {name: j for j, name in enumerate(inputs.names)}
    compared, others = leading_first[:MAX_COMPARED], leading_first[MAX_COMPARED:]
    alike = _are_alike(inputs.select([positions[name] for name in compared]))
    free, groups = np.ones(len(compared), bool), []
    for leader, name in enumerate(compared):
        if free[leader]:
            free[leader] = False
            copies = np.flatnonzero(alike[leader] & free).tolist()
            free[copies] = False
            groups.append((name, *(compared[j] for j in copies)))
    return groups + [(name,) for name in others]


def matching_values(x: Floats, ticks: Floats, copy: Floats) -> Floats:
    """For each tick of `x`, the value that has the same rank in `copy`, or the opposite rank if it runs against `x`."""
    both = np.flatnonzero(~np.isnan(x) & ~np.isnan(copy))
    if len(both) < MIN_SHARED_ROWS:  # two copies of one leader, which are seldom recorded together
        return np.full(len(ticks), np.nan)
    rows = both[sample_rows(len(both), _ROWS_MATCHED)]
    x, copy = x[rows], copy[rows]
    ordered_x, ordered_copy = np.sort(x), np.sort(copy)
    if np.cov(np.searchsorted(ordered_x, x), np.searchsorted(ordered_copy, copy))[0, 1] < 0:
        ordered_copy = ordered_copy[::-1]
    middle_of_ties = (np.searchsorted(ordered_x, ticks, "left") + np.searchsorted(ordered_x, ticks, "right")) // 2
    return np.asarray(ordered_copy[np.minimum(middle_of_ties, len(x) - 1)])


def _are_alike(inputs: Columns) -> Mask:
    """For each pair of predictors, whether their ranks agree in the rows that have both."""
    rows = sample_rows(len(inputs.index), _ROWS_CORRELATED)
    ranks = pd.DataFrame(np.column_stack([x[rows] for x in inputs.values])).rank().to_numpy(copy=True)
    for j, variable in enumerate(inputs.variables):
        if len(variable.levels or ()) > 2 and not variable.ordered:
            ranks[:, j] = np.nan  # its levels have no order to rank them by
    present, ranks = (~np.isnan(ranks)).astype(float), np.nan_to_num(ranks)
    # Entry (i, j) of each is taken over the rows that have both predictors. The sums are those of predictor i.
    counts, sums = present.T @ present, ranks.T @ present
    covariances = counts * (ranks.T @ ranks) - sums * sums.T
    variances = counts * ((ranks**2).T @ present) - sums**2
    agree = np.abs(covariances) > MIN_RANK_CORRELATION * np.sqrt(variances * variances.T)
    return np.asarray(agree & (counts >= MIN_SHARED_ROWS))
