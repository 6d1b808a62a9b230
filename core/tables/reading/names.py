"""Giving each column one name of its own."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Integers
from ...problems import InputError, counted, listed, quoted
from .grid import Grid, is_blank, take_rows
from .messages import AmbiguityError, ReadingNotice
from .numbers import looks_numeric, without_gaps
from .options import ReadingOptions


def unique_names(names: list[str]) -> tuple[list[str], list[ReadingNotice]]:
    """Unnamed columns are numbered, and a repeated `Score` becomes `Score (2)`."""
    if all(names) and len(set(names)) == len(names):
        return names, []
    taken, seen, unique, renamed = set(names), Counter[str](), [], []
    for position, given in enumerate(names, 1):
        name = base = given or f"Column {position}"
        seen[base] += 1
        if seen[base] > 1 or (not given and name in taken):
            while name in taken:
                name = f"{base} ({max(seen[base], 2)})"
                if name in taken:
                    seen[base] += 1
            renamed.append(name)
        taken.add(name)
        unique.append(name)
    return unique, [ReadingNotice("renamed", f"Renamed repeated column names to {listed(renamed)}.")] if renamed else []


def rename_columns(names: list[str], options: ReadingOptions) -> tuple[list[str], list[ReadingNotice]]:
    """A name that the file lacks, or a new one that it has already, is passed over."""
    done: dict[str, str] = {}
    for own, new in options.renamed_columns:
        if own in names and new not in names and new not in done.values():
            done[own] = new
    if not done:
        return names, []
    text = " ".join(f"Read {quoted(own)} as {quoted(new)}." for own, new in done.items())
    return [done.get(name, name) for name in names], [ReadingNotice("matched_names", text)]


def columns_in_use(grid: Grid, names: list[str], rows: Integers, *, has_header: bool) -> list[int]:
    """All but the unnamed ones that are empty, or that only count the rows."""

    def is_empty(j: int) -> bool:
        cells = take_rows(grid.columns[j], rows)
        if looks_numeric(cells[0].as_py()):
            return False
        return bool(without_gaps(pc.utf8_trim_whitespace(cells)).null_count == len(rows))

    used = [j for j, name in enumerate(names) if name or not is_empty(j)]
    if len(used) > 1 and has_header and not names[used[0]] and _counts_rows(take_rows(grid.columns[used[0]], rows)):
        del used[0]
    if not used:
        raise InputError("The file has no data: every cell is missing. Choose another file.")
    return used


def fit_names_to_rows(
    grid: Grid, names: list[str], rows: Integers, options: ReadingOptions
) -> tuple[list[str], list[ReadingNotice]]:
    """Refuse rows that would shift cells into the wrong columns. Separators that only end a row are harmless."""
    widths, notices = grid.widths[rows], []
    usual = int(np.bincount(widths).argmax())
    if names[:1] == ["#"] and len(names) == usual + 1 and grid.separator == " ":
        names = names[1:]
    if names and (widths == len(names) + 1).all() and not is_blank(grid.columns[len(names)])[rows].all():
        names, assumed = _one_name_more(grid, names, rows)
        notices.append(ReadingNotice("short_header", f"The header is one name short. {assumed}"))
    width = len(names) or usual
    overflowing = np.zeros(len(rows), bool)
    # Past the last name, a cell is safe only if every row has room for it.
    named = max((j + 1 for j, name in enumerate(names) if name), default=usual)
    for column in grid.columns[max(named, min(width, usual)) : widths.max()]:
        overflowing |= ~is_blank(column)[rows]
    if overflowing.any():
        raise _too_many_cells(grid, rows[overflowing.argmax()], f"the table has {counted(width, 'column')}")
    if (short := widths < named).any() and not options.pad_short_rows:
        row = rows[short.argmax()]
        raise AmbiguityError(
            f"Line {grid.lines[row]:,} has {counted(grid.widths[row], 'cell')}, but the table has {named:,} columns. "
            "Are the cells missing from the end of such lines? If not, mend the line, or its values would shift.",
            {"Yes, the last cells are missing": {"pad_short_rows": True}},
        )
    return names + [""] * (len(grid.columns) - len(names)), notices


def _one_name_more(grid: Grid, names: list[str], rows: Integers) -> tuple[list[str], str]:
    """R's `write.table` gives each row a name of its own, and no header for them. Or a separator was lost."""
    first = take_rows(grid.columns[0], rows)
    distinct = pc.count_distinct(first).as_py() == len(rows)
    as_r_writes = distinct and (grid.quoted_rows or first[:3].to_pylist() == ["1", "2", "3"])
    if grid.separator == "," and not as_r_writes:
        # An extra cell in every row may as well come from a decimal comma.
        raise _too_many_cells(grid, rows[0], "the header is one name short of that")
    split = " ".join(names).split()
    if not as_r_writes and len(split) == len(names) + 1 and (not distinct or looks_numeric(first[0].as_py())):
        return split, f"{quoted(next(name for name in names if name not in split))} was taken for two names."
    if distinct:
        return ["", *names], "The first column was taken for row names, as R writes them."
    return [*names, ""], "The last column was taken for the one with no name."


def _too_many_cells(grid: Grid, row: int, but: str) -> InputError:
    return InputError(
        f"Line {grid.lines[row]:,} has {grid.widths[row]:,} cells, but {but}. "
        "A cell may hold the separator, such as a decimal comma: put it in quotes, or check the reading options."
    )


def _counts_rows(cells: pa.ChunkedArray) -> bool:
    """Whether a column is the row numbers that R (from 1) or pandas (from 0) writes."""
    if (start := cells[0].as_py().strip()) not in ("0", "1"):
        return False
    numbers = pa.chunked_array([np.arange(len(cells)) + int(start)]).cast(pa.string())
    return bool(pc.utf8_trim_whitespace(cells).equals(numbers))
