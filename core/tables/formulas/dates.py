"""Text -> dates. Whether the day or the month comes first is settled by the whole column, and never guessed."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...numerics.arrays import Floats
from ...problems import quoted
from .values import Operand, Words

Dates = NDArray[np.datetime64]

_PLAIN = ("%Y-%m-%d", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y")
_ORDERS = {"dmy": "%d-%m-%Y", "mdy": "%m-%d-%Y"}


def are_dates(words: Words) -> bool:
    return not np.isnat(_read(words, (*_PLAIN, *_ORDERS.values()))).all()


def as_days(operand: Operand, order: Operand | None = None) -> Floats:
    return _count(operand, order, "D")


def month_of(operand: Operand, order: Operand | None = None) -> Floats:
    return _count(operand, order, "M") % 12 + 1


def year_of(operand: Operand) -> Floats:
    return _count(operand, None, "Y") + 1970


def _count(operand: Operand, order: Operand | None, unit: str) -> Floats:
    """Whole days, months or years since the start of 1970."""
    words = operand.value
    if not isinstance(words, Words) or (operand.memory.learning and not are_dates(words)):
        raise operand.mistake("dates are needed here, such as 2024-03-31 or 31/03/2024, with the year in full.")
    if unit == "Y":
        formats = tuple(_ORDERS.values())
    else:
        formats = (operand.memory.learn("order", operand.node, lambda: _day_and_month(operand, words, order)),)
    dates = _read(words, (*_PLAIN, *formats)).astype(f"datetime64[{unit}]")
    counts: Floats = words.each(np.where(np.isnat(dates), np.nan, dates.astype(np.int64)), np.nan)
    return counts


def _day_and_month(operand: Operand, words: Words, order: Operand | None) -> str:
    if order is not None:
        if order.node.kind != "text" or order.node.text not in _ORDERS:
            raise order.mistake('the order of a date is "dmy" or "mdy".')
        return _ORDERS[order.node.text]
    day_first, month_first = (_read(words, (pattern,)) for pattern in _ORDERS.values())
    only_day = (~np.isnat(day_first) & np.isnat(month_first)).any()
    only_month = (np.isnat(day_first) & ~np.isnat(month_first)).any()
    if only_day != only_month:
        return _ORDERS["dmy" if only_day else "mdy"]
    doubtful = np.flatnonzero(day_first.astype(np.int64) != month_first.astype(np.int64))
    if len(doubtful):
        raise operand.mistake(
            f"either the day or the month may come first in {quoted(words.levels[doubtful[0]])}. "
            'Say which, as in month(date, "dmy") or days(start, end, "mdy").'
        )
    # A column that shows neither order gives no ground for reading a new case in one.
    return _PLAIN[0]


def _read(words: Words, formats: tuple[str, ...]) -> Dates:
    """Each level as a date, or NaT. A time of day is left off."""
    text = pd.Series(words.levels, dtype="str").str.replace(r"[T\s]+\d{1,2}:\d\d.*$", "", regex=True)
    text = text.str.replace(r"[\s,./年月日-]+", "-", regex=True).str.strip("-")
    dates = np.full(len(text), "NaT", "datetime64[D]")
    for pattern in formats:
        unread = np.isnat(dates)
        dates[unread] = pd.to_datetime(text[unread], format=pattern, errors="coerce").to_numpy()
    return dates
