"""Looking inside a comparison: decision regions, and what one round did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models.features import Features
from ..models.grids import Grid, prediction_grid
from ..numerics.arrays import Floats, sample_rows
from .logitboost.binning import Bins
from .logitboost.lines import Lines
from .logitboost.responses import learner_count, working_pairs
from .logitboost.trees import BRANCHES, NO_SPLIT, OWN_BRANCH, Trees
from .names import LOGITBOOST
from .performance import RocCurve
from .result import Comparison

_STEPS = 70  # along each axis of a slice


@dataclass(frozen=True)
class Slice:
    """`predictions` has a row for each of the grid's cases."""

    grid: Grid
    predictions: pd.DataFrame


@dataclass(frozen=True)
class Split:
    """A tree's node. Rows go left at or below `threshold`, or where their level is among `levels`."""

    predictor: str
    threshold: float
    levels: tuple[str, ...]
    left: "Split | float"
    right: "Split | float"
    missing: "Split | float | None"  # None where too few gaps came to learn from
    left_share: float  # of a row with a gap, where `missing` is None; the rest of it goes right


@dataclass(frozen=True)
class Line:
    term: str
    intercept: float
    slope: float


def roc_curves(comparison: Comparison, rounds: int | None = None, *, model: str = LOGITBOOST) -> list[RocCurve]:
    """The positive class, or each class against the rest, held out."""
    return comparison.held_out(model, rounds).roc_curves()


def slice_model(
    comparison: Comparison,
    axes: Sequence[str],
    held: Mapping[str, float | str] | None = None,
    *,
    model: str = LOGITBOOST,
    rounds: int | None = None,
    cutoff: float | None = None,
) -> Slice:
    """Predictions along one or two predictors; the rest are `held`, or at their mean or commonest level."""
    grid = prediction_grid(comparison.task.inputs, axes, held, steps=_STEPS)
    return Slice(grid, comparison.predict(grid.cases, model, rounds, cutoff=cutoff))


def weighted_points(
    comparison: Comparison, rounds: int | None = None, most: int = 2_000
) -> tuple[pd.DataFrame, pd.Series, Floats]:
    """A sample of rows, levels as positions; their classes; and the weight that a round of LogitBoost gave each."""
    task, booster = comparison.task, comparison.boosting(LOGITBOOST).booster
    shown = sample_rows(len(task.classes), most)
    values, classes, index = [x[shown] for x in task.inputs.values], task.classes[shown], task.inputs.index[shown]
    before = booster.probabilities(booster.encoder.encode(values), comparison.stop(rounds) - 1)
    pairs = np.empty((learner_count(len(task.names)), len(shown)), complex)
    working_pairs(before.T.copy(), classes.astype(np.int32), 0, len(shown), pairs)
    return (
        pd.DataFrame(np.array(values).T, index, task.inputs.names),
        pd.Series(pd.Categorical.from_codes(classes, pd.Index(task.names)), index, name=task.target),
        pairs.imag.mean(axis=0),
    )


def weak_learners(
    comparison: Comparison, rounds: int | None = None, *, model: str = LOGITBOOST
) -> dict[str, Split | Line | float]:
    """What a round adds to each class's score.

    With two classes that is the log odds of the positive one. An ordinal score is listed under the highest class.
    """
    task, booster, r = comparison.task, comparison.boosting(model).booster, comparison.stop(rounds, model) - 1
    names, sign = task.names, 1.0
    if booster.ordinal or len(names) == 2:
        names = (names[task.positive],)
    if len(task.names) == 2 and task.positive == 1:
        sign = -1.0  # the one learner of two classes raises the first
    learners, encoder = booster.learners, booster.encoder
    if isinstance(learners, Trees):
        assert isinstance(encoder, Bins)
        return {name: _subtree(comparison, learners, encoder, (r, k, 0), sign) for k, name in enumerate(names)}
    assert isinstance(encoder, Features)
    return {name: _line(learners, encoder, (r, k), sign) for k, name in enumerate(names)}


def _line(lines: Lines, features: Features, at: tuple[int, int], sign: float) -> Line:
    f = lines.column[at]
    slope = float(lines.slope[at] / features.scale[f])
    intercept = float(lines.intercept[at] - slope * features.mean[f])
    return Line(features.labels[f], sign * intercept, sign * slope)


def _subtree(comparison: Comparison, trees: Trees, bins: Bins, at: tuple[int, int, int], sign: float) -> Split | float:
    """`at` is the round, class and node, each from 0."""
    r, k, node = at
    if node >= trees.nodes.column.shape[2] or (j := trees.nodes.column[at]) == NO_SPLIT:
        return sign * float(trees.nodes.value[at])
    variable, edge = comparison.task.inputs.variables[j], float(bins.edges[j, trees.nodes.bin[at]])
    levels = variable.levels or ()
    if bins.categorical[j]:
        on_the_left = tuple(name for i, name in enumerate(levels) if i == edge)
    else:
        on_the_left = tuple(name for i, name in enumerate(levels) if i <= edge)
    left, right, missing = (_subtree(comparison, trees, bins, (r, k, BRANCHES * node + c), sign) for c in (1, 2, 3))
    left_share = float(trees.nodes.left_share[at])
    return Split(
        predictor=variable.name,
        threshold=edge,
        levels=on_the_left,
        left=left,
        right=right,
        missing=missing if left_share == OWN_BRANCH else None,
        left_share=left_share,
    )
