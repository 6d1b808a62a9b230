"""Checks of a regression's assumptions. One that does not exist for a fit raises `InputError`."""

from itertools import compress

import numpy as np
import pandas as pd
from scipy import special

from ..models.fit import Fit
from ..models.nested import on_same_terms
from ..numerics.arrays import Floats, Integers, ratio, sample_rows
from ..numerics.inference import TestResult, chi_square_test, f_test
from ..problems import InputError
from .basis import along_basis, basis_blocks, from_basis
from .residuals import weighted_residuals
from .result import RegressionFit
from .solve import solve

SHAPIRO_MAX_ROWS = 5_000


def variance_inflation(fit: Fit) -> tuple[pd.Series, pd.DataFrame]:
    """The VIF of each design column, and Fox and Monette's generalised VIF of each source of terms."""
    if not fit.design.intercept:
        raise InputError("Variance inflation is measured from the means, so it needs a model with an intercept.")
    if not fit.sources:
        raise InputError("Variance inflation needs a predictor.")
    # A logit's terms overlap as they would under any other response.
    solution = fit.solution if isinstance(fit, RegressionFit) else solve(fit.design, fit.values, fit.sample.y)
    if (solution.kept != fit.kept).any():
        raise InputError("Some terms are all but copies of others. Leave out those that were set aside.")
    # Raw slopes have covariance ∝ SS' and their terms have cross products (SS')⁻¹; scaling makes those correlations.
    slopes = solution.to_estimates[1:, 1:]
    terms = np.linalg.inv(slopes)
    lengths = np.linalg.norm(terms, axis=0)
    terms, slopes = terms / lengths, slopes * lengths[:, None]
    sources = fit.sources
    general = [_volume(terms[:, np.array(own) - 1]) * _volume(slopes[np.array(own) - 1].T) for own in sources.values()]
    df = np.array([len(own) for own in sources.values()])
    by_source = pd.DataFrame(
        {"gvif": general, "df": df, "comparable_vif": np.array(general) ** (1 / df)},
        index=pd.Index([fit.design.source_label(source) for source in sources], name="term"),
    )
    labels = pd.Index([fit.design.label(term) for term in compress(fit.design.terms, fit.kept) if term], name="term")
    by_column = pd.Series((slopes**2).sum(axis=1), labels, name="vif")
    return by_column, by_source


def breusch_pagan(fit: RegressionFit) -> TestResult:
    """Koenker's form: n·R² of the squared residuals on the terms and a constant."""
    squares = (_residuals(fit) / fit.sigma) ** 2
    squares -= squares.mean()
    along, ones = along_basis(fit, np.array([squares, np.ones(fit.n_rows)]))
    explained, df = along @ along, fit.rank - 1
    if (constant_left := fit.n_rows - ones @ ones) > 1e-8 * fit.n_rows:
        explained, df = explained + (ones @ along) ** 2 / constant_left, fit.rank
    if df == 0 or squares @ squares < 1e-20 * fit.n_rows:
        raise InputError("The residuals, or the terms, do not vary enough to test their spread.")
    return chi_square_test(float(fit.n_rows * explained / (squares @ squares)), df)


def durbin_watson(fit: RegressionFit) -> float:
    residual = _residuals(fit)
    return float((np.diff(residual) ** 2).sum() / (residual @ residual))


def durbin_watson_test(fit: RegressionFit) -> TestResult:
    """Two-sided, from the beta distribution with d's exact mean and variance (Durbin and Watson 1971)."""
    d, (mean, variance) = durbin_watson(fit), durbin_watson_moments(fit)
    if fit.df_residual < 3 or variance < 1e-12 / fit.n_rows:
        raise InputError("Too few residuals are free to vary for a test of their order.")
    size = mean * (4 - mean) / variance - 1
    a, b = size * mean / 4, size * (1 - mean / 4)
    tail = min(special.betainc(a, b, d / 4), special.betainc(b, a, 1 - d / 4))
    return TestResult(d, fit.df_residual, float(2 * tail))


def durbin_watson_moments(fit: RegressionFit) -> tuple[float, float]:
    """With unrelated normal errors. For differences D and A = D'D, they follow from the traces of Q'AQ and Q'A²Q."""
    products, curvature, last = np.zeros((fit.rank, fit.rank)), 0.0, np.empty((fit.rank, 0))
    last_step = np.zeros((fit.rank, 1))
    for _, basis, _ in basis_blocks(fit):
        steps = np.diff(np.hstack([last, basis]))
        products += steps @ steps.T
        curvature += (np.diff(steps, prepend=last_step) ** 2).sum()
        last, last_step = basis[:, -1:], steps[:, -1:]
    curvature += (last_step**2).sum()
    n, df = fit.n_rows, fit.df_residual
    first = 2 * (n - 1) - np.trace(products)
    second = 2 * (3 * n - 4) - 2 * curvature + (products**2).sum()
    return float(first / df), float(2 * (second - first**2 / df) / (df * (df + 2)))


