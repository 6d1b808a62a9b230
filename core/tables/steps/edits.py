"""Corrections to single cells. They are made to the file's own cells, before any other step."""

from collections.abc import Collection, Sequence

import msgspec
import numpy as np
import pandas as pd
from msgspec.structs import replace

from ...numerics.arrays import Integers
from ...problems import InputError, counted, listed, quoted
from ..columns import is_numeric, is_ordered, level_name
from ..kinds import guess_kind
from ..reading.notation import Notation
from .base import BaseStep
from .row_marks import Cell, Marks, find_rows, mark_rows, plain_cell
from .working import WorkingTable


class CellEdit(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    row: int  # from 0
    column: str  # its name in the file
    value: Cell
    was: Cell
    beside: Marks = ()  # other cells of the row, by which it is known again


class EditCells(BaseStep, frozen=True, tag="edit"):
    edits: tuple[CellEdit, ...]

    def describe(self) -> str:
        if len(self.edits) != 1:
            return f"Edit {counted(len(self.edits), 'cell')} in {listed(self.uses(), 3)}"
        [edit] = self.edits
        return f"Change {quoted(edit.column)} in row {edit.row + 1:,} from {_shown(edit.was)} to {_shown(edit.value)}"

    def uses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(edit.column for edit in self.edits))

    def apply(self, table: WorkingTable, take_words: Collection[str] = ()) -> None:
        """Make the edits that fit. `take_words` are columns of numbers that later steps treat as levels or labels."""
        places, made = self.places(table.raw, table.notation), []
        for name in self.uses():
            with table.noting_faults():
                table.cells(name)
                mine = [(edit, row) for edit, row in zip(self.edits, places, strict=True) if edit.column == name]
                if lost := [edit for edit, row in mine if row < 0]:
                    table.faults.append(_lost(lost))
                found = [replace(edit, row=row) for edit, row in mine if row >= 0]
                if fitting := _fitting(table, name, found, takes_words=name in take_words):
                    table.edit(name, _edited(table, name, fitting))
                    made += fitting
        if made:
            table.done_as = EditCells(tuple(made))

    def places(self, raw: pd.DataFrame, notation: Notation) -> list[int]:
        """Where each edit's row is now, or -1."""
        marks = [((edit.column, edit.was), *edit.beside) for edit in self.edits]
        return [int(row) for row in find_rows(raw, [edit.row for edit in self.edits], marks, notation)]


def make_edits(raw: pd.DataFrame, cells: Sequence[tuple[int, str, object]]) -> tuple[CellEdit, ...]:
    """Edits from a row's position, a column and a value, each with what it replaces."""
    for row, name, _ in cells:
        if name not in raw:
            raise InputError(f"The table has no column {quoted(name)}.")
        if not 0 <= row < len(raw):
            raise InputError(f"An edit of {quoted(name)} is outside the table's {len(raw):,} rows.")
    return tuple(
        CellEdit(
            row=int(row),
            column=name,
            value=None if isinstance(value, str) and not value.strip() else plain_cell(value),
            was=plain_cell(raw[name].iloc[row]),
            beside=tuple(mark for mark in marks if mark[0] != name),
        )
        for (row, name, value), marks in zip(cells, mark_rows(raw, [row for row, _, _ in cells]), strict=True)
    )


def word_among_numbers(name: str, words: Sequence[object]) -> str:
    return f"{quoted(name)} is numeric, so an edit that holds {listed(words, 3)} does not fit. Type a number."


def _fitting(table: WorkingTable, name: str, edits: list[CellEdit], *, takes_words: bool) -> list[CellEdit]:
    """The edits that the column can take. A quantity takes no word, and an order no new level."""
    column, typed = table.cells(name), pd.Series([edit.value for edit in edits], dtype=object)
    refused = np.zeros(len(edits), bool)
    if is_ordered(column):
        known = [*map(level_name, column.cat.categories), *table.notation.codes(name)]
        if (refused := (typed.notna() & ~typed.map(level_name).isin(known)).to_numpy()).any():
            table.faults.append(f"The order of {quoted(name)} has no place for {listed(typed[refused], 3)}.")
    elif is_numeric(column) and not takes_words:
        words = table.notation.to_numbers(typed, name)[1]
        if words.any() and guess_kind(column, first=table.is_first(name)) == "numeric":
            refused = words
            table.faults.append(word_among_numbers(name, typed[words].tolist()))
    return [edit for edit, out in zip(edits, refused, strict=True) if not out]


def _edited(table: WorkingTable, name: str, edits: list[CellEdit]) -> pd.Series:
    column = table.cells(name)
    rows, typed = np.array([edit.row for edit in edits]), pd.Series([edit.value for edit in edits], dtype=object)
    numbers, words = table.notation.to_numbers(typed, name)
    if is_numeric(column):
        if words.any():
            return _as_text(column, rows, typed.where(words, numbers))
        values = column.to_numpy(float, na_value=np.nan, copy=True)
        values[rows] = numbers
        return pd.Series(values, name=name)
    typed = typed.mask(typed.isin(table.notation.codes(name)))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _as_levels(column, rows, typed)
    values, strays = table.notation.to_numbers(column, name)
    had_words = strays.any()
    values[rows], strays[rows] = numbers, words
    if had_words and not strays.any():
        return pd.Series(values, name=name)
    # A number must read back as itself when the last word beside it has gone.
    mark = table.notation.mark(name)
    spelt = [
        level_name(cell).replace(".", mark) if isinstance(cell, float) and cell == cell else cell for cell in typed
    ]
    return _as_text(column, rows, pd.Series(spelt, dtype=object))


def _as_text(column: pd.Series, rows: Integers, typed: pd.Series) -> pd.Series:
    text = column.copy() if column.dtype == "str" else column.map(level_name, na_action="ignore").astype("str")
    text.iloc[rows] = typed.map(level_name, na_action="ignore").astype("str")
    return text


def _as_levels(column: pd.Series, rows: Integers, typed: pd.Series) -> pd.Series:
    levels = [level_name(level) for level in column.cat.categories]
    names = typed.map(level_name, na_action="ignore").astype("str")
    added = [name for name in names.dropna().unique() if name not in levels]
    edited = column.cat.rename_categories(levels).cat.add_categories(added).copy()
    edited.array[rows] = names.to_numpy(object)
    return edited


def _lost(edits: list[CellEdit]) -> str:
    first = f"{quoted(edits[0].column)} in row {edits[0].row + 1:,}"
    if len(edits) == 1:
        return f"The edit of {first} is not made, as that row has gone or changed."
    return f"The edits of {first} and {len(edits) - 1:,} more are not made, as those rows have gone or changed."


def _shown(cell: Cell) -> str:
    if cell is None:
        return "a gap"
    return quoted(cell) if isinstance(cell, str) else level_name(cell)
