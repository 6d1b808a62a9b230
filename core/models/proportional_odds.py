"""Does one set of slopes serve every cut? A test that does not exist for the data raises `InputError`.

Brant's test and the likelihood ratio reject far too often where classes are thin, as they lean on a noisy fit
at each cut. A score test needs only the common slopes, and keeps its level. So a rejection stands only where the
score test agrees; otherwise the p-value is withheld.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.factoring import blocks_of
from ..numerics.inference import TestResult, chi_square_test, confirmed, holm
from ..problems import InputError, quoted
from ..progress import reserve
from .cumulative import CumulativeLogit, Interval
from .logit import LogitFit
from .matrix import FeatureMatrix
from .memory import logit_bytes
from .multinomial import check_size, fit_multinomial
from .newton import Objective, Point, maximise

# "holds" is no more than a lack of evidence against. With "thin" there is no p-value.
Finding = Literal["holds", "fails", "thin"]


@dataclass(frozen=True)
class BrantTest:
    """`by_term` has a row for each predictor, power and interaction. Its `p_adjusted` is Holm's."""

    overall: TestResult
    by_term: pd.DataFrame

    @property
    def finding(self) -> Finding:
        return _finding(self.overall)


@dataclass(frozen=True)
class FreeSlopesTest:
    """On the boundary some slopes are infinite: the log-likelihood is a limit, and the p-value a rough guide."""

    test: TestResult
    log_likelihood: float
    on_boundary: bool

    @property
    def finding(self) -> Finding:
        return _finding(self.test)


def brant_test(fit: LogitFit) -> BrantTest:
    """A Wald test that separate logistic regressions, one at each cut, have the same slopes (Brant 1990)."""
    n_cuts = _ordered_model(fit).n_classes - 1
    models = [fit_multinomial(fit.matrix, (fit.codes > k).astype(int), 2) for k in range(n_cuts)]
    for model, name in zip(models, fit.classes, strict=False):
        if model.maximum.separated:
            raise InputError(f"Brant's test does not exist here: the predictors separate the cut above {quoted(name)}.")
    above = np.array([model.probabilities(fit.matrix)[:, 1] for model in models])
    wald = _Cuts(fit, above, np.array([model.maximum.parameters for model in models]))
    score = _cuts_from_common_slopes(fit)
    pairs = [(wald.equal_slopes(terms), score.equal_slopes(terms)) for terms in fit.sources.values()]
    labels = pd.Index([fit.design.source_label(source) for source in fit.sources], name="term")
    by_term = pd.DataFrame([vars(confirmed(*pair)) for pair in pairs], labels)
    adjusted = holm(np.array([[test.p_value for test in pair] for pair in pairs]).max(axis=1))
    by_term["p_adjusted"] = np.where(by_term["p_value"].isna(), np.nan, adjusted)
    return BrantTest(confirmed(wald.equal_slopes(), score.equal_slopes()), by_term)


def free_slopes_test(fit: LogitFit) -> FreeSlopesTest:
    """Against a model in which each cut has its own slopes: the likelihood ratio or, with groups, the score test."""
    model = _ordered_model(fit)
    n_cuts = model.n_classes - 1
    thresholds, slopes = np.split(model.maximum.parameters, [n_cuts])
    start = np.column_stack([thresholds, np.tile(-slopes, (n_cuts, 1))]).ravel()
    free = maximise(_free_objective(fit.matrix, fit.codes, n_cuts), start, fit.n_rows)
    score = _cuts_from_common_slopes(fit).equal_slopes()
    ratio = chi_square_test(2 * (free.log_likelihood - fit.log_likelihood), score.df)
    test = score if fit.groups else confirmed(ratio, score)
    return FreeSlopesTest(test, free.log_likelihood, on_boundary=free.ending != "converged")


