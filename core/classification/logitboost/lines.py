"""Boosting with a line in the one best predictor. Its limit is logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.compiling import inner_kernel, kernel
from .histograms import TIE
from .ordinal import N_TOTALS, ordinal_pairs, step_thresholds, total_by_class
from .responses import Pairs, working_pairs
from .start import Start

# A far outlier must not overflow its odds.
_LARGEST_STEP = 200.0
# A column whose weighted spread is under this share of its sum of squares is constant but for rounding.
_LEAST_SPREAD = 1e-10


@dataclass(frozen=True)
class Lines:
    """Each array is indexed by round and class. `column` is a row of the standardised features."""

    column: Integers
    intercept: Floats
    slope: Floats
    gain: Floats
    n_features: int

    def add_scores(self, features: Floats, first: int, last: int, stages: Floats) -> None:
        """As `Trees.add_scores`."""
        _add_scores(self.column, self.intercept, self.slope, features, first, last, stages)

    def followed_by(self, later: Sequence["Lines"], rounds: int) -> "Lines":
        """The first `rounds` rounds of them all."""
        joined = {
            name: np.concatenate([getattr(lines, name) for lines in (self, *later)])[:rounds]
            for name in ("column", "intercept", "slope", "gain")
        }
        return Lines(**joined, n_features=self.n_features)

    def gains(self, rounds: int) -> Floats:
        totals = np.bincount(self.column[:rounds].ravel(), self.gain[:rounds].ravel(), self.n_features)
        return totals.astype(float)


def fit_lines(features: Floats, start: Start, *, rounds: int) -> Lines:
    """Boost on `features`, which has a row for each standardised predictor."""
    shape = (rounds, start.learners)
    lines = Lines(
        column=np.zeros(shape, np.int64),
        intercept=np.zeros(shape),
        slope=np.zeros(shape),
        gain=np.zeros(shape),
        n_features=len(features),
    )
    pairs = np.empty((start.learners, len(start.classes)), complex)
    totals = np.zeros((1, start.thresholds.shape[1] + 1, N_TOTALS))
    fitted = lines.column, lines.intercept, lines.slope, lines.gain
    _boost(features, start.classes, start.odds, pairs, start.step_size, start.thresholds, totals, *fitted)
    return lines


@kernel
def _boost(
    features: Floats,
    classes: Integers,
    odds: Floats,
    pairs: Pairs,
    size: float,
    thresholds: Floats,
    totals: Floats,
    column: Integers,
    intercept: Floats,
    slope: Floats,
    gain: Floats,
) -> None:
    for r in range(len(column)):
        if thresholds.size:
            ordinal_pairs(odds[0], classes, thresholds[r], pairs[0])
        else:
            working_pairs(odds, classes, np.int64(0), len(classes), pairs)  # type: ignore[arg-type]
        for k in range(len(pairs)):
            j, a, b, gain[r, k] = _best_line(features, pairs[k])
            column[r, k], intercept[r, k], slope[r, k] = j, size * a, size * b
            for i in range(len(classes)):
                step = size * (a + b * features[j, i])
                odds[k, i] *= np.exp(min(max(step, -_LARGEST_STEP), _LARGEST_STEP))
        if thresholds.size:
            total_by_class(odds[0], classes, thresholds[r], totals[0])
            step_thresholds(totals, thresholds[r], thresholds[r + 1])


@inner_kernel
def _best_line(features: Floats, pairs: Pairs) -> tuple[int, float, float, float]:
    """The column, intercept, slope and gain of the best weighted least squares line."""
    total = 0j
    for pair in pairs:
        total += pair
    mean_z = total.real / total.imag
    best_column, intercept, slope, gain = 0, mean_z, 0.0, 0.0
    for j in range(len(features)):
        x = features[j]
        wx = wxx = wxz = 0.0
        for i in range(len(x)):
            weighted = pairs[i].imag * x[i]
            wx += weighted
            wxx += weighted * x[i]
            wxz += pairs[i].real * x[i]
        mean_x = wx / total.imag
        spread, cross = wxx - wx * mean_x, wxz - wx * mean_z
        if spread > _LEAST_SPREAD * wxx and cross * cross / spread > gain * TIE:
            best_column, slope, gain = j, cross / spread, cross * cross / spread
            intercept = mean_z - slope * mean_x
    return best_column, intercept, slope, gain


@kernel
def _add_scores(
    column: Integers, intercept: Floats, slope: Floats, features: Floats, first: int, last: int, stages: Floats
) -> None:
    for r in range(first, last):
        stage = min(r - first, len(stages) - 1)
        for k in range(column.shape[1]):
            before, after, x = stages[max(stage - 1, 0), k], stages[stage, k], features[column[r, k]]
            for i in range(len(x)):
                after[i] = before[i] + intercept[r, k] + slope[r, k] * x[i]
