"""How many components to keep, and whether the data suit PCA. A rule that does not apply raises `InputError`."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, ratio
from ..numerics.inference import TestResult, chi_square_test
from ..problems import InputError
from .noise import noise_thresholds
from .result import PcaFit

AdequacyGrade = Literal["good", "fair", "weak", "poor"]

MIN_ADEQUACY = 0.5
_ADEQUACY: dict[AdequacyGrade, float] = {"good": 0.8, "fair": 0.6, "weak": MIN_ADEQUACY}
ENOUGH_SHARE = 0.8
_MAX_BY_SHARE = 8
_ROUNDING = 1e-9  # two columns give a KMO of exactly 0.5, which rounding must not push under


@dataclass(frozen=True)
class ParallelAnalysis:
    keep: int
    thresholds: Floats  # the 95th percentile of each eigenvalue in noise
    simulations: int


@dataclass(frozen=True, eq=False)
class Adequacy:
    overall: float
    by_variable: pd.Series

    @property
    def grade(self) -> AdequacyGrade:
        return next((grade for grade, least in _ADEQUACY.items() if self.overall > least - _ROUNDING), "poor")

    @property
    def poor_variables(self) -> list[str]:
        return list(self.by_variable.index[self.by_variable <= MIN_ADEQUACY - _ROUNDING])


def suggested_keep(fit: PcaFit) -> int:
    """By parallel analysis for correlations, and otherwise the fewest that hold most of the scatter. At least 1."""
    if fit.mode == "correlation":
        return max(1, parallel_analysis(fit).keep)
    return min(share_rule(fit, ENOUGH_SHARE), _MAX_BY_SHARE)


def parallel_analysis(fit: PcaFit, *, seed: int = 0) -> ParallelAnalysis:
    """Horn's rule: keep components until one is no larger than independent normal columns would give."""
    _need_correlations(fit, "Parallel analysis")
    thresholds, simulations = noise_thresholds(fit.n_rows - 1, len(fit.centres), seed)
    thresholds = thresholds[: fit.rank].copy()
    keep = int(np.logical_and.accumulate(fit.eigenvalues > thresholds).sum())
    return ParallelAnalysis(keep=keep, thresholds=thresholds, simulations=simulations)


def kaiser_rule(fit: PcaFit) -> int:
    """The number of eigenvalues above 1."""
    _need_correlations(fit, "Kaiser's rule")
    if fit.n_rows <= len(fit.centres):
        raise InputError("Kaiser's rule needs more rows than columns; here nearly every eigenvalue exceeds 1.")
    return int((fit.eigenvalues > 1 + 1e-10).sum())


def share_rule(fit: PcaFit, share: float) -> int:
    """The fewest components that together hold `share` of the scatter."""
    return min(int((fit.components["cumulative"] < share - 1e-12).sum()) + 1, fit.rank)


def kaiser_meyer_olkin(fit: PcaFit) -> tuple[float, pd.Series]:
    """Sampling adequacy, overall and by variable."""
    root = _correlation_root(fit, "KMO")
    inverse_root = np.linalg.inv(root)
    inverse_root /= np.linalg.norm(inverse_root, axis=0)
    off_diagonal = 1 - np.eye(len(root))
    plain = ((root @ root.T * off_diagonal) ** 2).sum(axis=0)
    partial = ((inverse_root.T @ inverse_root * off_diagonal) ** 2).sum(axis=0)
    if plain.sum() < 1e-20:
        raise InputError("KMO does not exist for columns that are exactly uncorrelated.")
    by_variable = pd.Series(ratio(plain, plain + partial), fit.variable_index, name="kmo")
    return float(plain.sum() / (plain + partial).sum()), by_variable


def sampling_adequacy(fit: PcaFit) -> Adequacy:
    """KMO with its verdicts."""
    overall, by_variable = kaiser_meyer_olkin(fit)
    return Adequacy(overall=overall, by_variable=by_variable)


def bartlett_sphericity(fit: PcaFit) -> TestResult:
    """Tests whether all correlations are zero."""
    root = _correlation_root(fit, "Bartlett's test")
    width = len(root)
    statistic = -(fit.n_rows - 1 - (2 * width + 5) / 6) * 2 * np.linalg.slogdet(root)[1]
    return chi_square_test(statistic, width * (width - 1) // 2)


def _need_correlations(fit: PcaFit, rule: str) -> None:
    if fit.mode != "correlation":
        raise InputError(f"{rule} holds for the correlation matrix only.")


def _correlation_root(fit: PcaFit, name: str) -> Floats:
    """L, with LL' the correlation matrix."""
    if fit.mode == "uncentred":
        raise InputError(f"{name} is about correlations, so it needs centred data.")
    if fit.rank < len(fit.centres):
        raise InputError(f"{name} needs an invertible correlation matrix: more rows than columns, and none redundant.")
    return fit.correlations.to_numpy(float)