class _Cuts:
    """The logistic regression of each cut, one Newton step on from `start`, where `above` is P(Y > k)."""

    def __init__(self, fit: LogitFit, above: Floats, start: Floats) -> None:
        self.fit, self.above = fit, above
        n_cuts, width = start.shape
        products, gradients = np.zeros((n_cuts, n_cuts, width, width)), np.zeros((n_cuts, width))
        for rows, x in fit.matrix.blocks(n_cuts):
            gradients += x.totals(self._residuals(rows))
            for a, b in combinations_with_replacement(range(n_cuts), 2):
                products[a, b] += x.products(above[b, rows] * np.maximum(1 - above[a, rows], 0.0))
                products[b, a] = products[a, b]
        inverses = np.linalg.pinv(products[range(n_cuts), range(n_cuts)], hermitian=True)
        self.estimates = start + np.einsum("kij,kj->ki", inverses, gradients)
        if fit.groups:
            scores = (
                (rows, (self._residuals(rows)[:, None] * fit.matrix.take(rows).array()).reshape(start.size, -1))
                for rows in blocks_of(fit.n_rows, start.size)
            )
            between_groups = np.cov(fit.groups.totals(scores, start.size).T) * fit.groups.count
            products = between_groups.reshape(n_cuts, width, n_cuts, width).transpose(0, 2, 1, 3)
        # The shape is (cut, term, cut, term).
        self.covariance = (inverses[:, None] @ products @ inverses[None]).transpose(0, 2, 1, 3)

    def equal_slopes(self, terms: Sequence[int] | slice = slice(1, None)) -> TestResult:
        differences = (self.estimates[1:] - self.estimates[0])[:, terms].ravel()
        own, df = self.covariance[:, terms][..., terms], len(differences)
        spread = (own[1:, :, 1:] - own[:1, :, 1:] - own[1:, :, :1] + own[:1, :, :1]).reshape(df, df)
        if np.linalg.eigvalsh(spread)[0] <= 1e-12 * np.abs(own).max():
            return TestResult(np.nan, df, np.nan)
        wald = float(differences @ np.linalg.solve(spread, differences))
        return self.fit.groups.test(wald, df) if self.fit.groups else chi_square_test(wald, df)

    def _residuals(self, rows: slice) -> Floats:
        is_above = self.fit.codes[rows] > np.arange(len(self.above))[:, None]
        return np.asarray(is_above - self.above[:, rows])


def _cuts_from_common_slopes(fit: LogitFit) -> _Cuts:
    """Only differences between the cuts' slopes are tested, so the common start can be left out."""
    above = fit.model.probabilities(fit.matrix).T[:0:-1].cumsum(axis=0)[::-1]
    return _Cuts(fit, above, np.zeros((len(above), fit.matrix.width)))


def _finding(test: TestResult) -> Finding:
    if np.isnan(test.p_value):
        return "thin"
    return "fails" if test.significant else "holds"


def _ordered_model(fit: LogitFit) -> CumulativeLogit:
    if not isinstance(fit.model, CumulativeLogit) or fit.matrix.width == 1:
        raise InputError("Proportional odds are an assumption only for three or more ordered classes, and a predictor.")
    if fit.separated:
        raise InputError("Proportional odds cannot be tested while the predictors separate the classes.")
    check_size(fit.matrix.width - 1, len(fit.classes))
    reserve(logit_bytes(fit.design.terms, fit.n_rows, len(fit.classes), ordered=False))
    return fit.model


def _free_objective(matrix: FeatureMatrix, codes: Integers, n_cuts: int) -> Objective:
    width, blocks = matrix.width, list(matrix.blocks_by_class(codes, n_cuts + 1))

    def objective(parameters: Floats) -> Point:
        cuts, gradient, parts = parameters.reshape(n_cuts, width), np.zeros((n_cuts + 2, width)), []
        for k, x in blocks:
            lower = x.combine(cuts[k - 1]) if k > 0 else np.full(x.n_cases, -np.inf)
            upper = x.combine(cuts[k]) if k < n_cuts else np.full(x.n_cases, np.inf)
            part = Interval(lower, upper, upper - lower)
            gradient[k : k + 2] += x.totals(np.array([-part.below - part.gap_slope, part.above + part.gap_slope]))
            parts.append(part)
        return sum(part.log_likelihood for part in parts), gradient[1:-1].ravel(), lambda: information(parts)

    def information(parts: list[Interval]) -> Floats:
        found = np.zeros((n_cuts + 2, width, n_cuts + 2, width))
        for (k, x), part in zip(blocks, parts, strict=True):
            for end, density in enumerate(part.densities, k):
                if 0 < end <= n_cuts:
                    found[end, :, end] += x.products(density + part.gap_curvature)
            if 0 < k < n_cuts:
                found[k, :, k + 1] -= x.products(np.asarray(part.gap_curvature))
                found[k + 1, :, k] = found[k, :, k + 1]
        return found[1:-1, :, 1:-1].reshape(n_cuts * width, -1)

    return objective
