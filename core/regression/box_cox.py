"""The power of the response that suits normal errors of one spread best (Box and Cox 1964)."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ..numerics.inference import TestResult, chi_square_test
from ..problems import InputError
from .basis import along_basis, from_basis
from .result import RegressionFit

MAX_CELLS = 1_000_000  # rows × terms; each of the forty or so powers that are tried takes two passes over them
MAX_POWER = 3.0


@dataclass(frozen=True)
class BoxCox:
    """The power 0 is the logarithm. `test` is the likelihood ratio against the power that the fit has, 1 or 0."""

    power: float
    interval: tuple[float, float]  # within ±MAX_POWER
    test: TestResult

    @property
    def is_bounded(self) -> bool:
        return self.interval[0] > -MAX_POWER and self.interval[1] < MAX_POWER


def has_box_cox(fit: RegressionFit) -> bool:
    """Its likelihood takes the rows as independent, and the response as positive."""
    is_plain = fit.design.intercept and not fit.groups and not fit.perfect and fit.df_residual > 2
    return bool(is_plain and fit.n_rows * len(fit.kept) <= MAX_CELLS and fit.sample.y.min() > 0)


def box_cox(fit: RegressionFit) -> BoxCox:
    from scipy.optimize import brentq, minimize_scalar  # noqa: PLC0415 - slow to import, and seldom needed

    if not has_box_cox(fit):
        raise InputError(
            f"Box-Cox needs a positive response, an intercept, independent rows, and up to {MAX_CELLS:,} rows × terms."
        )
    # Over its geometric mean, the response needs no Jacobian.
    logs = np.log(fit.sample.y) - np.log(fit.sample.y).mean()
    if MAX_POWER * np.abs(logs).max() > np.log(np.finfo(float).max) / 4:
        raise InputError("The response spans too many powers of ten for Box-Cox.")

    def deviance(power: float) -> float:
        y = logs * special.exprel(power * logs)
        residual = y - from_basis(fit, along_basis(fit, y * np.sqrt(fit.weights)), fit.values, fit.n_rows)
        return float(fit.n_rows * np.log(max(residual**2 @ fit.weights, np.finfo(float).tiny)))

    found = minimize_scalar(deviance, bounds=(-MAX_POWER, MAX_POWER), method="bounded", options={"xatol": 1e-6})
    limit = found.fun + special.chdtri(1, 1 - fit.level)

    def end_towards(bound: float) -> float:
        if deviance(bound) <= limit:
            return bound
        return float(brentq(lambda power: deviance(power) - limit, found.x, bound, xtol=1e-6))

    statistic = max(deviance(0.0 if fit.log_response else 1.0) - found.fun, 0.0)
    return BoxCox(float(found.x), (end_towards(-MAX_POWER), end_towards(MAX_POWER)), chi_square_test(statistic, 1))
