"""Steps that choose rows by a formula or one by one, or repeat them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from ...numerics.arrays import Integers
from ...problems import InputError, Notice, counted, quoted
from ...progress import reserve
from ..formulas import Formula, columns_in
from ..reading.notation import Notation
from .base import BaseStep
from .converting import to_kind
from .row_marks import Marks, find_rows, mark_rows
from .working import WorkingTable

MAX_REPEATED_CELLS = 20_000_000
_MAX_MARKED_ROWS, _MAX_NAMED_ROWS = 100, 5
_INDEX_BYTES_A_ROW = 40


class KeepFormula(BaseStep, frozen=True, tag="keep_formula"):
    formula: str

    def describe(self) -> str:
        return f"Keep rows where {self.formula}"

    def uses(self) -> tuple[str, ...]:
        return columns_in(self.formula)

    def apply(self, table: WorkingTable) -> None:
        formula = Formula(self.formula, table.names, table.rows)
        true, unknown = formula.condition({name: table.column(name) for name in formula.inputs}, len(table.raw))
        count = int(table.copies[unknown].sum())
        table.keep(true)
        if count:
            text = f"The filter {quoted(self.formula)} also leaves out {counted(count, 'row')} that it cannot judge."
            table.notices.append(Notice("filter_gaps", text))
        table.notices += [Notice("formula", note) for note in formula.notes]


class ChooseRows(BaseStep, frozen=True, tag="rows"):
    """Keep only these rows of the file, counted from 0, or leave them out. `choose_rows` makes one."""

    rows: tuple[int, ...]
    keep: bool
    marks: tuple[tuple[int, Marks], ...] = ()  # cells by which some of the rows are known again

    def describe(self) -> str:
        verb = "Keep only" if self.keep else "Leave out"
        if len(self.rows) > _MAX_NAMED_ROWS:
            return f"{verb} {len(self.rows):,} selected rows"
        return f"{verb} {'row' if len(self.rows) == 1 else 'rows'} {', '.join(str(row + 1) for row in self.rows)}"

    def uses(self) -> tuple[str, ...]:
        return ()

    def apply(self, table: WorkingTable) -> None:
        places = self.places(table.raw, table.notation)
        lost = f"{counted(int((places < 0).sum()), 'selected row')} can no longer be found."
        if (places < 0).all():
            raise InputError(lost)
        chosen = np.zeros(len(table.raw), bool)
        chosen[places[places >= 0]] = True
        table.keep(chosen == self.keep)
        if places.tolist() != list(self.rows):
            table.done_as = choose_rows(table.raw, places[places >= 0], keep=self.keep)
        if (places < 0).any():
            table.faults.append(lost)

    def places(self, raw: pd.DataFrame, notation: Notation) -> Integers:
        """Where each row is now, or -1. A row without marks is found if the marked rows around it moved alike."""
        rows, marked = np.array(self.rows, int), np.array([row for row, _ in self.marks], int)
        if len(marked):
            found = find_rows(raw, marked.tolist(), [cells for _, cells in self.marks], notation)
            before = np.searchsorted(marked, rows, "right") - 1
            after = np.minimum(np.searchsorted(marked, rows), len(marked) - 1)
            shifts = np.where(found < 0, np.nan, found - marked)
            rows = np.where(shifts[before] == shifts[after], rows + shifts[before], -1).astype(int)
        return np.where((rows >= 0) & (rows < len(raw)), rows, -1)


class RepeatRows(BaseStep, frozen=True, tag="repeat"):
    """A table of counts -> a row a case. The counts become a label, so that they join no model."""

    column: str

    def describe(self) -> str:
        return f"Repeat each row as often as {quoted(self.column)} says"

    def uses(self) -> tuple[str, ...]:
        return (self.column,)

    def apply(self, table: WorkingTable) -> None:
        counts = np.where(table.copies > 0, table.numbers(self.column).to_numpy(float, na_value=np.nan), 0)
        gaps = np.isnan(counts)
        counts[gaps] = 0
        if len(wrong := counts[(counts < 0) | (counts != np.round(counts)) | np.isinf(counts)]):
            raise InputError(f"{quoted(self.column)} holds {wrong[0]:g}, but a count is a whole number from 0.")
        total, most = counts @ table.copies, MAX_REPEATED_CELLS // len(table.names)
        if not 0 < total <= most:
            raise InputError(f"The counts add up to {total:,.0f} rows, but this table can have from 1 to {most:,}.")
        row_bytes = sum(table.cells(name).nbytes for name in table.names) / len(counts)
        reserve(float(total) * (row_bytes + _INDEX_BYTES_A_ROW))
        table.copies = table.copies * counts.astype(np.int64)
        table.convert(self.column, partial(to_kind, kind="label", notation=table.notation_of(self.column)))
        if gaps.any():
            text = f"Left out {counted(int(gaps.sum()), 'row')} with no count in {quoted(self.column)}."
            table.notices.append(Notice("no_count", text))


def choose_rows(raw: pd.DataFrame, rows: Sequence[int] | Integers, *, keep: bool) -> ChooseRows:
    """A step for these positions in the file. Of many rows, some from the first to the last are marked."""
    chosen = np.unique(np.array(rows, int))
    spread = np.linspace(0, len(chosen) - 1, min(len(chosen), _MAX_MARKED_ROWS)).round().astype(int)
    marked = chosen[spread].tolist()
    return ChooseRows(tuple(chosen.tolist()), keep, tuple(zip(marked, mark_rows(raw, marked), strict=True)))
