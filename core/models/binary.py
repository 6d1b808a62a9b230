"""The log-likelihood of two classes, with its derivatives."""

import numpy as np

from ..numerics.arrays import Floats, Integers, row_blocks
from ..numerics.factoring import sum_over_blocks
from .matrix import FeatureMatrix
from .newton import Objective, Point

# Beyond this score a row adds nothing, and its products would be too small for the processor's fast path.
_CERTAIN = 200.0


def binary_objective(matrix: FeatureMatrix, classes: Integers) -> Objective:
    """The parameters are an intercept and a slope for each feature."""
    signs, blocks = 2.0 * classes - 1, row_blocks(len(classes), matrix.block_length())

    def objective(parameters: Floats) -> Point:
        weights = np.empty(len(signs))

        def value_and_gradient(rows: slice) -> Floats:
            x, sign = matrix.take(rows), signs[rows]
            margin = sign * x.combine(parameters)
            odds = np.exp(-np.clip(margin, -_CERTAIN, _CERTAIN))  # against the row's own class
            total = 1 + odds
            miss = odds / total
            np.divide(miss, total, out=weights[rows])
            value = np.minimum(margin + _CERTAIN, 0).sum() - np.log(total).sum()
            return np.append(value, x.totals((sign * miss)[None]))

        def information() -> Floats:
            return sum_over_blocks(lambda rows: matrix.take(rows).products(weights[rows]), blocks)

        sums = sum_over_blocks(value_and_gradient, blocks)
        return float(sums[0]), sums[1:], information

    return objective
