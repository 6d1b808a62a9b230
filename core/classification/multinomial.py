"""The multinomial logit, unpenalised, with the first class as the reference."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers, row_blocks, softmax
from ..problems import InputError
from .features import Features
from .newton import Maximum, maximise

MOST_PARAMETERS = 1_200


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
    if (count := (n_features + 1) * (n_classes - 1)) > MOST_PARAMETERS:
        raise InputError(f"It would have {count:,} parameters, and the limit is {MOST_PARAMETERS:,}.")


def with_ones(encoded: Floats) -> Floats:
    return np.vstack([np.ones(encoded.shape[1]), encoded])


def fit_multinomial(encoded: Floats, classes: Integers, n_classes: int) -> MultinomialLogit:
    """Every class must have a row."""
    check_size(len(encoded), n_classes)
    width, others = len(encoded) + 1, np.arange(1, n_classes)[:, None]
    blocks = row_blocks(len(classes), max(1_024, 200_000 // (width * n_classes)))

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        scores = _scores(parameters, encoded)
        scores -= scores.max(axis=0)
        own = scores[classes, np.arange(len(classes))]
        p = np.exp(scores, out=scores)
        totals = p.sum(axis=0)
        p /= totals
        return float((own - np.log(totals)).sum()), lambda: derivatives(p[1:])

    def derivatives(p: Floats) -> tuple[Floats, Floats]:
        gradient, information = np.zeros((len(p), width)), np.zeros((len(p) * width,) * 2)
        own_blocks = np.zeros((len(p), width, width))
        for rows in blocks:
            x = with_ones(encoded[:, rows])
            gradient += ((classes[rows] == others) - p[:, rows]) @ x.T
            weighted = (p[:, None, rows] * x).reshape(len(information), -1)
            information -= weighted @ weighted.T
            own_blocks += ((p[:, rows] * (1 - p[:, rows]))[:, None] * x) @ x.T
        for own, block in zip(row_blocks(len(information), width), own_blocks, strict=True):
            information[own, own] = block
        return gradient.ravel(), information

    counts = np.bincount(classes, minlength=n_classes)
    start = np.zeros((n_classes - 1, width))
    start[:, 0] = np.log(counts[1:] / counts[0])
    return MultinomialLogit(maximise(objective, start.ravel()), n_classes)


def _scores(parameters: Floats, encoded: Floats) -> Floats:
    """A row for each class."""
    table = np.vstack([np.zeros(len(encoded) + 1), parameters.reshape(-1, len(encoded) + 1)])
    return np.asarray(table[:, :1] + table[:, 1:] @ encoded)
