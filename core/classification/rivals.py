"""The classical models, fitted to one set of training rows. One that cannot be fitted leaves the rest.

To add a rival, write a function from `Training` to a `Classifier`, and enter it in `OTHER_RIVALS`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from ..models.features import Features, drop_dependent, learn_features
from ..models.logit_kinds import Logit, fit_classes
from ..models.matrix import FeatureMatrix
from ..models.memory import logit_bytes, matrix_bytes
from ..models.terms import Terms, list_terms
from ..numerics.arrays import Floats, Integers, Mask, row_blocks
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, listed
from ..tables.columns import Variable
from .discriminant import ClassMoments, class_moments, fit_linear, fit_quadratic
from .names import BASELINE, CUMULATIVE, LINEAR, LOGISTIC, LOGITS, MULTINOMIAL, QUADRATIC
from .task import Task

MAX_FEATURES = 500
MAX_CELLS = 100_000_000
_SCORED_ROWS = 50_000  # at a time
# For the estimate of memory.
_WORKING_COLUMNS, _SQUARE_MATRICES_A_CLASS = 4, 3

Priors = Literal["shares", "equal"]


class Classifier(Protocol):
    def probabilities(self, matrix: FeatureMatrix, /) -> Floats:
        """A row for each case, and a column for each class that it was trained on."""


@dataclass(frozen=True)
class Rival:
    features: Features  # codes new rows as the model's training rows were
    model: Classifier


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


class Training:
    """One set of training rows. Scaling and the filling of gaps are learnt from these alone, once for all models."""

    def __init__(self, task: Task, rows: Mask | Integers | slice, priors: Priors) -> None:
        self.task, self.rows = task, rows
        counts = np.bincount(task.classes[rows], minlength=len(task.names))
        present = counts > 0
        self.shares = counts / counts.sum()
        # The rest leave out any class that these rows lack.
        self.class_names = [name for name, seen in zip(task.names, present, strict=True) if seen]
        self.classes: Integers = (present.cumsum() - 1)[task.classes[rows]]
        self.priors = class_priors(priors, counts[present])

    @lazy
    def plain(self) -> tuple[Features, FeatureMatrix]:
        """The predictors, standardised, with a dummy for each level but the first."""
        return self._coded(Terms())

    @lazy
    def with_terms(self) -> tuple[Features, FeatureMatrix]:
        """The same with the logit's squares, interactions and logarithms."""
        return self._coded(self.task.terms) if self.task.has_terms else self.plain

    @lazy
    def moments(self) -> ClassMoments:
        _, matrix = self.plain
        return class_moments(matrix, self.classes, len(self.class_names))

    def _coded(self, terms: Terms) -> tuple[Features, FeatureMatrix]:
        inputs = self.task.inputs
        check_width(inputs.variables, len(self.task.classes))
        if len(self.class_names) < 2:
            raise InputError("A fold leaves only one class to learn from.")
        learnt = learn_features(inputs.variables, [x[self.rows] for x in inputs.values], terms)
        features, matrix = drop_dependent(*learnt)
        if not 1 < matrix.width < len(self.classes):
            raise InputError("Some fold leaves no predictor that varies, or as many terms as rows.")
        return features, matrix


def _linear(training: Training) -> Classifier:
    features, _ = training.plain
    return fit_linear(training.moments, training.priors, features.labels)


def _quadratic(training: Training) -> Classifier:
    features, _ = training.plain
    return fit_quadratic(training.moments, training.priors, features.labels, training.class_names)


# The rivals beside the logits, in the order of the scores. Each is fitted to `Training.plain`, and raises
# `InputError` with the reason where it cannot be.
OTHER_RIVALS: dict[str, Callable[[Training], Classifier]] = {LINEAR: _linear, QUADRATIC: _quadratic}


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
    """Every rival that the task calls for, or `only` those named."""
    training, models, failures = Training(task, rows, priors), {}, {}
    for name in only or (*logit_names(task), *OTHER_RIVALS):
        try:
            models[name] = _fit_rival(name, training)
        except InputError as error:
            failures[name] = str(error)
    return Rivals(shares=training.shares, priors=priors, models=models, failures=failures)


def _fit_rival(name: str, training: Training) -> Rival:
    if name in LOGITS:
        features, matrix = training.with_terms
        logit = fit_classes(matrix, training.classes, len(training.class_names), cumulative=name == CUMULATIVE)
        return Rival(features, logit)
    features, _ = training.plain
    return Rival(features, OTHER_RIVALS[name](training))


def bytes_needed(task: Task) -> int:
    """The most that `fit_rivals` holds, on one thread."""
    variables, n_rows, n_classes = task.inputs.variables, len(task.classes), len(task.names)
    try:
        check_width(variables, n_rows)
        plain, terms = list_terms(variables, Terms(), n_rows), list_terms(variables, task.terms, n_rows)
    except InputError:
        return 0
    logit = max(
        logit_bytes(terms, n_rows, n_classes, ordered=name == CUMULATIVE, threads=1) for name in logit_names(task)
    )
    copied_columns = len(variables) + len(task.terms.logs) + _WORKING_COLUMNS
    coding = 8 * n_rows * copied_columns + matrix_bytes(terms, n_rows)
    discriminants = _SQUARE_MATRICES_A_CLASS * n_classes * 8 * len(plain) ** 2
    second_matrix = matrix_bytes(plain, n_rows) if task.has_terms else 0
    return max(logit, coding) + discriminants + second_matrix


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
    aside: dict[str, None] = {}
    for rival in rivals.models.values():
        aside |= dict.fromkeys(rival.features.set_aside)
    if aside:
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
