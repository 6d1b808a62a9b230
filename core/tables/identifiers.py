"""Columns that say which case a row is, or whose row it is, and measure nothing."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from .column_names import identifier_hint, names_a_category, names_a_quantity

# Fewer than this cannot fill five folds or give clustered errors, and serve better as a category.
MIN_GROUPS = 5
# A column with no more values than this reads as a set of classes.
MANY_VALUES = 10
# More names than a school has subjects, and more codes than a scale has steps.
_MANY_NAMES = 20
_SERIAL = re.compile(r"(\D{0,14})\d+")


def numbers_identify(name: str, numbers: Floats, *, first: bool) -> bool:
    """`numbers` are the column's whole numbers without its gaps. `first` is for the first column of several."""
    hint, distinct = identifier_hint(name), len(pd.unique(numbers))
    unique = distinct > 0.9 * len(numbers)
    if hint == "person":
        return unique or distinct >= MIN_GROUPS
    if hint in ("key", "code"):
        return unique or distinct > MANY_VALUES
    if hint == "row" and name.startswith(("Column", "Unnamed")):
        # A file without a header has such names for its measurements too.
        return distinct == len(numbers) and (_rises(numbers) or distinct > _MANY_NAMES)
    if hint == "row":
        return unique or (distinct > MANY_VALUES and _in_runs(numbers, distinct))
    if hint in ("subject", "cluster"):
        return distinct >= (MIN_GROUPS if hint == "subject" else MANY_VALUES + 1) and _allotted(numbers, distinct)
    if names_a_quantity(name) and not (name == "X" and len(numbers) > _MANY_NAMES):
        return False
    if hint == "number" and unique and distinct > MANY_VALUES and (_long(numbers) or _dense(numbers, distinct)):
        return True
    if not (first and distinct >= MIN_GROUPS and _rises(numbers) and _dense(numbers, distinct)):
        return False
    if distinct == len(numbers):
        return bool(distinct > MANY_VALUES or np.ptp(numbers) == distinct - 1)
    return bool(distinct > _MANY_NAMES and numbers[0] == 1) and not names_a_category(name)


def numbers_name_levels(name: str, numbers: Floats) -> bool:
    """Whether whole numbers that are too few to identify are still no quantity. Two values fit alike either way."""
    hint, distinct = identifier_hint(name), len(pd.unique(numbers))
    if hint in ("subject", "cluster"):
        return distinct > 2 and _allotted(numbers, distinct)
    return distinct > 2 and hint in ("person", "key", "code")


def texts_identify(name: str, cells: Sequence[str], count: int) -> bool:
    """`cells` are some or all of the column's `count` different values."""
    hint = identifier_hint(name)
    if count < MIN_GROUPS or hint == "code":
        return False
    coded = sum(len(cell) <= 2 or any(map(str.isdigit, cell)) for cell in cells) > 0.8 * len(cells)
    if hint == "person":
        return coded or count > MANY_VALUES
    if hint == "subject":
        return coded or count > _MANY_NAMES
    if hint == "cluster":
        return count > (MANY_VALUES if coded else _MANY_NAMES)
    if hint in ("key", "row"):
        return count > MANY_VALUES
    return count > _MANY_NAMES and not (names_a_quantity(name) or names_a_category(name)) and _serial(cells)


def _serial(cells: Sequence[str]) -> bool:
    """Like P001, P002… or M1, F1…, and unlike Week 1, Week 2…"""
    matches = [_SERIAL.fullmatch(cell) for cell in cells]
    prefixes = {match[1].strip() for match in matches if match}
    if not all(matches) or len(prefixes) > 2:
        return False
    return not any(len(prefix) > 1 and (names_a_quantity(prefix) or names_a_category(prefix)) for prefix in prefixes)


def _allotted(numbers: Floats, distinct: int) -> bool:
    """Laid out as numbers are that someone handed out, and not as counts or sizes fall."""
    return _in_runs(numbers, distinct) or _even(numbers) or _long(numbers)


def _rises(numbers: Floats) -> bool:
    return bool((np.diff(numbers) >= 0).all())


def _dense(numbers: Floats, distinct: int) -> bool:
    """Few of the whole numbers in their range are skipped."""
    return bool(distinct >= 0.8 * (np.ptp(numbers) + 1))


def _in_runs(numbers: Floats, distinct: int) -> bool:
    """Equal numbers stand together."""
    return bool(np.count_nonzero(np.diff(numbers)) < 1.1 * distinct)


def _even(numbers: Floats) -> bool:
    """No number is much commoner than the rest, as some size or count would be."""
    counts = np.unique(numbers, return_counts=True)[1]
    return bool(counts.max() <= 1.5 * np.median(counts) or (len(counts) > _MANY_NAMES and _dense(numbers, len(counts))))


def _long(numbers: Floats) -> bool:
    """All have the same number of digits, and five or more."""
    return bool(numbers.min() >= 10_000 and int(np.log10(numbers.min())) == int(np.log10(numbers.max())))
