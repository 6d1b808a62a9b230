"""What a fit shows that is safe to quote, and how large each predictor's effect is."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.inference import SIGNIFICANT
from .effects import MAX_AVERAGED_ROWS, Effect, Value, average_predictions
from .fit import Fit

Finding = Literal[
    "no_predictors",
    "perfect",  # no residual, or classes that are wholly separated
    "untestable",  # too few groups for so many terms, or an infinite estimate among clustered ones
    "chance",
    "shared",  # the model is significant, but no one predictor is
    "clear",
]
Shape = Literal["slope", "ratio", "range", "peak", "trough", "levels"]
# A curve turns only if it comes back by this share of its whole rise and fall.
MIN_TURN = 0.1
# With a larger standard error a probability could be anything, as it can between separated classes.
MAX_ERROR_OF_A_PROBABILITY = 0.5


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    clear: tuple[str, ...] = ()  # predictors, the strongest first


@dataclass(frozen=True)
class Interaction:
    names: tuple[str, str]
    p_adjusted: float  # for the number of interactions
    clear: bool


@dataclass(frozen=True)
class EffectSize:
    """As the predictor goes from `start` to `end`, the mean prediction of `outcome` goes from `before` to `after`.

    The `shape` says what those are:
    - "slope": a round step that gives the same change wherever it is taken;
    - "ratio": the same for a rise of 10%, where the predictor is logged;
    - "range": the quartiles, or the ends if those tie or are the only values;
    - "peak", "trough": the end of the range that differs more, and then the turning point;
    - "levels": the two levels that differ most clearly, the one with the lesser prediction first.
    """

    name: str
    shape: Shape
    outcome: str
    start: Value
    end: Value
    before: float
    after: float

    @property
    def change(self) -> float:
        return self.after - self.before


def judge(fit: Fit) -> Verdict:
    """Predictors are named only if the whole model is significant, and then by p-values that allow for their number."""
    if not fit.sources:
        return Verdict("no_predictors")
    if fit.perfect:
        return Verdict("perfect")
    if np.isnan(fit.overall_test.p_value):
        return Verdict("untestable")
    if not fit.overall_test.significant:
        return Verdict("chance")
    adjusted = fit.predictor_tests["p_adjusted"]
    clear = tuple(name for name in strongest_first(fit) if adjusted[name] < SIGNIFICANT)
    return Verdict("clear" if clear else "shared", clear)


def significant_only_alone(fit: Fit) -> list[str]:
    """Predictors whose own tests pass, but which the verdict does not name, as it allows for their number."""
    tests, clear = fit.predictor_tests, judge(fit).clear
    passing = [name for name in strongest_first(fit) if tests["p_value"][name] < SIGNIFICANT]
    return [name for name in passing if name not in clear] if len(tests) > 1 else []


def judge_interactions(fit: Fit) -> list[Interaction]:
    """Those that can be tested, the strongest first. None where the verdict names no predictor."""
    if not judge(fit).clear:
        return []
    tests = fit.interaction_tests.dropna().sort_values("p_value", kind="stable")
    found = zip(tests["first"], tests["second"], tests["p_adjusted"], strict=True)
    return [Interaction(_number_first(fit, first, second), p, p < SIGNIFICANT) for first, second, p in found]


def _number_first(fit: Fit, first: str, second: str) -> tuple[str, str]:
    """So that it is a slope that differs between groups."""
    has_levels = [bool(fit.inputs.variables[fit.inputs.position(name)].levels) for name in (first, second)]
    return (second, first) if has_levels == [True, False] else (first, second)


def strongest_first(fit: Fit) -> list[str]:
    """The predictors that were not set aside, by their p-values, or by their statistics where those are too small."""
    tests = fit.predictor_tests
    return list(tests.sort_values(["p_value", "statistic"], ascending=[True, False], kind="stable").index)


def effect_size(fit: Fit, name: str) -> EffectSize | None:
    """Averaged over any predictor that it interacts with. None where an empty cell or separation leaves it unknown."""
    j = fit.inputs.position(name)
    if fit.inputs.variables[j].levels:
        return _clearest_pair(_effect(fit, name, None), fit.inputs.values[j])
    if (j, j) in fit.sources and (turn := _turn(_effect(fit, name, None))):
        return turn
    shape, start, end = _step(fit, j)
    effect = _effect(fit, name, [float(start), float(end)])
    if not np.isfinite(effect.means).all():
        return None
    most_changed = int(np.abs(np.diff(effect.means[0], axis=0)).argmax())
    return _size(effect, shape, most_changed, 0, 1)


def effect_sizes_by(fit: Fit, name: str, by: str) -> dict[Value, EffectSize]:
    """The change that `effect_size` tells, at each level or quartile of `by` where it is known."""
    if (size := effect_size(fit, name)) is None:
        return {}
    effect, k = _effect(fit, name, [size.start, size.end], by), fit.outcomes.index(size.outcome)
    shape: Shape = "range" if size.shape in ("peak", "trough") else size.shape
    return {
        value: replace(size, shape=shape, before=float(before), after=float(after))
        for value, (before, after) in zip(effect.by_values, effect.means[:, :, k], strict=True)
        if np.isfinite(before + after)
    }


def round_step(spread: float, *, whole: bool = False) -> float:
    """One unit where that is a sensible step for a predictor of this standard deviation, or else a power of ten."""
    if spread == 0 or (spread < 50 and (whole or spread >= 0.3)):
        return 1.0
    return float(10 ** np.floor(np.log10(2 * spread)))


def _effect(fit: Fit, name: str, at: list[Value] | None, by: str | None = None) -> Effect:
    effect = average_predictions(fit, name, at, by=by, max_rows=MAX_AVERAGED_ROWS)
    if not fit.classes:
        return effect
    arbitrary = np.linalg.norm(effect.errors, axis=-1) > MAX_ERROR_OF_A_PROBABILITY
    return replace(effect, means=np.where(arbitrary, np.nan, effect.means))


def _step(fit: Fit, j: int) -> tuple[Shape, float, float]:
    """From where to where a numeric predictor is moved to tell its effect."""
    x = fit.inputs.values[j]
    if np.isin(x, [x.min(), x.max()]).all():
        return "range", x.min(), x.max()
    lower, upper = np.quantile(x, [0.25, 0.75], method="nearest")
    if not fit.is_linear or (j, j) in fit.sources:
        return ("range", lower, upper) if lower < upper else ("range", x.min(), x.max())
    if j in fit.design.logged:
        return "ratio", lower, 1.1 * lower
    return "slope", lower, lower + round_step(float(x.std()), whole=np.array_equal(x, x.round()))


def _clearest_pair(effect: Effect, codes: Floats) -> EffectSize | None:
    """Differences are weighed by their levels' rows, or a level of five rows would make the headline by chance."""
    known = np.flatnonzero(np.isfinite(effect.means[0]).all(axis=1))
    if len(known) < 2:
        return None
    variances = 1 / np.bincount(codes.astype(int), minlength=len(effect.at))[known]
    spreads = np.sqrt(variances[:, None] + variances)
    pairs = []
    for k, means in enumerate(effect.means[0, known].T):
        clearness = (means - means[:, None]) / spreads
        np.fill_diagonal(clearness, -np.inf)
        low, high = np.unravel_index(clearness.argmax(), clearness.shape)
        pairs.append((clearness[low, high], _size(effect, "levels", k, int(known[low]), int(known[high]))))
    return max(pairs, key=lambda pair: pair[0])[1]


def _turn(effect: Effect) -> EffectSize | None:
    if not np.isfinite(effect.means).all():
        return None
    means = effect.means[0]
    # A middle class rises and falls even along a straight line, so an ordered response is told by an end class.
    choices = [0, means.shape[1] - 1] if effect.fit.kind == "cumulative" else list(range(means.shape[1]))
    k = max(choices, key=lambda k: np.ptp(means[:, k]))
    curve, turns = means[:, k], []
    extremes: dict[Shape, int] = {"peak": int(curve.argmax()), "trough": int(curve.argmin())}
    for shape, at in extremes.items():
        from_ends = np.abs(curve[[0, -1]] - curve[at])
        if from_ends.min() > MIN_TURN * np.ptp(curve):
            turns.append(_size(effect, shape, k, 0 if from_ends[0] > from_ends[1] else -1, at))
    return max(turns, key=lambda turn: abs(turn.change), default=None)


def _size(effect: Effect, shape: Shape, k: int, start: int, end: int) -> EffectSize:
    return EffectSize(
        name=effect.name,
        shape=shape,
        outcome=effect.fit.outcomes[k],
        start=effect.at[start],
        end=effect.at[end],
        before=float(effect.means[0, start, k]),
        after=float(effect.means[0, end, k]),
    )
