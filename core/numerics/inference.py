"""Test results and coefficient tables, in one shape for every model."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import linalg, special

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


def f_test(statistic: float, df: int, df_residual: int) -> TestResult:
    return TestResult(float(statistic), df, float(special.fdtrc(df, df_residual, statistic)))


def confirmed(test: TestResult, safer: TestResult) -> TestResult:
    """The usual test, with its p-value withheld if it rejects and a safer one does not."""
    return replace(test, p_value=np.nan) if test.significant and not safer.significant else test


def wald_statistic(estimates: Floats, errors: Floats, df: int) -> float:
    """For the last `df` estimates given the others, where errors·errors' is their covariance. NaN if it is singular."""
    if errors.shape[1] < len(estimates) or not np.isfinite(errors).all():
        return np.nan
    root = np.linalg.qr(errors.T, mode="r")
    if np.abs(np.diag(root)).min() <= 1e-12 * np.abs(root).max():
        return np.nan
    whitened = linalg.solve_triangular(root, estimates, trans="T")[-df:]
    return float(whitened @ whitened)


def holm(p_values: Floats) -> Floats:
    """Holm's adjustment for the number of tests. One that does not exist stays NaN, and does not count."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted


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
