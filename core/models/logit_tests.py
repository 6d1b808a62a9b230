"""Tests of a logit's terms, which are given as positions among the kept ones."""

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from ..numerics.arrays import Integers, Mask
from ..numerics.inference import TestResult, chi_square_test, wald_statistic
from .design import learn_design
from .features import drop_dependent, standardise_design
from .newton import Guess
from .terms import Source, Terms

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

    def test_added(self, terms: Terms, source: Source) -> TestResult | None:
        """The likelihood ratio, with the larger model started from this one. None where it does not extend this one."""
        fit = self.fit
        design, values = learn_design(fit.inputs.variables, fit.inputs.values, terms, fit.n_rows)
        fit.reserve_refit()
        features, matrix = drop_dependent(*standardise_design(design, values, fit.n_rows))
        is_old = np.array([True, *(tuple(j for j, _ in term) != source for term in features.terms)])
        if is_old.all() or list(compress(features.terms, is_old[1:])) != fit.features.terms:
            return None
        known = fit.model.parameters_of(is_old)
        start = np.zeros(len(known))
        start[known] = self.maximum.parameters
        larger = fit.fit_same_kind(matrix, fit.codes, len(fit.classes), Guess(start)).maximum
        return chi_square_test(2 * (larger.log_likelihood - fit.log_likelihood), int((~known).sum()))

    def _rows(self, terms: Sequence[int]) -> Mask:
        rows = np.zeros(self.fit.matrix.width, bool)
        rows[list(terms)] = True
        return rows

    def _parameters(self, terms: Sequence[int]) -> Integers:
        return np.flatnonzero(self.fit.model.parameters_of(self._rows(terms)))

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
        fit, maximum, dropped, guess = self.fit, self.maximum, self._parameters(terms), None
        if maximum.ending == "converged":
            # Where the quadratic approximation is good, its maximum is a step or two from the true one.
            pull = np.linalg.solve(maximum.covariance[np.ix_(dropped, dropped)], maximum.parameters[dropped])
            if pull @ maximum.parameters[dropped] < 0.01 * -fit.log_likelihood:
                staying = np.delete(np.arange(fit.n_parameters), dropped)
                moved = maximum.parameters - maximum.covariance[:, dropped] @ pull
                guess = Guess(moved[staying], maximum.information[np.ix_(staying, staying)])
        fit.reserve_refit()
        matrix = fit.matrix.select(~self._rows(terms))
        return fit.fit_same_kind(matrix, fit.codes, len(fit.classes), guess).maximum.log_likelihood
