"""A booster's confusion matrix and log loss after every round, with no table of rows × rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.compiling import inner_kernel, kernel
from ..metrics import SMALLEST_PROBABILITY
from .model import Booster, Encoded
from .ordinal import MAX_THRESHOLD

# So many probabilities, each at least the floor, multiply without underflow and then share one logarithm.
_ROWS_A_LOGARITHM = 16
_EXP_RANGE = 40.0  # `_exp` is accurate within ± this


@dataclass(frozen=True)
class Tally:
    """Both are indexed by round."""

    confusion: Integers
    loss: Floats  # summed over the rows


def tally_rounds(stage: Booster, encoded: Encoded, classes: Integers, scores: Floats) -> Tally:
    """`scores` (a row for each, a column for each case) are those before the stage, and become those after it."""
    tally = Tally(np.zeros((stage.rounds, stage.n_classes, stage.n_classes), np.int32), np.zeros(stage.rounds))
    for rows, history in stage.score_histories(encoded, scores):
        own = classes[rows].astype(np.int64)
        scratch = np.empty((4, len(own))), np.empty(len(own), np.int64)
        _add_rows(history, stage.thresholds, own, SMALLEST_PROBABILITY, tally.confusion, tally.loss, *scratch)
        scores[:, rows] = history[-1]
    return tally


def join_tallies(tallies: Sequence[Tally], rounds: int) -> Tally:
    """Of the first `rounds` rounds of stages that follow each other."""
    return Tally(
        confusion=np.concatenate([tally.confusion for tally in tallies])[:rounds],
        loss=np.concatenate([tally.loss for tally in tallies])[:rounds],
    )


@kernel
def _add_rows(
    history: Floats,
    thresholds: Floats,
    classes: Integers,
    floor: float,
    confusion: Integers,
    loss: Floats,
    scratch: Floats,
    predicted: Integers,
) -> None:
    n_rows, own = len(classes), scratch[3]
    for r in range(len(history)):
        counts = confusion[r]
        if history.shape[1] == 2:
            _judge_two(history[r, 0], history[r, 1, 0], classes, own, counts)
        else:
            if thresholds.size:
                _judge_ordinal(history[r, 0], thresholds[r + 1], classes, scratch, own, predicted)
            else:
                _judge(history[r], classes, scratch, own, predicted)
            for i in range(n_rows):
                counts[np.uint64(classes[i]), np.uint64(predicted[i])] += 1
        for start in range(0, n_rows, _ROWS_A_LOGARITHM):
            product = 1.0
            for i in range(np.uint64(start), np.uint64(min(start + _ROWS_A_LOGARITHM, n_rows))):
                product *= max(own[i], floor)
            loss[r] -= np.log(product)


@inner_kernel
def _judge_two(scores: Floats, second: float, classes: Integers, own: Floats, counts: Integers) -> None:
    """Fill in each row's probability of its `own` class, and add to the confusion matrix.

    The `second` class has no learner, so its score is the same in every row.
    """
    for i in range(len(classes)):
        against = second - scores[i] if classes[i] == 0 else scores[i] - second
        own[i] = 1 / (1 + _exp(min(against, _EXP_RANGE)))
    seconds = called_second = both = 0
    for i in range(len(classes)):
        called = int(second > scores[i])
        seconds += classes[i]
        called_second += called
        both += called & classes[i]
    counts[0, 0] += len(classes) - seconds - called_second + both
    counts[0, 1] += called_second - both
    counts[1, 0] += seconds - both
    counts[1, 1] += both


@inner_kernel
def _judge(all_scores: Floats, classes: Integers, scratch: Floats, own: Floats, predicted: Integers) -> None:
    """Fill in each row's probability of its `own` class, and its likeliest class."""
    n_rows, top, total = len(classes), scratch[0], scratch[1]
    for i in range(n_rows):
        top[i], total[i], own[i], predicted[i] = -np.inf, 0.0, 0.0, 0
    for k in range(len(all_scores)):
        scores = all_scores[k]
        for i in range(n_rows):
            predicted[i] = k if scores[i] > top[i] else predicted[i]
            top[i] = max(scores[i], top[i])
    for k in range(len(all_scores)):
        scores = all_scores[k]
        for i in range(n_rows):
            odds = _exp(scores[i] - top[i])
            total[i] += odds
            own[i] += odds if classes[i] == k else 0.0
    for i in range(n_rows):
        own[i] /= total[i]


@inner_kernel
def _judge_ordinal(
    scores: Floats, thresholds: Floats, classes: Integers, scratch: Floats, own: Floats, predicted: Integers
) -> None:
    """As `_judge`. A class's probability is u(1 - l)(1 - exp(θ_{k-1} - θ_k)), which cannot cancel."""
    n_rows, top, odds, not_below = len(classes), scratch[0], scratch[1], scratch[2]
    for i in range(n_rows):
        # A score may lie beyond `_EXP_RANGE`, so take the exponential of an eighth of it, and square three times.
        root = _exp(min(scores[i], MAX_THRESHOLD) / 8)
        root *= root
        root *= root
        odds[i] = root * root
    for i in range(n_rows):
        top[i], not_below[i] = -1.0, 1.0
    for k in range(len(thresholds) + 1):
        upper = np.exp(-thresholds[k]) if k < len(thresholds) else 0.0
        width = -np.expm1(thresholds[k - 1] - thresholds[k]) if 0 < k < len(thresholds) else 1.0
        for i in range(n_rows):
            not_above = 1 / (1 + odds[i] * upper)
            p = not_above * not_below[i] * width
            not_below[i] = odds[i] * upper * not_above
            own[i] = p if classes[i] == k else own[i]
            predicted[i] = k if p > top[i] else predicted[i]
            top[i] = max(p, top[i])


@inner_kernel
def _exp(x: float) -> float:
    """exp(x), to 13 digits. Unlike the library's, it runs on several rows at once.

    It sums Taylor's series for x / 2⁷ to the twelfth power, and squares that seven times.
    """
    small = max(x, -_EXP_RANGE) / 128
    series = 1 / 479_001_600
    for factorial in (39_916_800, 3_628_800, 362_880, 40_320, 5_040, 720, 120, 24, 6, 2, 1, 1):
        series = series * small + 1 / factorial
    for _ in range(7):
        series *= series
    return series
