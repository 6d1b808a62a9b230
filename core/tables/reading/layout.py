"""Where the table lies in a grid: its header, and the rows and columns around it that are not data."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Integers, Mask
from ...problems import InputError, Notice, counted, listed, quoted
from .grid import AmbiguityError, Grid
from .header import find_header, is_units_row
from .numbers import looks_numeric


@dataclass(frozen=True)
class Layout:
    header_row: int
    names: list[str]  # of each of the grid's columns; empty where it has none
    rows: Integers  # the grid's data rows
    notices: list[Notice]


def find_layout(grid: Grid, header_row: int | None, *, pad_short_rows: bool) -> Layout:
    filled = _filled_rows(grid)
    if not filled.any():
        raise InputError("The file is empty: it has no data. Choose another file.")
    header, start = find_header(grid) if header_row is None else _given_header(grid, header_row)
    notices = []
    if titles := int(filled[: start if header is None else header].sum()):
        notices.append(Notice("title_rows", f"Skipped {counted(titles, grid.unit)} above the table."))
    if header is None and header_row is None:
        text = "The first row looks like data, so the columns are numbered. If it holds names, set the header row."
        notices.append(Notice("no_header", text))
    names = [] if header is None else _cells(grid, header)
    rows: Integers = np.flatnonzero(filled[start:]) + start
    if header is not None and len(rows) > 1 and rows[0] < len(grid.head):
        units = grid.head[rows[0]]
        if is_units_row(units, grid.head[rows[0] + 1 :]):
            where = f"{grid.unit} {grid.lines[rows[0]]}"
            notices.append(Notice("units_row", f"Skipped the units in {where}: {listed(filter(None, units))}."))
            rows = rows[1:]
    if header is not None:
        rows = _without_repeated_headers(grid, names, rows, notices)
    rows = _without_footnotes(grid, rows, max(sum(map(bool, names)), int(header is None) * 2), notices)
    if not len(rows):
        raise InputError("The file has only a header and no data rows. Add rows, or choose another file.")
    names = _fit_names_to_rows(grid, names, rows, pad_short_rows=pad_short_rows)
    return Layout(0 if header is None else int(grid.lines[header]), names, rows, notices)


def unique_names(names: list[str]) -> tuple[list[str], list[Notice]]:
    """Unnamed columns are numbered, and a repeated `Score` becomes `Score (2)`."""
    taken, seen, unique, renamed = set(names), Counter[str](), [], []
    for position, given in enumerate(names, 1):
        name = base = given or f"Column {position}"
        seen[base] += 1
        if seen[base] > 1 or (not given and name in taken):
            while name in taken:
                name = f"{base} ({max(seen[base], 2)})"
                seen[base] += name in taken
            renamed.append(name)
        taken.add(name)
        unique.append(name)
    return unique, [Notice("renamed", f"Renamed repeated column names to {listed(renamed)}.")] if renamed else []


def _cells(grid: Grid, row: int) -> list[str]:
    if row < len(grid.head):
        return grid.head[row]
    return [column[row].as_py().strip() for column in grid.columns[: grid.widths[row]]]


def _blank(column: pa.ChunkedArray) -> Mask:
    return np.asarray(pc.equal(pc.utf8_trim_whitespace(column), "").to_numpy())


def _filled_rows(grid: Grid) -> Mask:
    filled = np.zeros(len(grid.lines), bool)
    for column in grid.columns:
        if filled.all():
            break
        filled |= ~_blank(column)
    return filled


def _given_header(grid: Grid, header_row: int) -> tuple[int | None, int]:
    if header_row == 0:
        return None, 0
    if header_row not in grid.lines:
        raise InputError(f"There is no header in {grid.unit} {header_row}: it is empty or outside the file.")
    header = int(np.searchsorted(grid.lines, header_row))
    return header, header + 1


def _without_repeated_headers(grid: Grid, names: list[str], rows: Integers, notices: list[Notice]) -> Integers:
    """Files that were joined end to end repeat their header."""
    named = [(column, name) for column, name in zip(grid.columns, names, strict=False) if name]
    if len(named) < 2 or all(looks_numeric(name) for _, name in named):
        return rows
    repeated = np.ones(len(rows), bool)
    for column, name in named:
        repeated &= pc.equal(pc.utf8_trim(column, " \t\ufeff"), name).to_numpy()[rows]
        if not repeated.any():
            return rows
    notices.append(Notice("repeated_header", f"Skipped {counted(int(repeated.sum()), 'repeat')} of the header."))
    return rows[~repeated]


def _without_footnotes(grid: Grid, rows: Integers, n_names: int, notices: list[Notice]) -> Integers:
    """A footnote is a lone remark after the table: set apart, not a whole row, or words under numbers."""
    notes = 0
    while n_names > 1 and notes < min(len(rows) - 1, 20):
        filled = [(j, cell) for j, cell in enumerate(_cells(grid, rows[-notes - 1])) if cell]
        if len(filled) != 1 or looks_numeric(filled[0][1]) or filled[0][0] > _first_filled(grid, rows[0]):
            break
        notes += 1
    for count in range(notes, 0, -1):
        last, note = rows[-count - 1], rows[-count]
        j = _first_filled(grid, note)
        text = _cells(grid, note)[j]
        remark = bool(re.match(r"[#*]|(sources?|notes?|exported|generated)\b.* ", text, re.IGNORECASE))
        apart = grid.lines[note] > grid.lines[last] + 1 + "".join(_cells(grid, last)).count("\n")
        under_numbers = looks_numeric(grid.columns[j][last].as_py())
        if remark or ((" " in text or len(text) > 8) and (apart or under_numbers or grid.widths[note] == 1)):
            notices.append(Notice("footnotes", f"Skipped {counted(count, grid.unit)} below the table: {quoted(text)}."))
            return rows[:-count]
    return rows


def _first_filled(grid: Grid, row: int) -> int:
    return next((j for j, cell in enumerate(_cells(grid, row)) if cell), 0)


def _fit_names_to_rows(grid: Grid, names: list[str], rows: Integers, *, pad_short_rows: bool) -> list[str]:
    """Refuse rows that would shift cells into the wrong columns. Separators that only end a row are harmless."""
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    if names and (widths == len(names) + 1).all() and _has_row_names(grid, rows, len(names)):
        names = ["", *names]
    width = len(names) or usual
    overflowing = np.zeros(len(rows), bool)
    # Past the last name, a cell is safe only if every row has room for it.
    named = max((j + 1 for j, name in enumerate(names) if name), default=usual)
    for column in grid.columns[max(named, min(width, usual)) :]:
        overflowing |= ~_blank(column)[rows]
    if overflowing.any():
        row = rows[overflowing.argmax()]
        raise InputError(
            f"Line {grid.lines[row]:,} has {grid.widths[row]:,} cells, but the table has {counted(width, 'column')}. "
            "A cell may hold the separator, such as a decimal comma: put it in quotes, or check the reading options."
        )
    if (short := widths < named).any() and not pad_short_rows:
        row = rows[short.argmax()]
        raise AmbiguityError(
            f"Line {grid.lines[row]:,} has {counted(grid.widths[row], 'cell')}, but the table has {named:,} columns. "
            "Are the cells missing from the end of such lines? If not, mend the line, or its values would shift.",
            {"Yes, the last cells are missing": {"pad_short_rows": True}},
        )
    return names + [""] * (len(grid.columns) - len(names))


def _has_row_names(grid: Grid, rows: Integers, n_names: int) -> bool:
    """R's `write.table` gives each row a name of its own, and no header for them."""
    if _blank(grid.columns[n_names])[rows].all():
        return False
    first = grid.columns[0].take(rows)
    counting = first[:3].to_pylist() == ["1", "2", "3"]
    return bool(pc.count_distinct(first).as_py() == len(rows) and (counting or grid.may_have_row_names))
