"""Test results and coefficient tables, in one shape for every model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..problems import InputError
from .arrays import Floats, ratio

SIGNIFICANT = 0.05
_COEFFICIENT_COLUMNS = pd.Index(["estimate", "std_error", "statistic", "p_value", "ci_low", "ci_high"])


@dataclass(frozen=True)
class TestResult:
    statistic: float
    df: int
    p_value: float

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANT


def chi_square_test(statistic: float, df: int) -> TestResult:
    statistic = max(float(statistic), 0.0)
    return TestResult(statistic, df, float(special.chdtrc(df, statistic)))


def critical_value(level: float, df: int | None = None) -> float:
    """The multiple of a standard error that gives a two-sided interval: Student's t, or normal without `df`."""
    if not 0 < level < 1:
        raise InputError(f"The confidence level must lie between 0 and 1, not {level}.")
    tail = (1 + level) / 2
    return float(special.ndtri(tail) if df is None else special.stdtrit(df, tail))


def coefficient_table(
    labels: list[str], estimates: Floats, errors: Floats, level: float, df: int | None = None
) -> pd.DataFrame:
    statistic = ratio(estimates, errors)
    tail = special.ndtr(-np.abs(statistic)) if df is None else special.stdtr(df, -np.abs(statistic))
    margin = critical_value(level, df) * errors
    columns = np.array([estimates, errors, statistic, 2 * tail, estimates - margin, estimates + margin])
    return pd.DataFrame(columns.T, pd.Index(labels, name="term"), _COEFFICIENT_COLUMNS.copy())
