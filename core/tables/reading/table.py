"""What reading gives: the table, and the record of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from ...numerics.arrays import Integers
from .messages import ReadingNotice
from .notation import Notation

Reason = Literal[
    "title_rows", "units_row", "header_rows", "repeated_header", "comments", "footnotes", "totals", "marks", "dropped"
]


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    """How a file was read. Lines, and a sheet's rows, count from 1; a header row of 0 means none."""

    kind: Literal["text", "workbook", "SPSS", "Stata"]
    header_row: int = 0
    header_height: int = 0
    decimal: str = "."
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    table_number: int = 1
    tables: tuple[str, ...] = ()  # a name for each, where there are several

    @property
    def unit(self) -> str:
        return "line" if self.kind == "text" else "row"


@dataclass(frozen=True)
class SetAside:
    """A row of the file that is not in the table."""

    row: int
    reason: Reason
    cells: tuple[str, ...]  # its leading ones

    @property
    def restorable(self) -> bool:
        """What lies above the header comes back only with another header row."""
        return self.reason != "title_rows"


@dataclass(frozen=True, kw_only=True)
class LoadedTable:
    """Numeric columns are floats, those with value labels are Categoricals, and the rest are text."""

    frame: pd.DataFrame
    notices: tuple[ReadingNotice, ...]
    reading: FileFormat
    notation: Notation
    source_rows: Integers  # the line of the file, or the row of the sheet, that each row came from
    set_aside: tuple[SetAside, ...] = ()
    descriptions: Mapping[str, str] = field(default_factory=dict)  # a question's text, or a variable's label
    renamed_columns: Mapping[str, str] = field(default_factory=dict)  # as the option of that name gave them
    strays: tuple[str, ...] = ()  # columns of numbers that words keep as text
    totals_dropped: bool | None = None  # None where there is no totals row
