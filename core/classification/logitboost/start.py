"""What a booster knows before its next round, and what it is asked to learn."""

from dataclasses import dataclass, replace

import numpy as np

from ...numerics.arrays import Floats, Integers
from .responses import ROWS_OF_AN_ABSENT_CLASS, learner_count, step_size


@dataclass(frozen=True)
class Start:
    """LogitBoost has a score for each class and no thresholds; Ordinal LogitBoost has one score."""

    classes: Integers  # of each row
    scores: Floats  # before any round
    odds: Floats  # score, row: exp(score), which boosting keeps up to date
    thresholds: Floats  # round (from 0), cut: boosting fills in all but the first round
    learners: int  # in each round
    step_size: float

    def for_more(self, rounds: int) -> "Start":
        """Where boosting has got to, with room for the thresholds of more rounds."""
        return replace(self, thresholds=np.tile(self.thresholds[-1], (rounds + 1, 1)))


def start_boosting(
    classes: Integers, n_classes: int, *, learning_rate: float, ordinal: bool, from_shares: bool
) -> Start:
    counts = np.maximum(np.bincount(classes, minlength=n_classes), ROWS_OF_AN_ABSENT_CLASS)
    if ordinal:
        at_or_below = counts.cumsum()[:-1]
        scores, thresholds = np.zeros(1), np.log(at_or_below / (counts.sum() - at_or_below))
    else:
        scores = np.log(counts / counts.max()) if from_shares else np.zeros(n_classes)
        thresholds = np.empty(0)
    return Start(
        classes=classes.astype(np.int32),
        scores=scores,
        odds=np.repeat(np.exp(scores)[:, None], len(classes), axis=1),
        thresholds=thresholds[None],
        learners=1 if ordinal else learner_count(n_classes),
        step_size=learning_rate if ordinal else step_size(n_classes, learning_rate),
    )
