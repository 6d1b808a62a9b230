"""The outcome of a comparison. Wherever `rounds` is None, each booster stops at its own best round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.hits import confusion_table
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, listed, quoted
from . import metrics
from .boosting import Boosting, Folds
from .holdout import Holdout
from .logitboost.model import Encoded, Settings
from .names import AVERAGE, BASELINE, LOGITBOOST, LOGITS
from .near_copies import group_near_copies
from .new_cases import prediction_table, read_cases
from .performance import Scored
from .rivals import OTHER_RIVALS, Rivals, logit_names
from .task import Task
from .verdict import Verdict, judge

Measure = Literal["accuracy", "balanced_accuracy", "log_loss"]

LOSS_WORTH_MORE_ROUNDS = 0.005


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comparison:
    folds: Folds
    holdout: Holdout | None
    boostings: dict[str, Boosting]
    rivals: Rivals
    rival_probabilities: dict[str, Floats]  # held out
    failures: dict[str, str]  # why a model is absent
    notices: tuple[Notice, ...]

    @property
    def task(self) -> Task:
        return self.folds.task

    @property
    def fold_of(self) -> Integers:
        return self.folds.fold_of

    @property
    def classes(self) -> tuple[str, ...]:
        return self.task.names

    @property
    def n_rows(self) -> int:
        """Not counting a test set."""
        return len(self.fold_of)

    @property
    def settings(self) -> Settings:
        """LogitBoost's; after a search, the best."""
        return self.boostings[LOGITBOOST].chosen.settings

    @property
    def curve(self) -> pd.DataFrame:
        """LogitBoost's measures held out, in its lowest and highest fold, and on the training rows."""
        return self.boostings[LOGITBOOST].curve

    @lazy
    def logit(self) -> str:
        """Where two were fitted, the one with the lower held-out Brier score.

        Log loss would not do: where classes nearly separate, a few sure misses would outweigh all the other rows.
        """
        held_out, names = self.rival_probabilities, logit_names(self.task)
        fitted = [name for name in names if name in held_out]
        if len(fitted) < 2:
            return (fitted or names)[0]
        return min(fitted, key=lambda name: metrics.brier_score(self.task.classes, held_out[name]))

    @property
    def models(self) -> list[str]:
        absent = {*self.failures, AVERAGE} if self.logit in self.failures else self.failures
        names = (*self.boostings, *logit_names(self.task), AVERAGE, *OTHER_RIVALS, BASELINE)
        return [name for name in names if name not in absent]

    def best_round(self, model: str = LOGITBOOST) -> int:
        """The round with the least held-out log loss."""
        return self.boosting(model).chosen.best_round

    @property
    def still_improving(self) -> bool:
        """Whether LogitBoost's best round is its last, and its last quarter of rounds gained enough to matter."""
        loss, rounds = self.curve["log_loss"], self.settings.rounds
        late_gain = loss[max(3 * rounds // 4, 1)] - loss[rounds]
        return self.best_round() == rounds and late_gain > LOSS_WORTH_MORE_ROUNDS

    def boosting(self, model: str) -> Boosting:
        if model not in self.boostings:
            raise InputError(f"{quoted(model)} has no rounds. Choose {listed(self.boostings, joined_by='or')}.")
        return self.boostings[model]

    @lazy
    def fair_probabilities(self) -> dict[str, Floats]:
        """Held out, with each fold's round and settings chosen from the other folds. These rank the models."""
        boosted = {name: self.folds.held_out_probabilities(own.fair_stops) for name, own in self.boostings.items()}
        found = self._with_average(self.rival_probabilities | boosted)
        return {name: found[name] for name in self.models}

    @lazy
    def scores(self) -> pd.DataFrame:
        """Held-out measures. Those beside them, on a test set and on the training rows, never rank models."""
        classes, rows = self.task.classes, {}
        for name, found in self.fair_probabilities.items():
            rows[name] = metrics.score_probabilities(classes, found, ordered=self.task.ordered)
            # The baseline's shares differ a little from fold to fold, which is no ranking of the rows.
            rows[name]["auc"] = 0.5 if name == BASELINE else metrics.mean_auc(classes, found)
        if self.holdout:
            for name, found in self.probabilities(self.holdout.values, self.models).items():
                tested = metrics.score_probabilities(self.holdout.classes, found, ordered=False)
                tested["auc"] = metrics.mean_auc(self.holdout.classes, found)
                rows[name] |= {f"test_{measure}": value for measure, value in tested.items()}
        for name, found in self.probabilities(self.task.inputs.values, self.models).items():
            resubstituted = metrics.score_probabilities(classes, found, ordered=False)
            rows[name] |= {f"training_{measure}": value for measure, value in resubstituted.items()}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")

    @lazy
    def verdict(self) -> Verdict:
        return judge(self.folds, self.fair_probabilities, self.logit, self.importances())

    @property
    def recommended(self) -> str:
        """Of the models that clearly beat the baseline on held-out log loss, the best; or else "Baseline"."""
        return self.verdict.recommended

    def confusion(self, rounds: int | None = None) -> pd.DataFrame:
        """LogitBoost's, held out. `held_out` has any model's."""
        return confusion_table(self.boosting(LOGITBOOST).chosen.confusions[self.stop(rounds) - 1], self.classes)

    def importances(self, rounds: int | None = None) -> pd.Series:
        shares = self.boosting(LOGITBOOST).booster.importances(self.stop(rounds))
        return pd.Series(shares, pd.Index(self.task.inputs.names, name="predictor"), name="importance")

    @lazy
    def predictor_groups(self) -> list[tuple[str, ...]]:
        """Each predictor with its near-copies, if it has any. Groups, and their members, come most important first."""
        importances = self.importances().sort_values(ascending=False, kind="stable")
        shares = importances.to_dict()
        groups = group_near_copies(self.task.inputs, list(importances.index))
        return sorted(groups, key=lambda group: -sum(shares[name] for name in group))

    def near_copies(self, predictor: str) -> list[str]:
        (group,) = (group for group in self.predictor_groups if predictor in group)
        return [name for name in group if name != predictor]

    def held_out(self, model: str = LOGITBOOST, rounds: int | None = None) -> Scored:
        """Each training row, as classified by the fit that did not see it."""
        found = dict(self.rival_probabilities)
        for name in self._parts([model]):
            if name in self.boostings:
                stops = [(fit.booster, self.stop(rounds, name)) for fit in self.boostings[name].chosen.fits]
                found[name] = self.folds.held_out_probabilities(stops)
        return Scored(self.task, self.task.inputs.index, self.task.classes, self._with_average(found)[model])

    def tested(self, model: str = LOGITBOOST, rounds: int | None = None) -> Scored:
        """Each test row, as classified by the fit to all training rows."""
        if self.holdout is None:
            raise InputError("There is no test set. Give a share, a column or a second table as `test`.")
        found = self.probabilities(self.holdout.values, [model], rounds)[model]
        return Scored(self.task, self.holdout.index, self.holdout.classes, found)

    def predict(
        self, frame: pd.DataFrame, model: str = LOGITBOOST, rounds: int | None = None, *, cutoff: float | None = None
    ) -> pd.DataFrame:
        """`predicted`, then `P(class)` for each class, then `note`: a row's gaps, or why it has no prediction.

        A row gets its likeliest class or, with a `cutoff`, the positive class if its probability is above that.
        """
        takes_logs = any(name in LOGITS for name in self._parts([model]))
        cases = read_cases(self.task, frame, logs=self.task.terms.logs if takes_logs else ())
        return prediction_table(self.task, cases, self.probabilities(cases.values, [model], rounds)[model], cutoff)

    def probabilities(
        self, values: Sequence[Floats], models: Sequence[str], rounds: int | None = None
    ) -> dict[str, Floats]:
        """From the fits to all training rows, for rows coded as `task.inputs` is."""
        parts = self._parts(models)
        found = self.rivals.probabilities(values, parts)
        encoded: dict[int, Encoded] = {}  # boosters with trees share their bins
        for name, boosting in self.boostings.items():
            if name not in parts:
                continue
            booster = boosting.booster
            if id(booster.encoder) not in encoded:
                encoded[id(booster.encoder)] = booster.encoder.encode(values)
            found[name] = booster.probabilities(encoded[id(booster.encoder)], self.stop(rounds, name))
        found = self._with_average(found)
        return {name: found[name] for name in models}

    def stop(self, rounds: int | None, model: str = LOGITBOOST) -> int:
        """The round at which a booster stops."""
        if rounds is None:
            return self.best_round(model)
        if not 1 <= rounds <= self.settings.rounds:
            raise InputError(f"The round must be from 1 to {self.settings.rounds:,}, not {rounds}.")
        return rounds

    def _parts(self, models: Sequence[str]) -> list[str]:
        """The models whose probabilities these need."""
        if unknown := [name for name in models if name not in self.models]:
            raise InputError(f"There is no model {listed(unknown)}. Choose from {listed(self.models, 9)}.")
        return list(dict.fromkeys([*models, LOGITBOOST, self.logit] if AVERAGE in models else models))

    def _with_average(self, found: dict[str, Floats]) -> dict[str, Floats]:
        if LOGITBOOST in found and self.logit in found:
            found[AVERAGE] = (found[LOGITBOOST] + found[self.logit]) / 2
        return found
