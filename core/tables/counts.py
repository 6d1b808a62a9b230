"""Recognising a table whose rows are combinations of categories, each with its number of cases."""

import pandas as pd

from .column_names import names_a_count
from .identifiers import MANY_VALUES
from .profile import Profile

_MAX_COLUMNS, _MAX_ROWS = 12, 10_000


def column_of_counts(frame: pd.DataFrame, profile: Profile) -> str | None:
    if len(profile.usable) > _MAX_COLUMNS or len(frame) > _MAX_ROWS:
        return None
    named = [name for name in profile.numeric if names_a_count(name)]
    others = [name for name in profile.usable if name not in named]
    if len(named) != 1 or len(others) < 2 or any(profile.distinct[name] > MANY_VALUES for name in others):
        return None
    counts = frame[named[0]].dropna()
    are_counts = (counts >= 0).all() and (counts % 1 == 0).all() and counts.max() > 1
    return named[0] if are_counts and not frame.duplicated(others).any() else None
