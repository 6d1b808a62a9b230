"""Does one set of slopes serve every cut? A test that does not exist for the data raises `InputError`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, row_blocks
from ..numerics.inference import TestResult, chi_square_test
from ..problems import InputError, quoted
from .cumulative import CumulativeLogit, Interval, class_blocks, fit_cumulative
from .features import Features
from .multinomial import check_size, with_ones
from .newton import maximise
from .result import Comparison
from .summaries import fitted_rival


@dataclass(frozen=True)
class BrantTest:
    overall: TestResult
    by_term: pd.DataFrame


@dataclass(frozen=True)
class FreeSlopesTest:
    """On the boundary some slopes are infinite: the log-likelihood is a limit, and the p-value a rough guide."""

    test: TestResult
    log_likelihood: float
    on_boundary: bool


def brant_test(comparison: Comparison) -> BrantTest:
    """A Wald test that separate logistic regressions, one at each cut, have the same slopes (Brant 1990)."""
    _, features, encoded = _ordered_model(comparison)
    task, width = comparison.task, len(encoded)
    n_cuts = len(task.names) - 1
    fits = [fit_cumulative(encoded, (task.classes > k).astype(int), 2) for k in range(n_cuts)]
    for fit, name in zip(fits, task.names, strict=False):
        if fit.maximum.separated:
            raise InputError(f"Brant's test does not exist here: the predictors separate the cut above {quoted(name)}.")
    above = [fit.probabilities(encoded)[:, 1] for fit in fits]
    covariance = np.empty((n_cuts, width, n_cuts, width))
    for a, b in combinations_with_replacement(range(n_cuts), 2):
        weights, between = above[b] * (1 - above[a]), np.zeros((width + 1, width + 1))
        for rows in row_blocks(len(weights), 8_192):
            x = np.vstack([np.full(rows.stop - rows.start, -1.0), encoded[:, rows]])
            between += (x * weights[rows]) @ x.T
        block = (fits[a].maximum.covariance @ between @ fits[b].maximum.covariance)[1:, 1:]
        covariance[a, :, b, :], covariance[b, :, a, :] = block, block.T
    slopes = np.array([fit.maximum.parameters[1:] for fit in fits])

    def equal_slopes(terms: slice) -> TestResult:
        differences = (slopes[1:] - slopes[0])[:, terms].ravel()
        own = covariance[:, terms, :, terms]
        spread = (own[1:, :, 1:] - own[:1, :, 1:] - own[1:, :, :1] + own[:1, :, :1]).reshape(len(differences), -1)
        if np.linalg.eigvalsh(spread)[0] <= 1e-12 * np.abs(own).max():
            raise InputError("Brant's test does not exist here: some class is too small to tell its cuts apart.")
        return chi_square_test(differences @ np.linalg.solve(spread, differences), len(differences))

    by_term = [vars(equal_slopes(slice(f, f + 1))) for f in range(width)]
    labels = pd.Index(features.labels(task.inputs.variables), name="term")
    return BrantTest(equal_slopes(slice(None)), pd.DataFrame(by_term, labels))


def free_slopes_test(comparison: Comparison) -> FreeSlopesTest:
    """The likelihood-ratio test against a model in which each cut has its own slopes."""
    model, _, encoded = _ordered_model(comparison)
    n_cuts, width = model.n_classes - 1, len(encoded) + 1
    blocks = [(k, with_ones(x)) for k, x in class_blocks(encoded, comparison.task.classes, model.n_classes)]

    def objective(parameters: Floats) -> tuple[float, Callable[[], tuple[Floats, Floats]]]:
        cuts, intervals = parameters.reshape(n_cuts, width), []
        for k, x in blocks:
            lower = cuts[k - 1] @ x if k > 0 else np.full(x.shape[1], -np.inf)
            upper = cuts[k] @ x if k < n_cuts else np.full(x.shape[1], np.inf)
            intervals.append(Interval(lower, upper, upper - lower))
        return sum(interval.log_likelihood for interval in intervals), lambda: derivatives(intervals)

    def derivatives(intervals: list[Interval]) -> tuple[Floats, Floats]:
        gradient, information = np.zeros((n_cuts + 2, width)), np.zeros((n_cuts + 2, width, n_cuts + 2, width))
        for (k, x), part in zip(blocks, intervals, strict=True):
            gradient[k] -= x @ (part.below + part.gap_slope)
            gradient[k + 1] += x @ (part.above + part.gap_slope)
            shared = (x * part.gap_curvature) @ x.T
            information[k, :, k] += (x * part.lower_density) @ x.T + shared
            information[k + 1, :, k + 1] += (x * part.upper_density) @ x.T + shared
            information[k, :, k + 1] -= shared
            information[k + 1, :, k] -= shared
        return gradient[1:-1].ravel(), information[1:-1, :, 1:-1].reshape(n_cuts * width, -1)

    thresholds, slopes = np.split(model.maximum.parameters, [n_cuts])
    free = maximise(objective, np.column_stack([thresholds, np.tile(-slopes, (n_cuts, 1))]).ravel())
    test = chi_square_test(2 * (free.log_likelihood - model.maximum.log_likelihood), (n_cuts - 1) * (width - 1))
    return FreeSlopesTest(test, free.log_likelihood, free.separated)


def _ordered_model(comparison: Comparison) -> tuple[CumulativeLogit, Features, Floats]:
    model, features = fitted_rival(comparison, comparison.logit)
    if not isinstance(model, CumulativeLogit) or model.n_classes < 3:
        raise InputError("Proportional odds are an assumption only for three or more ordered classes.")
    if model.maximum.separated:
        raise InputError("Proportional odds cannot be tested while the predictors separate the classes.")
    check_size(len(features.column), model.n_classes)
    return model, features, features.encode(comparison.task.inputs.values)
