"""Telling that a row is still the row that it was, after its file is read another way or revised."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...numerics.arrays import Integers, Mask, sample_rows
from ..columns import is_numeric, level_name
from ..reading.notation import Notation

Cell = float | str | None
Marks = tuple[tuple[str, Cell], ...]  # some of a row's columns, each with its cell

USUAL_MARKS, MAX_MARKS = 5, 30
_MAX_COLUMNS_TRIED, _SAMPLE_ROWS = 200, 2_000


def plain_cell(value: object) -> Cell:
    """A cell as JSON can hold it."""
    if pd.isna(value):
        return None
    if isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool):
        return float(value) if np.isfinite(value) else str(value)
    return str(value)


def mark_rows(raw: pd.DataFrame, rows: Sequence[int]) -> list[Marks]:
    """For each row, its cells in the most varied columns: a few, and more if it takes more to single it out."""
    sample = raw.iloc[sample_rows(len(raw), _SAMPLE_ROWS), :_MAX_COLUMNS_TRIED]
    names = sample.nunique().sort_values(ascending=False, kind="stable").index[:MAX_MARKS].tolist()
    count = USUAL_MARKS
    while count < len(names) and raw.duplicated(names[:count], keep=False).to_numpy()[list(rows)].any():
        count *= 2
    chosen = raw[names[:count]].iloc[list(rows)].astype(object).to_numpy()
    return [tuple(zip(names[:count], map(plain_cell, cells), strict=True)) for cells in chosen]


def still_there(raw: pd.DataFrame, rows: Sequence[int], marks: Sequence[Marks], notation: Notation) -> Mask:
    """Whether each row has its marks.

    A missing code turns a cell into a gap, or back, so a gap contradicts nothing. But then the row must be the
    one that fits best.
    """
    at = np.array(rows, int)
    inside = (at >= 0) & (at < len(raw))
    cells = [dict(row_marks) for row_marks in marks]
    names = [name for name in dict.fromkeys(name for row in cells for name in row) if name in raw]
    agreed, differs = np.zeros(len(at), int), ~inside
    for name in names:
        these = np.flatnonzero(inside & [name in row for row in cells])
        same, gap = _compare(raw[name].iloc[at[these]], [cells[i][name] for i in these], notation)
        agreed[these] += same
        differs[these] |= ~same & ~gap
    for i in np.flatnonzero(~differs):
        shared = {name: cell for name, cell in cells[i].items() if name in raw}
        if agreed[i] < len(shared):
            fits = _agreement(raw, shared, notation)
            differs[i] = np.count_nonzero(fits >= fits[at[i]]) > 1
        elif cells[i] and not shared:
            differs[i] = True
    return ~differs


def _agreement(raw: pd.DataFrame, marks: dict[str, Cell], notation: Notation) -> Integers:
    """For every row, the number of marks that it has, or -1 if it contradicts one."""
    agreed, differs = np.zeros(len(raw), int), np.zeros(len(raw), bool)
    for name, cell in marks.items():
        same, gap = _compare(raw[name], [cell], notation)
        agreed += same
        differs |= ~same & ~gap
    return np.where(differs, -1, agreed)


def _compare(column: pd.Series, cells: Sequence[Cell], notation: Notation) -> tuple[Mask, Mask]:
    """Where the cells are the same, as numbers or as text, and where either is a gap. One cell stands for all."""
    name, before = str(column.name), pd.Series(list(cells), dtype=object)
    gap, was_gap = column.isna().to_numpy(), before.isna().to_numpy()
    same = (gap & was_gap) | (notation.to_numbers(column, name)[0] == notation.to_numbers(before, name)[0])
    if not is_numeric(column):
        text = before.map(level_name, na_action="ignore").to_numpy(object)
        same |= column.astype("str").to_numpy(object) == text
    return same, gap | was_gap
