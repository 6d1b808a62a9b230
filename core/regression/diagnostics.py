"""Checks of a regression's assumptions. One that does not exist for a fit raises `InputError`."""

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, Integers, ratio, sample_rows
from ..numerics.inference import TestResult, chi_square_test
from ..problems import InputError
from .result import RegressionFit

SHAPIRO_MAX_ROWS = 5_000


def variance_inflation(fit: RegressionFit) -> tuple[pd.Series, pd.DataFrame]:
    """The VIF of each design column, and Fox and Monette's generalised VIF of each effect."""
    if not fit.design.intercept:
        raise InputError("Variance inflation is measured from the means, so it needs a model with an intercept.")
    # Raw slopes have covariance ∝ SS' and their terms have cross products (SS')⁻¹; scaling makes those correlations.
    slopes = fit.solution.to_estimates[1:, 1:]
    terms = np.linalg.inv(slopes)
    lengths = np.linalg.norm(terms, axis=0)
    terms, slopes = terms / lengths, slopes * lengths[:, None]
    effects = fit.sources
    general = [_volume(terms[:, np.array(own) - 1]) * _volume(slopes[np.array(own) - 1].T) for own in effects.values()]
    df = np.array([len(own) for own in effects.values()])
    by_effect = pd.DataFrame(
        {"gvif": general, "df": df, "comparable_vif": np.array(general) ** (1 / df)},
        index=pd.Index([fit.design.source_label(effect) for effect in effects], name="term"),
    )
    by_column = pd.Series((slopes**2).sum(axis=1), fit.coefficients.index[fit.solution.kept][1:], name="vif")
    return by_column, by_effect


def breusch_pagan(fit: RegressionFit) -> TestResult:
    """Koenker's form: n·R² of the squared residuals on the terms and a constant."""
    squares = (_residuals(fit) / fit.sigma) ** 2
    squares -= squares.mean()
    along, ones = np.zeros((2, fit.rank))
    for rows, basis, _ in fit.own_basis():
        along += basis @ squares[rows]
        ones += basis.sum(axis=1)
    explained, df = along @ along, fit.rank - 1
    if (constant_left := fit.n_rows - ones @ ones) > 1e-8 * fit.n_rows:
        explained, df = explained + (ones @ along) ** 2 / constant_left, fit.rank
    if df == 0 or squares @ squares < 1e-20 * fit.n_rows:
        raise InputError("The residuals, or the terms, do not vary enough to test their spread.")
    return chi_square_test(float(fit.n_rows * explained / (squares @ squares)), df)


def durbin_watson(fit: RegressionFit) -> float:
    residual = _residuals(fit)
    return float((np.diff(residual) ** 2).sum() / (residual @ residual))


def shapiro_wilk(fit: RegressionFit) -> TestResult:
    """On the raw residuals, or a seeded sample of 5,000, where the test's p-value ends. `df` is their count."""
    from scipy.stats import shapiro  # noqa: PLC0415 - half a second to import, and seldom needed

    residual = np.sort(_residuals(fit) / fit.sigma)[sample_rows(fit.n_rows, SHAPIRO_MAX_ROWS)]
    if len(residual) < 3 or np.ptp(residual) < 1e-10:
        raise InputError("The Shapiro-Wilk test needs at least three residuals that differ.")
    statistic, p_value = shapiro(residual)
    return TestResult(float(statistic), len(residual), float(p_value))


def normal_quantiles(fit: RegressionFit, most: int) -> pd.DataFrame:
    """Standardised residuals in order beside normal quantiles. Thinned to about `most`, it keeps both tails."""
    _residuals(fit)
    ordered = fit.rows["standardised_residual"].dropna().sort_values()
    n = len(ordered)
    tails = np.r_[: min(n, most // 10), max(0, n - most // 10) : n]
    ranks = np.union1d(tails, np.linspace(0, n - 1, min(n, most)).round().astype(int))
    shift = 3 / 8 if n <= 10 else 1 / 2  # R's plotting positions
    expected = special.ndtri((ranks + 1 - shift) / (n + 1 - 2 * shift))
    return pd.DataFrame({"expected": expected, "observed": ordered.iloc[ranks]})


def curvature(fit: RegressionFit) -> TestResult:
    """Tukey's F test: would the squared fitted values improve the fit?"""
    residual, fitted = _residuals(fit), fit.rows["fitted"].to_numpy()
    bend = ((fitted - (fitted.mean() if fit.design.intercept else 0)) / fit.y.std()) ** 2
    along = np.sum([basis @ bend[rows] for rows, basis, _ in fit.own_basis()], axis=0)
    left = bend @ bend - along @ along
    if left <= 1e-9 * (bend @ bend) or fit.df_residual < 2:
        raise InputError("This model leaves no room to test for a bend.")
    gained = (residual @ bend) ** 2 / left
    statistic = gained * (fit.df_residual - 1) / max(fit.sse - gained, 1e-16 * fit.sse)
    return TestResult(float(statistic), 1, float(special.fdtrc(1, fit.df_residual - 1, statistic)))


def most_influential(fit: RegressionFit, count: int) -> Integers:
    """Positions of the rows with the largest Cook's distance. Those of leverage 1 come first."""
    _residuals(fit)
    distance = np.nan_to_num(fit.rows["cooks_distance"].to_numpy(), nan=np.inf)
    top = np.argpartition(-distance, min(count, fit.n_rows) - 1)[:count]
    return top[np.argsort(-distance[top], kind="stable")]


def compare_fits(before: RegressionFit, after: RegressionFit) -> pd.DataFrame:
    """Each estimate before and after a refit, and its move in the first fit's standard errors."""
    old, new = (fit.coefficients.set_axis(_term_keys(fit)) for fit in (before, after))
    new = new.reindex(old.index)
    if any(
        a.levels and b.levels and a.levels[0] != b.levels[0]
        for a, b in zip(*(f.inputs.variables for f in (before, after)), strict=True)
    ):
        raise InputError("Those rows were all that a reference level had, so the coefficients cannot be compared.")
    columns = {
        "estimate_before": old["estimate"].to_numpy(),
        "estimate_after": new["estimate"].to_numpy(),
        "change_in_errors": ratio(new["estimate"] - old["estimate"], old["std_error"]),
        "p_before": old["p_value"].to_numpy(),
        "p_after": new["p_value"].to_numpy(),
    }
    return pd.DataFrame(columns, index=before.coefficients.index)


def _term_keys(fit: RegressionFit) -> list[str]:
    levels = [variable.levels or () for variable in fit.design.variables]
    return [repr([(j, None if i is None else levels[j][i]) for j, i in term]) for term in fit.design.terms]


def _residuals(fit: RegressionFit) -> Floats:
    if fit.solution.exact:
        raise InputError("A perfect fit has no residuals to check.")
    return fit.rows["residual"].to_numpy(float)


def _volume(columns: Floats) -> float:
    """det(X'X)."""
    return float(np.prod(np.diag(np.linalg.qr(columns, mode="r")) ** 2))
