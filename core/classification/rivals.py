"""The classical models, fitted to one set of training rows. One that cannot be fitted leaves the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, Protocol

import numpy as np

from ..numerics.arrays import Floats, Integers, Mask
from ..problems import InputError
from .cumulative import fit_cumulative
from .discriminant import ClassMoments, class_moments, fit_linear, fit_quadratic
from .features import Features, independent_features
from .multinomial import fit_multinomial
from .task import Task

LOGITBOOST = "LogitBoost"
LINEAR = "Linear discriminant"
QUADRATIC = "Quadratic discriminant"
BASELINE = "Baseline"
AVERAGE = "LogitBoost + logit"

MAX_FEATURES = 500
MAX_CELLS = 100_000_000

Priors = Literal["shares", "equal"]


class Model(Protocol):
    def probabilities(self, encoded: Floats) -> Floats: ...


@dataclass(frozen=True)
class Rivals:
    """The models know only the classes that were `present`; `shares` is the baseline's answer."""

    shares: Floats
    models: dict[str, Model]
    failures: dict[str, str]
    features: Features | None = None
    set_aside: Features | None = None

    def probabilities(self, columns: Sequence[Floats], names: Sequence[str] | None = None) -> dict[str, Floats]:
        """Of every model, or those named."""
        shape = (len(columns[0]), len(self.shares))
        found = {BASELINE: np.broadcast_to(self.shares, shape)}
        wanted = [name for name in self.models if names is None or name in names]
        if self.features is not None and wanted:
            encoded = self.features.encode(columns)
            for name in wanted:
                found[name] = np.zeros(shape)
                found[name][:, self.shares > 0] = self.models[name].probabilities(encoded)
        return found


def logit_name(task: Task) -> str:
    if len(task.names) == 2:
        return "Logistic regression"
    return "Cumulative logit" if task.ordered else "Multinomial logit"


def fit_rivals(task: Task, rows: Mask | slice, priors: Priors) -> Rivals:
    """Scaling and the filling of gaps are learnt from `rows` alone."""
    counts = np.bincount(task.classes[rows], minlength=len(task.names))
    shares, present = counts / counts.sum(), counts > 0
    classes: Integers = (present.cumsum() - 1)[task.classes[rows]]
    names = [name for name, seen in zip(task.names, present, strict=True) if seen]
    try:
        features, encoded, set_aside = _features(task, rows, len(classes), len(names))
    except InputError as error:
        return Rivals(shares, {}, dict.fromkeys([logit_name(task), LINEAR, QUADRATIC], str(error)))

    @cache
    def moments() -> ClassMoments:
        return class_moments(encoded, classes, len(names))

    labels = features.labels(task.inputs.variables)
    prior = shares[present] if priors == "shares" else np.full(len(names), 1 / len(names))
    fit_logit = fit_cumulative if task.ordered or len(task.names) == 2 else fit_multinomial
    recipes: dict[str, Callable[[], Model]] = {
        logit_name(task): lambda: fit_logit(encoded, classes, len(names)),
        LINEAR: lambda: fit_linear(moments(), prior, labels),
        QUADRATIC: lambda: fit_quadratic(moments(), prior, labels, names),
    }
    models, failures = {}, {}
    for name, recipe in recipes.items():
        try:
            models[name] = recipe()
        except InputError as error:
            failures[name] = str(error)
    return Rivals(shares, models, failures, features, set_aside)


def _features(task: Task, rows: Mask | slice, n_rows: int, n_classes: int) -> tuple[Features, Floats, Features]:
    width = sum(max(len(variable.levels or "") - 1, 1) for variable in task.inputs.variables)
    if width > MAX_FEATURES or width * len(task.classes) > MAX_CELLS:
        raise InputError(f"There are {width:,} terms; the limits are {MAX_FEATURES} and {MAX_CELLS:,} rows × terms.")
    if n_classes < 2:
        raise InputError("A fold leaves only one class to learn from.")
    found = independent_features([x[rows] for x in task.inputs.values], task.has_levels)
    if not 0 < len(found[1]) < n_rows - 1:
        raise InputError("Some fold leaves no predictor that varies, or as many terms as rows.")
    return found
