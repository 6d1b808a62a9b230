"""What a booster knows before its first round, and what it is asked to learn."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Integers
from .responses import learner_count, step_size

# A class that a fold lacks counts as this many rows, so that its score is finite.
_ROWS_OF_AN_ABSENT_CLASS = 0.5


@dataclass(frozen=True)
class Start:
    """LogitBoost has a score for each class and no thresholds; Ordinal LogitBoost has one score."""

    classes: Integers  # of each row
    scores: Floats
    thresholds: Floats  # round (from 0), cut: boosting fills in all but the first round
    learners: int  # in each round
    step_size: float

    def odds(self) -> Floats:
        """exp(score), with a row for each score and a column for each case."""
        return np.repeat(np.exp(self.scores)[:, None], len(self.classes), axis=1)


def start_boosting(
    classes: Integers, n_classes: int, *, rounds: int, learning_rate: float, ordinal: bool, from_shares: bool
) -> Start:
    counts = np.maximum(np.bincount(classes, minlength=n_classes), _ROWS_OF_AN_ABSENT_CLASS)
    codes = classes.astype(np.int32)
    if ordinal:
        at_or_below = counts.cumsum()[:-1]
        thresholds = np.tile(np.log(at_or_below / (counts.sum() - at_or_below)), (rounds + 1, 1))
        return Start(classes=codes, scores=np.zeros(1), thresholds=thresholds, learners=1, step_size=learning_rate)
    return Start(
        classes=codes,
        scores=np.log(counts / counts.max()) if from_shares else np.zeros(n_classes),
        thresholds=np.empty((rounds + 1, 0)),
        learners=learner_count(n_classes),
        step_size=step_size(n_classes, learning_rate),
    )
