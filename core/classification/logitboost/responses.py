"""The working responses z and weights w that each round's weak learners are fitted to."""

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Floats, Integers
from .compiling import kernel

# One complex number holds a row's (w·z, w), so that a single addition updates both totals.
Pairs = NDArray[np.complex128]

LARGEST_RESPONSE = 3.0
# Products of three weights must not underflow, however many rounds separable data are given.
_SMALLEST_PROBABILITY = 1e-80
_BLOCK = 512


@kernel
def working_pairs(odds: Floats, classes: Integers, start: int, stop: int, pairs: Pairs) -> None:
    """Normalise `odds` (a row a class) to probabilities p, and fill `pairs` for rows start to stop.

    z is 1/p for a row's own class and -1/(1-p) for the others, clipped to ±3, and w = (y-p)/z.
    With two classes the learners mirror each other, so `pairs` has the first class only.
    """
    scales, errors = np.empty(_BLOCK), np.empty(_BLOCK)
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
            if k < len(pairs):
                out = pairs[k][first:last]
                for i in range(len(own)):
                    missed = errors[i] * scales[i]
                    residual = missed if own[i] == k else -p[i]
                    size = abs(residual)
                    out[i] = complex(residual, size * max(1 - size, 1 / LARGEST_RESPONSE))


def learner_count(n_classes: int) -> int:
    return 1 if n_classes == 2 else n_classes


def step_size(n_classes: int, learning_rate: float) -> float:
    """The share of a learner's output that joins its class's score.

    A lone learner for two classes stands for its mirror image too, and so counts double.
    """
    return learning_rate * (1.0 if n_classes == 2 else (n_classes - 1) / n_classes)
