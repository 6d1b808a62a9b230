"""Splitting a short, wide text. Arrow's reader spends more on setting up a column than on a few hundred cells."""

import numpy as np
import pyarrow as pa

from ...numerics.arrays import Integers

MIN_COLUMNS, MAX_ROWS = 200, 500
_QUOTE, _LINE_END = ord('"'), ord("\n")


def is_short_and_wide(n_rows: int, width: int) -> bool:
    return width >= MIN_COLUMNS and n_rows <= MAX_ROWS


def split_short_wide(text: pa.Buffer, separator: str, n_rows: int, width: int) -> list[pa.ChunkedArray] | None:
    """The columns. None unless every line has `width` cells, and quotes do no more than stand around a cell."""
    codes = np.frombuffer(text, np.uint8)
    cuts = np.flatnonzero((codes == ord(separator)) | (codes == _LINE_END))
    if len(cuts) != n_rows * width - 1 or (codes[cuts[width - 1 :: width]] != _LINE_END).any():
        return None
    # Where each cell starts and ends. To Arrow, what lies between two cells is one more string.
    bounds = np.empty((n_rows * width, 2), np.int32)
    bounds[0, 0], bounds[1:, 0] = 0, cuts + 1
    bounds[:-1, 1], bounds[-1, 1] = cuts, len(codes)
    if not _take_off_quotes(bounds, np.flatnonzero(codes == _QUOTE), cuts):
        return None
    pieces = pa.StringArray.from_buffers(bounds.size - 1, pa.py_buffer(bounds), text)
    by_column = np.arange(0, bounds.size, 2, dtype=np.int32).reshape(n_rows, width).T.ravel()
    cells = pa.chunked_array([pieces.take(by_column)])
    return [cells.slice(start, n_rows) for start in range(0, len(cells), n_rows)]


def _take_off_quotes(bounds: np.ndarray, quotes: Integers, cuts: Integers) -> bool:
    """False if there is a quote that is not one of a pair around a cell."""
    opening, closing = quotes[::2], quotes[1::2]
    quoted = np.searchsorted(cuts, opening)
    if not (np.array_equal(bounds[quoted, 0], opening) and np.array_equal(bounds[quoted, 1], closing + 1)):
        return False
    bounds[quoted] += (1, -1)
    return True
