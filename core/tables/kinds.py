"""What a column is for. Once a table is prepared, its kinds are its dtypes, so every analysis sees them."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from .columns import is_numeric, is_ordered
from .reading.numbers import looks_numeric

Kind = Literal["numeric", "nominal", "ordered", "label"]

MAX_GUESSED_LEVELS = 50
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|key|code|zip|код|номер|κωδικός)$|^id[\W_]|^(#|№|no\.?|nr\.?|α/α|index|row|case|seat|编号|序号|学号|編號)$)"
    r"|[a-z]I[Dd]$"
)
_QUANTITY_NAME = re.compile(r"^[a-z]\d?$|year|month|week|day|hour|time|dose|age|год|день|έτος|年", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d"
    r"|\d{1,2}[- ][A-Za-z]{3,9}[- ,]+\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4}|\d{4}年"
)


def kind_of(column: pd.Series) -> Kind:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "ordered" if is_ordered(column) else "nominal"
    return "numeric" if is_numeric(column) else "label"


def guess_kind(column: pd.Series, *, first: bool = False) -> Kind:
    """Text is never guessed to be ordered: only the user knows its order."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return kind_of(column)
    if is_numeric(column):
        return "label" if _is_identifier(column, first=first) else "numeric"
    present = column.dropna()
    distinct = present.iloc[:20_000].unique()
    if not 0 < len(distinct) <= MAX_GUESSED_LEVELS or present.nunique() > MAX_GUESSED_LEVELS:
        return "label"
    cells = [str(cell) for cell in distinct]
    dates = sum(bool(_DATE.match(cell)) for cell in cells) > len(cells) / 2
    mostly_unique = len(cells) > 2 and len(cells) > 0.6 * len(present)
    numbers_with_words = len(cells) > 12 and sum(map(looks_numeric, cells)) > 0.7 * len(cells)
    sentences = len(cells) > 12 and sum(cell.count(" ") > 3 for cell in cells) > len(cells) / 2
    return "label" if dates or mostly_unique or numbers_with_words or sentences else "nominal"


def _is_identifier(column: pd.Series, *, first: bool) -> bool:
    named = bool(_ID_NAME.search(str(column.name)))
    if not (named or first):
        return False
    values = column.to_numpy(float, na_value=np.nan)
    values = values[np.isfinite(values)]
    if len(values) < 3 or (values % 1).any():
        return False
    if named:
        return len(np.unique(values)) > min(10, 0.9 * len(values))
    return len(values) >= 5 and bool((np.diff(values) == 1).all()) and not _QUANTITY_NAME.search(str(column.name))
