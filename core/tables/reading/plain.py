"""The quick way with columns of plain numbers, which leave no doubt about their decimal mark.

Short columns go many at a time, as a call to Arrow costs more than reading a hundred cells.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Mask
from .grid import end_to_end
from .numbers import Spelling, matches, without_gaps

_PLAIN = r"^(?:-?\d+\.?\d*(?:[eE][-+]?\d+)?|NA|NaN|)$"
_SURE_POINT = r"\.(?:\d{1,2}|\d{4,})$|^-?0\.\d|\d{4}\."
# A whole number's digits, up to the most that a float holds.
_POWERS = 10.0 ** np.arange(1, 15)


def read_plain(columns: Sequence[pa.ChunkedArray]) -> list[Spelling | None]:
    """None for a column that needs a closer look."""
    height = len(columns[0])
    cells = end_to_end(columns)
    depth = min(height, max(10, min(height // 20, 200)))
    tops = (np.arange(len(columns))[:, None] * height + np.arange(depth)).ravel()
    leading = cells.slice(0, tops[-1] + 1).take(tops)
    hopeful = np.flatnonzero(matches(leading, _PLAIN).reshape(-1, depth).all(axis=1))
    spellings: list[Spelling | None] = [None] * len(columns)
    if not len(hopeful):
        return spellings
    if len(hopeful) < len(columns):
        cells = end_to_end([columns[j] for j in hopeful.tolist()])
    values = _as_floats(cells, has_gaps=bool(without_gaps(leading).null_count))
    if values is None:
        half = len(columns) // 2
        return read_plain(columns[:half]) + read_plain(columns[half:]) if half else spellings

    sure = matches(leading, _SURE_POINT).reshape(-1, depth)[hopeful].sum(axis=1) > 0
    whole = ~sure if sure.all() else np.asarray(_are_bare_digits(cells, values).reshape(-1, height).all(axis=1))
    no_words = np.broadcast_to(False, height)
    for j, x, is_sure, is_whole in zip(hopeful, values.reshape(-1, height), sure, whole, strict=True):
        if is_sure:
            spellings[j] = Spelling({".": x}, no_words, evidence=True)
        elif is_whole:
            spellings[j] = Spelling({".": x, ",": x}, no_words, evidence=False)
    return spellings


def _as_floats(cells: pa.ChunkedArray, *, has_gaps: bool) -> Floats | None:
    try:
        numbers = (without_gaps(cells) if has_gaps else cells).cast(pa.float64())
    except pa.ArrowInvalid:
        return None if has_gaps else _as_floats(cells, has_gaps=True)
    return np.concatenate([chunk.to_numpy(zero_copy_only=False) for chunk in numbers.chunks])


def _are_bare_digits(cells: pa.ChunkedArray, values: Floats) -> Mask:
    """A whole number that is no longer than its digits has no point, and no leading zero that would make it a code."""
    size = np.abs(values)
    digits = 1 + np.signbit(values).astype(np.int8)
    for power in _POWERS[: np.searchsorted(_POWERS, np.fmax.reduce(size), "right")]:
        digits += size >= power
    return np.asarray(((pc.binary_length(cells).to_numpy() == digits) & (np.floor(size) == size)) | np.isnan(size))
