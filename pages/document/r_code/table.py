"""The table that goes with a script: a model's columns after all steps, under names that R takes as they are."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from core.models.groups import read_groups
from core.numerics.lazy import lazy
from core.tables.columns import as_levels, is_numeric
from core.tables.export import to_csv

from .syntax import r_call, r_names, r_string, r_vector

_MAX_RENAMED = 20


@dataclass(frozen=True, kw_only=True, eq=False)
class RTable:
    page: str
    columns: Mapping[str, Sequence[str] | None]  # a name -> its levels, or None for numbers
    groups: str | None = None
    # Columns of our own, such as one that marks rows, by a name that the model does not have.
    added: Mapping[str, Callable[[pd.DataFrame], object]] = field(default_factory=dict)

    @property
    def file_name(self) -> str:
        return f"{self.page}-table.csv"

    @lazy
    def names(self) -> dict[str, str]:
        return r_names(dict.fromkeys([*self.columns, *filter(None, [self.groups]), *self.added]))

    def reading(self) -> list[str]:
        """The lines that make `d`."""
        factors = {self.names[name]: levels for name, levels in self.columns.items() if levels is not None}
        renamed = [(name, own) for name, own in self.names.items() if own != name.replace(" ", "_")]
        # Read as they come, the levels "01" and "T" would turn into 1 and TRUE.
        as_text = r_vector([f'{name} = "character"' for name in factors])
        arguments = [r_string(self.file_name), 'na.strings = ""', 'fileEncoding = "UTF-8-BOM"']
        return [
            "# Save the table beside this script. It has your steps.",
            *(f"# {own} is {r_string(name)}" for name, own in renamed[:_MAX_RENAMED]),
            r_call("d <- read.csv", *arguments, f"colClasses = {as_text}" if factors else ""),
            *(
                r_call(f"d${name} <- factor", f"d${name}", f"levels = {r_vector(level_strings(levels))}")
                for name, levels in factors.items()
            ),
        ]

    def csv(self, frame: pd.DataFrame) -> bytes:
        cells: dict[str, object] = {
            name: frame[name].replace([np.inf, -np.inf], np.nan) if levels is None else _level_names(frame[name])
            for name, levels in self.columns.items()
        }
        if self.groups and self.groups not in cells:
            # As numbers, so that a row with no group is a group of its own in R too.
            cells[self.groups] = read_groups(frame, self.groups).codes + 1
        cells |= {name: make(frame) for name, make in self.added.items()}
        return to_csv(pd.DataFrame({self.names[name]: column for name, column in cells.items()}, frame.index))


@dataclass(frozen=True)
class RScript:
    table: RTable
    analysis: Sequence[str]

    @lazy
    def code(self) -> str:
        return "\n".join([*self.table.reading(), *self.analysis, ""])


def unused_name(name: str, taken: Sequence[str | None]) -> str:
    return name if name not in taken else unused_name(f"{name}_row", taken)


def level_strings(levels: Sequence[str]) -> list[str]:
    """As the file has them: there, text that a spreadsheet would run starts with an apostrophe."""
    written = to_csv(pd.DataFrame({"level": [_on_one_line(level) for level in levels]})).decode()
    return [r_string(row[0]) for row in list(csv.reader(io.StringIO(written)))[1:]]


def _level_names(column: pd.Series) -> pd.Series:
    levels, codes = as_levels(column.replace([np.inf, -np.inf], np.nan) if is_numeric(column) else column)
    return pd.Series(np.array([*map(_on_one_line, levels), None], object)[codes], column.index)


def _on_one_line(level: str) -> str:
    """R changes the line ends inside a cell."""
    return level.replace("\r", r"\r").replace("\n", r"\n")
