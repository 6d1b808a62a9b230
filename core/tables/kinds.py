"""What a column is for. Once a table is prepared, its kinds are its dtypes, so every analysis sees them."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from .column_names import identifier_hint
from .columns import is_numeric, is_ordered
from .identifiers import numbers_identify, numbers_name_levels, texts_identify
from .reading.numbers import looks_numeric

Kind = Literal["numeric", "nominal", "ordered", "label"]

MAX_GUESSED_LEVELS = 50
_EARLIEST_PACKED, _LATEST_PACKED = 1900_00_00, 2100_00_00  # dates that are written as one number
_MONTH = r"(?:jan|feb|fév|mar|mär|apr|avr|abr|may|mai|jun|jui|jul|aug|aoû|ago|sep|oct|okt|nov|dec|déc|dez|dic|ene)"
_MONTH_NAME = rf"{_MONTH}(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d|\d{4}年|\d{1,2}月\d"
    r"|\d{1,2}[- ][a-z]{3,9}[- ,]+\d{2,4}|[a-z]{3,9} \d{1,2}, \d{4}"
    rf"|\d{{1,4}}\.?[-/ ]?{_MONTH_NAME}(?:\d{{2,4}})?$|{_MONTH_NAME}[-/ ]\d{{1,4}}$"
    r"|(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])$|\d{1,2}/(?:19|20)\d\d$",
    re.IGNORECASE,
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
        return _kind_of_numbers(column, first=first)
    present = column.dropna()
    distinct = present.iloc[:20_000].unique()
    if not 0 < len(distinct) <= MAX_GUESSED_LEVELS or present.nunique() > MAX_GUESSED_LEVELS:
        return "label"
    cells = [str(cell) for cell in distinct]
    if are_dates(cells) or texts_identify(str(column.name), cells, len(cells)):
        return "label"
    mostly_unique = len(cells) > 2 and len(cells) > 0.6 * len(present)
    numbers_with_words = len(cells) > 12 and sum(map(looks_numeric, cells)) > 0.7 * len(cells)
    sentences = len(cells) > 12 and sum(cell.count(" ") > 3 for cell in cells) > len(cells) / 2
    return "label" if mostly_unique or numbers_with_words or sentences else "nominal"


def are_dates(cells: Sequence[str]) -> bool:
    return sum(bool(_DATE.match(cell)) for cell in cells) > len(cells) / 2


def are_packed_dates(numbers: Floats) -> bool:
    """Such as 20240301."""
    year, month, day = numbers // 10_000, numbers // 100 % 100, numbers % 100
    return bool(((year >= 1900) & (year < 2100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def _kind_of_numbers(column: pd.Series, *, first: bool) -> Kind:
    # Most columns of a wide table are cleared by their first value.
    leading = column.array[0] if len(column) else np.nan
    if isinstance(leading, float) and np.isfinite(leading) and not leading.is_integer():
        return "numeric"
    name = str(column.name)
    hint = identifier_hint(name)
    may_be_date = pd.isna(leading) or _EARLIEST_PACKED < leading < _LATEST_PACKED
    if not (hint or first or may_be_date):
        return "numeric"
    numbers = column.to_numpy(float, na_value=np.nan)
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) < 3 or (numbers != np.floor(numbers)).any():
        return "numeric"
    if numbers_identify(name, numbers, first=first) or (numbers[0] > _EARLIEST_PACKED and are_packed_dates(numbers)):
        return "label"
    return "nominal" if numbers_name_levels(name, numbers) else "numeric"
