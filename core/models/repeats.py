"""Rows that belong together: those of one subject, and exact repeats that chance would not give."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..problems import Notice, counted
from .groups import Groups

MIN_REPEATS = 3
MIN_PATTERNS = 20
# Repeats are copies if they are this many times as common, and as true to one class, as chance would make them.
TIMES_CHANCE = 2
TIMES_AS_CONSISTENT = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def independent_units(
    columns: Sequence[Floats], outcomes: Integers, groups: Groups | None
) -> tuple[Integers | None, list[Notice]]:
    """A number from 0 up for each row, shared by rows that must share a fold; None if every row stands alone.

    `outcomes` numbers the classes, or the distinct values of a numeric response.
    """
    subjects, copies = groups.codes if groups else None, _improbable_repeats(columns, outcomes)
    if copies is None:
        return subjects, []
    units = copies if subjects is None else _joined(subjects, copies)
    if subjects is not None and units.max() == subjects.max():
        return subjects, []
    extra = counted(len(copies) - int(copies.max()) - 1, "row")
    text = f"{extra} repeat an earlier row exactly, more than chance explains. A row and its copies share a fold."
    return units, [Notice("repeats", text)]


def _improbable_repeats(columns: Sequence[Floats], outcomes: Integers) -> Integers | None:
    """Each row's pattern of predictors, if repeats are far commoner than with each column shuffled apart."""
    classes = outcomes.astype(float)
    fingerprints = _fingerprints(columns)
    repeats = _repeats(fingerprints)
    if repeats < MIN_REPEATS or len(classes) - repeats < MIN_PATTERNS:
        return None
    # Columns that follow from each other, such as a town and its size, repeat too; but then the class varies.
    patterns, rows = pd.factorize(fingerprints)[0], pd.factorize(_fingerprints([classes], fingerprints))[0]
    of_another_class = float((1 - np.bincount(rows)[rows] / np.bincount(patterns)[patterns]).sum())
    differ_by_chance = 1 - float(((np.bincount(outcomes) / len(classes)) ** 2).sum())
    if TIMES_AS_CONSISTENT * of_another_class > differ_by_chance * repeats:
        return None
    random = np.random.default_rng(0)
    by_chance = _repeats(_fingerprints(random.permutation(x) for x in (*columns, classes)))
    return patterns if _repeats(rows) >= TIMES_CHANCE * by_chance + MIN_REPEATS else None


def count_copies(training: Sequence[Floats], values: Sequence[Floats]) -> int:
    """How many other rows have exactly a training row's predictors; none if chance could account for them."""
    patterns = _fingerprints(training)
    copies = int(np.isin(_fingerprints(values), patterns).sum())
    by_chance = _repeats(patterns) / len(patterns) * len(values[0])
    # A new row meets an old pattern up to twice as often as the old rows, which had fewer before them, did.
    return copies if copies >= 2 * TIMES_CHANCE * by_chance + MIN_REPEATS else 0


def _fingerprints(columns: Iterable[Floats], start: Integers | None = None) -> Integers:
    """A 64-bit hash of each row. It takes a tenth of the time of `DataFrame.duplicated`, and every fit pays it."""
    mixed = np.zeros(1, np.uint64) if start is None else start
    for x in columns:
        mixed = mixed ^ x.view(np.uint64)
        mixed ^= mixed >> np.uint64(32)
        mixed *= _MIXER
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _repeats(fingerprints: Integers) -> int:
    ordered = np.sort(fingerprints)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def _joined(first: Integers, second: Integers) -> Integers:
    """The finest grouping that keeps together whatever either does."""
    from scipy.sparse import coo_array, csgraph  # noqa: PLC0415 - seldom needed, and slow to import

    offset = int(first.max()) + 1
    size = offset + int(second.max()) + 1
    links = coo_array((np.ones(len(first)), (first, offset + second)), shape=(size, size))
    return np.asarray(csgraph.connected_components(links, directed=False)[1][first])
