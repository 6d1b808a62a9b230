"""The one place where text becomes a number: for a file, an edit, a change of kind and new cases alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Mask
from ..columns import is_numeric, level_name
from .numbers import read_numbers, without_flags, without_gaps

# Pairs of a column's name and its values. Unlike a dict, they can be hashed.
ByColumn = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Notation:
    """How a table writes its numbers and its gaps."""

    decimal: str = "."
    missing_codes: tuple[str, ...] = ()  # for every column
    column_codes: ByColumn = ()
    other_decimal: tuple[str, ...] = ()  # columns that plainly use the other mark
    flagged_columns: tuple[str, ...] = ()  # where a flag after a number is dropped
    kept_values: ByColumn = ()  # values that look like gaps and are not

    def codes(self, column: str) -> tuple[str, ...]:
        return self.missing_codes + values_for(self.column_codes, column)

    def mark(self, column: str) -> str:
        return other_mark(self.decimal) if column in self.other_decimal else self.decimal

    def to_numbers(self, cells: pd.Series, column: str) -> tuple[Floats, Mask]:
        """The cells as floats, and which of them are words. A gap or a missing code is NaN, and is no word.

        A cell is read by the column's decimal mark if it can be, and else by the other, so no cell's value
        depends on its neighbours. A cell that already is a number keeps its value.
        """
        if is_numeric(cells):
            values, words = cells.to_numpy(float, na_value=np.nan), np.zeros(len(cells), bool)
        else:
            positions, distinct = pd.factorize(cells)
            values, words = self._read(distinct, column)
            values, words = np.append(values, np.nan)[positions], np.append(words, False)[positions]
        return np.where(self.is_code(values, column), np.nan, values), words

    def is_code(self, values: Floats, column: str) -> Mask:
        """A code is typed in either notation, and matches 9999.0 as well as 9999."""
        return np.isin(values, [code_value(code, self.mark(column)) for code in self.codes(column)])

    def _read(self, distinct: "pd.Index[Any]", column: str) -> tuple[Floats, Mask]:
        if isinstance(distinct.dtype, pd.StringDtype):
            text, stored = pa.array(distinct, pa.string()), np.full(len(distinct), np.nan)
        else:
            text = pa.array([None if _is_number(cell) else str(cell) for cell in distinct], pa.string())
            stored = np.array([cell if _is_number(cell) else np.nan for cell in distinct], float)
        cells = pc.utf8_trim_whitespace(pa.chunked_array([text]) if isinstance(text, pa.Array) else text)
        cells = without_gaps(cells, self.codes(column))
        values, words = read_numbers(
            without_flags(cells) if column in self.flagged_columns else cells, self.mark(column)
        )
        return np.where(np.isnan(stored), values, stored), words


@lru_cache(maxsize=256)
def code_value(code: str, mark: str) -> float:
    """NaN for a code that is a word."""
    return float(read_numbers(pa.chunked_array([[code]]), mark)[0][0])


def split_codes(typed: str, decimal: str = ".") -> tuple[str, ...]:
    """Codes as a user lists them: `-99,-98` is two, but where commas are decimal marks, `99,9` is one."""
    comma = r"(?<!\d),|,(?!\d)" if decimal == "," else ","
    return as_codes(part for part in re.split(rf"[;\n]|{comma}|(?<=\d) +(?=[-−\d])", typed) if part.strip())


def other_mark(decimal: str) -> str:
    return "," if decimal == "." else "."


def values_for(by_column: ByColumn, column: str) -> tuple[str, ...]:
    return next((values for name, values in by_column if name == column), ())


def as_codes(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(level_name(value).strip() for value in values))


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float | np.integer | np.floating) and not isinstance(cell, bool)
