"""What reading gives: the table, and the record of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from ...problems import Notice
from .notation import Notation


@dataclass(frozen=True)
class FileFormat:
    """How a file was read. Lines, and a sheet's rows, count from 1; a header row of 0 means none."""

    header_row: int
    decimal: str
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LoadedTable:
    """Numeric columns are floats, those with value labels are Categoricals, and the rest are text."""

    frame: pd.DataFrame
    notices: tuple[Notice, ...]
    reading: FileFormat
    notation: Notation
    descriptions: Mapping[str, str] = field(default_factory=dict)  # a question's text, or a variable's label
    strays: tuple[str, ...] = ()  # columns of numbers that words keep as text
    totals_dropped: bool | None = None  # None where there is no totals row
