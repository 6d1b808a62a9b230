"""The triangular factor R of a tall matrix, with R'R = X'X, and which of its columns are redundant.

The matrix arrives in blocks of rows, so a table is never copied whole.
"""

from collections.abc import Callable

import numpy as np
from scipy import linalg

from ..progress import checkpoint
from .arrays import EPSILON, Floats, Mask, row_blocks
from .threads import map_on_threads, thread_count

Blocks = Callable[[slice], Floats]  # rows -> an array with a row for each column of the matrix

# Up to this condition number of the scaled X'X, its Cholesky factor keeps about twelve digits.
_WELL_CONDITIONED = 1e4
# Up to this one, a second Cholesky of the whitened rows makes it as good as QR (Yamamoto and others 2015).
_CORRECTABLE = 1e11
_BLOCK_CELLS = 400_000
# A column is redundant when this little of its length is left after those before it are taken out.
_REDUNDANT = 1e-9


def blocks_of(n_rows: int, width: int) -> list[slice]:
    return row_blocks(n_rows, max(_BLOCK_CELLS // width, 4 * width))


def factoring_bytes(n_rows: int, width: int) -> int:
    """The most that `triangular_factor` holds: two blocks on each thread, and a dozen square matrices."""
    block_rows = min(n_rows, max(_BLOCK_CELLS // width, 4 * width))
    return 8 * width * (2 * thread_count() * block_rows + 12 * width)


def triangular_factor(block_of: Blocks, n_rows: int, width: int) -> Floats:
    """By Cholesky where that is as accurate as an orthogonal method, else by Householder QR."""
    blocks = blocks_of(n_rows, width)
    if len(blocks) > 1:
        products = cross_products(block_of, n_rows, width)
        lengths = np.sqrt(np.diag(products))
        if lengths.all():
            spectrum = np.linalg.eigvalsh(products / np.outer(lengths, lengths))
            if spectrum[0] * _CORRECTABLE > spectrum[-1]:
                lower = np.asarray(np.linalg.cholesky(products), float)
                if spectrum[0] * _WELL_CONDITIONED < spectrum[-1]:
                    whiten = invert_triangle(lower.T).T
                    lower = lower @ np.linalg.cholesky(
                        cross_products(lambda rows: np.dot(whiten, block_of(rows)), n_rows, width)
                    )
                return lower.T
    factor = np.zeros((width, width))
    for block in map(block_of, blocks):
        stacked = np.hstack([block, factor.T]).T
        packed = linalg.lapack.dgeqrt(min(width, 8 if width < 64 else 32), stacked, overwrite_a=True)[0]
        factor = np.triu(packed[:width])
    return factor


def invert_triangle(upper: Floats) -> Floats:
    """Its diagonal has no zero."""
    return np.asarray(linalg.lapack.dtrtri(upper)[0], float)


def cross_products(block_of: Blocks, n_rows: int, width: int) -> Floats:
    """X'X."""

    def of_block(rows: slice) -> Floats:
        block = block_of(rows)
        # For so small a result, `@` would keep the GIL.
        return np.asarray(np.dot(block, block.T))

    return sum_over_blocks(of_block, blocks_of(n_rows, width))


def sum_over_blocks(of_block: Blocks, blocks: list[slice]) -> Floats:
    """The tasks do not depend on the thread count, so neither do the last digits."""
    count = next((count for count in (8, 4, 2) if len(blocks) >= 2 * count), 1)
    shares = [blocks[start::count] for start in range(count)]
    totals = map_on_threads(lambda share: sum(map(of_block, share), np.array(0.0)), shares)
    return np.asarray(sum(totals[1:], totals[0]))


def independent_in_products(products: Floats, rounding: Floats) -> Mask:
    """`independent_columns` from X'X, which has half the digits: `rounding` must cover the rest."""
    ample = len(products) * (16 * EPSILON * rounding.max()) ** 2
    if not linalg.lapack.dpotrf(products - ample * np.eye(len(products)))[1]:
        return np.ones(len(products), bool)
    squares, directions = np.linalg.eigh(products)
    root = (directions * np.sqrt(np.maximum(squares, 0))).T
    return independent_columns(np.asarray(np.linalg.qr(root, mode="r")), rounding)


def independent_columns(factor: Floats, rounding: Floats | None = None) -> Mask:
    """Which columns of a triangular factor add a direction to those before them.

    `rounding` is the length of each column before it was centred: its last digits are noise.
    """
    lengths = np.linalg.norm(factor, axis=0)
    noise = 8 * EPSILON * (lengths if rounding is None else rounding)
    size = min(factor.shape)
    if size == len(lengths) and _plainly_independent(factor[:size], _REDUNDANT * lengths + noise):
        return np.ones(size, bool)
    # With the kept columns X = basis'·R, `inverse` is R⁻¹: it turns a projection into weights on X.
    basis, inverse = np.zeros((size, len(factor))), np.zeros((size, size))
    kept, rank = np.zeros(factor.shape[1], bool), 0
    for j, column in enumerate(factor.T):
        checkpoint()
        along = basis[:rank] @ column
        rest = column - along @ basis[:rank]
        rest -= (basis[:rank] @ rest) @ basis[:rank]
        left, weights = np.linalg.norm(rest), inverse[:rank, :rank] @ along
        if rank < size and left > _REDUNDANT * lengths[j] + noise[j] + np.abs(weights) @ noise[kept]:
            basis[rank], inverse[:rank, rank], inverse[rank, rank] = rest / left, -weights / left, 1 / left
            kept[j] = True
            rank += 1
    return kept


def _plainly_independent(upper: Floats, least: Floats) -> bool:
    """A stricter form of the test in `independent_columns`, for all columns at once."""
    if not (np.abs(np.diag(upper)) > least).all():
        return False
    with np.errstate(all="ignore"):
        return bool((least @ np.abs(invert_triangle(upper)) < 1).all())
