"""Where the table lies in a grid: its header, and the rows around it that are not cases."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...numerics.arrays import Integers
from ...problems import InputError
from .grid import Grid, Row
from .header import find_header
from .header_names import name_columns
from .messages import ReadingNotice
from .names import fit_names_to_rows
from .numbers import looks_numeric
from .options import ReadingOptions
from .row_shapes import COMMENT, count_filled
from .subheaders import MAX_HEADER_ROWS, Subheader, find_subheaders
from .table import Reason

MAX_FOOTNOTES = 20
MAX_COMMENTS_AMONG_ROWS = 10_000
_LONGEST_ROW_NAME = 8  # a lone word that is no longer may be a case whose cells are all empty
_FOOTNOTE_START = re.compile(r"[#*]|\W{3,}$|(sources?|notes?|exported|generated)\b.* ", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Layout:
    header_row: int
    header_height: int
    names: list[str]  # of each of the grid's columns; empty where it has none
    descriptions: list[str]
    rows: Integers  # the positions of the grid's cases
    set_aside: dict[int, Reason]  # by position
    notices: list[ReadingNotice]


def find_layout(grid: Grid, options: ReadingOptions) -> Layout:
    if not grid.filled.any():
        raise InputError("The file is empty: it has no data. Choose another file.")
    start, has_header = find_header(grid) if options.header_row is None else _given_header(grid, options.header_row)
    filled = np.flatnonzero(grid.filled)
    aside: dict[int, Reason] = dict.fromkeys(filled[: np.searchsorted(filled, start)].tolist(), "title_rows")
    rows = filled[np.searchsorted(filled, start + 1 if has_header else start) :]
    header = _header_at(grid, start) if has_header else []
    restored = positions_of(grid, options.restored_rows)

    kinds = _subheaders(grid, start, rows, options.header_height, restored) if has_header else []
    under = [(kind, grid.row(row)) for kind, row in zip(kinds, rows, strict=False)]
    names, descriptions = name_columns(header, under, always_join=options.header_height is not None)
    for kind, row in zip(kinds, rows[: len(kinds)].tolist(), strict=True):
        aside[row] = "units_row" if kind == "units" else "header_rows"
    rows = rows[len(kinds) :]

    others = _not_cases(grid, header, rows, several_columns=not has_header or count_filled(names) > 1)
    others = {row: reason for row, reason in others.items() if row not in restored}
    others |= {row: "dropped" for row in positions_of(grid, options.dropped_rows) if row in rows}
    if others:
        rows = rows[~np.isin(rows, list(others))]
    if not len(rows):
        raise InputError("The file has only a header and no data rows. Add rows, or choose another file.")

    # A note that is restored need not be a whole row.
    checked = rows[~np.isin(rows, restored) | (grid.filled[rows] > 1)] if restored else rows
    names, notices = fit_names_to_rows(grid, names, checked if len(checked) else rows, options)
    if not has_header and options.header_row is None:
        text = "The first row looks like data, so the columns are numbered."
        notices.append(ReadingNotice("no_header", text, {"It holds names": {"header_row": int(grid.lines[start])}}))
    return Layout(
        header_row=int(grid.lines[start]) if has_header else 0,
        header_height=1 + len(kinds) if has_header else 0,
        names=names,
        descriptions=descriptions,
        rows=rows,
        set_aside=aside | others,
        notices=notices,
    )


def positions_of(grid: Grid, lines: tuple[int, ...]) -> list[int]:
    return np.flatnonzero(np.isin(grid.lines, lines)).tolist() if lines else []


def _given_header(grid: Grid, header_row: int) -> tuple[int, bool]:
    if header_row == 0:
        return 0, False
    if header_row not in grid.lines:
        raise InputError(f"There is no header in {grid.unit} {header_row}: it is empty or outside the table.")
    return int(np.searchsorted(grid.lines, header_row)), True


def _header_at(grid: Grid, start: int) -> Row:
    """A header that ends a block of comments loses their mark."""
    header = grid.row(start)
    if header and start and header[0].startswith("# ") and grid.view(start - 1, 1)[0][0].startswith("#"):
        header[0] = header[0].removeprefix("# ")
    return header


def _not_cases(grid: Grid, header: Row, rows: Integers, *, several_columns: bool) -> dict[int, Reason]:
    found: dict[int, Reason] = dict.fromkeys(_repeats_of(header, grid, rows), "repeated_header")
    if several_columns:  # in a single column, a remark looks like any case
        found |= dict.fromkeys(_comments(grid, rows), "comments")
        found |= dict.fromkeys(_footnotes(grid, rows), "footnotes")
    return found


def _subheaders(grid: Grid, start: int, rows: Integers, height: int | None, restored: list[int]) -> list[Subheader]:
    if height is not None and not 1 <= height <= MAX_HEADER_ROWS:
        raise InputError(f"A header has from 1 to {MAX_HEADER_ROWS} rows, not {height}.")
    header, *below = grid.view(start)
    in_view = [below[row - start - 1] for row in rows[: len(below)] if row - start <= len(below)]
    found = find_subheaders(header, in_view)
    if height is not None:
        assumed: list[Subheader] = ["text"] * height
        found = (found + assumed)[: min(height - 1, len(rows))]
    # The header ends at a row that the user has restored as a case.
    end = next((i for i, row in enumerate(rows[: len(found)]) if row in restored), len(found))
    return found[:end]


def _repeats_of(header: Row, grid: Grid, rows: Integers) -> list[int]:
    """Files that were joined end to end repeat their header."""
    named = [j for j, name in enumerate(header) if name]
    if len(named) < 2 or all(looks_numeric(header[j]) for j in named):
        return []
    rows = rows[pc.match_substring(grid.columns[named[0]], header[named[0]]).to_numpy()[rows]]
    for j in named:
        if not len(rows):
            break
        rows = rows[pc.equal(pc.utf8_trim(grid.columns[j].take(rows), " \t\ufeff"), header[j]).to_numpy()]
    return rows.tolist()  # type: ignore[no-any-return]


def _comments(grid: Grid, rows: Integers) -> list[int]:
    if not len(rows):
        return []
    if COMMENT.match(grid.columns[0][rows[0]].as_py()) and grid.filled[rows[0]] > 1:
        return []  # the cases themselves start with such a mark
    usual_width = grid.widths[rows[len(rows) // 2]]
    odd = (grid.filled[rows] == 1) | (grid.widths[rows] != usual_width)
    rows = rows[odd][:MAX_COMMENTS_AMONG_ROWS]
    firsts = grid.columns[0].take(rows).to_pylist() if len(rows) else []
    return [row for row, cell in zip(rows.tolist(), firsts, strict=True) if re.match(r"(#+|%|//)( |$)", cell)]


def _footnotes(grid: Grid, rows: Integers) -> list[int]:
    """A footnote is a remark after the table: set apart, not a whole row, or words under numbers."""
    notes = 0
    while notes < min(len(rows) - 1, MAX_FOOTNOTES) and _remark(grid, rows[-notes - 1], rows[0]):
        notes += 1
    for count in range(notes, 0, -1):
        last, note = rows[-count - 1], rows[-count]
        text, cells = _remark(grid, note, rows[0]), grid.view(last, 1)[0]
        is_sentence = " " in text or len(text) > _LONGEST_ROW_NAME
        apart = grid.lines[note] > grid.lines[last] + 1 + "".join(cells).count("\n")
        under_numbers = looks_numeric(next(filter(None, cells), ""))
        if _FOOTNOTE_START.match(text) or (is_sentence and (apart or under_numbers or grid.widths[note] == 1)):
            return rows[-count:].tolist()  # type: ignore[no-any-return]
    return []


def _remark(grid: Grid, row: int, first_case: int) -> str:
    """The text of a row that is one cell of words on the left, or a sentence that the separator has split."""
    if grid.filled[row] > 1 and grid.widths[row] == grid.widths[first_case]:
        return ""
    cells, case = grid.view(row, 1)[0], grid.view(first_case, 1)[0]
    if grid.filled[row] > 1:
        text = " ".join(cells)
        n_words, n_numbers = sum(not looks_numeric(word) for word in text.split()), sum(map(looks_numeric, cells))
        wordy = n_words > (max(3, 2 * n_numbers) if n_numbers else 2)
        return text if wordy and any(map(looks_numeric, case[1:])) and not looks_numeric(cells[-1]) else ""
    left = next((j for j, cell in enumerate(case) if cell), 0)
    text = "".join(cells[: left + 1])
    return "" if looks_numeric(text) else text
