"""The likelihoods that a logit can have. A further one offers the same methods as these two, and is chosen here."""

import numpy as np

from ..numerics.arrays import Integers
from ..problems import Notice, listed
from .cumulative import CumulativeLogit, fit_cumulative
from .features import Features
from .matrix import FeatureMatrix
from .multinomial import MultinomialLogit, fit_multinomial
from .newton import Guess

Logit = CumulativeLogit | MultinomialLogit


def fit_classes(
    matrix: FeatureMatrix, classes: Integers, n_classes: int, *, cumulative: bool, guess: Guess | None = None
) -> Logit:
    return (fit_cumulative if cumulative else fit_multinomial)(matrix, classes, n_classes, guess)


def ending_notices(model: Logit, features: Features) -> list[Notice]:
    """Nothing, if the fit converged."""
    maximum = model.maximum
    if maximum.ending == "stalled":
        return [Notice("stalled", "The fit stopped short of the maximum likelihood. Choose fewer terms.")]
    if maximum.wholly_separated:
        text = "The predictors separate the classes completely, so the estimates are infinite and are left blank."
        return [Notice("separated", text)]
    if maximum.separated:
        infinite = maximum.infinite(model.to_raw(features))
        own = (model.parameters_of(row) for row in np.eye(len(features.labels) + 1, dtype=bool)[1:])
        labels = [label for label, parameters in zip(features.labels, own, strict=True) if infinite[parameters].any()]
        text = f"Some classes never occur at some values of {listed(labels)}. Infinite estimates are left blank."
        return [Notice("separated", text)]
    return []
