"""F tests and sums of squares, worked from the small triangular factor and never by refitting.

Terms are given as positions among the kept ones.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, ratio
from ..numerics.inference import TestResult, f_test, wald_statistic

if TYPE_CHECKING:
    from .result import RegressionFit


def test_terms(fit: "RegressionFit", tested: Sequence[int], above: Sequence[int]) -> TestResult:
    if len(tested) == 0:
        return TestResult(np.nan, 0, np.nan)
    return _test_along(fit, _directions(fit, tested, above), len(tested))


def term_row(fit: "RegressionFit", tested: Sequence[int], above: Sequence[int]) -> dict[str, float]:
    directions = _directions(fit, tested, above)
    own_effects = (directions.T @ fit.solution.effects)[len(above) :]
    return _row(float(own_effects @ own_effects), _test_along(fit, directions, len(tested)))


def sequential_row(fit: "RegressionFit", tested: Sequence[int]) -> dict[str, float]:
    """The terms were factored in order, so each one's effect is what it adds to those before it."""
    own_effects, df = fit.solution.effects[list(tested)], len(tested)
    sum_sq = float(own_effects @ own_effects)
    return _row(sum_sq, f_test(float(ratio(sum_sq / df, fit.sigma**2)), df, fit.df_residual))


def analysis_of_variance(fit: "RegressionFit") -> pd.DataFrame:
    effects, test = fit.solution.effects[fit.design.intercept :], fit.overall_test
    explained = float(effects @ effects)
    columns = {
        "sum_sq": [explained, fit.sse, explained + fit.sse],
        "df": [test.df, fit.df_residual, test.df + fit.df_residual],
        "mean_sq": [*ratio([explained, fit.sse], [test.df, fit.df_residual]), np.nan],
        "statistic": [test.statistic, np.nan, np.nan],
        "p_value": [test.p_value, np.nan, np.nan],
    }
    return pd.DataFrame(columns, index=pd.Index(["Model", "Residual", "Total"], name="source"))


def _row(sum_sq: float, test: TestResult) -> dict[str, float]:
    return {"sum_sq": sum_sq, "df": test.df, "statistic": test.statistic, "p_value": test.p_value}


def _directions(fit: "RegressionFit", tested: Sequence[int], above: Sequence[int]) -> Floats:
    """Orthonormal columns in the fit's basis: what the terms `above` add to all others, then what the `tested` add."""
    return np.asarray(np.linalg.qr(fit.solution.inverse[[*above, *tested]].T)[0])


def _test_along(fit: "RegressionFit", directions: Floats, df: int) -> TestResult:
    wald = wald_statistic(directions.T @ fit.solution.effects, directions.T @ fit.errors_for_tests, df)
    return fit.groups.test(wald, df) if fit.groups else f_test(wald / df, df, fit.df_residual)
