"""The cumulative logit, logit P(Y ≤ k) = θ_k - x'β, by Newton's method with the exact Hessian."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ..numerics.arrays import Floats, Integers, Mask
from .features import Features
from .matrix import FeatureMatrix
from .newton import NEGLIGIBLE, Guess, Maximum, Point, maximise

_CONTRAST = np.array([[1.0, -1.0], [-1.0, 1.0]])
# Lower log odds would give products too small for the processor's fast path, and higher ones would overflow.
_LOG_ODDS_RANGE = (-100, 700)


@dataclass(frozen=True)
class CumulativeLogit:
    """The parameters are the thresholds, then the slopes, for standardised features."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, matrix: FeatureMatrix) -> Floats:
        """A row for each case."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        return interval_probabilities(thresholds, _location(slopes, matrix))

    def probability_gradients(self, matrix: FeatureMatrix) -> tuple[Floats, Floats]:
        """Summed over the rows: each class's probability, and its derivatives by the parameters."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        # The infinite cuts at both ends make each class a difference of two neighbours.
        at_most = np.empty((self.n_classes + 1, matrix.n_cases))
        at_most[0], at_most[-1] = 0.0, 1.0
        at_most[1:-1] = 1 / (1 + _odds(_location(slopes, matrix) - thresholds[:, None]))
        totals = matrix.totals(at_most * (1 - at_most))
        gradients = np.hstack([np.diag(totals[:, 0])[:, 1:-1], -totals[:, 1:]])
        return np.diff(at_most.sum(axis=1)), gradients[1:] - gradients[:-1]

    def row_scores(self, matrix: FeatureMatrix, classes: Integers) -> Floats:
        """The gradient of each row's log-likelihood: a row for each parameter."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        cuts, location, rows = np.r_[-np.inf, thresholds, np.inf], _location(slopes, matrix), np.arange(len(classes))
        part = Interval(cuts[classes] - location, cuts[classes + 1] - location, np.diff(cuts)[classes])
        scores = np.zeros((len(cuts), len(classes)))
        scores[classes, rows], scores[classes + 1, rows] = -part.below - part.gap_slope, part.above + part.gap_slope
        return np.vstack([scores[1:-1], -scores.sum(axis=0) * matrix.array()[1:]])

    def parameters_of(self, rows: Mask) -> Mask:
        """Which parameters go with these rows of the matrix. The thresholds go with its ones."""
        return np.append(rows[:1].repeat(self.n_classes - 1), rows[1:])

    def to_raw(self, features: Features) -> Floats:
        """The matrix that restates the parameters in the predictors' own units."""
        cuts = self.n_classes - 1
        matrix = np.eye(len(self.maximum.parameters))
        matrix[cuts:, cuts:], matrix[:cuts, cuts:] = features.to_raw[1:, 1:], -features.to_raw[0, 1:]
        return matrix


def interval_probabilities(thresholds: Floats, location: Floats) -> Floats:
    """A row for each location, and a column for each class."""
    cuts = np.r_[-np.inf, thresholds, np.inf]
    distance = cuts - location[:, None]
    # F(u) - F(l), as a product that cannot cancel in the upper tail.
    return np.asarray(special.expit(distance[:, 1:]) * special.expit(-distance[:, :-1]) * -np.expm1(-np.diff(cuts)))


class Interval:
    """The chance that a logistic variable falls between `lower` and `upper`, with its derivatives.

    log p = log F(u) + log(1 - F(l)) + log(1 - exp(l - u)). The `gap_` terms come from the third part.
    """

    def __init__(self, lower: Floats, upper: Floats, gap: Floats | float) -> None:
        with np.errstate(all="ignore"):
            odds_above, odds_below = _odds(-upper), _odds(lower)
            self.not_above, self.not_below = 1 / (1 + odds_above), 1 / (1 + odds_below)
            self.log_likelihood = float(np.log(self.not_above * self.not_below * -np.expm1(-gap)).sum())
            self.gap_slope = 1 / np.expm1(gap)
            self.gap_curvature = self.gap_slope * (1 + self.gap_slope)
        self.above, self.below = odds_above * self.not_above, odds_below * self.not_below

    @property
    def densities(self) -> Floats:
        """At the lower end, and at the upper."""
        return np.array([self.below * self.not_below, self.above * self.not_above])


def _odds(log_odds: Floats) -> Floats:
    return np.asarray(np.exp(log_odds.clip(*_LOG_ODDS_RANGE)))


def _location(slopes: Floats, matrix: FeatureMatrix) -> Floats:
    """x'β. The thresholds stand in for an intercept."""
    return matrix.combine(np.append(0.0, slopes))


def fit_cumulative(
    matrix: FeatureMatrix, classes: Integers, n_classes: int, guess: Guess | None = None
) -> CumulativeLogit:
    """Every class must have a row."""
    blocks, n_cuts = list(matrix.blocks_by_class(classes, n_classes)), n_classes - 1
    # The two infinite cuts have places too, which spares the end classes a special case.
    slopes = slice(n_cuts + 2, n_cuts + 1 + matrix.width)
    finite = np.r_[1 : n_cuts + 1, slopes]

    def objective(parameters: Floats) -> Point:
        cuts = np.concatenate([[-np.inf], parameters[:n_cuts], [np.inf]])
        gradient, parts = np.zeros(slopes.stop), []
        for k, x in blocks:
            location = _location(parameters[n_cuts:], x)
            part = Interval(cuts[k] - location, cuts[k + 1] - location, cuts[k + 1] - cuts[k])
            gradient[k] -= part.below.sum() + x.n_cases * part.gap_slope
            gradient[k + 1] += part.above.sum() + x.n_cases * part.gap_slope
            gradient[slopes] += x.totals((part.below - part.above)[None])[0, 1:]
            parts.append(part)
        return sum(part.log_likelihood for part in parts), gradient[finite], lambda: information(parts)

    def information(parts: list[Interval]) -> Floats:
        found = np.zeros((slopes.stop, slopes.stop))
        for (k, block), part in zip(blocks, parts, strict=True):
            x, densities, pair = block, part.densities, slice(k, k + 2)
            found[pair, pair] += x.n_cases * part.gap_curvature * _CONTRAST
            # Near separation nearly every row is certain of its class, and adds nothing.
            doubtful = np.flatnonzero(densities[0] + densities[1] > NEGLIGIBLE)
            if 0 < len(doubtful) < x.n_cases / 2:
                x, densities = x.take(doubtful), densities[:, doubtful]
            totals = x.totals(densities)
            found[pair, pair] += np.diag(totals[:, 0])
            found[pair, slopes] -= totals[:, 1:]
            found[slopes, slopes] += x.products(densities[0] + densities[1])[1:, 1:]
        found[slopes, : slopes.start] = found[: slopes.start, slopes].T
        return np.asarray(found[np.ix_(finite, finite)])

    shares = np.bincount(classes, minlength=n_classes).cumsum()[:-1] / len(classes)
    start = guess or np.append(special.logit(shares), np.zeros(matrix.width - 1))
    return CumulativeLogit(maximise(objective, start, len(classes)), n_classes)
