"""The working responses z and weights w that each round's weak learners are fitted to."""

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Floats, Integers
from ...numerics.compiling import allocating_kernel, inner_kernel

# One complex number holds a row's (w·z, w), so that a single addition updates both totals.
Pairs = NDArray[np.complex128]

LARGEST_RESPONSE = 3.0
# A class that a fold lacks counts as this many rows, so that its score is finite.
ROWS_OF_AN_ABSENT_CLASS = 0.5
# Products of three weights must not underflow, however many rounds separable data are given.
_SMALLEST_PROBABILITY = 1e-80
_BLOCK = 512


@allocating_kernel
def working_pairs(odds: Floats, classes: Integers, start: int, stop: int, pairs: Pairs) -> None:
    """Fill `pairs` for rows start to stop from `odds` (a row a class), which are rescaled to stay finite.

    With probabilities p, z is 1/p for a row's own class and -1/(1-p) for the others, clipped to ±3, and w = (y-p)/z.
    With two classes the learners mirror each other, so `pairs` has the first class only.
    """
    if len(odds) == 2:
        _two_class_pairs(odds[0][start:stop], odds[1][start:stop], classes[start:stop], pairs[0][start:stop])
        return
    scales, errors = np.zeros(_BLOCK), np.zeros(_BLOCK)
    for first in range(start, stop, _BLOCK):
        last = min(first + _BLOCK, stop)
        own = classes[first:last]
        for i in range(len(own)):
            scales[i] = errors[i] = 0.0
        for k in range(len(odds)):
            p = odds[k][first:last]
            for i in range(len(own)):
                scales[i] += p[i]
                # Summing the other classes keeps 1-p accurate where p rounds to 1.
                errors[i] += 0.0 if own[i] == k else p[i]
        for i in range(len(own)):
            scales[i] = 1 / scales[i]
        for k in range(len(odds)):
            p = odds[k][first:last]
            for i in range(len(own)):
                p[i] = max(p[i] * scales[i], _SMALLEST_PROBABILITY)
            out = pairs[k][first:last]
            for i in range(len(own)):
                missed = errors[i] * scales[i]
                out[i] = _pair(missed if own[i] == k else -p[i])


@inner_kernel
def _two_class_pairs(odds: Floats, seconds: Floats, classes: Integers, pairs: Pairs) -> None:
    """The second class has no learner, so its odds never change."""
    for i in range(len(odds)):
        second = seconds[i]
        first = odds[i] = min(max(odds[i], _SMALLEST_PROBABILITY), 1 / _SMALLEST_PROBABILITY)
        pairs[i] = _pair((second if classes[i] == 0 else -first) / (first + second))


@inner_kernel
def _pair(residual: float) -> complex:
    size = abs(residual)
    return complex(residual, size * max(1 - size, 1 / LARGEST_RESPONSE))


def learner_count(n_classes: int) -> int:
    return 1 if n_classes == 2 else n_classes


def step_size(n_classes: int, learning_rate: float) -> float:
    """The share of a learner's output that joins its class's score.

    A lone learner for two classes stands for its mirror image too, and so counts double.
    """
    return learning_rate * (1.0 if n_classes == 2 else (n_classes - 1) / n_classes)
