"""The limits, and the grid of raw cells that every format of text or sheet becomes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Integers, Mask
from ...numerics.lazy import lazy
from ...problems import InputError
from ...progress import checkpoint, reserve

MAX_BYTES = 200 * 2**20
MAX_COLUMNS = 25_000
MAX_CELLS = 50_000_000

# The layout is judged from this many rows and columns.
VIEW_ROWS, VIEW_COLUMNS = 100, 60
# Python holds this many cells at a time, and Arrow is given short columns in bands of this many.
BATCH_CELLS, BAND_CELLS = 500_000, 100_000
_BYTES_A_PYTHON_CELL = 100

Row = list[str]


@dataclass(frozen=True)
class Grid:
    """A file's cells as text, before anything is known of its header. Rows are padded to one width."""

    columns: list[pa.ChunkedArray]
    lines: Integers  # where each row starts in the file
    widths: Integers  # how many cells each row really had
    unit: str = "line"
    separator: str | None = None
    numbers: list[Floats] | None = None  # the cells that a workbook stores as numbers; NaN elsewhere
    quoted_rows: bool = False  # whether lines start with a quote, as R's row names do

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, position: int) -> Row:
        return [column[position].as_py().strip() for column in self.columns[: self.widths[position]]]

    def view(self, start: int, n_rows: int = VIEW_ROWS) -> list[Row]:
        """The leading cells of some rows, trimmed."""
        columns = [column.slice(start, n_rows).to_pylist() for column in self.columns[:VIEW_COLUMNS]]
        rows = zip(zip(*columns, strict=True), self.widths[start:], strict=False)
        return [[cell.strip() for cell in cells[:width]] for cells, width in rows]

    def part(self, start: int, stop: int) -> "Grid":
        numbers = self.numbers and [column[start:stop] for column in self.numbers]
        columns = [column[start:stop] for column in self.columns]
        return replace(
            self, columns=columns, lines=self.lines[start:stop], widths=self.widths[start:stop], numbers=numbers
        )

    @lazy
    def filled(self) -> Integers:
        """How many cells of each row are filled: none, one, or 2 for more."""
        counts = np.zeros(len(self), np.int64)
        rows: Integers = np.arange(len(self))
        start = 0
        while start < len(self.columns) and len(rows):
            # Most rows are settled by two columns. A short, wide grid has the rest looked at many at a time.
            band = self.columns[start : start + max(2, min(start, BAND_CELLS // len(self)))]
            if len(self) < BAND_CELLS / 10:
                counts[rows] += (~is_blank(end_to_end(band))).reshape(len(band), -1).sum(axis=0)[rows]
            else:
                counts[rows] += sum(~is_blank(cells) for cells in take_rows_of(band, rows))
            start += len(band)
            rows = rows[(counts[rows] < 2) & (self.widths[rows] > start)]
        return np.minimum(counts, 2)


def end_to_end(columns: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    if len(columns) == 1:
        return columns[0]
    return pa.chunked_array([pa.concat_arrays([chunk for column in columns for chunk in column.chunks])])


def is_blank(cells: pa.ChunkedArray) -> Mask:
    empty = pc.equal(pc.binary_length(cells), 0)
    return np.asarray(pc.or_(empty, pc.utf8_is_space(cells)).to_numpy())


def take_rows(column: pa.ChunkedArray, rows: Integers) -> pa.ChunkedArray:
    return take_rows_of([column], rows)[0]


def take_rows_of(columns: list[pa.ChunkedArray], rows: Integers) -> list[pa.ChunkedArray]:
    """`rows` ascend, so an unbroken run of them needs no copy."""
    if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
        first, count = int(rows[0]), len(rows)
        return [column.slice(first, count) for column in columns]
    positions = pa.array(rows)
    return [column.take(positions) for column in columns]


def check_size(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(f"The table has {n_columns:,} columns, and the limit is {MAX_COLUMNS:,}. Save fewer.")
    if n_rows * n_columns > MAX_CELLS:
        raise InputError(
            f"The table has at least {n_rows:,} rows of {n_columns:,} columns, and the limit is "
            f"{MAX_CELLS // 10**6} million cells. Save fewer rows or columns."
        )


def reading_bytes(n_rows: int, n_columns: int, text_bytes: float) -> float:
    """The most memory that reading takes: the cells as text, and then trimmed or as numbers."""
    return 3 * text_bytes + 20 * n_rows * n_columns + 150 * n_rows + 6_000 * n_columns


def grid_from_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """From (line, cells) pairs, a batch at a time, as Python's strings take ten times Arrow's memory."""
    source = iter(rows)
    batch = list(islice(source, VIEW_ROWS))
    chunks: list[list[pa.Array]] = []
    lines: list[int] = []
    widths: list[int] = []
    text_bytes = 0
    while batch:
        checkpoint()
        earlier, height = len(lines), len(batch)
        lines += [line for line, _ in batch]
        widths += [len(cells) for _, cells in batch]
        width = max(len(chunks), *widths[earlier:])
        check_size(len(lines) - 1, width)
        blank = pa.repeat("", earlier)
        chunks += [[blank] if earlier else [] for _ in range(width - len(chunks))]
        padded = (cells if len(cells) == width else [*cells, *[""] * (width - len(cells))] for _, cells in batch)
        by_row = pa.array(list(chain.from_iterable(padded)), pa.string())
        text_bytes += by_row.nbytes
        reserve(reading_bytes(len(lines), width, text_bytes) + _BYTES_A_PYTHON_CELL * height * width)
        by_column = by_row.take(np.arange(height * width).reshape(height, width).T.ravel())
        for j, own in enumerate(chunks):
            own.append(by_column.slice(j * height, height))
        batch = list(islice(source, max(BATCH_CELLS // max(width, 1), VIEW_ROWS)))
    return Grid([pa.chunked_array(own) for own in chunks], np.array(lines, int), np.array(widths, int))
