"""Columns of numbers -> columns of bytes, so that a split search reads 256 totals and not every row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Bytes, Floats, Integers, Mask
from ...numerics.compiling import kernel
from ...numerics.threads import map_on_threads, threads_for
from ...problems import InputError
from ...tables.columns import Variable

MISSING = 255
MAX_BINS = 255


@dataclass(frozen=True)
class Bins:
    """`edges[j, b]` is the largest value in bin b of column j; for a categorical column, its level."""

    edges: Floats
    counts: Integers
    categorical: Mask

    def encode(self, columns: Sequence[Floats], threads: int | None = None) -> Bytes:
        """A row of bin numbers for each column."""
        binned = np.empty((len(columns), len(columns[0])), np.uint8)

        def encode_column(j: int) -> None:
            # The copy gives the kernel one array type, so it is compiled once.
            _find_bins(np.array(columns[j], float), self.edges[j], bool(self.categorical[j]), binned[j])

        map_on_threads(encode_column, range(len(columns)), threads_for(len(columns[0]), threads))
        return binned


def learn_bins(columns: Sequence[Floats], variables: Sequence[Variable], threads: int | None = None) -> Bins:
    categorical = np.array([variable.levels is not None and not variable.ordered for variable in variables])
    edges = np.full((len(columns), MAX_BINS + 1), np.inf)

    def learn_column(j: int) -> int:
        ordered = np.sort(columns[j])
        present = ordered[: np.searchsorted(ordered, np.nan)]
        if not categorical[j]:
            return _place_edges(present, edges[j])
        levels = np.unique(present)
        if len(levels) > MAX_BINS:
            raise InputError(f"Categorical column {j} has {len(levels):,} levels; the limit is {MAX_BINS}.")
        edges[j, : len(levels)] = levels
        return len(levels)

    counts = map_on_threads(learn_column, range(len(columns)), threads_for(len(columns[0]), threads))
    return Bins(edges, np.array(counts, np.int64), categorical)


@kernel
def _place_edges(ordered: Floats, edges: Floats) -> int:
    """A bin for each distinct value if they fit, else bins of about equal size. Returns their count."""
    steps_left = 0  # from one distinct value to the next
    for i in range(1, len(ordered)):
        steps_left += ordered[i] != ordered[i - 1]
    placed = start = 0
    for i in range(1, len(ordered)):
        below, above = ordered[i - 1], ordered[i]
        if below == above:
            continue
        bins_left = MAX_BINS - placed
        if steps_left < bins_left or (i - start) * bins_left >= len(ordered) - start:
            middle = below / 2 + above / 2
            # Between neighbouring floats the midpoint can round up to the wrong side.
            edges[placed] = middle if middle < above else below
            placed += 1
            start = i
        steps_left -= 1
    return placed + 1


@kernel
def _find_bins(values: Floats, edges: Floats, categorical: bool, found: Bytes) -> None:
    for i in range(len(values)):
        value = values[i]
        at = 0  # a binary search of the 256 edges, with no branch to mispredict
        for step in (128, 64, 32, 16, 8, 4, 2, 1):
            at += step * (edges[np.uint8(at + step - 1)] < value)
        unseen = categorical and edges[at] != value
        found[i] = MISSING if np.isnan(value) or unseen else at
