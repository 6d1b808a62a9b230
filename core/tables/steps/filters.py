"""Steps that choose rows by one column. Each goes on working when its column's kind is changed."""

import numpy as np
import pandas as pd

from ...problems import InputError, Notice, listed, quoted
from ..columns import as_levels, is_numeric, is_ordered, level_name
from .base import BaseStep
from .levels import all_levels
from .working import WorkingTable


class KeepLevels(BaseStep, frozen=True, tag="keep_levels"):
    column: str
    levels: tuple[str, ...]

    def describe(self) -> str:
        return f"Keep rows where {quoted(self.column)} is {listed(self.levels, joined_by='or')}"

    def uses(self) -> tuple[str, ...]:
        return (self.column,)

    def apply(self, table: WorkingTable) -> None:
        cells, wanted = table.cells(self.column), set(self.levels)
        found, codes = as_levels(cells)
        if is_numeric(cells):
            # The levels may have been chosen while the column was text, as the file spells them.
            spelt = pd.Series(sorted(wanted.difference(found)), dtype="str")
            wanted.update(map(level_name, table.notation.to_numbers(spelt, self.column)[0]))
        table.keep(np.isin(codes, [i for i, level in enumerate(found) if level in wanted]))
        if is_numeric(cells):
            return  # a number that no row has is no slip of spelling
        known = set(all_levels(cells) if is_ordered(cells) else found)
        if absent := [level for level in self.levels if level not in known]:
            text = f"{quoted(self.column)} has no level {listed(absent, joined_by='or')}, which a filter keeps."
            table.notices.append(Notice("absent_level", text))


class KeepRange(BaseStep, frozen=True, tag="keep_range"):
    """Both ends are kept. None leaves an end open."""

    column: str
    low: float | None
    high: float | None

    def describe(self) -> str:
        start = f"Keep rows where {quoted(self.column)}"
        if self.low is None:
            return f"{start} has a value" if self.high is None else f"{start} is at most {self.high:.12g}"
        if self.high is None:
            return f"{start} is at least {self.low:.12g}"
        return f"{start} is from {self.low:.12g} to {self.high:.12g}"

    def uses(self) -> tuple[str, ...]:
        return (self.column,)

    def apply(self, table: WorkingTable) -> None:
        values, words = table.notation_of(self.column).read(table.cells(self.column))
        if words.any() and np.isnan(values).all():
            raise InputError(f"{quoted(self.column)} is not numeric, so it cannot be filtered by a range.")
        low, high = -np.inf if self.low is None else self.low, np.inf if self.high is None else self.high
        table.keep((values >= low) & (values <= high))
