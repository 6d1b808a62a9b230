"""A level that totals the other levels, such as a country among its regions in a table of regions by years."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Integers, Mask
from ...progress import checkpoint
from .arithmetic import agreement_with_sum, near_sum
from .cells import RawColumn
from .numbers import matches
from .row_clues import RowClues

SURE_OF_A_LEVEL = 1e-6
_COLUMNS_TRIED, _GROUPS_WEIGHED = 2, 20


def find_level_totals(clues: RowClues, steps: Floats) -> list[int]:
    """The rows of such a level. Each is the sum of those that share its year, wherever they stand."""
    found: list[int] = []
    tried = clues.values[-_COLUMNS_TRIED:]
    # A total is the largest value of its column.
    peaks = [int((x == np.fmax.reduce(x)).argmax()) for x in tried]
    for named in _naming_columns(clues):
        checkpoint()
        if (is_total := _half_of_all(named.cells, tried, peaks)) is None:
            continue
        groups = _groups([column.cells for column in clues.leading if column is not named], is_total)
        if groups is not None and _totals_its_groups(clues.values, steps, is_total, groups):
            found += np.flatnonzero(is_total).tolist()
    return found


def _naming_columns(clues: RowClues) -> list[RawColumn]:
    """Those of text, and the first if it has whole numbers, which may be the levels' codes."""
    first, *others = clues.leading
    text = [column for column in others if column.spelling is None]
    return [first, *text] if first.spelling is None or matches(first.cells[:20], r"^\s*\d*\s*$").all() else text


def _half_of_all(levels: pa.ChunkedArray, values: Floats, peaks: list[int]) -> Mask | None:
    """The rows of a peak's level, if they are a few that make up half of its column."""
    for x, peak in zip(values, peaks, strict=True):
        own = np.asarray(pc.equal(levels, levels[peak]).fill_null(False).to_numpy())
        is_few = 2 <= np.count_nonzero(own) <= len(x) / 3
        if is_few and np.isclose(2 * np.nansum(x.compress(own)), np.nansum(x), rtol=0.02, atol=0):
            return own
    return None


def _groups(columns: list[pa.ChunkedArray], is_total: Mask) -> Integers | None:
    """Each row's group, by the columns of which the totals have every value. None unless each has one total."""
    groups = np.zeros(len(is_total), np.int64)
    for cells in columns:
        codes = pc.index_in(cells, cells.filter(is_total).unique())
        if not codes.null_count:
            groups = np.unique(groups * len(groups) + codes.to_numpy(), return_inverse=True)[1]
    return groups if (np.bincount(groups, is_total) == 1).all() else None


def _totals_its_groups(values: Floats, steps: Floats, is_total: Mask, groups: Integers) -> bool:
    rows = np.flatnonzero(is_total)[np.argsort(groups[is_total])]
    totals, parts = values[:, rows], np.where(is_total, 0, np.nan_to_num(values))
    sums = np.array([np.bincount(groups, x) for x in parts], float)
    agree = near_sum(totals, sums, np.bincount(groups).astype(float) - 1, steps[:, None])
    # The columns in which nearly every total agrees. Others may hold years or rates.
    summed = agree.sum(axis=1) > 0.8 * (np.abs(totals) > 0).sum(axis=1)
    chance, splits = 1.0, set()
    for group in np.flatnonzero(agree[summed].any(axis=0))[:_GROUPS_WEIGHED]:
        own = parts[summed][:, groups == group]
        # Doses of 10, 20 and 30 add up on every day. A split that repeats is no further evidence.
        if (split := np.round(own.max() / np.abs(own).sum(), 3)) not in splits:
            splits.add(split)
            chance *= agreement_with_sum(totals[summed, group], own, steps[summed]).chance
    return len(splits) > 1 and chance < SURE_OF_A_LEVEL
