"""Columns that only their places tell apart, because some cells are blank or hold spaces."""

from itertools import pairwise

import numpy as np

from ...numerics.arrays import Mask
from .grid import VIEW_ROWS
from .numbers import is_figure

MAX_LINE_WIDTH = 2_000
_BATCH_LINES = 2_000


def cut_at_places(lines: list[str]) -> list[str] | None:
    """The lines with tabs between their columns, if they have any. Comments and prose above stay as they are."""
    rows = [i for i, line in enumerate(lines) if line.strip() and not line.startswith("# ")]
    first_aligned = next((n for n, i in enumerate(rows[:VIEW_ROWS]) if "  " in lines[i].rstrip()), 0)
    for n_prose in sorted({0, first_aligned}):
        table = rows[n_prose:]
        if places := _find_places([lines[i] for i in table]):
            cut = list(lines)
            for i in table:
                cut[i] = "\t".join(lines[i][place].strip() for place in places)
            return cut
    return None


def _find_places(lines: list[str]) -> list[slice]:
    """Where each column lies in lines that start with a header. Nothing unless they form a table with numbers."""
    width = max(map(len, lines), default=0)
    if len(lines) < 3 or width > MAX_LINE_WIDTH or any("\t" in line or '"' in line for line in lines):
        return []
    in_header, in_cases = _used_places(lines[:1], width), _used_places(lines[1:], width)
    # Where each stretch of places that hold any text starts and ends.
    stretches = np.flatnonzero(np.diff(in_header | in_cases, prepend=False, append=False)).reshape(-1, 2).tolist()
    # What lacks a name above it, or cells below it, is a later word of the column before.
    starts = [start for start, end in stretches[1:] if in_header[start:end].any() and in_cases[start:end].any()]
    places = [slice(start, end) for start, end in pairwise([0, *starts, width])]
    columns = [[line[place].strip() for line in lines[1:VIEW_ROWS]] for place in places]
    run_together = any(_holds_several_cells(cell) for column in columns for cell in column)
    has_numbers = any(sum(map(is_figure, column)) > len(column) / 2 for column in columns)
    return places if len(places) > 1 and has_numbers and not run_together else []


def _holds_several_cells(cell: str) -> bool:
    return "  " in cell or (" " in cell and all(map(is_figure, cell.split())))


def _used_places(lines: list[str], width: int) -> Mask:
    """Whether any line has more than a space at each place."""
    used = np.zeros(width, bool)
    for start in range(0, len(lines), _BATCH_LINES):
        codes = np.array(lines[start : start + _BATCH_LINES], f"U{width}").view(np.uint32).reshape(-1, width)
        used |= (codes > ord(" ")).any(axis=0)
    return used
