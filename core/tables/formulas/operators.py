"""Arithmetic, comparisons and logic. A gap gives a gap."""

import numpy as np
import pandas as pd

from ...numerics.arrays import Floats
from ...problems import listed, quoted
from .dates import are_dates, as_days
from .values import Condition, Operand, Value, Words

ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
ROWS_WORTH_COMPILING = 500_000
_COMPARISONS = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def unary(sign: str, operand: Operand) -> Value:
    if sign == "not":
        condition = operand.condition()
        return Condition(~condition.true, condition.known, condition.asks_for_gaps)
    return -operand.numbers() if sign == "-" else operand.numbers()


def binary(sign: str, left: Operand, right: Operand) -> Value:
    if sign in ("and", "or"):
        return _join(sign, left.condition(), right.condition())
    if sign in _COMPARISONS:
        a, b = _comparable(sign, left, right)
        return Condition(_COMPARISONS[sign](a, b), both(np.isfinite(a), np.isfinite(b)))
    if sign == "^":
        return _power(left, right)
    a, b = left.numbers(), right.finite() if sign == "/" else right.numbers()
    result: Floats = ARITHMETIC[sign](a, b, out=_spare(left, a) if a.ndim else _spare(right, b))
    return result


def finite_arithmetic(sign: str, left: Operand, right: Operand) -> Floats:
    """`binary`, with NaN for every gap."""
    if not any(
        isinstance(side.value, np.ndarray) and side.value.size >= ROWS_WORTH_COMPILING for side in (left, right)
    ):
        return Operand(binary(sign, left, right), left.node, left.memory).finite()
    from .long_columns import finite_result  # noqa: PLC0415 - half a second for numba, which short tables should not pay

    return finite_result(sign, left.numbers(), right.numbers())


def both(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """`first & second`. NumPy is ten times slower at it when one side is a single value."""
    if first.ndim == second.ndim:
        return np.asarray(first & second)
    one, many = (first, second) if second.ndim else (second, first)
    return many if one else np.zeros_like(many)


def _spare(operand: Operand, numbers: Floats) -> Floats | None:
    """An array that nothing else holds, and that can take the result. Columns are read-only."""
    return numbers if numbers.ndim and numbers.flags.writeable and operand.node.kind != "column" else None


def _power(base: Operand, exponent: Operand) -> Floats:
    if exponent.node.kind == "number" and 0 < (constant := float(exponent.node.text)) < np.inf:
        return base.numbers() ** constant
    a, b = base.numbers(), exponent.numbers()
    # NumPy gives 1 for a gap to the power of 0, and for 1 to the power of a gap.
    return np.where(both(np.isfinite(a), np.isfinite(b)), a**b, np.nan)


def _join(sign: str, a: Condition, b: Condition) -> Condition:
    known, asks = a.known & b.known, a.asks_for_gaps or b.asks_for_gaps
    if asks:
        # In `missing(x) or x > 3` the gap is provided for, so one side may settle the answer.
        for side in (a, b):
            known = known | (side.known & (side.true == (sign == "or")))
    return Condition(a.true & b.true if sign == "and" else a.true | b.true, known, asks)


def _comparable(sign: str, left: Operand, right: Operand) -> tuple[Floats, Floats]:
    """Numbers that compare as the two sides do."""
    a, b = left.value, right.value
    if not (isinstance(a, Words) and isinstance(b, Words)):
        return left.numbers(), right.numbers()
    if sign in ("==", "!="):
        _note_absent(left, right)
        _note_absent(right, left)
        levels = pd.Index(dict.fromkeys((*a.levels, *b.levels)))
    elif a.ordered or b.ordered:
        levels = pd.Index(a.levels if a.ordered else b.levels)
    elif left.memory.learn("dates", left.node, lambda: are_dates(a) and are_dates(b)):
        return as_days(left), as_days(right)
    else:
        raise left.mistake("the text has no order. Give the column an order first, or compare with == or !=.")
    return _positions(left, a, levels), _positions(right, b, levels)


def _positions(operand: Operand, words: Words, levels: pd.Index) -> Floats:
    found = levels.get_indexer(pd.Index(words.levels))
    if operand.memory.learning and (found < 0).any():
        raise operand.mistake(f"{quoted(words.levels[found.argmin()])} has no place in the order {listed(levels)}.")
    positions: Floats = words.each(np.where(found < 0, np.nan, found), np.nan)
    return positions


def _note_absent(column: Operand, text: Operand) -> None:
    compared = column.memory.learning and (column.node.kind, text.node.kind) == ("column", "text")
    if compared and isinstance(column.value, Words) and text.node.text not in column.value.levels:
        column.memory.notes.append(f"No row of {quoted(column.node.text)} is {quoted(text.node.text)}.")
