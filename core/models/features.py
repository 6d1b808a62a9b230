"""A design's terms held in one standardised matrix, as the logits, discriminants and line learner take them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy import linalg

from ..numerics.arrays import EPSILON, Floats, Integers, Mask
from ..numerics.factoring import independent_columns, triangular_factor
from ..numerics.lazy import lazy
from ..numerics.threads import map_on_threads, threads_for
from ..tables.columns import Variable
from .design import Design, learn_design, present_mean
from .terms import Factor, Term, Terms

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
    term_mean: Floats
    term_scale: Floats  # infinite for a constant, which turns it into zeros
    kept: Mask
    restated: Floats  # the standardised terms that were set aside, as weights on the features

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
        return np.asarray(self.term_mean[self.positions] + [_centre(self.design, term) for term in self.terms])

    @property
    def scale(self) -> Floats:
        return self.term_scale[self.positions]

    def encode(self, columns: Sequence[Floats], threads: int | None = None) -> Floats:
        """A row for each feature, from predictors in their own units. There must be a predictor."""
        values = self.design.take_logs(columns)
        encoded = np.empty((len(self.positions), len(values[0])))

        def encode_feature(f: int) -> None:
            i, out = self.positions[f], encoded[f]
            gaps = _write_filled(self.design, i, values, out, self.term_mean)
            out -= self.term_mean[i]
            out /= self.term_scale[i]
            out[gaps] = 0.0

        map_on_threads(encode_feature, range(len(encoded)), threads_for(encoded.shape[1], threads))
        return encoded

    def standardise(self, block: Floats) -> Floats:
        """The features of a `Design.block` without gaps."""
        encoded = block[self.positions]
        encoded -= self.term_mean[self.positions, None]
        encoded /= self.term_scale[self.positions, None]
        return encoded

    @lazy
    def raw_terms(self) -> Floats:
        """B, with [1, raw terms] = [1, features] · B for the kept terms."""
        centred = np.zeros((len(self.positions) + 1, len(self.kept)))
        centred[:, self.kept] = np.eye(len(centred))
        centred[1:, ~self.kept] = self.restated
        centred *= np.where(np.isfinite(self.term_scale), self.term_scale, 0.0)
        centred[0] = self.term_mean
        return np.asarray(centred @ self.design.expansion()[:, self.kept])

    @lazy
    def to_raw(self) -> Floats:
        """The matrix that restates a constant and slopes of the features as those of the raw terms."""
        return np.asarray(linalg.solve_triangular(self.raw_terms, np.eye(len(self.raw_terms))))


def learn_features(
    variables: Sequence[Variable],
    columns: Sequence[Floats],
    terms: Terms | None = None,
    *,
    every_level: bool = False,
    threads: int | None = None,
) -> tuple[Features, Floats]:
    """Every term as a feature, and their values in these rows, which may have gaps."""
    n_rows = len(columns[0])
    design, values = learn_design(variables, columns, terms or Terms(), n_rows, every_level=every_level)
    return standardise_design(design, values, n_rows, threads)


def independent_features(
    variables: Sequence[Variable], columns: Sequence[Floats], terms: Terms | None = None
) -> tuple[Features, Floats]:
    """Only the features that add a direction to those before them, and their values."""
    return drop_dependent(*learn_features(variables, columns, terms))


def standardise_design(
    design: Design, values: Sequence[Floats], n_rows: int, threads: int | None = None
) -> tuple[Features, Floats]:
    size = len(design.terms)
    mean, scale, encoded = np.ones(size), np.ones(size), np.empty((size - 1, n_rows))
    single = {term[0]: i for i, term in enumerate(design.terms) if len(term) == 1}

    def learn_feature(i: int) -> None:
        out = encoded[i - 1]
        gaps = _write_filled(design, i, values, out, mean)
        out[gaps] = np.nan
        mean[i] = present_mean(out)
        out -= mean[i]
        out[gaps] = 0.0
        spread = np.sqrt(np.einsum("i,i", out, out) / max(n_rows - len(gaps), 1))
        # A constant's spread is only rounding.
        size_before = abs(mean[i]) + abs(_centre(design, design.terms[i]))
        of_a_constant = any(np.isinf(scale[single[f]]) for f in design.terms[i] if len(design.terms[i]) > 1)
        scale[i] = np.inf if of_a_constant or spread <= 16 * EPSILON * size_before else spread
        out /= scale[i]

    # An interaction fills its gaps with the means of its factors, so those come first.
    for stage in (range(1, len(single) + 1), range(len(single) + 1, size)):
        map_on_threads(learn_feature, stage, threads_for(n_rows, threads))
    return Features(design, mean, scale, np.ones(size, bool), np.zeros((size - 1, 0))), encoded


def drop_dependent(features: Features, encoded: Floats) -> tuple[Features, Floats]:
    width, n_rows = encoded.shape
    if width == 0:
        return features, encoded
    rounding = np.sqrt(n_rows) * np.hypot(_NEAR_COPY, features.mean / features.scale)
    # Features that are independent in the first rows are so in all, which spares a long table a pass.
    for count in sorted({min(n_rows, _FIRST_ROWS_PER_FEATURE * width), n_rows}):
        factor = triangular_factor(lambda rows: encoded[:, rows], count, width)
        kept = independent_columns(factor, rounding)
        if kept.all():
            return features, encoded
    restated = np.asarray(np.linalg.lstsq(factor[:, kept], factor[:, ~kept])[0], float)
    return replace(features, kept=np.append(True, kept), restated=restated), encoded[kept]


def _centre(design: Design, term: Term) -> float:
    """What centring took from a plain predictor, and with it some of its digits."""
    return float(design.centres[term[0][0]]) if len(term) == 1 else 0.0


def _write_filled(design: Design, i: int, values: Sequence[Floats], out: Floats, mean: Floats) -> Integers:
    """Write term `i`. Returns the rows that are still to be filled with its own mean."""
    term = design.terms[i]
    design.write_term(term, values, out)
    predictors = {j for j, _ in term}
    gaps = np.flatnonzero(reduce(np.logical_or, [np.isnan(values[j]) for j in predictors]))
    if len(predictors) == 1 or len(gaps) == 0:
        return gaps

    def filled(factor: Factor) -> Floats:
        part = np.empty(len(out))
        design.write_term((factor,), values, part)
        return np.where(np.isnan(values[factor[0]]), mean[design.terms.index((factor,))], part)[gaps]

    out[gaps] = filled(term[0]) * filled(term[1])
    return gaps[:0]
