"""What boosting learnt of each predictor, round by round, beside what the logit allows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats, sample_rows
from ..problems import InputError, listed, quoted
from ..progress import checkpoint
from ..tables.columns import Variable
from .logitboost.model import Booster
from .names import LOGITBOOST, MULTINOMIAL
from .near_copies import matching_values
from .result import Comparison
from .rivals import Rivals

MAX_TICKS = 24
SAMPLE_ROWS = 150


@dataclass(frozen=True, kw_only=True)
class Shape:
    """Partial dependence: the mean prediction over a sample of rows, with one predictor set to each tick."""

    variable: Variable
    copies: list[str]  # its near-copies, which move with it
    ticks: Floats  # values, or positions among the levels
    boosted: dict[str, Floats]  # for each booster, by round and tick
    logit: Floats | None


@dataclass(frozen=True, kw_only=True)
class ShapeCases:
    """A sample of rows, repeated for each tick of one predictor."""

    variable: Variable
    copies: list[str]
    ticks: Floats
    values: list[Floats]  # of every predictor


def usual_outcome(comparison: Comparison) -> str | None:
    """The class whose probability is drawn; None, for the mean grade, where the classes lie in order."""
    task = comparison.task
    in_order = task.ordered and len(task.names) > 2 and comparison.logit != MULTINOMIAL
    return None if in_order else task.names[task.positive]


def by_importance(comparison: Comparison) -> list[str]:
    """The predictors, the most important at LogitBoost's best round first."""
    return list(comparison.importances().sort_values(ascending=False, kind="stable").index)


def shapes(
    comparison: Comparison, predictors: Sequence[str], outcome: str | None, boosters: Sequence[str] = (LOGITBOOST,)
) -> list[Shape]:
    """Of the probability of the class `outcome` or, with None, of the mean grade: 1 for the lowest, and so on up."""
    fitted = {name: comparison.boosting(name).booster for name in boosters}
    worth, found = class_worth(comparison.classes, outcome), []
    for name in predictors:
        cases = shape_cases(comparison, name, SAMPLE_ROWS)
        found.append(partial_dependence(cases, worth, fitted, comparison.rivals, comparison.logit))
    return found


def class_worth(names: tuple[str, ...], outcome: str | None) -> Floats:
    """What each class's probability counts for in a shape."""
    if outcome is not None and outcome not in names:
        raise InputError(f"There is no class {quoted(outcome)}. Choose from {listed(names)}.")
    return np.arange(1.0, len(names) + 1) if outcome is None else np.eye(len(names))[names.index(outcome)]


def shape_cases(comparison: Comparison, predictor: str, n_rows: int) -> ShapeCases:
    inputs = comparison.task.inputs
    j, copies = inputs.position(predictor), comparison.near_copies(predictor)
    ticks, rows = _ticks(inputs.variables[j], inputs.values[j]), sample_rows(len(inputs.index), n_rows)
    values = [np.tile(x[rows], len(ticks)) for x in inputs.values]
    values[j] = np.repeat(ticks, len(rows))
    for k in map(inputs.position, copies):
        values[k] = np.repeat(matching_values(inputs.values[j], ticks, inputs.values[k]), len(rows))
    return ShapeCases(variable=inputs.variables[j], copies=copies, ticks=ticks, values=values)


def partial_dependence(
    cases: ShapeCases, worth: Floats, boosters: Mapping[str, Booster], rivals: Rivals, logit: str
) -> Shape:
    def at_each_tick(predicted: Floats) -> Floats:
        return np.asarray(predicted.reshape(*predicted.shape[:-1], len(cases.ticks), -1).mean(axis=-1, dtype=float))

    by_logit = None
    if logit in rivals.models:
        by_logit = at_each_tick(rivals.probabilities(cases.values, [logit])[logit] @ worth)
    boosted = {name: at_each_tick(_expected_worth(booster, cases.values, worth)) for name, booster in boosters.items()}
    return Shape(variable=cases.variable, copies=cases.copies, ticks=cases.ticks, boosted=boosted, logit=by_logit)


def _expected_worth(booster: Booster, cases: Sequence[Floats], worth: Floats) -> Floats:
    """By round and case. Single precision is ample for a picture, and its exponential is several times as fast."""
    expected, single = np.empty((booster.rounds, len(cases[0])), np.float32), worth.astype(np.float32)
    for block, history in booster.score_histories(booster.encoder.encode(cases)):
        checkpoint()
        scores = history.astype(np.float32)
        if booster.ordinal:
            # P(Y > k) is σ(F - θ_k), which tanh gives with no overflow. Passing a cut adds the step in worth.
            above = 0.5 + 0.5 * np.tanh((scores - booster.thresholds[1:, :, None].astype(np.float32)) / 2)
            expected[:, block] = single[0] + np.diff(single) @ above
        else:
            scores -= scores.max(axis=1, keepdims=True)
            odds = np.exp(scores, out=scores)
            expected[:, block] = single @ odds / odds.sum(axis=1)
    return np.asarray(expected)


def _ticks(variable: Variable, x: Floats) -> Floats:
    """The commonest levels, every value of a few, or even steps that leave out the outermost hundredths."""
    present = x[~np.isnan(x)]
    values, counts = np.unique(present, return_counts=True)
    if variable.levels or len(values) <= MAX_TICKS:
        return values[np.sort(np.argsort(-counts, kind="stable")[:MAX_TICKS])]
    low, high = np.quantile(present, [0.01, 0.99])
    return np.linspace(low, high, MAX_TICKS) if low < high else np.linspace(values[0], values[-1], MAX_TICKS)
