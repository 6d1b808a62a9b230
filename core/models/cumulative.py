"""The cumulative logit, logit P(Y ≤ k) = θ_k - x'β, by Newton's method with the exact Hessian."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from ..numerics.arrays import Floats, Integers
from .features import Features
from .matrix import FeatureMatrix
from .newton import Maximum, maximise


@dataclass(frozen=True)
class CumulativeLogit:
    """The parameters are the thresholds, then the slopes, for standardised features."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, matrix: FeatureMatrix | Floats) -> Floats:
        """A row for each case."""
        if not isinstance(matrix, FeatureMatrix):
            matrix = FeatureMatrix.of_array(np.vstack([np.ones(matrix.shape[1]), matrix]))
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        return interval_probabilities(thresholds, _location(slopes, matrix))

    def probability_gradients(self, matrix: FeatureMatrix) -> tuple[Floats, Floats]:
        """Summed over the rows: each class's probability, and its derivatives by the parameters."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        at_most = special.expit(thresholds[:, None] - _location(slopes, matrix))
        density = at_most * (1 - at_most)
        gradients = np.hstack([np.diag(density.sum(axis=1)), -matrix.totals(density)[:, 1:]])
        totals = np.diff(at_most.sum(axis=1), prepend=0.0, append=matrix.n_cases)
        return totals, np.diff(gradients, axis=0, prepend=0.0, append=0.0)

    def row_scores(self, matrix: FeatureMatrix, classes: Integers) -> Floats:
        """The gradient of each row's log-likelihood: a row for each parameter."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        cuts, location, rows = np.r_[-np.inf, thresholds, np.inf], _location(slopes, matrix), np.arange(len(classes))
        part = Interval(cuts[classes] - location, cuts[classes + 1] - location, np.diff(cuts)[classes])
        scores = np.zeros((len(cuts), len(classes)))
        scores[classes, rows], scores[classes + 1, rows] = -part.below - part.gap_slope, part.above + part.gap_slope
        return np.vstack([scores[1:-1], -scores.sum(axis=0) * matrix.array()[1:]])

    def slope_positions(self, features: Sequence[int]) -> Integers:
        """Where these features' slopes are among the parameters."""
        return np.array([f + self.n_classes - 1 for f in features], int)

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
            odds_above, odds_below = np.exp(np.minimum(-upper, 700)), np.exp(np.minimum(lower, 700))
            not_above, not_below = 1 / (1 + odds_above), 1 / (1 + odds_below)
            self.log_likelihood = float(np.log(not_above * not_below * -np.expm1(-gap)).sum())
            self.gap_slope = 1 / np.expm1(gap)
            self.gap_curvature = self.gap_slope * (1 + self.gap_slope)
        self.above, self.below = odds_above * not_above, odds_below * not_below
        self.upper_density, self.lower_density = self.above * not_above, self.below * not_below


def _location(slopes: Floats, matrix: FeatureMatrix) -> Floats:
    """x'β. The thresholds stand in for an intercept."""
    return matrix.combine(np.append(0.0, slopes))


def fit_cumulative(
    matrix: FeatureMatrix, classes: Integers, n_classes: int, start: Floats | None = None
) -> CumulativeLogit:
    """Every class must have a row."""
    blocks, n_cuts = list(matrix.blocks_by_class(classes, n_classes)), n_classes - 1
    slopes = slice(n_cuts + 2, None)

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        cuts = np.r_[-np.inf, parameters[:n_cuts], np.inf]
        intervals = []
        for k, x in blocks:
            location = _location(parameters[n_cuts:], x)
            intervals.append(Interval(cuts[k] - location, cuts[k + 1] - location, cuts[k + 1] - cuts[k]))
        return sum(interval.log_likelihood for interval in intervals), lambda: derivatives(intervals)

    def derivatives(intervals: list[Interval]) -> tuple[Floats, Floats]:
        # The two infinite cuts have places too, which spares the end classes a special case.
        size = slopes.start + matrix.width - 1
        gradient, information = np.zeros(size), np.zeros((size, size))
        for (k, x), part in zip(blocks, intervals, strict=True):
            count, pair = x.n_cases, slice(k, k + 2)
            gradient[k] -= part.below.sum() + count * part.gap_slope
            gradient[k + 1] += part.above.sum() + count * part.gap_slope
            totals = x.totals(np.array([part.lower_density, part.upper_density, part.below - part.above]))
            gradient[slopes] += totals[2, 1:]
            information[pair, pair] += np.diag(totals[:2, 0]) + count * part.gap_curvature * (2 * np.eye(2) - 1)
            information[pair, slopes] -= totals[:2, 1:]
            information[slopes, slopes] += x.products(part.lower_density + part.upper_density)[1:, 1:]
        information[slopes, : slopes.start] = information[: slopes.start, slopes].T
        finite = np.r_[1 : n_cuts + 1, slopes.start : size]
        return gradient[finite], information[np.ix_(finite, finite)]

    if start is None:
        shares = np.bincount(classes, minlength=n_classes).cumsum()[:-1] / len(classes)
        start = np.r_[special.logit(shares), np.zeros(matrix.width - 1)]
    return CumulativeLogit(maximise(objective, start), n_classes)
