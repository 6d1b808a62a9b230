"""One interface to boosting, whichever the weak learner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...models.cumulative import interval_probabilities
from ...models.features import Features, learn_features
from ...numerics.arrays import Floats, Integers, ratio, row_blocks, softmax
from ...problems import InputError
from ...progress import checkpoint
from ...tables.columns import Variable
from .binning import Bins, learn_bins
from .growing import grow_trees
from .lines import Lines, fit_lines
from .responses import learner_count
from .start import Start, start_boosting
from .trees import MAX_DEPTH, Trees

WeakLearner = Literal["tree", "line"]
StartFrom = Literal["shares", "equal"]
Encoder = Bins | Features
Encoded = NDArray[Any]  # a row for each binned column or standardised feature

_SCORES_IN_CACHE = 250_000
_ROWS_PREDICTED_AT_ONCE = 16_384
# A tally takes one logarithm for each run of rows. Blocks of a multiple of this many never cut such a run in two,
# so the size of a block does not change the rounding.
_ROWS_IN_A_GROUP = 64
# About a tenth of a second: how long boosting goes without a checkpoint.
_CELLS_IN_A_STAGE = 400_000_000
# The work of a round that does not grow with the table, as if it were so many more rows and columns.
_OVERHEAD_ROWS, _OVERHEAD_COLUMNS = 2_000, 4


@dataclass(frozen=True)
class Settings:
    rounds: int
    depth: int
    learning_rate: float
    weak_learner: WeakLearner
    min_leaf_weight: float
    start: StartFrom
    ordinal: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.rounds, Integral) or self.rounds < 1:
            raise InputError(f"The number of rounds must be a whole number from 1 up, not {self.rounds!r}.")
        if not isinstance(self.depth, Integral) or not 1 <= self.depth <= MAX_DEPTH:
            raise InputError(f"The depth must be a whole number from 1 to {MAX_DEPTH}, not {self.depth!r}.")
        if not isinstance(self.learning_rate, Real) or not 0 < self.learning_rate <= 2:
            raise InputError(f"The learning rate must be above 0 and at most 2, not {self.learning_rate!r}.")
        if not isinstance(self.min_leaf_weight, Real) or not self.min_leaf_weight >= 0:
            raise InputError(f"The least weight of a leaf must be 0 or more, not {self.min_leaf_weight!r}.")
        if self.weak_learner not in ("tree", "line"):
            raise InputError(f'The weak learner must be "tree" or "line", not {self.weak_learner!r}.')
        if self.start not in ("shares", "equal"):
            raise InputError(f'The start must be "shares" or "equal", not {self.start!r}.')

    def learners(self, n_classes: int) -> int:
        """In each round."""
        return 1 if self.ordinal else learner_count(n_classes)

    def cells_a_round(self, n_rows: int, n_columns: int, n_classes: int) -> int:
        """A measure of the time that a round takes."""
        passes = self.depth if self.weak_learner == "tree" else 2
        return (n_rows + _OVERHEAD_ROWS) * (n_columns + _OVERHEAD_COLUMNS) * self.learners(n_classes) * int(passes)


@dataclass(frozen=True)
class Booster:
    """A fitted model. The softmax of its scores, one for each class, is the probabilities.

    An ordinal one has a single score instead, which its thresholds cut into classes.
    """

    encoder: Encoder
    learners: Trees | Lines
    n_classes: int
    rounds: int
    first_scores: Floats
    thresholds: Floats  # round (from 0), cut

    @property
    def ordinal(self) -> bool:
        return self.thresholds.size > 0

    def scores(self, encoded: Encoded, rounds: int) -> Floats:
        """A row for each score, and a column for each case."""
        stages = self._first_stage(encoded.shape[1])
        self.learners.add_scores(np.ascontiguousarray(encoded), 0, rounds, stages)
        return np.asarray(stages[0])

    def probabilities(self, encoded: Encoded, rounds: int) -> Floats:
        found = np.empty((encoded.shape[1], self.n_classes))
        for rows in row_blocks(len(found), _ROWS_PREDICTED_AT_ONCE):
            checkpoint()
            found[rows] = self._from_scores(self.scores(encoded[:, rows], rounds), rounds)
        return found

    def staged_probabilities(self, encoded: Encoded) -> Iterator[Floats]:
        stages = self._first_stage(encoded.shape[1])
        for r in range(self.rounds):
            self.learners.add_scores(encoded, r, r + 1, stages)
            yield self._from_scores(stages[0], r + 1)

    def score_histories(self, encoded: Encoded, before: Floats | None = None) -> Iterator[tuple[slice, Floats]]:
        """The scores after every round, for a few rows at a time. The array is reused.

        Where these rounds follow others, `before` has the scores that those left.
        """
        scores_a_group = self.rounds * len(self.first_scores) * _ROWS_IN_A_GROUP
        block = _ROWS_IN_A_GROUP * max(1, _SCORES_IN_CACHE // scores_a_group)
        stages = np.empty((0, 0, 0))
        for rows in row_blocks(encoded.shape[1], block):
            if stages.shape[2] != rows.stop - rows.start:
                # Of two classes' scores the second has no learner, and so keeps its first value in every stage.
                stages = np.repeat(self._first_stage(rows.stop - rows.start), self.rounds, axis=0)
            stages[0] = self.first_scores[:, None] if before is None else before[:, rows]
            self.learners.add_scores(np.ascontiguousarray(encoded[:, rows]), 0, self.rounds, stages)
            yield rows, stages

    def _first_stage(self, n_rows: int) -> Floats:
        return np.repeat(self.first_scores[None, :, None], n_rows, axis=2)

    def _from_scores(self, scores: Floats, rounds: int) -> Floats:
        if self.ordinal:
            return interval_probabilities(self.thresholds[rounds], scores[0])
        return softmax(scores.T)

    def importances(self, rounds: int) -> Floats:
        """Each column's share of the squared error removed in the first `rounds` rounds."""
        gains = self.learners.gains(rounds)
        if isinstance(self.encoder, Features):
            gains = np.bincount(self.encoder.column, gains, len(self.encoder.design.variables)).astype(float)
        return np.nan_to_num(ratio(gains, gains.sum()))


