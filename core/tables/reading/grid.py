"""What the steps of reading share: the limits, and the grid of raw cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from ...numerics.arrays import Floats, Integers
from ...problems import InputError

MAX_BYTES = 200 * 2**20
MAX_COLUMNS = 25_000
MAX_CELLS = 50_000_000

# The layout is judged from this many leading rows.
HEAD_ROWS = 100
_BATCH_CELLS = 1_000_000


class AmbiguityError(InputError):
    """The file can be read in more than one way. `answers` maps each to its options for `read_table`."""

    def __init__(self, question: str, answers: Mapping[str, Mapping[str, object]]) -> None:
        super().__init__(question)
        self.answers = answers


@dataclass(frozen=True)
class Grid:
    """A file's cells as text, before anything is known of its header. Rows are padded to one width."""

    head: list[list[str]]  # the leading rows again, trimmed
    columns: list[pa.ChunkedArray]
    lines: Integers  # where each row starts in the file
    widths: Integers  # how many cells each row really had
    unit: str = "line"
    numbers: list[Floats] | None = None  # the cells that a workbook stores as numbers; NaN elsewhere
    may_have_row_names: bool = False  # whether a first cell too many can be R's row name


def check_size(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(f"The table has {n_columns:,} columns, and the limit is {MAX_COLUMNS:,}. Save fewer.")
    if n_rows * n_columns > MAX_CELLS:
        raise InputError(
            f"The table has at least {n_rows:,} rows of {n_columns:,} columns, and the limit is "
            f"{MAX_CELLS // 10**6} million cells. Save fewer rows or columns."
        )


def grid_from_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """From (line, cells) pairs, a batch at a time, as Python's strings take ten times Arrow's memory."""
    source = iter(rows)
    batch = list(islice(source, HEAD_ROWS))
    head = [[cell.strip() for cell in cells] for _, cells in batch]
    chunks: list[list[pa.Array]] = []
    lines: list[int] = []
    widths: list[int] = []
    while batch:
        earlier = len(lines)
        lines += [line for line, _ in batch]
        widths += [len(cells) for _, cells in batch]
        width = max(len(chunks), *widths[earlier:])
        check_size(len(lines) - 1, width)
        chunks += [[pa.repeat("", earlier)] for _ in range(width - len(chunks))]
        columns = zip_longest(*(cells for _, cells in batch), fillvalue="")
        for own, cells in zip_longest(chunks, columns, fillvalue=[""] * len(batch)):
            own.append(pa.array(cells, pa.string()))
        batch = list(islice(source, max(_BATCH_CELLS // max(width, 1), HEAD_ROWS)))
    return Grid(head, [pa.chunked_array(own) for own in chunks], np.array(lines, int), np.array(widths, int))
