"""Tests of a logit's terms, which are given as positions among the kept ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..numerics.arrays import Integers
from ..numerics.inference import TestResult, chi_square_test, wald_statistic

if TYPE_CHECKING:
    from .logit import LogitFit

_QUICK_WORK = 2_000_000  # rows × parameters × refits


class TermTests:
    """It keeps the log-likelihood of each smaller model that it has fitted, by the terms that the model lacks."""

    def __init__(self, fit: "LogitFit") -> None:
        self.fit, self.maximum = fit, fit.model.maximum
        every_slope = frozenset(range(1, fit.matrix.width))
        self.known = {every_slope: fit.null_log_likelihood, frozenset(): fit.log_likelihood}

    def test(self, tested: Sequence[int], above: Sequence[int] = ()) -> TestResult:
        df = len(self._parameters(tested))
        if df == 0:
            return TestResult(np.nan, 0, np.nan)
        if self.fit.groups:
            return self.fit.groups.test(self._wald(tested, above), df)
        return chi_square_test(2 * (self._without(above) - self._without([*above, *tested])), df)

    def quick_test(self, tested: Sequence[int]) -> TestResult:
        """On a large table a refit for each predictor is slow, and Wald's test all but equals the likelihood ratio."""
        fit = self.fit
        if fit.groups or fit.separated or fit.n_rows * fit.n_parameters * len(fit.sources) < _QUICK_WORK:
            return self.test(tested)
        return chi_square_test(self._wald(tested), len(self._parameters(tested)))

    def _parameters(self, terms: Sequence[int]) -> Integers:
        return self.fit.model.slope_positions([i - 1 for i in terms])

    def _wald(self, tested: Sequence[int], above: Sequence[int] = ()) -> float:
        own = self._parameters(tested)
        both = np.r_[self._parameters(above), own]
        if self.maximum.separated and self.maximum.infinite(np.eye(self.fit.n_parameters)[both]).any():
            return np.nan
        return wald_statistic(self.maximum.parameters[both], self.fit.errors[both], len(own))

    def _without(self, terms: Sequence[int]) -> float:
        if (key := frozenset(terms)) not in self.known:
            self.known[key] = self._refit(terms)
        return self.known[key]

    def _refit(self, terms: Sequence[int]) -> float:
        fit, maximum, dropped, start = self.fit, self.maximum, self._parameters(terms), None
        if maximum.ending == "converged":
            # Where the quadratic approximation is good, its maximum is a step or two from the true one.
            pull = np.linalg.solve(maximum.covariance[np.ix_(dropped, dropped)], maximum.parameters[dropped])
            if pull @ maximum.parameters[dropped] < 0.01 * -fit.log_likelihood:
                start = np.delete(maximum.parameters - maximum.covariance[:, dropped] @ pull, dropped)
        matrix = fit.matrix.select(~np.isin(np.arange(fit.matrix.width), terms))
        return fit.fit_same_kind(matrix, fit.codes, len(fit.classes), start).maximum.log_likelihood
