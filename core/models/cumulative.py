"""The cumulative logit, logit P(Y ≤ k) = θ_k - x'β, by Newton's method with the exact Hessian."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import special

from ..numerics.arrays import Floats, Integers, row_blocks
from .features import Features
from .newton import Maximum, maximise

_BLOCK_ROWS = 4_096


@dataclass(frozen=True)
class CumulativeLogit:
    """The parameters are the thresholds, then the slopes, for standardised features."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, encoded: Floats) -> Floats:
        """A row for each case."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        return interval_probabilities(thresholds, slopes @ encoded)

    def probability_gradients(self, encoded: Floats) -> tuple[Floats, Floats]:
        """Summed over the rows: each class's probability, and its derivatives by the parameters."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        at_most = special.expit(thresholds[:, None] - slopes @ encoded)
        density = at_most * (1 - at_most)
        gradients = np.hstack([np.diag(density.sum(axis=1)), -density @ encoded.T])
        totals = np.diff(at_most.sum(axis=1), prepend=0.0, append=encoded.shape[1])
        return totals, np.diff(gradients, axis=0, prepend=0.0, append=0.0)

    def row_scores(self, encoded: Floats, classes: Integers) -> Floats:
        """The gradient of each row's log-likelihood: a row for each parameter."""
        thresholds, slopes = np.split(self.maximum.parameters, [self.n_classes - 1])
        cuts, location, rows = np.r_[-np.inf, thresholds, np.inf], slopes @ encoded, np.arange(len(classes))
        part = Interval(cuts[classes] - location, cuts[classes + 1] - location, np.diff(cuts)[classes])
        scores = np.zeros((len(cuts), len(classes)))
        scores[classes, rows], scores[classes + 1, rows] = -part.below - part.gap_slope, part.above + part.gap_slope
        return np.vstack([scores[1:-1], -scores.sum(axis=0) * encoded])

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


def class_blocks(encoded: Floats, classes: Integers, n_classes: int) -> list[tuple[int, Floats]]:
    """The features of each class's rows, in blocks that fit the cache."""
    order = np.argsort(classes.astype(np.int16 if n_classes < 2**15 else np.int64), kind="stable")
    bounds = np.r_[0, np.bincount(classes, minlength=n_classes).cumsum()]
    return [
        (k, encoded.take(order[start:stop][rows], axis=1))
        for k, (start, stop) in enumerate(pairwise(bounds))
        for rows in row_blocks(stop - start, _BLOCK_ROWS)
    ]


def fit_cumulative(encoded: Floats, classes: Integers, n_classes: int, start: Floats | None = None) -> CumulativeLogit:
    """Every class must have a row."""
    blocks, n_cuts = class_blocks(encoded, classes, n_classes), n_classes - 1
    slopes = slice(n_cuts + 2, None)

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        cuts = np.r_[-np.inf, parameters[:n_cuts], np.inf]
        intervals = []
        for k, x in blocks:
            location = parameters[n_cuts:] @ x
            intervals.append(Interval(cuts[k] - location, cuts[k + 1] - location, cuts[k + 1] - cuts[k]))
        return sum(interval.log_likelihood for interval in intervals), lambda: derivatives(intervals)

    def derivatives(intervals: list[Interval]) -> tuple[Floats, Floats]:
        # The two infinite cuts have places too, which spares the end classes a special case.
        size = n_cuts + 2 + len(encoded)
        gradient, information = np.zeros(size), np.zeros((size, size))
        for (k, x), part in zip(blocks, intervals, strict=True):
            count, pair = x.shape[1], slice(k, k + 2)
            gradient[k] -= part.below.sum() + count * part.gap_slope
            gradient[k + 1] += part.above.sum() + count * part.gap_slope
            gradient[slopes] += x @ (part.below - part.above)
            densities = np.array([part.lower_density, part.upper_density])
            information[pair, pair] += np.diag(densities.sum(axis=1)) + count * part.gap_curvature * (2 * np.eye(2) - 1)
            information[pair, slopes] -= densities @ x.T
            weighted = x * np.sqrt(part.lower_density + part.upper_density)
            information[slopes, slopes] += weighted @ weighted.T
        information[slopes, : slopes.start] = information[: slopes.start, slopes].T
        finite = np.r_[1 : n_cuts + 1, slopes.start : size]
        return gradient[finite], information[np.ix_(finite, finite)]

    if start is None:
        shares = np.bincount(classes, minlength=n_classes).cumsum()[:-1] / len(classes)
        start = np.r_[special.logit(shares), np.zeros(len(encoded))]
    return CumulativeLogit(maximise(objective, start), n_classes)
