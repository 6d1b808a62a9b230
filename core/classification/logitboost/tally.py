"""A booster's confusion matrix and log loss after every round, with no table of rows × rounds."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Integers
from ..metrics import SMALLEST_PROBABILITY
from .compiling import inner_kernel, kernel
from .model import Booster, Encoded


@dataclass(frozen=True)
class Tally:
    """Indexed by round; once stacked, by fold and round."""

    confusion: Integers
    loss: Floats  # summed over the rows


def tally_rounds(booster: Booster, encoded: Encoded, classes: Integers) -> Tally:
    tally = Tally(np.zeros((booster.rounds, booster.n_classes, booster.n_classes), np.int32), np.zeros(booster.rounds))
    for rows, history in booster.score_histories(encoded):
        _add_rows(history, classes[rows].astype(np.int64), SMALLEST_PROBABILITY, tally.confusion, tally.loss)
    return tally


@inner_kernel
def _exp(x: float) -> float:
    """exp(x) for x ≤ 0, to 13 digits down to -40. Unlike the library's, it runs on several rows at once."""
    small = max(x, -40.0) / 128
    series = 1 / 479_001_600
    for factorial in (39_916_800, 3_628_800, 362_880, 40_320, 5_040, 720, 120, 24, 6, 2, 1, 1):
        series = series * small + 1 / factorial
    for _ in range(7):
        series *= series
    return series


@kernel
def _add_rows(history: Floats, classes: Integers, floor: float, confusion: Integers, loss: Floats) -> None:
    n_rows = len(classes)
    top, total, own, predicted = np.empty(n_rows), np.empty(n_rows), np.empty(n_rows), np.empty(n_rows, np.int64)
    for r in range(len(history)):
        for i in range(n_rows):
            top[i], total[i], own[i], predicted[i] = -np.inf, 0.0, 0.0, 0
        for k in range(history.shape[1]):
            scores = history[r, k]
            for i in range(n_rows):
                predicted[i] = k if scores[i] > top[i] else predicted[i]
                top[i] = max(scores[i], top[i])
        for k in range(history.shape[1]):
            scores = history[r, k]
            for i in range(n_rows):
                odds = _exp(scores[i] - top[i])
                total[i] += odds
                own[i] += odds if classes[i] == k else 0.0
        for i in range(n_rows):
            own[i] = max(own[i] / total[i], floor)
        counts = confusion[r]
        # Sixteen probabilities multiply without underflow, and then share one logarithm.
        for start in range(0, n_rows, 16):
            product = 1.0
            for i in range(np.uint64(start), np.uint64(min(start + 16, n_rows))):
                product *= own[i]
                counts[np.uint64(classes[i]), np.uint64(predicted[i])] += 1
            loss[r] -= np.log(product)
