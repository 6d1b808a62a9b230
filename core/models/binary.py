"""The log-likelihood of two classes, with its derivatives in the same pass over the rows."""

from collections.abc import Callable

import numpy as np

from ..numerics.arrays import Floats, Integers, row_blocks
from ..numerics.factoring import sum_over_blocks
from .matrix import FeatureMatrix
from .newton import Objective

# Beyond this score a row adds nothing, and its products would be too small for the processor's fast path.
_CERTAIN = 200.0


def binary_objective(matrix: FeatureMatrix, classes: Integers) -> Objective:
    """The parameters are an intercept and a slope for each feature."""
    signs, blocks = 2.0 * classes - 1, row_blocks(len(classes), matrix.block_length())

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        def of_block(rows: slice) -> Floats:
            """The information, then a row of the gradient, and a row that holds the log-likelihood."""
            x, sign = matrix.take(rows), signs[rows]
            margin = sign * x.combine(parameters)
            odds = np.exp(-np.clip(margin, -_CERTAIN, _CERTAIN))  # against the row's own class
            total = 1 + odds
            miss = odds / total
            log_likelihood = np.minimum(margin + _CERTAIN, 0).sum() - np.log(total).sum()
            gradient = x.totals((sign * miss)[None])
            return np.vstack([x.products(miss / total), gradient, np.full(len(parameters), log_likelihood)])

        sums = sum_over_blocks(of_block, blocks)
        return float(sums[-1, 0]), lambda: (sums[-2], sums[:-2])

    return objective
