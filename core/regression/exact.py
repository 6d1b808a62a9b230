"""Sums and products that keep their rounding errors (Knuth 1969, Dekker 1971), for about 32 digits."""

import numpy as np

from ..numerics.arrays import Floats

_SPLITTER = 2.0**27 + 1


def two_sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded sum, and exactly what it lost."""
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def two_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded product, and exactly what it lost."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def sum_rows(high: Floats, low: Floats) -> tuple[Floats, Floats]:
    """The sum along the first axis of high + low, as a rounded part and a remainder."""
    lost = low.sum(axis=0)
    while len(high) > 1:
        half = len(high) // 2
        paired, errors = two_sum(high[:half], high[half : 2 * half])
        lost += errors.sum(axis=0)
        high = np.concatenate([paired, high[2 * half :]])
    return two_sum(high[0], lost)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    scaled = _SPLITTER * a
    high = scaled - (scaled - a)
    return high, a - high
