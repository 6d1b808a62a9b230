"""The multinomial logit, unpenalised, with the first class as the reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats, Integers, row_blocks, sample_rows, softmax
from ..problems import InputError
from .binary import binary_objective
from .features import Features
from .newton import Maximum, Objective, maximise

MAX_PARAMETERS = 1_200
_LONG_TABLE = 40_000
_THINNING = 8
_NEGLIGIBLE = 1e-22
# Lower scores would give products too small for the processor's fast path.
_LEAST_SCORE = -100.0


@dataclass(frozen=True)
class MultinomialLogit:
    """The parameters are an intercept and slopes for each class after the first."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, encoded: Floats) -> Floats:
        """A row for each case."""
        return softmax(_scores(self.maximum.parameters, encoded).T)

    def probability_gradients(self, encoded: Floats) -> tuple[Floats, Floats]:
        """Summed over the rows: each class's probability, and its derivatives by the parameters."""
        p, own = self.probabilities(encoded).T, np.eye(self.n_classes)[:, 1:, None]
        by_score = (p[k] * (own[k] - p[1:]) for k in range(self.n_classes))
        return p.sum(axis=1), np.array([np.c_[slope.sum(axis=1), slope @ encoded.T].ravel() for slope in by_score])

    def row_scores(self, encoded: Floats, classes: Integers) -> Floats:
        """The gradient of each row's log-likelihood: a row for each parameter."""
        residuals = (classes == np.arange(self.n_classes)[:, None]) - self.probabilities(encoded).T
        return np.asarray((residuals[1:, None] * with_ones(encoded)).reshape(-1, len(classes)))

    def slope_positions(self, features: Sequence[int]) -> Integers:
        """Where these features' slopes are among the parameters."""
        places = np.arange(len(self.maximum.parameters)).reshape(self.n_classes - 1, -1)
        return places[:, np.array(features, int) + 1].ravel()

    def to_raw(self, features: Features) -> Floats:
        """The matrix that restates the parameters in the predictors' own units."""
        return np.asarray(np.kron(np.eye(self.n_classes - 1), features.to_raw), float)


def check_size(n_features: int, n_classes: int) -> None:
    if (count := (n_features + 1) * (n_classes - 1)) > MAX_PARAMETERS:
        raise InputError(
            f"The model would have {count:,} parameters, and the limit is {MAX_PARAMETERS:,}. "
            "Choose fewer predictors, or merge classes."
        )


def with_ones(encoded: Floats) -> Floats:
    return np.vstack([np.ones(encoded.shape[1]), encoded])


def fit_multinomial(
    encoded: Floats, classes: Integers, n_classes: int, start: Floats | None = None
) -> MultinomialLogit:
    """Every class must have a row. With two classes, this is logistic regression."""
    check_size(len(encoded), n_classes)
    if start is None:
        start = _start(encoded, classes, n_classes)
    objective = binary_objective(encoded, classes) if n_classes == 2 else _objective(encoded, classes, n_classes)
    return MultinomialLogit(maximise(objective, start, long_table=len(classes) >= _LONG_TABLE), n_classes)


def _start(encoded: Floats, classes: Integers, n_classes: int) -> Floats:
    """The class shares or, on a long table, the fit to a part of it, which saves half the passes."""
    counts = np.bincount(classes, minlength=n_classes)
    if len(classes) >= _LONG_TABLE and counts.min() >= 10 * _THINNING * (len(encoded) + 1):
        part = sample_rows(len(classes), len(classes) // _THINNING)
        rough = fit_multinomial(encoded.take(part, axis=1), classes[part], n_classes).maximum
        if rough.ending == "converged" and np.diag(rough.covariance).max() < 1:
            return rough.parameters
    start = np.zeros((n_classes - 1, len(encoded) + 1))
    start[:, 0] = np.log(counts[1:] / counts[0])
    return start.ravel()


def _objective(encoded: Floats, classes: Integers, n_classes: int) -> Objective:
    width = len(encoded) + 1
    blocks = row_blocks(len(classes), max(1_024, 300_000 // (width * n_classes)))

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        fits = [_chances(_scores(parameters, encoded[:, rows]), classes[rows]) for rows in blocks]
        return sum(log_likelihood for log_likelihood, _ in fits), lambda: derivatives([p for _, p in fits])

    def derivatives(chances: list[Floats]) -> tuple[Floats, Floats]:
        gradient, information = np.zeros((n_classes - 1, width)), np.zeros(((n_classes - 1) * width,) * 2)
        own_blocks = np.zeros((n_classes - 1, width, width))
        for rows, p in zip(blocks, chances, strict=True):
            is_own = classes[rows] == np.arange(n_classes)[:, None]
            # Near separation nearly every row is certain of its class, and adds nothing.
            doubtful = ((p > _NEGLIGIBLE) & ~is_own).any(axis=0)
            live = doubtful if doubtful.mean() < 0.5 else slice(None)
            x, q = with_ones(encoded[:, rows][:, live]), p[1:, live]
            gradient += (is_own[1:, live] - q) @ x.T
            weighted = (q[:, None] * x).reshape(len(information), x.shape[1])
            information -= weighted @ weighted.T
            own_blocks += ((q * (1 - q))[:, None] * x) @ x.T
        for own, block in zip(row_blocks(len(information), width), own_blocks, strict=True):
            information[own, own] = block
        return gradient.ravel(), information

    return objective


def _chances(scores: Floats, classes: Integers) -> tuple[float, Floats]:
    """The log-likelihood, and the probabilities."""
    scores -= scores.max(axis=0)
    own = scores[classes, np.arange(len(classes))]
    weights = np.exp(np.maximum(scores, _LEAST_SCORE))
    totals = weights.sum(axis=0)
    return float((own - np.log(totals)).sum()), weights / totals


def _scores(parameters: Floats, encoded: Floats) -> Floats:
    """A row for each class."""
    table = np.vstack([np.zeros(len(encoded) + 1), parameters.reshape(-1, len(encoded) + 1)])
    return np.asarray(table[:, :1] + table[:, 1:] @ encoded)
