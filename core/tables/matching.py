"""Which column of a revised table is one that the old table had under another name."""

from collections.abc import Iterable

import pandas as pd

from .column_names import words_of
from .columns import is_numeric

# Of a column's different values, the share that its revised copy must have too.
MIN_SHARED = 0.8
_MAX_ROWS = 20_000


def same_column(old: pd.Series, candidates: pd.DataFrame, others: Iterable[pd.Series]) -> str | None:
    """The one candidate with its name reworded, or else the one with its values.

    Values say nothing if they fit `others` of the old table too, as any rating's do.
    """
    if len(reworded := [str(name) for name, column in candidates.items() if _is_reworded(old, column)]) == 1:
        return reworded[0]
    fitting = [str(name) for name, column in candidates.items() if _shares_values(old, column)]
    if len(fitting) != 1 or any(_shares_values(other, candidates[fitting[0]]) for other in others):
        return None
    return fitting[0]


def _is_reworded(old: pd.Series, new: pd.Series) -> bool:
    """One name has all the other's words, and not many more."""
    fewer, more = sorted((set(words_of(str(column.name)).split()) for column in (old, new)), key=len)
    return is_numeric(old) == is_numeric(new) and fewer <= more and 0 < len(more) <= 2 * len(fewer)


def _shares_values(old: pd.Series, new: pd.Series) -> bool:
    values = pd.Series(old.head(_MAX_ROWS).dropna().astype(object).unique())
    revised = new.dropna().unique()
    alike_in_number = len(revised) <= 2 * old.nunique() * max(1, len(new) / len(old))
    return len(values) > 0 and alike_in_number and bool(values.isin(list(revised)).mean() >= MIN_SHARED)
