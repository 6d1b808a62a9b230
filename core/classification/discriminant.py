"""Bayes rules for normal classes: linear with a pooled covariance, quadratic with one for each class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from ..models.matrix import FeatureMatrix
from ..numerics.arrays import Floats, Integers, positive_signs, softmax
from ..numerics.factoring import invert_triangle
from ..numerics.inference import TestResult, chi_square_test
from ..problems import InputError, quoted

# The variance that a standardised feature must keep once the features before it are taken out.
_LEAST_VARIANCE = 1e-12
# Below these, the first axis's spread, or another's as a share of the first's, is only rounding.
_LEAST_SEPARATION, _WEAKEST_AXIS = 1e-12, 1e-7
# Box's test reacts to any departure from normality, so it is customary to ask for this much.
BOX_SIGNIFICANT = 0.001


@dataclass(frozen=True)
class BoxTest:
    """Do the classes share one covariance matrix?"""

    m: float
    test: TestResult

    @property
    def unequal(self) -> bool:
        return self.test.p_value < BOX_SIGNIFICANT


@dataclass(frozen=True)
class ClassMoments:
    counts: Integers
    means: Floats  # class, feature
    scatter: Floats  # class, feature, feature: sums of squares and products about the class's mean


@dataclass(frozen=True)
class LinearDiscriminant:
    """`whitening` turns the pooled covariance, with divisor n - K as in R's MASS, into the identity."""

    priors: Floats
    means: Floats
    whitening: Floats

    def probabilities(self, matrix: FeatureMatrix) -> Floats:
        constants, weights = self._functions(self.means)
        return softmax(matrix.combine(np.column_stack([constants, weights])).T)

    def raw_functions(self, mean: Floats, scale: Floats) -> tuple[Floats, Floats]:
        """Each class's constant, its log prior included, and weights, for features before they were standardised."""
        constants, weights = self._functions(self.means + mean / scale)
        return constants, weights / scale

    def axes(self, scale: Floats) -> tuple[Floats, Floats]:
        """Fisher's axes for the standardised features, a column each, and their between-class variances."""
        spread = np.sqrt(self.priors)[:, None] * ((self.means - self.priors @ self.means) @ self.whitening.T)
        _, values, vectors = np.linalg.svd(spread, full_matrices=False)
        count = min(int((values > _WEAKEST_AXIS * values[0]).sum()), len(self.priors) - 1)
        if values[0] < _LEAST_SEPARATION:
            raise InputError("The classes have the same means, so no axis separates them.")
        axes = self.whitening.T @ vectors[:count].T
        return axes * positive_signs(axes / scale[:, None]), values[:count] ** 2

    def _functions(self, means: Floats) -> tuple[Floats, Floats]:
        whitened = means @ self.whitening.T
        return np.log(self.priors) - (whitened**2).sum(axis=1) / 2, whitened @ self.whitening


@dataclass(frozen=True)
class QuadraticDiscriminant:
    priors: Floats
    means: Floats
    whitenings: Floats

    def probabilities(self, matrix: FeatureMatrix) -> Floats:
        scores = np.empty((len(self.priors), matrix.n_cases))
        for score, prior, mean, whitening in zip(scores, self.priors, self.means, self.whitenings, strict=True):
            score[:] = matrix.squared_lengths(np.column_stack([-whitening @ mean, whitening])) / -2
            score += np.log(prior) + np.log(np.diag(whitening)).sum()
        return softmax(scores.T)


def class_moments(matrix: FeatureMatrix, classes: Integers, n_classes: int) -> ClassMoments:
    counts, width = np.bincount(classes, minlength=n_classes), matrix.width
    means, scatter = np.zeros((n_classes, width)), np.zeros((n_classes, width, width))
    for rows, x in matrix.blocks(n_classes):
        means += x.totals(np.equal.outer(np.arange(n_classes), classes[rows]).astype(float))
    means /= counts[:, None]
    means[:, 0] = 0.0  # the ones stay as they are
    for k, x in matrix.blocks_by_class(classes, n_classes):
        scatter[k] += x.minus(means[k]).products()
    return ClassMoments(counts, means[:, 1:], scatter[:, 1:, 1:])


def fit_linear(moments: ClassMoments, priors: Floats, labels: Sequence[str]) -> LinearDiscriminant:
    df = int(moments.counts.sum()) - len(priors)
    return LinearDiscriminant(priors, moments.means, _whitening(moments.scatter.sum(axis=0), df, labels, "the classes"))


def fit_quadratic(
    moments: ClassMoments, priors: Floats, labels: Sequence[str], names: Sequence[str]
) -> QuadraticDiscriminant:
    whitenings = [
        _whitening(scatter, count - 1, labels, f"class {quoted(name)}")
        for scatter, count, name in zip(moments.scatter, moments.counts, names, strict=True)
    ]
    return QuadraticDiscriminant(priors, moments.means, np.array(whitenings))


def box_test(moments: ClassMoments) -> BoxTest | None:
    """Box's M, with its χ² approximation. It does not exist where some class's covariance is singular."""
    df, (n_classes, width) = moments.counts - 1, moments.means.shape
    if df.min() < width:
        return None
    eigenvalues = np.linalg.eigvalsh(moments.scatter / df[:, None, None])
    if eigenvalues.min() < _LEAST_VARIANCE:
        return None
    _, pooled_log_determinant = np.linalg.slogdet(moments.scatter.sum(axis=0) / df.sum())
    m = df.sum() * pooled_log_determinant - df @ np.log(eigenvalues).sum(axis=1)
    # Box's correction, which brings M close to a χ².
    excess = ((1 / df).sum() - 1 / df.sum()) * (2 * width**2 + 3 * width - 1) / (6 * (width + 1) * (n_classes - 1))
    return BoxTest(float(m), chi_square_test(m * (1 - excess), width * (width + 1) * (n_classes - 1) // 2))


def _whitening(scatter: Floats, df: int, labels: Sequence[str], where: str) -> Floats:
    if df < len(scatter):
        raise InputError(f"There are too few rows in {where} to estimate a covariance of {len(scatter):,} terms.")
    factor, failed_at = linalg.lapack.dpotrf(scatter / df, lower=True)
    flat = np.diag(factor) ** 2 < _LEAST_VARIANCE
    if failed_at:
        flat[failed_at - 1] = True
    if flat.any():
        raise InputError(f"Within {where}, {quoted(labels[flat.argmax()])} is constant or follows from other terms.")
    return invert_triangle(factor.T).T
