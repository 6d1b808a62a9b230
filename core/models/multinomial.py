"""The multinomial logit, unpenalised, with the first class as the reference."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..numerics.arrays import Floats, Integers, Mask, row_blocks, sample_rows, softmax
from ..numerics.factoring import sum_over_blocks
from ..problems import InputError
from .binary import binary_objective
from .features import Features
from .matrix import FeatureMatrix
from .newton import LONG_TABLE, NEGLIGIBLE, Guess, Maximum, Objective, Point, maximise

MAX_PARAMETERS = 1_200
_THINNING = 8
_LEAST_BLOCK_ROWS = 1_024
# With more, one large product is quicker than a small one for each pair of classes.
_MAX_CLASSES_IN_PAIRS = 5
# Lower scores would give products too small for the processor's fast path.
_LEAST_SCORE = -100.0


@dataclass(frozen=True)
class MultinomialLogit:
    """The parameters are an intercept and slopes for each class after the first."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, matrix: FeatureMatrix) -> Floats:
        """A row for each case."""
        return softmax(_scores(self.maximum.parameters, matrix).T)

    def probability_gradients(self, matrix: FeatureMatrix) -> tuple[Floats, Floats]:
        """Summed over the rows: each class's probability, and its derivatives by the parameters."""
        own, count = np.eye(self.n_classes)[:, 1:, None], self.n_classes * (self.n_classes - 1)
        totals, gradients = np.zeros(self.n_classes), np.zeros((count, matrix.width))
        for _, x in matrix.blocks(count):
            p = self.probabilities(x).T
            totals += p.sum(axis=1)
            gradients += x.totals((p[:, None] * (own - p[1:])).reshape(count, -1))
        return totals, gradients.reshape(self.n_classes, -1)

    def row_scores(self, matrix: FeatureMatrix, classes: Integers) -> Floats:
        """The gradient of each row's log-likelihood: a row for each parameter."""
        residuals = (classes == np.arange(self.n_classes)[:, None]) - self.probabilities(matrix).T
        return np.asarray((residuals[1:, None] * matrix.array()).reshape(-1, len(classes)))

    def parameters_of(self, rows: Mask) -> Mask:
        """Which parameters go with these rows of the matrix."""
        return np.tile(rows, self.n_classes - 1)

    def to_raw(self, features: Features) -> Floats:
        """The matrix that restates the parameters in the predictors' own units."""
        return np.asarray(np.kron(np.eye(self.n_classes - 1), features.to_raw), float)


def check_size(n_features: int, n_classes: int) -> None:
    if (count := (n_features + 1) * (n_classes - 1)) > MAX_PARAMETERS:
        raise InputError(
            f"The model would have {count:,} parameters, and the limit is {MAX_PARAMETERS:,}. "
            "Choose fewer predictors, or merge classes."
        )


def fit_multinomial(
    matrix: FeatureMatrix, classes: Integers, n_classes: int, guess: Guess | None = None
) -> MultinomialLogit:
    """Every class must have a row. With two classes, this is logistic regression."""
    check_size(matrix.width - 1, n_classes)
    start = guess or _start(matrix, classes, n_classes)
    objective = binary_objective(matrix, classes) if n_classes == 2 else _objective(matrix, classes, n_classes)
    return MultinomialLogit(maximise(objective, start, len(classes)), n_classes)


def _start(matrix: FeatureMatrix, classes: Integers, n_classes: int) -> Floats:
    """The class shares or, on a long table, the fit to a part of it, which saves half the passes."""
    counts = np.bincount(classes, minlength=n_classes)
    if len(classes) >= LONG_TABLE and counts.min() >= 10 * _THINNING * matrix.width:
        part = sample_rows(len(classes), len(classes) // _THINNING)
        rough = fit_multinomial(matrix.take(part), classes[part], n_classes).maximum
        if rough.ending == "converged" and np.diag(rough.covariance).max() < 1:
            return rough.parameters
    start = np.zeros((n_classes - 1, matrix.width))
    start[:, 0] = np.log(counts[1:] / counts[0])
    return start.ravel()


def _objective(matrix: FeatureMatrix, classes: Integers, n_classes: int) -> Objective:
    blocks = row_blocks(len(classes), max(matrix.block_length(n_classes), _LEAST_BLOCK_ROWS))

    def objective(parameters: Floats) -> Point:
        chances = np.empty((n_classes, len(classes)))

        def value_and_gradient(rows: slice) -> Floats:
            x, is_own = matrix.take(rows), classes[rows] == np.arange(n_classes)[:, None]
            scores = _scores(parameters, x)
            scores -= scores.max(axis=0)
            p = np.exp(np.maximum(scores, _LEAST_SCORE), out=chances[:, rows])
            totals = p.sum(axis=0)
            p /= totals
            return np.append((scores * is_own).sum() - np.log(totals).sum(), x.totals(is_own[1:] - p[1:]))

        def information() -> Floats:
            return sum_over_blocks(lambda at: _information(matrix.take(at), classes[at], chances[:, at]), blocks)

        sums = sum_over_blocks(value_and_gradient, blocks)
        return float(sums[0]), sums[1:], information

    return objective


def _information(x: FeatureMatrix, classes: Integers, chances: Floats) -> Floats:
    is_own = classes == np.arange(len(chances))[:, None]
    # Near separation nearly every row is certain of its class, and adds nothing.
    doubtful = np.flatnonzero(((chances > NEGLIGIBLE) & ~is_own).any(axis=0))
    if len(doubtful) < len(classes) / 2:
        x, chances = x.take(doubtful), chances[:, doubtful]
    size, q = (len(chances) - 1) * x.width, chances[1:]
    found, places = np.empty((size, size)), row_blocks(size, x.width)
    if x.lookups or len(q) <= _MAX_CLASSES_IN_PAIRS:
        for a, b in combinations(range(len(q)), 2):
            found[places[a], places[b]] = found[places[b], places[a]] = -x.products(q[a] * q[b])
    else:
        weighted = (q[:, None] * x.plain).reshape(size, x.n_cases)
        found[:] = -(weighted @ weighted.T)
    for own, p in zip(places, q, strict=True):
        found[own, own] = x.products(p * (1 - p))
    return found


def _scores(parameters: Floats, matrix: FeatureMatrix) -> Floats:
    """A row for each class."""
    return matrix.combine(np.vstack([np.zeros(matrix.width), parameters.reshape(-1, matrix.width)]))
