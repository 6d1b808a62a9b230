"""The quick way with columns of plain numbers, which leave no doubt about their decimal mark.

Short columns go many at a time, as a call to Arrow costs more than reading a hundred cells.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Mask
from .grid import end_to_end
from .numbers import ARROW_GAPS, Spelling, matches

_PLAIN = {mark: rf"^(?:-?\d+[{mark}]?\d*(?:[eE][-+]?\d+)?|NA|NaN|)$" for mark in ".,"}
# Where the mark cannot be one that groups thousands.
_SURE = {mark: rf"[{mark}](?:\d{{1,2}}|\d{{4,}})$|^-?0[{mark}]\d|\d{{4}}[{mark}]" for mark in ".,"}
_SWAP_MARKS = bytes.maketrans(b".,", b",.")
# A whole number's digits, up to the most that a float holds.
_POWERS = 10.0 ** np.arange(1, 15)


def read_plain(columns: Sequence[pa.ChunkedArray], marks: str) -> list[Spelling | None]:
    """Each column by the first of the decimal `marks` that suits it. None for one that needs a closer look."""
    spellings: list[Spelling | None] = [None] * len(columns)
    for mark in marks:
        if unread := [j for j, spelling in enumerate(spellings) if spelling is None]:
            for j, spelling in zip(unread, _read([columns[j] for j in unread], mark), strict=True):
                spellings[j] = spelling
    return spellings


def _read(columns: Sequence[pa.ChunkedArray], mark: str) -> list[Spelling | None]:
    height = len(columns[0])
    cells = end_to_end(columns)
    depth = min(height, max(10, min(height // 20, 200)))
    tops = (np.arange(len(columns))[:, None] * height + np.arange(depth)).ravel()
    leading = cells.slice(0, tops[-1] + 1).take(tops)
    hopeful = np.flatnonzero(matches(leading, _PLAIN[mark]).reshape(-1, depth).all(axis=1))
    spellings: list[Spelling | None] = [None] * len(columns)
    if not len(hopeful):
        return spellings
    if len(hopeful) < len(columns):
        cells = end_to_end([columns[j] for j in hopeful.tolist()])
    values = _as_floats(cells, mark, names_gaps=pc.any(pc.starts_with(leading, "N")).as_py())
    if values is None:
        half = len(columns) // 2
        return _read(columns[:half], mark) + _read(columns[half:], mark) if half else spellings

    sure = matches(leading.take(hopeful * depth), _SURE[mark])  # most often the first cell settles it
    if not sure.all():
        sure = np.asarray(matches(leading, _SURE[mark]).reshape(-1, depth)[hopeful].any(axis=1))
    whole = ~sure if sure.all() else np.asarray(_are_bare_digits(cells, values).reshape(-1, height).all(axis=1))
    no_words = np.broadcast_to(False, height)
    found = zip(hopeful.tolist(), values.reshape(-1, height), sure.tolist(), whole.tolist(), strict=True)
    for j, x, is_sure, is_whole in found:
        if is_sure:
            spellings[j] = Spelling({mark: x}, no_words, evidence=True)
        elif is_whole:
            spellings[j] = Spelling({".": x, ",": x}, no_words, evidence=False)
    return spellings


def _as_floats(cells: pa.ChunkedArray, mark: str, *, names_gaps: bool) -> Floats | None:
    """Looking for gaps that are spelt out, such as NA, takes as long as reading the numbers."""
    values, start = np.empty(len(cells)), 0
    for chunk in filter(len, cells.chunks):
        text = _as_arrow_reads(chunk, mark, names_gaps=names_gaps)
        try:
            numbers = text.cast(pa.float64())
        except pa.ArrowInvalid:
            return None if names_gaps else _as_floats(cells, mark, names_gaps=True)
        values[start : start + len(chunk)] = numbers.to_numpy(zero_copy_only=False)
        start += len(chunk)
    return values


def _as_arrow_reads(chunk: pa.Array, mark: str, *, names_gaps: bool) -> pa.Array:
    """With decimal points, and null for a gap. Arrow's own functions would copy it cell by cell."""
    _, offsets, letters = chunk.buffers()
    ends = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
    if mark == ",":
        letters = pa.py_buffer(letters[ends[0] : ends[-1]].to_pybytes().translate(_SWAP_MARKS))
        ends = ends - ends[0]
    filled = ends[1:] != ends[:-1]
    if chunk.null_count:
        filled &= chunk.is_valid().to_numpy(zero_copy_only=False)
    if names_gaps:
        filled &= ~pc.is_in(chunk, ARROW_GAPS).to_numpy(zero_copy_only=False)
    valid = pa.py_buffer(np.packbits(filled, bitorder="little"))
    return pa.StringArray.from_buffers(len(chunk), pa.py_buffer(ends), letters, valid)


def _are_bare_digits(cells: pa.ChunkedArray, values: Floats) -> Mask:
    """A whole number that is no longer than its digits has no point, and no leading zero that would make it a code."""
    size = np.abs(values)
    digits = 1 + np.signbit(values).astype(np.int8)
    for power in _POWERS[: np.searchsorted(_POWERS, np.fmax.reduce(size), "right")]:
        digits += size >= power
    return np.asarray(((pc.binary_length(cells).to_numpy() == digits) & (np.floor(size) == size)) | np.isnan(size))
