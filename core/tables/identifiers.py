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
    if hint == "subject":
        return distinct >= MIN_GROUPS and _handed_out(numbers, distinct)
    if hint == "cluster":
        return distinct > MANY_VALUES and _handed_out(numbers, distinct)
    r_row_names = name == "X" and len(numbers) > _MANY_NAMES  # as R's read.csv calls them
    if names_a_quantity(name) and not r_row_names:
        return False
    is_serial_number = hint == "number" and unique and distinct > MANY_VALUES
    if is_serial_number and (_long_codes(numbers) or _skips_few(numbers, distinct)):
        return True
    return first and _counts_up(name, numbers, distinct)


def _counts_up(name: str, numbers: Floats, distinct: int) -> bool:
    """As the numbers of rows do, or of many people with several rows each."""
    if distinct < MIN_GROUPS or not _rises(numbers) or not _skips_few(numbers, distinct):
        return False
    if distinct == len(numbers):
        skips_none = np.ptp(numbers) == distinct - 1
        return bool(distinct > MANY_VALUES or skips_none)
    return bool(distinct > _MANY_NAMES and numbers[0] == 1) and not names_a_category(name)


def numbers_name_levels(name: str, numbers: Floats) -> bool:
    """Whether whole numbers that are too few to identify are still no quantity. Two values fit alike either way."""
    hint, distinct = identifier_hint(name), len(pd.unique(numbers))
    if hint in ("subject", "cluster"):
        return distinct > 2 and _handed_out(numbers, distinct)
    return distinct > 2 and hint in ("person", "key", "code")


def texts_identify(name: str, cells: Sequence[str], count: int) -> bool:
    """`cells` are some or all of the column's `count` different values."""
    hint = identifier_hint(name)
    if count < MIN_GROUPS or hint == "code":
        return False
    like_codes = sum(len(cell) <= 2 or any(map(str.isdigit, cell)) for cell in cells) > 0.8 * len(cells)
    if hint == "person":
        return like_codes or count > MANY_VALUES
    if hint == "subject":
        return like_codes or count > _MANY_NAMES
    if hint == "cluster":
        return count > (MANY_VALUES if like_codes else _MANY_NAMES)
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


def _handed_out(numbers: Floats, distinct: int) -> bool:
    """Laid out as numbers are that someone handed out, and not as counts or sizes fall."""
    return _in_runs(numbers, distinct) or _equally_common(numbers) or _long_codes(numbers)


def _rises(numbers: Floats) -> bool:
    return bool((np.diff(numbers) >= 0).all())


def _skips_few(numbers: Floats, distinct: int) -> bool:
    """Few of the whole numbers in their range are skipped."""
    return bool(distinct >= 0.8 * (np.ptp(numbers) + 1))


def _in_runs(numbers: Floats, distinct: int) -> bool:
    """Equal numbers stand together."""
    return bool(np.count_nonzero(np.diff(numbers)) < 1.1 * distinct)


def _equally_common(numbers: Floats) -> bool:
    """No number is much commoner than the rest, as some size or count would be."""
    counts = np.unique(numbers, return_counts=True)[1]
    is_long_series = len(counts) > _MANY_NAMES and _skips_few(numbers, len(counts))
    return is_long_series or bool(counts.max() <= 1.5 * np.median(counts))


def _long_codes(numbers: Floats) -> bool:
    """All have the same number of digits, and five or more."""
    return bool(numbers.min() >= 10_000 and int(np.log10(numbers.min())) == int(np.log10(numbers.max())))
