"""Looking inside a comparison: ROC curves, decision regions, and what one round did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, sample_rows
from ..tables.columns import Variable
from .features import Features
from .logitboost.binning import Bins
from .logitboost.lines import Lines
from .logitboost.responses import learner_count, working_pairs
from .logitboost.trees import BRANCHES, NO_SPLIT, OWN_BRANCH, Trees
from .result import Comparison
from .rivals import LOGITBOOST


@dataclass(frozen=True)
class RocCurve:
    name: str
    false_positives: Floats
    true_positives: Floats
    area: float


@dataclass(frozen=True)
class Slice:
    """`predictions` runs over the `grid` of each axis, the first fastest. A level's place is its position."""

    axes: tuple[Variable, ...]
    held: dict[str, float | str]
    grid: tuple[Floats, ...]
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


def roc_curves(comparison: Comparison, rounds: int, max_points: int = 300) -> list[RocCurve]:
    """Each class against the rest, held out. Areas are exact; the curves are thinned for drawing."""
    from sklearn.metrics import auc, roc_curve  # noqa: PLC0415 - most of a second, which the first chart should not pay

    probabilities, curves = comparison.held_out_probabilities(rounds), []
    for k in range(len(comparison.classes) == 2, len(comparison.classes)):
        x, y, _ = roc_curve(comparison.task.classes == k, probabilities[:, k])
        shown = np.unique(np.searchsorted(x + y, np.linspace(0, 2, max_points)))
        curves.append(RocCurve(comparison.classes[k], x[shown], y[shown], float(auc(x, y))))
    return curves


def slice_model(
    comparison: Comparison,
    axes: Sequence[str],
    held: Mapping[str, float | str] | None = None,
    *,
    model: str = LOGITBOOST,
    rounds: int | None = None,
) -> Slice:
    """Predictions along one or two predictors; the rest are `held`, or at their mean or commonest level."""
    inputs = comparison.task.inputs
    still = inputs.held_still(axes, held)
    chosen = inputs.select([inputs.position(name) for name in axes])
    grid = [
        np.arange(float(len(v.levels))) if v.levels else np.linspace(np.nanmin(x), np.nanmax(x), 70)
        for v, x in zip(chosen.variables, chosen.values, strict=True)
    ]
    mesh = {
        v.name: np.array(v.levels)[along.ravel().astype(int)] if v.levels else along.ravel()
        for v, along in zip(chosen.variables, np.meshgrid(*grid), strict=True)
    }
    return Slice(chosen.variables, still, tuple(grid), comparison.predict(pd.DataFrame(mesh | still), model, rounds))


def weighted_points(comparison: Comparison, rounds: int, most: int = 2_000) -> tuple[pd.DataFrame, pd.Series, Floats]:
    """A sample of rows, levels as positions; their classes; and the weight that round `rounds` gave each."""
    task, booster = comparison.task, comparison.booster
    shown = sample_rows(len(task.classes), most)
    values, classes, index = [x[shown] for x in task.inputs.values], task.classes[shown], task.inputs.index[shown]
    before = booster.probabilities(booster.encoder.encode(values), comparison.check_round(rounds) - 1)
    pairs = np.empty((learner_count(len(task.names)), len(shown)), complex)
    working_pairs(before.T.copy(), classes.astype(np.int32), 0, len(shown), pairs)
    return (
        pd.DataFrame(np.array(values).T, index, task.inputs.names),
        pd.Series(pd.Categorical.from_codes(classes, pd.Index(task.names)), index, name=task.target),
        pairs.imag.mean(axis=0),
    )


def weak_learners(comparison: Comparison, rounds: int) -> dict[str, Split | Line | float]:
    """What round `rounds` adds to each class's score. With two classes, the first class's log odds."""
    r, learners, encoder = comparison.check_round(rounds) - 1, comparison.booster.learners, comparison.booster.encoder
    names = comparison.classes[: learner_count(len(comparison.classes))]
    if isinstance(learners, Trees):
        assert isinstance(encoder, Bins)
        return {name: _subtree(comparison, learners, encoder, (r, k, 0)) for k, name in enumerate(names)}
    assert isinstance(encoder, Features)
    terms = encoder.labels(comparison.task.inputs.variables)
    return {name: _line(learners, encoder, terms, (r, k)) for k, name in enumerate(names)}


def _line(lines: Lines, features: Features, terms: list[str], at: tuple[int, int]) -> Line:
    f = lines.column[at]
    slope = float(lines.slope[at] / features.scale[f])
    return Line(terms[f], float(lines.intercept[at] - slope * features.mean[f]), slope)


def _subtree(comparison: Comparison, trees: Trees, bins: Bins, at: tuple[int, int, int]) -> Split | float:
    r, k, node = at
    if node >= trees.nodes.column.shape[2] or (j := trees.nodes.column[at]) == NO_SPLIT:
        return float(trees.nodes.value[at])
    variable, edge = comparison.task.inputs.variables[j], float(bins.edges[j, trees.nodes.bin[at]])
    levels = tuple(
        name for i, name in enumerate(variable.levels or ()) if (i == edge if bins.categorical[j] else i <= edge)
    )
    left, right, missing = (_subtree(comparison, trees, bins, (r, k, BRANCHES * node + c)) for c in (1, 2, 3))
    left_share = float(trees.nodes.left_share[at])
    return Split(
        predictor=variable.name,
        threshold=edge,
        levels=levels,
        left=left,
        right=right,
        missing=missing if left_share == OWN_BRANCH else None,
        left_share=left_share,
    )
