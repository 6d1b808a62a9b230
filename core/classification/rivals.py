"""The classical models, fitted to one set of training rows. One that cannot be fitted leaves the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from ..models.features import Features, drop_dependent, learn_features
from ..models.logit_kinds import Logit, fit_classes
from ..models.matrix import FeatureMatrix
from ..models.memory import logit_bytes, matrix_bytes
from ..models.terms import Terms, list_terms
from ..numerics.arrays import Floats, Integers, Mask, row_blocks
from ..problems import InputError, Notice, listed
from ..tables.columns import Variable
from .discriminant import (
    ClassMoments,
    LinearDiscriminant,
    QuadraticDiscriminant,
    class_moments,
    fit_linear,
    fit_quadratic,
)
from .names import BASELINE, CUMULATIVE, LINEAR, LOGISTIC, LOGITS, MULTINOMIAL, QUADRATIC
from .task import Task

MAX_FEATURES = 500
MAX_CELLS = 100_000_000
_SCORED_ROWS = 50_000  # at a time

Priors = Literal["shares", "equal"]


@dataclass(frozen=True)
class Rival:
    features: Features
    model: Logit | LinearDiscriminant | QuadraticDiscriminant


@dataclass(frozen=True)
class Rivals:
    """The models know only the classes that have a share. The shares are the baseline's answer."""

    shares: Floats
    priors: Priors
    models: dict[str, Rival]
    failures: dict[str, str]

    def probabilities(self, columns: Sequence[Floats], names: Sequence[str] | None = None) -> dict[str, Floats]:
        """Of every model, or those named."""
        shape = (len(columns[0]), len(self.shares))
        chosen = {name: rival for name, rival in self.models.items() if names is None or name in names}
        found = {name: np.zeros(shape) for name in chosen}
        codings = {id(rival.features): rival.features for rival in chosen.values()}
        for rows in row_blocks(shape[0], _SCORED_ROWS):
            matrices = {key: features.matrix([x[rows] for x in columns]) for key, features in codings.items()}
            for name, rival in chosen.items():
                found[name][rows, self.shares > 0] = rival.model.probabilities(matrices[id(rival.features)])
        return {BASELINE: np.broadcast_to(self.shares, shape), **found}


def logit_names(task: Task) -> list[str]:
    """Numbers may only be codes for the classes, so an order assumed from them is put to the test."""
    if len(task.names) == 2:
        return [LOGISTIC]
    if task.order_assumed:
        return [CUMULATIVE, MULTINOMIAL]
    return [CUMULATIVE if task.ordered else MULTINOMIAL]


def class_priors(priors: Priors, counts: Integers) -> Floats:
    return np.asarray(counts / counts.sum()) if priors == "shares" else np.full(len(counts), 1 / len(counts))


def fit_rivals(task: Task, rows: Mask | Integers | slice, priors: Priors, only: Sequence[str] = ()) -> Rivals:
    """Scaling and the filling of gaps are learnt from `rows` alone. Only the logits take the task's terms."""
    counts = np.bincount(task.classes[rows], minlength=len(task.names))
    present = counts > 0
    classes: Integers = (present.cumsum() - 1)[task.classes[rows]]
    names = [name for name, seen in zip(task.names, present, strict=True) if seen]

    @cache
    def coded(with_terms: bool) -> tuple[Features, FeatureMatrix]:
        check_width(task.inputs.variables, len(task.classes))
        if len(names) < 2:
            raise InputError("A fold leaves only one class to learn from.")
        terms = task.terms if with_terms else Terms()
        learnt = learn_features(task.inputs.variables, [x[rows] for x in task.inputs.values], terms)
        features, matrix = drop_dependent(*learnt)
        if not 1 < matrix.width < len(classes):
            raise InputError("Some fold leaves no predictor that varies, or as many terms as rows.")
        return features, matrix

    @cache
    def moments() -> ClassMoments:
        return class_moments(coded(False)[1], classes, len(names))

    def fit(name: str) -> Rival:
        features, matrix = coded(name in LOGITS and task.has_terms)
        if name in LOGITS:
            return Rival(features, fit_classes(matrix, classes, len(names), cumulative=name == CUMULATIVE))
        prior = class_priors(priors, counts[present])
        if name == LINEAR:
            return Rival(features, fit_linear(moments(), prior, features.labels))
        return Rival(features, fit_quadratic(moments(), prior, features.labels, names))

    models, failures = {}, {}
    for name in only or (*logit_names(task), LINEAR, QUADRATIC):
        try:
            models[name] = fit(name)
        except InputError as error:
            failures[name] = str(error)
    return Rivals(shares=counts / counts.sum(), priors=priors, models=models, failures=failures)


def bytes_needed(task: Task) -> int:
    """The most that `fit_rivals` holds, on one thread."""
    variables, n_rows, n_classes = task.inputs.variables, len(task.classes), len(task.names)
    try:
        check_width(variables, n_rows)
        plain, terms = (list_terms(variables, own, n_rows) for own in (Terms(), task.terms))
    except InputError:
        return 0
    logit = max(
        logit_bytes(terms, n_rows, n_classes, ordered=name == CUMULATIVE, threads=1) for name in logit_names(task)
    )
    coding = 8 * n_rows * (len(variables) + len(task.terms.logs) + 4) + matrix_bytes(terms, n_rows)
    discriminants = 3 * 8 * n_classes * len(plain) ** 2
    return max(logit, coding) + discriminants + (matrix_bytes(plain, n_rows) if task.has_terms else 0)


def term_count(variable: Variable) -> int:
    return max(len(variable.levels or ()) - 1, 1)


def check_width(variables: Sequence[Variable], n_rows: int) -> None:
    width = sum(map(term_count, variables))
    if width > MAX_FEATURES or width * n_rows > MAX_CELLS:
        raise InputError(f"There are {width:,} terms; the limits are {MAX_FEATURES} and {MAX_CELLS:,} rows × terms.")


def rival_notices(rivals: Rivals, failures: dict[str, str]) -> list[Notice]:
    notices = []
    for why in dict.fromkeys(failures.values()):
        names = " or ".join(name.lower() for name, reason in failures.items() if reason == why)
        notices.append(Notice("model_failed", f"There is no {names}. {why}"))
    if aside := dict.fromkeys(label for rival in rivals.models.values() for label in rival.features.set_aside):
        text = f"The classical models set aside {listed(aside)}: constant, or a linear combination of earlier terms."
        notices.append(Notice("dependent", text))
    for name, rival in rivals.models.items():
        if isinstance(rival.model, Logit) and rival.model.maximum.separated:
            text = (
                f"Separation: the predictors tell some classes apart without error, so the {name.lower()} "
                "has no finite estimates for them. It still classifies, but its probabilities are too sure."
            )
            return [*notices, Notice("separation", text)]
    return notices
