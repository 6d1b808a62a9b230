"""Fit LogitBoost and its rivals on the same folds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import get_args

import numpy as np
import pandas as pd

from ..models.repeats import independent_units
from ..models.terms import Terms
from ..numerics.arrays import Floats
from ..numerics.threads import map_on_threads, thread_limit
from ..problems import InputError
from ..progress import checkpoint
from .boosting import Boosting, Fitted, Folds, Trial, best_trial
from .holdout import split_off_test
from .logitboost.model import Settings, StartFrom, WeakLearner
from .result import Comparison
from .rivals import Priors, Rivals, fit_rivals, rival_notices
from .task import define_task
from .tuning import settings_to_try, suggested_settings
from .validation import assign_folds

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
) -> Comparison:
    """Cross-validate every model on the same seeded, stratified folds, and fit each to all training rows.

    The classes are ordered if `order` lists them, or the target is numeric or an ordered Categorical;
    `ordered=False` overrules that. `grades` cuts a numeric target into classes of about equal size.
    Rows with the same value in the column `groups` share a fold. `test` is a share of the rows, a column
    that marks some, or a second table. `squares`, `powers`, `interactions` and `logs` are terms of the logit.
    `search` tries a small grid in place of `max_depth` and `learning_rate`.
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
        fitter = _Fitter(Folds(task, fold_of, units))
        boostings = fitter.fit_all(settings_to_try(task, settings, search=search), priors)
    failures = {name: why for fold in fitter.splits[::-1] for name, why in fitter.rivals[fold].failures.items()}
    return Comparison(
        folds=fitter.folds,
        holdout=holdout,
        boostings=boostings,
        rivals=fitter.rivals[None],
        rival_probabilities={name: p for name, p in fitter.held_out.items() if name not in failures},
        failures=failures,
        notices=(*notices, *repeats, *few_folds, *rival_notices(fitter.rivals[None], failures)),
    )


def try_settings(comparison: Comparison, **changes: object) -> Trial:
    """LogitBoost on the same folds, with some of its `Settings` changed, to set beside the comparison's own."""
    fitter, settings = _Fitter(comparison.folds), replace(comparison.settings, **changes)  # type: ignore[arg-type]
    fitter.run([(settings, fold) for fold in fitter.splits[1:]])
    return fitter.trial(settings)


class _Fitter:
    """Fits without one fold, or to all rows for a fold of None, and gathers what each fit gives."""

    # Progress is counted in fits of a booster, and the classical models take about this share of one.
    RIVALS_WORK = 0.1

    def __init__(self, folds: Folds) -> None:
        self.folds, self.splits = folds, [None, *range(folds.count)]
        self.boosted: dict[tuple[Settings, int | None], Fitted] = {}
        self.rivals: dict[int | None, Rivals] = {}
        self.held_out: dict[str, Floats] = {}
        self.work, self.done, self.lock = float(folds.count), 0.0, Lock()

    def fit_all(self, grids: dict[str, list[Settings]], priors: Priors) -> dict[str, Boosting]:
        self.work = sum(len(grid) * self.folds.count + 1 for grid in grids.values())
        self.work += self.RIVALS_WORK * len(self.splits)
        # A fit to all rows is the longest, so it starts first, unless it must wait for a search to end.
        # The short fits of the rivals fill in at the end.
        self.run(
            [(each, fold) for grid in grids.values() for each in grid for fold in self.splits[len(grid) > 1 :]],
            [partial(self._fit_rivals, fold, priors) for fold in self.splits],
        )
        trials = {name: tuple(map(self.trial, grid)) for name, grid in grids.items()}
        best = {name: (best_trial(own).settings, None) for name, own in trials.items()}
        self.run([fit for fit in best.values() if fit not in self.boosted])
        return {name: Boosting(trials[name], self.boosted[best[name]]) for name in grids}

    def run(self, boosts: Sequence[tuple[Settings, int | None]], others: Sequence[Callable[[], None]] = ()) -> None:
        if any(settings.weak_learner == "tree" for settings, _ in boosts):
            _ = self.folds.binned  # once, before the threads all ask for it
        jobs: list[Callable[[], None]] = [*(partial(self._boost, *fit) for fit in boosts), *others]
        map_on_threads(lambda job: job(), jobs)

    def trial(self, settings: Settings) -> Trial:
        return Trial(settings, tuple(self.boosted[settings, fold] for fold in self.splits[1:]))

    def _boost(self, settings: Settings, fold: int | None) -> None:
        self.boosted[settings, fold] = self.folds.fit(
            settings, fold, lambda more: self._advance(more / settings.rounds)
        )

    def _fit_rivals(self, fold: int | None, priors: Priors) -> None:
        task, scored = self.folds.task, self.folds.fold_of == fold
        rivals = fit_rivals(task, slice(None) if fold is None else ~scored, priors)
        if fold is not None:
            for name, found in rivals.probabilities([x[scored] for x in task.inputs.values]).items():
                self.held_out.setdefault(name, np.empty((len(scored), found.shape[1])))[scored] = found
        self.rivals[fold] = rivals
        self._advance(self.RIVALS_WORK)

    def _advance(self, work: float) -> None:
        with self.lock:
            self.done += work
            checkpoint(min(self.done / self.work, 1.0))
