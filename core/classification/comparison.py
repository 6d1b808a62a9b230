"""Fit LogitBoost and its rivals on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

import pandas as pd

from ..models.repeats import independent_units
from ..models.terms import Terms
from ..numerics.threads import thread_limit
from ..problems import InputError
from .boosting import Trial
from .fitting import Fitter
from .holdout import split_off_test
from .logitboost.model import Settings, StartFrom, WeakLearner
from .result import Comparison
from .rival_fits import RivalFits
from .rivals import Priors, rival_notices
from .task import define_task
from .tuning import settings_to_try, suggested_settings
from .validation import assign_folds
from .warm_start import WarmStart

MAX_ROUNDS = 2_000


def compare_classifiers(
    frame: pd.DataFrame,
    target: str,
    predictors: Sequence[str],
    *,
    order: Sequence[object] | None = None,
    rounds: int = 200,
    folds: int = 5,
    seed: int = 0,
    ordered: bool | None = None,
    grades: int | None = None,
    positive: object | None = None,
    groups: str | None = None,
    test: float | str | pd.DataFrame | None = None,
    squares: Sequence[str] = (),
    powers: Mapping[str, int] | None = None,
    interactions: Sequence[tuple[str, str]] = (),
    logs: Sequence[str] = (),
    max_depth: int | None = None,
    learning_rate: float | None = None,
    weak_learner: WeakLearner = "tree",
    min_leaf_weight: float = 20.0,
    start: StartFrom = "shares",
    search: bool = False,
    priors: Priors = "shares",
    threads: int | None = None,
    warm_start: WarmStart | None = None,
) -> Comparison:
    """Cross-validate every model on the same seeded, stratified folds, and fit each to all training rows.

    The classes are ordered if `order` lists them, or the target is numeric or an ordered Categorical;
    `ordered=False` overrules that. `grades` cuts a numeric target into classes of about equal size.
    Rows with the same value in the column `groups` share a fold. `test` is a share of the rows, a column
    that marks some, or a second table. `squares`, `powers`, `interactions` and `logs` are terms of the logit.
    `search` tries a small grid in place of `max_depth` and `learning_rate`. Given the same `warm_start`, a later call
    on the same rows and folds fits only what is new, such as more rounds or other terms, and has the same result.
    """
    if priors not in get_args(Priors):
        raise InputError(f'The priors must be "shares" or "equal", not {priors!r}.')
    define = partial(
        define_task,
        target=target,
        predictors=predictors,
        order=order,
        ordered=ordered,
        grades=grades,
        positive=positive,
        groups=groups,
        terms=Terms(squares=squares, powers=powers or {}, interactions=interactions, logs=logs),
    )
    with thread_limit(threads):
        task, holdout, notices = split_off_test(frame, test, seed, define)
        depth, rate = suggested_settings(len(task.classes))
        settings = Settings(
            rounds=rounds,
            depth=depth if max_depth is None else max_depth,
            learning_rate=rate if learning_rate is None else learning_rate,
            weak_learner=weak_learner,
            min_leaf_weight=min_leaf_weight,
            start=start,
        )
        if rounds > MAX_ROUNDS:
            raise InputError(f"The limit is {MAX_ROUNDS:,} rounds. Use fewer, with a higher learning rate.")
        units, repeats = independent_units(task.inputs.values, task.classes, task.groups)
        fold_of, few_folds = assign_folds(task, units, folds, seed)
        fitter = (warm_start or WarmStart()).fitter(task, fold_of, units, priors)
        boostings = fitter.fit_all(settings_to_try(task, settings, search=search))
    rivals = fitter.rivals
    return Comparison(
        folds=fitter.folds,
        holdout=holdout,
        boostings=boostings,
        rivals=rivals.whole,
        rival_probabilities=rivals.probabilities,
        failures=rivals.failures,
        notices=(*notices, *repeats, *few_folds, *rival_notices(rivals.whole, rivals.failures)),
    )


def try_settings(comparison: Comparison, **changes: object) -> Trial:
    """LogitBoost on the same folds, with some of its `Settings` changed, to set beside the comparison's own."""
    settings = replace(comparison.settings, **changes)  # type: ignore[arg-type]
    return Fitter(comparison.folds, RivalFits(comparison.folds, comparison.rivals.priors)).fit_trial(settings)
