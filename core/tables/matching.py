"""Which column of a revised table is one that the old table had under another name."""

from collections.abc import Sequence

import pandas as pd

# Of a column's different values, the share that its revised copy must have too.
MIN_SHARED = 0.8
_MAX_ROWS = 20_000


def same_column(old: pd.Series, candidates: pd.DataFrame, others: Sequence[pd.Series] = ()) -> str | None:
    """The one candidate with its values. None if those fit `others` of the old table too, as any rating's do."""
    fitting = [str(name) for name, column in candidates.items() if _shares_values(old, column)]
    if len(fitting) != 1 or any(_shares_values(other, candidates[fitting[0]]) for other in others):
        return None
    return fitting[0]


def _shares_values(old: pd.Series, new: pd.Series) -> bool:
    values = pd.Series(old.head(_MAX_ROWS).dropna().astype(object).unique())
    revised = new.dropna().unique()
    alike_in_number = len(revised) <= 2 * old.nunique() * max(1, len(new) / len(old))
    return len(values) > 0 and alike_in_number and bool(values.isin(list(revised)).mean() >= MIN_SHARED)
