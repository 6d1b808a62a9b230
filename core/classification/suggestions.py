"""Where boosting and the logit part: the squares, interactions and categories that the logit plainly lacks.

Boosting's most important predictors are the suspects. Each change is tried on a logit of those, in a sample of rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from ..models.features import independent_features
from ..models.improvements import MIN_BIC_GAIN, as_category
from ..models.logit_kinds import fit_classes
from ..models.terms import Terms
from ..numerics.arrays import Floats, sample_rows
from ..tables.columns import Variable
from .names import CUMULATIVE, MULTINOMIAL
from .result import Comparison
from .rivals import term_count
from .shapes import by_importance

MAX_SUGGESTIONS = 2
MAX_SUSPECTS = 12
MAX_PAIRED_SUSPECTS = 5
_MAX_PARAMETERS = 150
_SAMPLE_ROWS = 5_000


@dataclass(frozen=True)
class Suggestion:
    kind: Literal["square", "interaction", "category"]
    predictors: tuple[str, ...]
    bic_gain: float = np.nan

    def added_to(self, terms: Terms) -> Terms:
        """For a square or an interaction."""
        if self.kind == "square":
            return replace(terms, squares=[*terms.squares, *self.predictors])
        return replace(terms, interactions=[*terms.interactions, (self.predictors[0], self.predictors[1])])


def suggest_terms(comparison: Comparison) -> list[Suggestion]:
    """The strongest first, and each later one given those before it.

    With correlated predictors a missing square can pass for an interaction, and the other way round.
    """
    probe = _Probe(comparison)
    found: list[Suggestion] = []
    terms, variables = probe.terms, probe.variables
    curved = {*terms.squares, *(name for name, degree in terms.powers.items() if degree > 1)}
    paired = {frozenset(pair) for pair in terms.interactions}
    candidates = [Suggestion("square", (v.name,)) for v in variables if v.levels is None and v.name not in curved]
    candidates += [
        Suggestion("interaction", (first.name, second.name))
        for first, second in combinations(variables[:MAX_PAIRED_SUSPECTS], 2)
        if frozenset((first.name, second.name)) not in paired
        and term_count(first) * term_count(second) * probe.slopes_a_term <= _MAX_PARAMETERS
    ]
    while candidates and len(found) < MAX_SUGGESTIONS:
        ranked = _strongest([replace(each, bic_gain=probe.gain(each.added_to(probe.terms))) for each in candidates])
        if ranked:
            found.append(ranked[0])
            probe.rebase(ranked[0].added_to(probe.terms))
        candidates = ranked[1:]
    return found


def suggest_categories(comparison: Comparison) -> list[Suggestion]:
    """Predictors of a few whole numbers that fit far better as categories, the strongest first."""
    probe, found = _Probe(comparison), []
    for j, (variable, x) in enumerate(zip(probe.variables, probe.columns, strict=True)):
        if variable.levels or variable.name in _named(probe.terms):
            continue
        if category := as_category(variable, x):
            variables, columns = list(probe.variables), list(probe.columns)
            variables[j], columns[j] = category
            found.append(Suggestion("category", (variable.name,), probe.gain(probe.terms, variables, columns)))
    return _strongest(found)


def _strongest(candidates: list[Suggestion]) -> list[Suggestion]:
    return sorted((each for each in candidates if each.bic_gain > MIN_BIC_GAIN), key=lambda each: -each.bic_gain)


def _named(terms: Terms) -> set[str]:
    return {*terms.squares, *terms.powers, *terms.logs, *(name for pair in terms.interactions for name in pair)}


class _Probe:
    """A small logit to try changes on. It has no variables where there is no logit or only one class."""

    def __init__(self, comparison: Comparison) -> None:
        task, rows = comparison.task, sample_rows(comparison.n_rows, _SAMPLE_ROWS)
        self.logit, self.terms = comparison.logit, task.terms
        present, self.classes = np.unique(task.classes[rows], return_inverse=True)
        self.n_classes = len(present)
        self.slopes_a_term = self.n_classes - 1 if self.logit == MULTINOMIAL else 1
        # The rows of a group may be no more evidence than one of them.
        units = comparison.folds.units
        self.n_units = len(rows) if units is None else len(np.unique(units[rows]))
        usable = self.logit in comparison.models and self.n_classes > 1
        chosen = task.inputs.select(self._suspects(comparison) if usable else [])
        self.variables, self.columns = chosen.variables, [x[rows] for x in chosen.values]
        self.base: tuple[float, float] | None = None

    def rebase(self, terms: Terms) -> None:
        self.terms, self.base = terms, None

    def gain(self, terms: Terms, variables: Sequence[Variable] = (), columns: Sequence[Floats] = ()) -> float:
        """How far BIC falls with other terms, or other variables. It is NaN where a fit tells nothing."""
        if self.base is None:
            self.base = self._fit(self.terms, self.variables, self.columns)
        deviance, penalty = self.base
        # A logit that separates the classes has too little deviance left to lose, and is the slowest to fit.
        if not deviance > MIN_BIC_GAIN:
            return np.nan
        return deviance + penalty - sum(self._fit(terms, variables or self.variables, columns or self.columns))

    def _fit(self, terms: Terms, variables: Sequence[Variable], columns: Sequence[Floats]) -> tuple[float, float]:
        """The two parts of BIC: the deviance, and the penalty for the parameters."""
        _, matrix = independent_features(variables, columns, terms)
        if 2 * (matrix.width - 1) >= len(self.classes):
            return np.nan, np.nan
        maximum = fit_classes(matrix, self.classes, self.n_classes, cumulative=self.logit == CUMULATIVE).maximum
        deviance = -2 * maximum.log_likelihood * self.n_units / len(self.classes)
        return deviance, float(np.log(self.n_units) * len(maximum.parameters))

    def _suspects(self, comparison: Comparison) -> list[int]:
        inputs, chosen, room = comparison.task.inputs, [], _MAX_PARAMETERS
        named = _named(self.terms)
        for rank, name in enumerate(by_importance(comparison)):
            if rank < MAX_SUSPECTS or name in named:
                j = inputs.position(name)
                cost = term_count(inputs.variables[j]) * self.slopes_a_term
                if cost <= room or name in named:
                    chosen.append(j)
                    room -= cost
        return chosen
