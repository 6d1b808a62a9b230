"""The multinomial logit, unpenalised, with the first class as the reference."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats, Integers, row_blocks, softmax
from ..problems import InputError
from .features import Features
from .newton import Maximum, maximise

MAX_PARAMETERS = 1_200
_NEGLIGIBLE = 1e-22
# Lower scores would give products too small for the processor's fast path.
_LEAST_SCORE = -100.0


@dataclass(frozen=True)
class MultinomialLogit:
    """The parameters are an intercept and slopes for each class after the first."""

    maximum: Maximum
    n_classes: int

    def probabilities(self, encoded: Floats) -> Floats:
        return softmax(_scores(self.maximum.parameters, encoded).T)

    def to_raw(self, features: Features) -> Floats:
        """The matrix that restates the parameters in the predictors' own units."""
        one_class = np.diag(np.r_[1.0, 1 / features.scale])
        one_class[0, 1:] = -features.mean / features.scale
        return np.asarray(np.kron(np.eye(self.n_classes - 1), one_class), float)


def check_size(n_features: int, n_classes: int) -> None:
    if (count := (n_features + 1) * (n_classes - 1)) > MAX_PARAMETERS:
        raise InputError(f"It would have {count:,} parameters, and the limit is {MAX_PARAMETERS:,}.")


def with_ones(encoded: Floats) -> Floats:
    return np.vstack([np.ones(encoded.shape[1]), encoded])


def fit_multinomial(encoded: Floats, classes: Integers, n_classes: int) -> MultinomialLogit:
    """Every class must have a row."""
    check_size(len(encoded), n_classes)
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

    counts = np.bincount(classes, minlength=n_classes)
    start = np.zeros((n_classes - 1, width))
    start[:, 0] = np.log(counts[1:] / counts[0])
    return MultinomialLogit(maximise(objective, start.ravel()), n_classes)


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
