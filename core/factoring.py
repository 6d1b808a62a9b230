"""The triangular factor R of a tall matrix, with R'R = X'X, and which of its columns are redundant.

The matrix arrives in blocks of rows, so a table is never copied whole.
"""

from collections.abc import Callable

import numpy as np
from scipy import linalg

from .arrays import EPSILON, Floats, Mask, row_blocks

Blocks = Callable[[slice], Floats]  # rows -> an array with a row for each column of the matrix

# Up to this condition number of the scaled X'X, its Cholesky factor keeps about twelve digits.
_WELL_CONDITIONED = 1e4
_BLOCK_CELLS = 200_000
# A column is redundant when this little of its length is left after those before it are taken out.
_REDUNDANT = 1e-9


def blocks_of(n_rows: int, width: int) -> list[slice]:
    return row_blocks(n_rows, max(_BLOCK_CELLS // width, 4 * width))


def triangular_factor(block_of: Blocks, n_rows: int, width: int) -> Floats:
    """By Cholesky where that is as accurate as an orthogonal method, else by Householder QR."""
    blocks = blocks_of(n_rows, width)
    if len(blocks) > 1:
        products = np.zeros((width, width))
        for rows in blocks:
            block = block_of(rows)
            products += block @ block.T
        lengths = np.sqrt(np.diag(products))
        if lengths.all():
            spectrum = np.linalg.eigvalsh(products / np.outer(lengths, lengths))
            if spectrum[0] * _WELL_CONDITIONED > spectrum[-1]:
                return np.asarray(np.linalg.cholesky(products).T, float)
    factor = np.zeros((width, width))
    for rows in blocks:
        stacked = np.hstack([block_of(rows), factor.T]).T
        packed = linalg.lapack.dgeqrt(min(width, 8 if width < 64 else 32), stacked, overwrite_a=True)[0]
        factor = np.triu(packed[:width])
    return factor


def independent_columns(factor: Floats, rounding: Floats | None = None) -> Mask:
    """Which columns add a direction to those before them.

    `rounding` is the length of each column before it was centred: its last digits are noise.
    """
    lengths = np.linalg.norm(factor, axis=0)
    noise = 8 * EPSILON * (lengths if rounding is None else rounding)
    size = min(factor.shape)
    # With the kept columns X = basis'·R, `inverse` is R⁻¹: it turns a projection into weights on X.
    basis, inverse = np.zeros((size, len(factor))), np.zeros((size, size))
    kept, rank = np.zeros(factor.shape[1], bool), 0
    for j, column in enumerate(factor.T):
        along = basis[:rank] @ column
        rest = column - along @ basis[:rank]
        rest -= (basis[:rank] @ rest) @ basis[:rank]
        left, weights = np.linalg.norm(rest), inverse[:rank, :rank] @ along
        if rank < size and left > _REDUNDANT * lengths[j] + noise[j] + np.abs(weights) @ noise[kept]:
            basis[rank], inverse[:rank, rank], inverse[rank, rank] = rest / left, -weights / left, 1 / left
            kept[j] = True
            rank += 1
    return kept
