"""What each check of a least squares fit finds, and the remedy that suits it. A page only words these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np
import pandas as pd

from ..models.fit import Fit
from ..numerics.inference import SIGNIFICANT, TestResult
from ..problems import InputError
from . import diagnostics
from .residuals import weighted_residuals
from .result import RegressionFit

FAR_COOKS_DISTANCE = 0.5
HIGH_VIF = 5.0
# A logarithm changes little unless the response spans this ratio, and mends only a tail on the right.
MIN_RATIO_FOR_LOG = 3.0
MIN_SKEW_FOR_LOG = 0.5

Finding = TypeVar("Finding")
AnyFit = TypeVar("AnyFit", bound=Fit)


@dataclass(frozen=True)
class Check(Generic[Finding]):
    test: TestResult
    finding: Finding


@dataclass(frozen=True)
class Overlap:
    """`high` has the terms with a VIF over `HIGH_VIF`. With "products", all of them are in powers or interactions."""

    table: pd.DataFrame
    high: list[str]
    finding: Literal["none", "products", "high"]
    most_redundant: str | None  # the predictor with the highest of those that products do not explain


def result_or_reason(check: Callable[[AnyFit], object], fit: AnyFit) -> object:
    """For a script, which should go on where a fit cannot have some check."""
    try:
        return check(fit)
    except InputError as error:
        return str(error)


def check_bend(fit: RegressionFit) -> Check[Literal["straight", "bent"]]:
    test = diagnostics.curvature(fit)
    return Check(test, "bent" if test.significant else "straight")


def check_spread(fit: RegressionFit) -> Check[Literal["even", "uneven", "allowed_for"]]:
    test = diagnostics.breusch_pagan(fit)
    if not test.significant:
        return Check(test, "even")
    return Check(test, "allowed_for" if fit.robust or fit.groups else "uneven")


def check_normality(fit: RegressionFit) -> Check[Literal["normal", "not_normal"]]:
    test = diagnostics.shapiro_wilk(fit)
    return Check(test, "not_normal" if test.significant else "normal")


def check_outlier(fit: RegressionFit) -> Check[Literal["none", "outlier"]]:
    test = diagnostics.outlier_test(fit)
    return Check(test, "outlier" if test.significant else "none")


def check_serial(fit: RegressionFit) -> Check[Literal["none", "positive", "negative", "allowed_for"]]:
    """Neighbours are mostly of one group, where there are groups, and clustered errors allow for that."""
    test = diagnostics.durbin_watson_test(fit)
    if not test.significant:
        return Check(test, "none")
    if fit.groups and np.mean(np.diff(fit.groups.codes) == 0) >= 0.5:
        return Check(test, "allowed_for")
    return Check(test, "positive" if test.statistic < diagnostics.durbin_watson_moments(fit)[0] else "negative")


def logarithm_may_help(fit: RegressionFit) -> bool:
    """A positive response over a wide range, whose residuals trail to the right or spread as it grows."""
    if fit.log_response or fit.perfect or fit.y.min() <= 0 or fit.y.max() < MIN_RATIO_FOR_LOG * fit.y.min():
        return False
    residual, fitted = weighted_residuals(fit) / fit.sigma, fit.rows["fitted"].to_numpy()
    error = np.sqrt(6 / fit.n_rows)
    if np.mean(residual**3) > max(MIN_SKEW_FOR_LOG, 2 * error):
        return True
    if not fit.sources or np.ptp(np.abs(residual)) < 1e-10 or np.ptp(fitted) < 1e-10 * fit.sigma:
        return False
    return bool(np.corrcoef(np.abs(residual), fitted)[0, 1] > max(0.2, 3 / np.sqrt(fit.n_rows)))


def influence_finding(rows: pd.DataFrame) -> Literal["pinned", "far", "none"]:
    if (rows["leverage"] == 1).any():
        return "pinned"
    return "far" if rows["cooks_distance"].max() > FAR_COOKS_DISTANCE else "none"


def check_overlap(fit: Fit) -> Overlap:
    table = diagnostics.variance_inflation(fit)[1]
    vif = dict(zip(fit.sources, table["comparable_vif"], strict=True))
    high = [source for source in vif if vif[source] > HIGH_VIF]
    in_products = {j for source in vif if len(source) > 1 for j in source}
    labels = [fit.design.source_label(source) for source in high]
    if unexplained := [source for source in high if source[0] not in in_products]:
        return Overlap(table, labels, "high", fit.inputs.names[max(unexplained, key=vif.__getitem__)[0]])
    return Overlap(table, labels, "products" if high else "none", None)


def crossing_terms(change: pd.DataFrame) -> list[str]:
    """The terms of `compare_fits` that are significant in only one of the two fits."""
    crossed = (change["p_before"] < SIGNIFICANT) != (change["p_after"] < SIGNIFICANT)
    return list(change.index[crossed & change["p_before"].notna() & change["p_after"].notna()])