def shapiro_wilk(fit: RegressionFit) -> TestResult:
    """On the raw residuals, or a seeded sample of 5,000, where the test's p-value ends. `df` is their count."""
    from scipy.stats import shapiro  # noqa: PLC0415 - half a second to import, and seldom needed

    residual = np.sort(_residuals(fit) / fit.sigma)[sample_rows(fit.n_rows, SHAPIRO_MAX_ROWS)]
    if len(residual) < 3 or np.ptp(residual) < 1e-10:
        raise InputError("The Shapiro-Wilk test needs at least three residuals that differ.")
    statistic, p_value = shapiro(residual)
    return TestResult(float(statistic), len(residual), float(p_value))


def outlier_test(fit: RegressionFit) -> TestResult:
    """The largest studentised residual, with Bonferroni's p-value for having picked it from all the rows."""
    _residuals(fit)
    if fit.df_residual < 2:
        raise InputError("Too few residuals are free to vary for a test of the largest.")
    own = fit.rows.iloc[worst_fitted(fit)]
    largest = own["studentised_residual"]
    if np.isnan(largest):  # the other rows fit perfectly
        largest = np.copysign(np.inf, own["residual"])
    p_value = 2 * special.stdtr(fit.df_residual - 1, -abs(largest))
    return TestResult(float(largest), fit.df_residual - 1, min(float(p_value * (~fit.pinned_rows).sum()), 1.0))


def worst_fitted(fit: RegressionFit) -> int:
    """The position of the row that the outlier test is about."""
    return int(np.nanargmax(np.abs(fit.rows["standardised_residual"].to_numpy())))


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
    """Tukey's F test: would the squared fitted values improve the fit? It is robust where the fit's errors are."""
    residual, fitted = _residuals(fit), fit.rows["fitted"].to_numpy()
    bend = ((fitted - (fitted.mean() if fit.design.intercept else 0)) / fit.y.std()) ** 2 * np.sqrt(fit.weights)
    along = along_basis(fit, bend)
    left = bend @ bend - along @ along
    if not fit.sources or left <= 1e-9 * (bend @ bend) or fit.df_residual < 2:
        raise InputError("This model leaves no room to test for a bend.")
    if fit.groups or fit.robust:
        scores = residual * (bend - from_basis(fit, along, fit.values, fit.n_rows) * np.sqrt(fit.weights))
        totals = np.bincount(fit.groups.codes, scores) if fit.groups else scores
        return f_test(float(ratio(totals.sum() ** 2, len(totals) * totals.var(ddof=1))), 1, fit.df_test)
    gained = (residual @ bend) ** 2 / left
    return f_test(gained * (fit.df_residual - 1) / max(fit.sse - gained, 1e-16 * fit.sse), 1, fit.df_residual - 1)


def most_influential(fit: Fit, count: int) -> Integers:
    """Positions of the rows with the largest Cook's distance, or else deviance. Those of leverage 1 come first."""
    if fit.perfect:
        raise InputError("A perfect fit has no residuals to check.")
    distance = np.nan_to_num(fit.rows["cooks_distance" if "cooks_distance" in fit.rows else "deviance"], nan=np.inf)
    top = np.argpartition(-distance, min(count, fit.n_rows) - 1)[:count]
    return top[np.argsort(-distance[top], kind="stable")]


def compare_fits(before: Fit, after: Fit) -> pd.DataFrame:
    """Each estimate before and after a refit, and its move in the first fit's standard errors."""
    pairs = zip(before.inputs.variables, after.inputs.variables, strict=True)
    if any(a.levels and b.levels and a.levels[0] != b.levels[0] for a, b in pairs):
        raise InputError("Those rows were all that a reference level had, so the coefficients cannot be compared.")
    if before.outcomes != after.outcomes:
        raise InputError("Those rows were all that a class had, so the coefficients cannot be compared.")
    old, new = on_same_terms([before.coefficients, after.coefficients])
    columns = {
        "estimate_before": old["estimate"].to_numpy(),
        "estimate_after": new["estimate"].to_numpy(),
        "change_in_errors": ratio(new["estimate"] - old["estimate"], old["std_error"]),
        "p_before": old["p_value"].to_numpy(),
        "p_after": new["p_value"].to_numpy(),
    }
    return pd.DataFrame(columns, index=old.index)


def _residuals(fit: RegressionFit) -> Floats:
    if fit.perfect:
        raise InputError("A perfect fit has no residuals to check.")
    return weighted_residuals(fit)


def _volume(columns: Floats) -> float:
    """det(X'X)."""
    return float(np.prod(np.diag(np.linalg.qr(columns, mode="r")) ** 2))
