"""Tables that lie one below another in a file or a sheet."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Integers
from .grid import Grid, Row, take_rows
from .numbers import is_figure, matches
from .row_shapes import COMMENT, cells_over, count_filled, names_numbers, numeric_columns, recurs
from .subheaders import is_units_or_types

MAX_HEADERS_TRIED = 300
_MAX_TITLE_ROWS, _ROWS_JUDGED = 3, 30
_NUMBER_BUT_NO_YEAR = r"^\s*(?:[-+]?\d*[.,]\d+|-\d+|\d{1,3}|[03-9]\d{3}|\d{5,})\s*$"


@dataclass(frozen=True)
class Section:
    start: int  # in the grid, with its title
    title: str
    names: Row


def find_sections(grid: Grid) -> list[Section]:
    """A table starts at a header that follows an empty line or a title. A header that only repeats starts none."""
    breaks = _after_breaks(grid)
    if len(breaks) < 2:
        return []
    sections: list[Section] = []
    last_header = -1
    # Double-spaced rows each follow an empty line, and then only a title sets a table apart.
    double_spaced = len(breaks) > 0.6 * (grid.filled > 1).sum()
    for position in _without_numbers(grid, breaks)[:MAX_HEADERS_TRIED]:
        stop = len(grid) if double_spaced else breaks[breaks > position].min(initial=len(grid))
        names = _header_among(grid.view(position, min(stop - position, _ROWS_JUDGED)), below_numbers=bool(sections))
        if names is None:
            continue
        start, title = _title_above(grid, position)
        if sections:
            has_rows_before = (grid.filled[last_header + 1 : position] > 1).sum() >= 2
            repeats = names == sections[-1].names and title in ("", sections[-1].title)
            if not has_rows_before or repeats or (double_spaced and not title):
                continue
        sections.append(Section(start=start if sections else 0, title=title, names=names))
        last_header = position
    return sections if len(sections) > 1 else []


def _after_breaks(grid: Grid) -> Integers:
    full = grid.filled > 1
    after = np.ones(len(grid), bool)
    after[1:] = ~full[:-1] | (np.diff(grid.lines) > 1)
    return np.flatnonzero(full & after)


def _without_numbers(grid: Grid, rows: Integers) -> Integers:
    for column in grid.columns[:12]:
        rows = rows[~matches(take_rows(column, rows), _NUMBER_BUT_NO_YEAR)]
    return rows


def _header_among(rows: list[Row], *, below_numbers: bool) -> Row | None:
    """The names, if these rows begin with a header of one or two rows."""
    only_words = all(count_filled(row) > 1 and not any(map(is_figure, row)) for row in rows)
    if below_numbers and len(rows) > 2 and only_words:
        return list(filter(None, rows[0]))  # a table of words, such as a list of the variables
    for i, row in enumerate(rows[: min(2, len(rows) - 1)]):
        below = rows[i + 1 :]
        numeric = numeric_columns(below)
        words = cells_over(row, numeric)
        # "Ann, absent, absent" is a case.
        is_case = (len(words) > 1 and len(set(words)) == 1) or recurs(row, below[1:], set())
        if is_case or COMMENT.match(row[0]):
            continue
        if names_numbers(row, below) and not is_units_or_types(row, below):
            return list(filter(None, row))
    return None


def _title_above(grid: Grid, header: int) -> tuple[int, str]:
    """Where the lone cells just above a header start, and the first of them."""
    start = header
    while start and header - start < 2 and not grid.filled[start - 1]:
        start -= 1
    end = start
    while start and end - start < _MAX_TITLE_ROWS and grid.filled[start - 1] == 1:
        start -= 1
        if grid.lines[start] - grid.lines[start - 1] > 1:
            break
    return start, "".join(grid.view(start, 1)[0]) if start < end else ""