def learn_encoder(
    columns: Sequence[Floats], variables: Sequence[Variable], settings: Settings, threads: int | None
) -> Encoder:
    if settings.weak_learner == "line":
        return learn_features(variables, columns, every_level=True, threads=threads)[0]
    return learn_bins(columns, variables, threads)


def boost(
    encoder: Encoder,
    encoded: Encoded,
    classes: Integers,
    n_classes: int,
    settings: Settings,
    *,
    threads: int | None = None,
) -> Booster:
    boosting = Stages(encoder, classes, n_classes, settings)
    cells_a_round = settings.cells_a_round(len(classes), len(encoded), n_classes)
    rounds_a_stage = max(1, (threads or 1) * _CELLS_IN_A_STAGE // cells_a_round)
    stages = []
    for span in row_blocks(int(settings.rounds), rounds_a_stage):
        checkpoint()
        stages.append(boosting.advance(encoded, span.stop - span.start, threads))
    return join_stages(stages, int(settings.rounds))


class Stages:
    """Boosting some rounds at a time. How they are divided changes nothing in the result."""

    def __init__(self, encoder: Encoder, classes: Integers, n_classes: int, settings: Settings) -> None:
        self.encoder, self.n_classes, self.settings = encoder, n_classes, settings
        self.start: Start = start_boosting(
            classes,
            n_classes,
            learning_rate=float(settings.learning_rate),
            ordinal=settings.ordinal,
            from_shares=settings.start == "shares",
        )

    def advance(self, encoded: Encoded, rounds: int, threads: int | None = None) -> Booster:
        """The next rounds alone."""
        start = self.start = self.start.for_more(rounds)
        learners: Trees | Lines
        if isinstance(self.encoder, Bins):
            learners = grow_trees(
                encoded,
                self.encoder,
                start,
                rounds=rounds,
                depth=int(self.settings.depth),
                min_leaf_weight=float(self.settings.min_leaf_weight),
                threads=threads,
            )
        else:
            learners = fit_lines(encoded, start, rounds=rounds)
        return Booster(
            encoder=self.encoder,
            learners=learners,
            n_classes=self.n_classes,
            rounds=rounds,
            first_scores=start.scores,
            thresholds=start.thresholds,
        )


def join_stages(stages: Sequence[Booster], rounds: int) -> Booster:
    """The booster of their first `rounds` rounds."""
    first, *later = stages
    thresholds = np.concatenate([first.thresholds, *(stage.thresholds[1:] for stage in later)])[: rounds + 1]
    learners = first.learners.followed_by([stage.learners for stage in later], rounds)  # type: ignore[misc]
    return replace(first, learners=learners, rounds=rounds, thresholds=thresholds)
