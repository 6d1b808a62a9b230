"""Where boosting and the logit part: the squares, interactions and categories that the logit plainly lacks.

Boosting's most important predictors are the suspects. Each change is tried on a logit of those, in a sample of rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Literal

import numpy as np

from ..models.features import independent_features
from ..models.improvements import MIN_BIC_GAIN, as_category
from ..models.logit_kinds import Logit, fit_classes
from ..models.terms import Terms
from ..numerics.arrays import Floats, sample_rows
from ..tables.columns import Variable
from .names import CUMULATIVE, MULTINOMIAL
from .result import Comparison
from .rivals import term_count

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
    candidates = _candidates(probe)
    while candidates and len(found) < MAX_SUGGESTIONS:
        tried = [replace(each, bic_gain=probe.gain(each.added_to(probe.terms))) for each in candidates]
        ranked = _strongest(tried)
        if ranked:
            found.append(ranked[0])
            probe.rebase(ranked[0].added_to(probe.terms))
        candidates = ranked[1:]
    return found


def _candidates(probe: "_Probe") -> list[Suggestion]:
    """Near-copies are tried through their leader alone, as the product of two of them is merely a square."""
    terms = probe.terms
    curved = {*terms.squares, *(name for name, degree in terms.powers.items() if degree > 1)}
    straight = [variable for variable in probe.leaders if variable.levels is None and variable.name not in curved]
    candidates = [Suggestion("square", (variable.name,)) for variable in straight]
    paired = {frozenset(pair) for pair in terms.interactions}
    for first, second in combinations(probe.leaders[:MAX_PAIRED_SUSPECTS], 2):
        pair, n_parameters = (first.name, second.name), term_count(first) * term_count(second) * probe.slopes_a_term
        if frozenset(pair) not in paired and n_parameters <= _MAX_PARAMETERS:
            candidates.append(Suggestion("interaction", pair))
    return candidates


def suggest_categories(comparison: Comparison) -> list[Suggestion]:
    """Predictors of a few whole numbers that fit far better as categories, the strongest first."""
    probe, found = _Probe(comparison), []
    for j, (variable, x) in enumerate(zip(probe.variables, probe.columns, strict=True)):
        if variable.levels or variable.name in _named(probe.terms) or variable not in probe.leaders:
            continue
        if category := as_category(variable, x):
            variables, columns = list(probe.variables), list(probe.columns)
            variables[j], columns[j] = category
            found.append(Suggestion("category", (variable.name,), probe.gain(probe.terms, variables, columns)))
    return _strongest(found)


def _strongest(candidates: list[Suggestion]) -> list[Suggestion]:
    return sorted((each for each in candidates if each.bic_gain > MIN_BIC_GAIN), key=lambda each: -each.bic_gain)


def _named(terms: Terms) -> set[str]:
    return {*terms.squares, *terms.powers, *terms.logs, *chain.from_iterable(terms.interactions)}


def _logit_can_gain(comparison: Comparison) -> bool:
    """Not if there is none, or if it already separates the classes and so has next to no deviance to lose."""
    if comparison.logit not in comparison.models:
        return False
    logit = comparison.rivals.models[comparison.logit].model
    assert isinstance(logit, Logit)
    return -2 * logit.maximum.log_likelihood > MIN_BIC_GAIN


class _Probe:
    """A small logit to try changes on. It has no variables where no change could help, or there is only one class."""

    def __init__(self, comparison: Comparison) -> None:
        task, rows = comparison.task, sample_rows(comparison.n_rows, _SAMPLE_ROWS)
        self.logit, self.terms = comparison.logit, task.terms
        present, self.classes = np.unique(task.classes[rows], return_inverse=True)
        self.n_classes = len(present)
        self.slopes_a_term = self.n_classes - 1 if self.logit == MULTINOMIAL else 1
        # The rows of a group may be no more evidence than one of them.
        units = comparison.folds.units
        self.n_units = len(rows) if units is None else len(np.unique(units[rows]))
        usable = _logit_can_gain(comparison) and self.n_classes > 1
        chosen = task.inputs.select(self._suspects(comparison) if usable else [])
        self.variables, self.columns = chosen.variables, [x[rows] for x in chosen.values]
        leading = {group[0] for group in comparison.predictor_groups}
        self.leaders = [variable for variable in self.variables if variable.name in leading]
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
        """The leading predictors and then their near-copies, as far as there is room; and all that have a term."""
        groups, named = comparison.predictor_groups[:MAX_SUSPECTS], _named(self.terms)
        wanted = [group[0] for group in groups]
        for _, *copies in groups:
            wanted += copies
        inputs, chosen, room = comparison.task.inputs, [], _MAX_PARAMETERS
        wanted += [name for name in inputs.names if name in named and name not in wanted]
        for name in wanted:
            j = inputs.position(name)
            cost = term_count(inputs.variables[j]) * self.slopes_a_term
            if cost <= room or name in named:
                chosen.append(j)
                room -= cost
        return chosen
