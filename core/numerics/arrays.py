"""Array types, and the small array helpers that every analysis shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

EPSILON = float(np.finfo(float).eps)


def ratio(numerator: Any, denominator: Any) -> Floats:
    """A quotient that is NaN, without a warning, where the denominator is zero."""
    top, bottom = np.broadcast_arrays(np.asarray(numerator, float), np.asarray(denominator, float))
    quotient: Floats = np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom != 0)
    return quotient


def row_blocks(n_rows: int, block_rows: int) -> list[slice]:
    return [slice(start, min(start + block_rows, n_rows)) for start in range(0, n_rows, block_rows)]


def sample_rows(n_rows: int, most: int) -> Integers:
    """Positions of all rows, or of a repeatable sample of `most`, in table order."""
    if n_rows <= most:
        return np.arange(n_rows)
    return np.sort(np.random.default_rng(0).choice(n_rows, most, replace=False))


def positive_signs(vectors: Floats) -> Floats:
    """The sign for each column that makes its largest entry positive."""
    size = np.abs(vectors)
    # Entries equal but for rounding must not let the machine or the row order pick the sign.
    leading = np.argmax(size >= size.max(axis=0) * (1 - 1e-9), axis=0)
    return np.where(vectors[leading, np.arange(vectors.shape[1])] < 0, -1.0, 1.0)


def softmax(scores: Floats) -> Floats:
    """Probabilities from scores that have a row for each case."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Floats = weights / weights.sum(axis=1, keepdims=True)
    return probabilities
