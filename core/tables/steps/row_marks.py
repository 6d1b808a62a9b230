"""Knowing a row again, after its file is read another way or revised."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.util import hash_array

from ...numerics.arrays import Integers, sample_rows
from ...progress import checkpoint
from ..reading.notation import Notation

Cell = float | str | None
Marks = tuple[tuple[str, Cell], ...]  # some of a row's columns, each with its cell

USUAL_MARKS, MAX_MARKS = 5, 30
_GAP = np.uint64(0)  # every other key is odd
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
    while count < len(names) and _has_twin(raw[names[:count]], rows):
        count *= 2
    chosen = raw[names[:count]].iloc[list(rows)].astype(object).to_numpy()
    return [tuple(zip(names[:count], map(plain_cell, cells), strict=True)) for cells in chosen]


def _has_twin(cells: pd.DataFrame, rows: Sequence[int]) -> bool:
    """Whether any of these rows is the same as another of the table. Only those that could be are compared."""
    alike = np.arange(len(cells))
    for name in cells:
        own = cells[name].iloc[alike]
        alike = alike[own.isin(cells[name].iloc[list(rows)]) | own.isna()]
    return bool(np.isin(alike[cells.iloc[alike].duplicated(keep=False)], rows).any())


def find_rows(raw: pd.DataFrame, rows: Sequence[int], marks: Sequence[Marks], notation: Notation) -> Integers:
    """Where each row is now, or -1. It is in its old place, or else it is the only row with exactly its marks."""
    found, by_columns = np.full(len(rows), -1), defaultdict(list)
    for i, row_marks in enumerate(marks):
        by_columns[tuple(sorted(dict(row_marks), key=str))].append(i)
    for names, these in by_columns.items():
        shared = [name for name in names if name in raw]
        if 2 * len(shared) > len(names) and len(raw):
            marked = pd.DataFrame([dict(marks[i]) for i in these], columns=shared, dtype=object)
            found[these] = _find(raw[shared], np.array(rows)[these], _keys(marked, notation), notation)
    return found


def _find(raw: pd.DataFrame, rows: Integers, wanted: Integers, notation: Notation) -> Integers:
    inside = (rows >= 0) & (rows < len(raw))
    in_place = inside & (_keys(raw.iloc[np.where(inside, rows, 0)], notation) == wanted).all(axis=1)
    found = np.where(in_place, rows, -1)
    if in_place.all():
        return found
    keys = _keys(raw, notation)
    for i in np.flatnonzero(~in_place):
        checkpoint()
        exact = np.arange(len(raw))
        for column, key in zip(keys.T, wanted[i], strict=True):
            exact = exact[column[exact] == key]
        if len(exact) == 1 and raw.shape[1] > 1:
            found[i] = exact[0]
        elif inside[i] and _fits_but_for_gaps(keys, wanted[i], rows[i]):
            found[i] = rows[i]
    return found


def _fits_but_for_gaps(keys: Integers, wanted: Integers, row: int) -> bool:
    """A missing code turns a cell into a gap, or back. That contradicts nothing, if no other row fits as well."""
    same = keys == wanted
    agreed = np.where((same | (keys == _GAP) | (wanted == _GAP)).all(axis=1), same.sum(axis=1), -1)
    return bool(2 * agreed[row] >= len(wanted) - 1 and np.count_nonzero(agreed >= agreed[row]) == 1)


def _keys(cells: pd.DataFrame, notation: Notation) -> Integers:
    """A hash of each cell, the same whether a number is held as a number or as text."""
    keys = np.empty(cells.shape, np.uint64, order="F")
    for place, (name, column) in enumerate(cells.items()):
        values, words = notation.to_numbers(column, str(name))
        keys[:, place] = np.where(np.isnan(values), _GAP, hash_array(values + 0.0) | 1)
        keys[words, place] = hash_array(column[words].astype("str").to_numpy(object)) | 1
    return keys
