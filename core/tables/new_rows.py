"""New rows -> numbers, coded as a model's own rows were."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask
from ..problems import quoted
from .columns import LARGEST_VALUE, Variable, as_levels, level_name, select_columns
from .reading.notation import Notation

NOT_A_NUMBER, NOT_A_LEVEL = "not a usable number", "not a level the model has seen"
NOTE_SEPARATOR = "; "


class Unreadable(str):
    """A new case's cell, as typed, that a step could not use. It stands in whatever was to be made from it."""

    reason: str

    def __new__(cls, text: str, reason: str = "") -> "Unreadable":
        cell = super().__new__(cls, text)
        cell.reason = reason
        return cell


class Reasons:
    """What is to be said about each new row, gathered a cause at a time."""

    def __init__(self, n_rows: int) -> None:
        self.text = np.full(n_rows, "", object)
        self.any = np.zeros(n_rows, bool)

    def add(self, rows: Mask, reason: str | list[str]) -> None:
        self.text[rows & self.any] += NOTE_SEPARATOR
        self.text[rows] += np.array(reason, object)
        self.any |= rows


def encode_new_rows(
    variables: Sequence[Variable], frame: pd.DataFrame, *, gaps_allowed: bool = False
) -> tuple[list[Floats], Reasons]:
    """New rows coded as the training rows were. A cell that cannot be is NaN, and its row has a reason."""
    source = select_columns(frame, [variable.name for variable in variables])
    values, reasons = [], Reasons(len(source))
    for variable, (_, column) in zip(variables, source.items(), strict=True):
        missing = column.isna().to_numpy()
        if variable.levels is None:
            x, words = Notation().to_numbers(column, variable.name)
            missing = np.isnan(x) & ~words
            x, fault = np.where(np.abs(x) < LARGEST_VALUE, x, np.nan), NOT_A_NUMBER
        else:
            levels, codes = as_levels(column)
            known = pd.Index(variable.levels).get_indexer(pd.Index(levels))
            x, fault = np.append(np.where(known < 0, np.nan, known), np.nan)[codes], NOT_A_LEVEL
        if column.dtype == object:
            x[[isinstance(cell, Unreadable) for cell in column]] = np.nan
        if (unusable := np.isnan(x) & ~missing).any():
            reasons.add(unusable, [_reason(cell, variable.name, fault) for cell in column[unusable]])
        if missing.any() and not gaps_allowed:
            reasons.add(missing, missing_note(variable.name))
        values.append(x)
    return values, reasons


def missing_note(name: str) -> str:
    return f"{quoted(name)} is missing"


def beyond_range_note(name: str) -> str:
    return f"{quoted(name)} is outside the range of the data"


def _reason(cell: object, name: str, fault: str) -> str:
    return cell.reason if isinstance(cell, Unreadable) else f"{quoted(level_name(cell))} in {quoted(name)} is {fault}"
