"""Fit LogitBoost and its rivals on the same folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import get_args

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.threads import map_on_threads
from ..problems import InputError, Notice, listed
from ..progress import checkpoint
from .groups import independent_units
from .logitboost.model import Booster, Settings, WeakLearner, boost, learn_encoder
from .logitboost.tally import Tally, tally_rounds
from .result import Comparison
from .rivals import Priors, Rivals, fit_rivals, logit_name
from .task import Task, define_task
from .validation import assign_folds

MAX_ROUNDS = 2_000


def suggested_settings(n_rows: int) -> tuple[int, float]:
    """The depth and learning rate that suit 200 rounds: more rows can bear bolder steps."""
    return (3, 0.1) if n_rows < 1_500 else (4, 0.2) if n_rows < 10_000 else (4, 0.3)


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
    groups: str | None = None,
    max_depth: int | None = None,
    learning_rate: float | None = None,
    weak_learner: WeakLearner = "tree",
    min_leaf_weight: float = 20.0,
    priors: Priors = "shares",
    threads: int | None = None,
) -> Comparison:
    """Cross-validate every model on the same seeded, stratified folds, and fit each to all rows.

    The classes are ordered if `order` lists them, or the target is numeric or an ordered Categorical;
    `ordered=False` overrules that. `grades` cuts a numeric target into classes of about equal size.
    """
    task, notices = define_task(frame, target, predictors, order=order, ordered=ordered, grades=grades, groups=groups)
    depth, rate = suggested_settings(len(task.classes))
    settings = Settings(
        rounds,
        depth if max_depth is None else max_depth,
        rate if learning_rate is None else learning_rate,
        weak_learner,
        min_leaf_weight,
        "equal",
    )
    if rounds > MAX_ROUNDS:
        raise InputError(f"The limit is {MAX_ROUNDS:,} rounds. Use fewer, with a higher learning rate.")
    if priors not in get_args(Priors):
        raise InputError(f'The priors must be "shares" or "equal", not {priors!r}.')
    units, repeats = independent_units(task, abs(seed))
    fold_of, said = assign_folds(task, units, folds, seed)
    fitter = _Fitter(task, settings, priors, fold_of, threads)
    # The fit to all rows is the longest, so it starts first; the short fits of the rivals fill in at the end.
    splits = [None, *range(int(fold_of.max()) + 1)]
    jobs = [(fit, fold) for fit in (fitter.boost, fitter.fit_rivals) for fold in splits]
    map_on_threads(lambda job: job[0](job[1]), jobs, threads)

    boosted = [fitter.boosted[fold] for fold in splits[1:]]
    failures = {name: why for fold in reversed(splits) for name, why in fitter.rivals[fold].failures.items()}
    return Comparison(
        task,
        settings,
        fold_of,
        units,
        booster=fitter.boosted[None].booster,
        training=fitter.boosted[None].tally,
        fold_boosters=tuple(fit.booster for fit in boosted),
        held_out=Tally(
            np.array([fit.tally.confusion for fit in boosted]), np.array([fit.tally.loss for fit in boosted])
        ),
        rivals=fitter.rivals[None],
        rival_probabilities={name: p for name, p in fitter.held_out.items() if name not in failures},
        failures=failures,
        notices=(*notices, *repeats, *said, *_rival_notices(task, fitter.rivals[None], failures)),
    )


@dataclass(frozen=True)
class _Boosted:
    booster: Booster
    tally: Tally


class _Fitter:
    """Fits without one fold, or to all rows for a fold of None, and gathers what each fit gives."""

    def __init__(
        self,
        task: Task,
        settings: Settings,
        priors: Priors,
        fold_of: Integers,
        threads: int | None,
    ) -> None:
        self.task, self.settings, self.priors, self.fold_of = task, settings, priors, fold_of
        self.boosted: dict[int | None, _Boosted] = {}
        self.rivals: dict[int | None, Rivals] = {}
        self.held_out: dict[str, Floats] = {}
        self.done, self.lock = 0.0, Lock()
        self.splits = int(fold_of.max()) + 2
        if settings.weak_learner == "tree":
            # Bin edges use no labels, so the folds may share them.
            self.bins = learn_encoder(task.inputs.values, task.nominal, settings, threads)
            self.binned = self.bins.encode(task.inputs.values, threads)

    def boost(self, fold: int | None) -> None:
        task, columns = self.task, self.task.inputs.values
        trained = self.fold_of != fold
        scored = trained if fold is None else ~trained
        if self.settings.weak_learner == "tree":
            encoder, encoded = self.bins, self.binned
        else:
            encoder = learn_encoder([x[trained] for x in columns], task.has_levels, self.settings, 1)
            encoded = encoder.encode(columns, 1)
        booster = boost(
            encoder,
            encoded.compress(trained, axis=1),
            task.classes[trained],
            len(task.names),
            self.settings,
            report=lambda rounds: self._advance(0.9 * rounds / self.settings.rounds),
        )
        tally = tally_rounds(booster, encoded.compress(scored, axis=1), task.classes[scored])
        self.boosted[fold] = _Boosted(booster, tally)

    def fit_rivals(self, fold: int | None) -> None:
        scored = self.fold_of == fold
        rivals = fit_rivals(self.task, slice(None) if fold is None else ~scored, self.priors)
        if fold is not None:
            for name, found in rivals.probabilities([x[scored] for x in self.task.inputs.values]).items():
                self.held_out.setdefault(name, np.empty((len(scored), found.shape[1])))[scored] = found
        self.rivals[fold] = rivals
        self._advance(0.1)

    def _advance(self, share_of_a_split: float) -> None:
        with self.lock:
            self.done += share_of_a_split / self.splits
            checkpoint(min(self.done, 1.0))


def _rival_notices(task: Task, rivals: Rivals, failures: dict[str, str]) -> list[Notice]:
    notices = []
    for why in dict.fromkeys(failures.values()):
        names = " or ".join(name.lower() for name, reason in failures.items() if reason == why)
        notices.append(Notice("model_failed", f"No {names}: {why[0].lower()}{why[1:]}"))
    if rivals.set_aside is not None and (aside := rivals.set_aside.labels(task.inputs.variables)):
        text = f"The classical models set aside {listed(aside)}: constant, or a linear combination of earlier terms."
        notices.append(Notice("dependent", text))
    maximum = getattr(rivals.models.get(logit_name(task)), "maximum", None)
    if maximum is not None and maximum.separated:
        text = (
            f"Separation: the predictors tell some classes apart without error, so the {logit_name(task).lower()} "
            "has no finite estimates for them. It still classifies, but its probabilities are too sure."
        )
        notices.append(Notice("separation", text))
    return notices
