"""The log-likelihood of two classes, with its derivatives in the same pass over the rows."""

from collections.abc import Callable

import numpy as np

from ..numerics.arrays import Floats, Integers, row_blocks
from ..numerics.factoring import sum_over_blocks
from .newton import Objective

_BLOCK_CELLS = 120_000
# Beyond this score a row adds nothing, and its products would be too small for the processor's fast path.
_CERTAIN = 200.0


def binary_objective(encoded: Floats, classes: Integers) -> Objective:
    """The parameters are an intercept and a slope for each feature."""
    width, signs = len(encoded) + 1, 2.0 * classes - 1
    blocks = row_blocks(len(classes), max(_BLOCK_CELLS // width, 4 * width))

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        def of_block(rows: slice) -> Floats:
            """Cross products of √w·[1, x] and (y − p)/√w hold the information and the gradient."""
            x, sign = encoded[:, rows], signs[rows]
            margin = sign * (parameters[1:] @ x + parameters[0])
            root_odds = np.exp(np.clip(margin, -_CERTAIN, _CERTAIN) / -2)  # against the row's own class
            total = 1 + root_odds * root_odds
            weighted = np.empty((width + 1, len(sign)))
            np.divide(root_odds, total, out=weighted[0])
            np.multiply(x, weighted[0], out=weighted[1:-1])
            np.multiply(root_odds, sign, out=weighted[-1])
            products: Floats = np.dot(weighted, weighted.T)
            # The corner has no other use.
            products[-1, -1] = np.minimum(margin + _CERTAIN, 0).sum() - np.log(total).sum()
            return products

        sums = sum_over_blocks(of_block, blocks)
        return float(sums[-1, -1]), lambda: (sums[:-1, -1], sums[:-1, :-1])

    return objective
