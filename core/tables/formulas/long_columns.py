"""Arithmetic on long columns in one pass. In NumPy, finding the infinities takes longer than the sum itself."""

import numpy as np

from ...numerics.arrays import Floats
from ...numerics.compiling import inner_kernel, kernel

_SIGNS = "+-*/"
_BLOCK = 1_024


def finite_result(sign: str, a: Floats, b: Floats) -> Floats:
    """With NaN for every gap. One side may be a single number."""
    result = np.empty(max(a.size, b.size))
    _work_out(_SIGNS.index(sign), _as_column(a), _as_column(b), result)
    return result


def _as_column(numbers: Floats) -> Floats:
    """Of one array type, so that the kernel is compiled once. A single number fills a block."""
    column = np.ascontiguousarray(numbers, float).view() if numbers.ndim else np.full(_BLOCK, numbers)
    column.flags.writeable = False
    return column


@kernel
def _work_out(operator: int, a: Floats, b: Floats, result: Floats) -> None:
    # The operator is chosen once a block. Chosen for each row, it would make every sum as slow as a division.
    for start in range(0, len(result), _BLOCK):
        out = result[start : start + _BLOCK]
        x = a[start : start + _BLOCK] if len(a) > _BLOCK else a
        y = b[start : start + _BLOCK] if len(b) > _BLOCK else b
        if operator == 0:
            for i in range(len(out)):
                out[i] = _or_gap(x[i] + y[i], y[i])
        elif operator == 1:
            for i in range(len(out)):
                out[i] = _or_gap(x[i] - y[i], y[i])
        elif operator == 2:
            for i in range(len(out)):
                out[i] = _or_gap(x[i] * y[i], y[i])
        else:
            for i in range(len(out)):
                out[i] = _or_gap(x[i] / y[i], y[i])


@inner_kernel
def _or_gap(value: float, second: float) -> float:
    """An infinite divisor is a gap too, though it gives 0."""
    return value if (abs(value) < np.inf) & (abs(second) < np.inf) else np.nan
