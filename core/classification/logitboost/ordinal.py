"""Ordinal LogitBoost's share of a round: the working pairs for one score F, and the step in the thresholds.

The model is logit P(Y ≤ k) = θ_k - F. For a row of class y, u = σ(θ_y - F) and l = σ(θ_{y-1} - F).
"""

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.compiling import allocating_inner_kernel, inner_kernel
from .responses import ROWS_OF_AN_ABSENT_CLASS, Pairs

# Within these, exp(F - θ) is a finite float, however many rounds separable data are given.
MAX_THRESHOLD = 300.0
MAX_SCORE = 340.0
_LIGHTEST_ROW = 1e-12
_LONGEST_STEP = 3.0
_MAX_HALVINGS = 60
# What `total_by_class` adds up.
_ROWS, _ABOVE, _BELOW, _UPPER_DENSITY, _LOWER_DENSITY = range(5)
N_TOTALS = 5


@allocating_inner_kernel
def _class_limits(thresholds: Floats) -> tuple[Floats, Floats]:
    """exp(θ_{y-1}) and exp(-θ_y) for each class; both are 0 at an open end."""
    lower, upper = np.zeros(len(thresholds) + 1), np.zeros(len(thresholds) + 1)
    for k in range(len(thresholds)):
        lower[k + 1], upper[k] = np.exp(thresholds[k]), np.exp(-thresholds[k])
    return lower, upper


@inner_kernel
def _tails(odds: float, lower: float, upper: float) -> tuple[float, float]:
    """l and 1 - u: the chances of a class below a row's own, and above it."""
    odds_above = odds * upper
    return lower / (lower + odds), odds_above / (1 + odds_above)


@allocating_inner_kernel
def ordinal_pairs(odds: Floats, classes: Integers, thresholds: Floats, pairs: Pairs) -> None:
    """Each row's gradient u + l - 1 and weight u(1 - u) + l(1 - l), from `odds`, which is exp(F)."""
    lower, upper = _class_limits(thresholds)
    least, most = np.exp(-MAX_SCORE), np.exp(MAX_SCORE)
    for i in range(len(odds)):
        odds[i] = min(max(odds[i], least), most)
    for i in range(len(odds)):
        own = np.uint32(classes[i])
        below, above = _tails(odds[i], lower[own], upper[own])
        pairs[i] = complex(below - above, max(above * (1 - above) + below * (1 - below), _LIGHTEST_ROW))


@allocating_inner_kernel
def total_by_class(odds: Floats, classes: Integers, thresholds: Floats, totals: Floats) -> None:
    """Fill `totals`, a row for each class, with what a step in the thresholds needs of these rows."""
    lower, upper = _class_limits(thresholds)
    for k in range(len(totals)):
        for t in range(N_TOTALS):
            totals[k, t] = 0.0
    most = np.exp(MAX_SCORE)
    for i in range(len(odds)):
        own = np.uint32(classes[i])
        below, above = _tails(min(odds[i], most), lower[own], upper[own])
        totals[own, _ROWS] += 1
        totals[own, _ABOVE] += above
        totals[own, _BELOW] += below
        totals[own, _UPPER_DENSITY] += above * (1 - above)
        totals[own, _LOWER_DENSITY] += below * (1 - below)


@allocating_inner_kernel
def step_thresholds(totals: Floats, before: Floats, after: Floats) -> None:
    """One Newton step, halved until the thresholds stay in order. `totals` is indexed by part, class and total."""
    n_cuts = len(before)
    # The information is tridiagonal. Class k lies between places k and k + 1, and the two ends are never used.
    step, diagonal, beside = np.zeros(n_cuts + 2), np.zeros(n_cuts + 2), np.zeros(n_cuts + 2)
    for k in range(n_cuts + 1):
        rows = 0.0
        for part in range(len(totals)):
            rows += totals[part, k, _ROWS]
            step[k] -= totals[part, k, _BELOW]
            step[k + 1] += totals[part, k, _ABOVE]
            diagonal[k] += totals[part, k, _LOWER_DENSITY]
            diagonal[k + 1] += totals[part, k, _UPPER_DENSITY]
        if 0 < k < n_cuts:
            # The floor keeps apart the thresholds of a class that a fold lacks.
            rows, slope = max(rows, ROWS_OF_AN_ABSENT_CLASS), 1 / np.expm1(before[k] - before[k - 1])
            curvature = rows * slope * (1 + slope)
            step[k] -= rows * slope
            step[k + 1] += rows * slope
            diagonal[k] += curvature
            diagonal[k + 1] += curvature
            beside[k] = -curvature
    # Solve by elimination down the diagonal, and substitution back up it.
    for k in range(1, n_cuts + 1):
        diagonal[k] += _LIGHTEST_ROW
        if k > 1:
            factor = beside[k - 1] / diagonal[k - 1]
            diagonal[k] -= factor * beside[k - 1]
            step[k] -= factor * step[k - 1]
    for k in range(n_cuts, 0, -1):
        step[k] = (step[k] - beside[k] * step[k + 1]) / diagonal[k]
    share = 1.0
    for _ in range(_MAX_HALVINGS):
        allowed = True
        for k in range(n_cuts):
            after[k] = before[k] + share * step[k + 1]
            allowed &= abs(after[k] - before[k]) <= _LONGEST_STEP and abs(after[k]) <= MAX_THRESHOLD
            allowed &= k == 0 or after[k] > after[k - 1]
        if allowed:
            return
        share /= 2
    for k in range(n_cuts):
        after[k] = before[k]
