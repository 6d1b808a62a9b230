"""The functions that a formula can call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ...numerics.arrays import Floats
from .dates import as_days, month_of, year_of
from .values import Condition, Operand, Value, Words

_MAX_DIGITS = 15


@dataclass(frozen=True)
class Function:
    example: str
    meaning: str
    compute: Callable[..., Value]
    fewest: int = 1  # arguments
    most: float = 1


def _round(x: Operand, digits: Operand | None = None) -> Floats:
    places = np.float64(0) if digits is None else digits.numbers()
    if digits is not None and (places.ndim or not abs(float(places)) <= _MAX_DIGITS or places % 1):
        raise digits.mistake(f"the number of digits must be a whole number from −{_MAX_DIGITS} to {_MAX_DIGITS}.")
    return np.round(x.numbers(), int(places))


def _ifelse(test: Operand, yes: Operand, no: Operand) -> Value:
    condition, a, b = test.condition(), yes.value, no.value
    if isinstance(a, Words) and isinstance(b, Words):
        levels = pd.Index(dict.fromkeys((*a.levels, *b.levels)))
        codes = np.where(condition.true, a.codes, b.each(levels.get_indexer(pd.Index(b.levels)), -1))
        return Words(np.where(condition.known, codes, -1), tuple(levels), a.ordered and len(levels) == len(a.levels))
    chosen = np.where(condition.true, yes.numbers(), no.numbers())
    return chosen if condition.known.all() else np.where(condition.known, chosen, np.nan)


def _missing(x: Operand) -> Condition:
    gaps = ~x.known
    return Condition(gaps, np.ones_like(gaps), asks_for_gaps=True)


def _across(combine: np.ufunc, *operands: Operand) -> Floats:
    read = Operand.numbers if combine is np.add else Operand.finite
    result: Floats = combine(read(operands[0]), read(operands[1]))
    for operand in operands[2:]:
        result = combine(result, read(operand), out=result if result.ndim else None)
    return result


def _mean(*operands: Operand) -> Floats:
    return _across(np.add, *operands) / len(operands)


def _standardise(x: Operand, *, scaled: bool) -> Floats:
    numbers = x.numbers()
    if not numbers.ndim:
        raise x.mistake("a column is needed here.")
    mean, sd = x.memory.learn("moments", x.node, lambda: _moments(numbers[x.memory.rows], with_sd=scaled))
    centred = numbers - mean
    return np.divide(centred, sd, out=centred) if scaled else centred


def _moments(x: Floats, *, with_sd: bool) -> tuple[float, float]:
    known = np.isfinite(x)
    x = x if known.all() else x[known]
    mean = float(x.mean()) if len(x) else np.nan
    # Rounding gives a constant column a tiny spread, which must not pass for a real one.
    varies = with_sd and len(x) > 1 and (x != x[0]).any()
    return mean, float(x.std(ddof=1)) if varies else np.nan


FUNCTIONS = {
    "log": Function("log(x)", "natural logarithm", lambda x: np.log(x.numbers())),
    "log10": Function("log10(x)", "logarithm to base 10", lambda x: np.log10(x.numbers())),
    "exp": Function("exp(x)", "e to the power of x", lambda x: np.exp(x.finite())),
    "sqrt": Function("sqrt(x)", "square root", lambda x: np.sqrt(x.numbers())),
    "abs": Function("abs(x)", "size, without the sign", lambda x: np.abs(x.numbers())),
    "round": Function("round(x, 1)", "to that many decimals; a half goes to the even digit", _round, most=2),
    "ifelse": Function('ifelse(x > 3, "high", "low")', "one value or the other", _ifelse, fewest=3, most=3),
    "missing": Function("missing(x)", "whether there is a gap", _missing),
    "mean": Function("mean(a, b, c)", "mean across a row", _mean, fewest=2, most=np.inf),
    "sum": Function("sum(a, b, c)", "sum across a row", partial(_across, np.add), fewest=2, most=np.inf),
    "min": Function("min(a, b, c)", "least across a row", partial(_across, np.minimum), fewest=2, most=np.inf),
    "max": Function("max(a, b, c)", "greatest across a row", partial(_across, np.maximum), fewest=2, most=np.inf),
    "centre": Function("centre(x)", "distance from the column's mean", partial(_standardise, scaled=False)),
    "z": Function("z(x)", "the same, in standard deviations", partial(_standardise, scaled=True)),
    "year": Function("year(date)", "the year of a date", year_of),
    "month": Function("month(date)", "its month, from 1 to 12", month_of, most=2),
    "days": Function(
        "days(start, end)",
        "days from one date to another",
        lambda start, end, order=None: as_days(end, order) - as_days(start, order),
        fewest=2,
        most=3,
    ),
}
