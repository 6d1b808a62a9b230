"""One booster on one split of the rows, which can be taken further at any time."""

from dataclasses import dataclass
from threading import Lock

import numpy as np

from ..numerics.arrays import Floats, Integers
from .boosting import Fitted, Folds
from .logitboost.model import Booster, Encoded, Encoder, Settings, Stages, join_stages, learn_encoder
from .logitboost.tally import Tally, join_tallies, tally_rounds

Fold = int | None  # the one that is held out. With None, all rows are trained on, and scored.


class Split:
    """The rows on each side of a fold, coded for one kind of weak learner."""

    def __init__(self, folds: Folds, fold: Fold, settings: Settings) -> None:
        task, trained = folds.task, folds.fold_of != fold
        self.encoder: Encoder
        if settings.weak_learner == "tree":
            self.encoder, encoded = folds.binned.bins, folds.binned.encoded
        else:
            self.encoder = learn_encoder([x[trained] for x in task.inputs.values], task.inputs.variables, settings, 1)
            encoded = self.encoder.encode(task.inputs.values, 1)

        def side(rows: Integers) -> tuple[Encoded, Integers]:
            return (encoded, task.classes) if fold is None else (encoded.take(rows, axis=1), task.classes[rows])

        self.n_classes = len(task.names)
        self.trained, self.trained_classes = side(np.flatnonzero(trained))
        self.scored, self.scored_classes = side(np.flatnonzero(~trained))


@dataclass(frozen=True)
class Rounds:
    """What a run has fitted so far."""

    stages: tuple[Booster, ...] = ()
    tallies: tuple[Tally, ...] = ()

    @property
    def count(self) -> int:
        return sum(stage.rounds for stage in self.stages)

    def first(self, rounds: int) -> Fitted:
        return Fitted(join_stages(self.stages, rounds), join_tallies(self.tallies, rounds))


class Run:
    def __init__(self, settings: Settings, fold: Fold) -> None:
        self.settings, self.fold, self.rounds = settings, fold, Rounds()
        # What going on needs: the boosting, and the scores of the rows that are tallied.
        self._state: tuple[Stages, Floats] | None = None
        self._lock = Lock()

    def advance(self, split: Split, to_round: int) -> int:
        """Returns how many rounds were added. It has no checkpoint, so that cancelling leaves the run whole."""
        with self._lock:
            if self.rounds.count >= to_round:
                return 0
            # The state is taken out while it changes, so that after a failure halfway the run starts afresh.
            state, self._state = self._state, None
            before = self.rounds if state else Rounds()
            boosting, scores = state or self._start(split)
            stage = boosting.advance(split.trained, to_round - before.count)
            tally = tally_rounds(stage, split.scored, split.scored_classes, scores)
            self.rounds = Rounds((*before.stages, stage), (*before.tallies, tally))
            self._state = boosting, scores
            return stage.rounds

    def release(self) -> None:
        """Free what going on would need, which is a few numbers for every row."""
        with self._lock:
            self._state = None

    def rounds_to_fit(self, to_round: int) -> int:
        """A run that was released must start again to go further."""
        with self._lock:
            if self.rounds.count >= to_round:
                return 0
            return to_round - self.rounds.count if self._state else to_round

    def _start(self, split: Split) -> tuple[Stages, Floats]:
        boosting = Stages(split.encoder, split.trained_classes, split.n_classes, self.settings)
        return boosting, np.repeat(boosting.start.scores[:, None], len(split.scored_classes), axis=1)
