"""How far the logit and LogitBoost move when the rows are drawn again."""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Floats, Integers
from ..numerics.threads import map_on_threads
from .logitboost.model import boost
from .names import LOGITBOOST
from .result import Comparison
from .rivals import fit_rivals
from .shapes import Shape, class_worth, partial_dependence, shape_cases

RESAMPLES = 12
MAX_ROWS = 5_000
_ROWS_AVERAGED = 50


@dataclass(frozen=True)
class Stability:
    """One predictor's shape in each resample. A spread is the standard deviation between them, averaged along it."""

    shapes: list[Shape]

    @property
    def boosted_spread(self) -> Floats:
        """After each round."""
        return np.asarray(np.std([shape.boosted[LOGITBOOST] for shape in self.shapes], axis=0, ddof=1).mean(axis=1))

    @property
    def logit_spread(self) -> float:
        fitted = [shape.logit for shape in self.shapes if shape.logit is not None]
        return float(np.std(fitted, axis=0, ddof=1).mean()) if len(fitted) > 1 else np.nan


def resample(comparison: Comparison, predictor: str, outcome: str | None, seed: int = 0) -> Stability:
    """Refit both models to rows drawn with replacement; where rows belong together, to whole groups."""
    task, encoder = comparison.task, comparison.boosting(LOGITBOOST).booster.encoder
    cases, worth = shape_cases(comparison, predictor, _ROWS_AVERAGED), class_worth(task.names, outcome)

    def refit(rows: Integers) -> Shape:
        encoded = encoder.encode([x[rows] for x in task.inputs.values])
        booster = boost(encoder, encoded, task.classes[rows], len(task.names), comparison.settings)
        rivals = fit_rivals(task, rows, comparison.rivals.priors, [comparison.logit])
        return partial_dependence(cases, worth, {LOGITBOOST: booster}, rivals, comparison.logit)

    random = np.random.default_rng(seed)
    samples = [_draw_rows(comparison.folds.units, comparison.n_rows, random) for _ in range(RESAMPLES)]
    return Stability(map_on_threads(refit, samples))


def _draw_rows(units: Integers | None, n_rows: int, random: np.random.Generator) -> Integers:
    unit_of = np.arange(n_rows) if units is None else units
    n_units, share = int(unit_of.max()) + 1, min(MAX_ROWS / n_rows, 1)
    drawn = random.integers(n_units, size=max(round(n_units * share), 2))
    times_drawn = np.bincount(drawn, minlength=n_units)
    return np.repeat(np.arange(n_rows), times_drawn[unit_of])
