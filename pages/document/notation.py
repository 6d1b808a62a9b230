"""One notation for numbers that are read together: a table's column, or a matrix."""

import math
import re
from collections.abc import Callable

import numpy as np

from core.numerics.arrays import Floats

from .formats import decimals_for_digits, fixed, number, with_exponent

_SMALLEST_WRITTEN_OUT, _LARGEST_WRITTEN_OUT = 1e-8, 1e12
_SMALL = 1e-4
# What is this small beside the largest may be zero but for rounding, and has no say.
ROUNDING = 1e-13

Format = Callable[[float], str]


def one_notation(values: Floats, digits: int = 4, *, padded: bool = False) -> Format:
    """All with a power of ten, or all written out. `padded` gives a whole number its zeros too."""

    def with_power(value: float) -> str:
        return with_exponent(value, digits) if value and math.isfinite(value) else number(value)

    def written_out(value: float) -> str:
        if _SMALLEST_WRITTEN_OUT <= abs(value) < _SMALL:
            return fixed(value, decimals_for_digits(value, digits))
        return number(value, digits, padded=padded)

    sizes = np.abs(values[np.isfinite(values)])
    largest = sizes.max(initial=0)
    smallest = sizes[sizes > ROUNDING * largest].min(initial=1)
    needs_powers = largest >= _LARGEST_WRITTEN_OUT or largest < _SMALL or smallest < _SMALLEST_WRITTEN_OUT
    return with_power if needs_powers else written_out


def with_commas_alike(shown: Format, values: Floats) -> Format:
    """Where one number has a comma, so have those of four digits."""
    if np.abs(values[np.isfinite(values)]).max(initial=0) < 10_000:
        return shown
    return lambda value: re.sub(r"^(−?\d)(\d{3})\b", r"\1,\2", shown(value))


def share_of_fractions(values: Floats) -> float:
    """Of the finite values, those that are not whole."""
    finite = values[np.isfinite(values)]
    return int(np.count_nonzero(finite % 1)) / max(len(finite), 1)
