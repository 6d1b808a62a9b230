"""The likelihoods that a logit can have. A further one offers the same methods as these two, and is chosen here."""

from ..numerics.arrays import Integers
from .cumulative import CumulativeLogit, fit_cumulative
from .matrix import FeatureMatrix
from .multinomial import MultinomialLogit, fit_multinomial
from .newton import Guess

Logit = CumulativeLogit | MultinomialLogit


def fit_classes(
    matrix: FeatureMatrix, classes: Integers, n_classes: int, *, cumulative: bool, guess: Guess | None = None
) -> Logit:
    return (fit_cumulative if cumulative else fit_multinomial)(matrix, classes, n_classes, guess)
