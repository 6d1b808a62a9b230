"""A design's terms held in one standardised matrix, as the logits, discriminants and line learner take them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.factoring import independent_in_products, invert_triangle
from ..numerics.lazy import lazy
from ..tables.columns import Variable
from .coding import Coder
from .design import Design, learn_design
from .matrix import FeatureMatrix
from .terms import Term, Terms

# The information matrix squares the condition number, so near copies must go as well as exact ones.
_NEAR_COPY = 1e9
_FIRST_ROWS_PER_FEATURE = 200


@dataclass(frozen=True)
class Features:
    """A feature is (centred term − mean) / scale, for each kept term but the intercept.

    A gap takes the term's mean in the training rows: for a level, its share. In an interaction only the
    factor with the gap does. The fields have an entry for each of the design's terms.
    """

    design: Design
    term_mean: Floats  # zero for a level times a number
    term_scale: Floats  # infinite for a constant, which turns it into zeros
    kept: Mask
    restated: Floats  # the standardised terms that were set aside, as weights on the ones and the features

    @lazy
    def positions(self) -> Integers:
        """Of each feature among the design's terms."""
        return np.flatnonzero(self.kept)[1:]

    @property
    def terms(self) -> list[Term]:
        return [self.design.terms[i] for i in self.positions]

    @property
    def labels(self) -> list[str]:
        return [self.design.label(term) for term in self.terms]

    @property
    def set_aside(self) -> list[str]:
        return [self.design.label(self.design.terms[i]) for i in np.flatnonzero(~self.kept)]

    @property
    def column(self) -> Integers:
        """Each feature's predictor; for an interaction, the first."""
        return np.array([term[0][0] for term in self.terms], np.int64)

    @lazy
    def mean(self) -> Floats:
        """Of each feature before it was standardised: in its own units for a plain predictor or level."""
        return np.asarray(self.term_mean[self.positions] + [self.design.centre_of(term) for term in self.terms])

    @property
    def scale(self) -> Floats:
        return self.term_scale[self.positions]

    def matrix(self, columns: Sequence[Floats]) -> FeatureMatrix:
        """From predictors in their own units. There must be a predictor."""
        return self._coder(columns).matrix().select(self.kept)

    def encode(self, columns: Sequence[Floats], threads: int | None = None) -> Floats:
        """The same written out, with a row for each feature and none of ones."""
        return self._coder(columns).matrix(threads, written_out=True).select(self.kept).plain[1:]

    def standardise(self, block: Floats) -> FeatureMatrix:
        """The features of a `Design.block` without gaps."""
        rows = block[self.kept]
        rows[1:] -= self.term_mean[self.positions, None]
        rows[1:] /= self.scale[:, None]
        return FeatureMatrix.of_array(rows)

    @lazy
    def raw_terms(self) -> Floats:
        """B, with [1, raw terms] = [1, features] · B for the kept terms."""
        centred = np.zeros((len(self.positions) + 1, len(self.kept)))
        centred[:, self.kept] = np.eye(len(centred))
        centred[:, ~self.kept] = self.restated
        centred *= np.where(np.isfinite(self.term_scale), self.term_scale, 0.0)
        centred[0, 1:] += self.term_mean[1:]
        return np.asarray(centred @ self.design.expansion()[:, self.kept])

    @lazy
    def to_raw(self) -> Floats:
        """The matrix that restates a constant and slopes of the features as those of the raw terms."""
        return invert_triangle(np.triu(self.raw_terms))

    def _coder(self, columns: Sequence[Floats]) -> Coder:
        values = self.design.take_logs(columns)
        return Coder(self.design, values, len(values[0]), self.term_mean, self.term_scale, learning=False)


def learn_features(
    variables: Sequence[Variable],
    columns: Sequence[Floats],
    terms: Terms | None = None,
    *,
    every_level: bool = False,
    threads: int | None = None,
) -> tuple[Features, FeatureMatrix]:
    """Every term as a feature, and their values in these rows, which may have gaps."""
    n_rows = len(columns[0])
    design, values = learn_design(variables, columns, terms or Terms(), n_rows, every_level=every_level)
    return standardise_design(design, values, n_rows, threads)


def independent_features(
    variables: Sequence[Variable], columns: Sequence[Floats], terms: Terms | None = None
) -> tuple[Features, FeatureMatrix]:
    """Only the features that add a direction to those before them, and their values."""
    return drop_dependent(*learn_features(variables, columns, terms))


def standardise_design(
    design: Design, values: Sequence[Floats], n_rows: int, threads: int | None = None
) -> tuple[Features, FeatureMatrix]:
    size = len(design.terms)
    mean, scale = np.ones(size), np.ones(size)
    matrix = Coder(design, values, n_rows, mean, scale, learning=True).matrix(threads)
    return Features(design, mean, scale, np.ones(size, bool), np.zeros((size, 0))), matrix


def drop_dependent(features: Features, matrix: FeatureMatrix) -> tuple[Features, FeatureMatrix]:
    kept, products = independent_rows(features, matrix)
    if kept.all():
        return features, matrix
    restated = np.asarray(np.linalg.solve(products[np.ix_(kept, kept)], products[np.ix_(kept, ~kept)]), float)
    return replace(features, kept=kept, restated=restated), matrix.select(kept)


def independent_rows(features: Features, matrix: FeatureMatrix) -> tuple[Mask, Floats]:
    """Which rows of the features' matrix add a direction to those before them, and the cross products that show it."""
    n_cases = matrix.n_cases
    rounding = np.sqrt(n_cases) * np.hypot(_NEAR_COPY, np.r_[0.0, features.mean / features.scale])
    # Features that are independent in the first cases are so in all, which spares a long table a pass.
    for count in sorted({min(n_cases, _FIRST_ROWS_PER_FEATURE * matrix.width), n_cases}):
        products = np.asarray(sum(block.products() for _, block in matrix.take(slice(count)).blocks()))
        kept = independent_in_products(products, rounding)
        if kept.all():
            break
    return kept, products
