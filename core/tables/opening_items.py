"""Which columns are a questionnaire's items."""

from collections import Counter
from itertools import groupby

import numpy as np

from ..numerics.arrays import Floats
from .answers import MIN_ITEMS
from .profile import Profile

_MAX_RATING = 10
# Small whole numbers may be counts or codes too, so it takes more of them to make a questionnaire.
_MIN_NUMBERED_ITEMS = 6
_MIN_WHOLE = 0.8  # the rest may be gaps that were filled with a mean


def ordered_items(profile: Profile) -> set[str]:
    """Columns that share their ordered answers."""
    ordered = [name for name in profile.sensible if name in profile.ordered]
    sharing = Counter(profile.ordered[name] for name in ordered)
    return {name for name in ordered if sharing[profile.ordered[name]] >= MIN_ITEMS}


def numbered_items(profile: Profile, numeric: set[str]) -> set[str]:
    """Ratings that stand side by side, if they are at least two thirds of the `numeric` columns."""
    items: set[str] = set()
    ratings = {name for name in numeric if _are_ratings(profile.sample[name])}
    for are_ratings, run in groupby(profile.sensible, lambda name: name in ratings):
        if are_ratings and len(names := list(run)) >= MIN_ITEMS:
            items.update(names)
    prevail = 3 * len(items) >= 2 * len(numeric)
    return items if prevail and len(items) >= _MIN_NUMBERED_ITEMS else set()


def _are_ratings(values: Floats) -> bool:
    """Small whole numbers, other than the 0 and 1 or the 1 and 2 that code two groups."""
    values = values[~np.isnan(values)]
    if np.count_nonzero(values == np.round(values)) < _MIN_WHOLE * len(values):
        return False
    low, high = values.min(), values.max()
    return bool(max(-low, high) <= _MAX_RATING and (high > 2 or high - low > 1))
