"""The outcome of a comparison. Looking at another round slices what is here and never refits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, listed, quoted
from ..tables.new_rows import encode_new_rows
from . import metrics
from .logitboost.binning import Bins
from .logitboost.model import Booster, Encoded, Settings
from .logitboost.tally import Tally
from .rivals import AVERAGE, BASELINE, LINEAR, LOGITBOOST, QUADRATIC, Rivals, logit_name
from .task import Task
from .validation import Difference, choices_from_other_folds, paired_difference

Measure = Literal["accuracy", "balanced_accuracy", "log_loss"]


@dataclass(frozen=True)
class Verdict:
    """Differences are in held-out accuracy. `lowest` and `highest` span LogitBoost's, over the rounds."""

    rival: str  # the logit or, failing that, the best classical model
    lead: Difference  # of LogitBoost over the rival
    best: str
    best_over_baseline: Difference
    lowest: float
    highest: float


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    task: Task
    settings: Settings
    fold_of: Integers
    units: Integers | None
    booster: Booster
    training: Tally
    fold_boosters: tuple[Booster, ...]
    held_out: Tally
    rivals: Rivals
    rival_probabilities: dict[str, Floats]  # held out
    failures: dict[str, str]  # why a model is absent
    notices: tuple[Notice, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.task.names

    @property
    def n_rows(self) -> int:
        return len(self.fold_of)

    @property
    def logit(self) -> str:
        return logit_name(self.task)

    @property
    def models(self) -> list[str]:
        absent = {*self.failures, AVERAGE} if self.logit in self.failures else self.failures
        return [name for name in (LOGITBOOST, self.logit, AVERAGE, LINEAR, QUADRATIC, BASELINE) if name not in absent]

    @lazy
    def confusions(self) -> Integers:
        """LogitBoost's held-out confusion matrix after each round."""
        return np.asarray(self.held_out.confusion.sum(axis=0))

    @lazy
    def curve(self) -> pd.DataFrame:
        """Each measure held out, its lowest and highest fold (`_low`, `_high`), and on the training rows."""
        pooled = _measures(Tally(self.confusions, self.held_out.loss.sum(axis=0)))
        by_fold, training = _measures(self.held_out), _measures(self.training)
        columns = {}
        for name, values in pooled.items():
            columns[name], columns[f"training_{name}"] = values, training[name]
            columns[f"{name}_low"], columns[f"{name}_high"] = by_fold[name].min(axis=0), by_fold[name].max(axis=0)
        return pd.DataFrame(columns, pd.RangeIndex(1, self.settings.rounds + 1, name="round"))

    def best_round(self, measure: Measure = "accuracy") -> int:
        """The peak of the held-out curve. Ties go to the least log loss, then to the earliest round."""
        loss = self.curve["log_loss"].to_numpy()
        return int(np.lexsort((loss, loss if measure == "log_loss" else -self.curve[measure].to_numpy()))[0]) + 1

    @lazy
    def fair_rounds(self) -> Integers:
        return np.array([stop for _, stop in choices_from_other_folds(self.held_out.loss[None])])

    @lazy
    def scores(self) -> pd.DataFrame:
        """Held-out measures, and beside them the resubstitution ones, which never rank models."""
        classes, rows = self.task.classes, {}
        trained = self._probabilities(self.task.inputs.values, self.models, self.best_round())
        for name in self.models:
            rows[name] = metrics.score_probabilities(classes, self._fair[name], ordered=self.task.ordered)
            resubstituted = metrics.score_probabilities(classes, trained[name], ordered=False)
            rows[name] |= {f"training_{measure}": value for measure, value in resubstituted.items()}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")

    @lazy
    def verdict(self) -> Verdict:
        accuracy = self.scores["accuracy"]
        classical = [name for name in self.models if name not in (LOGITBOOST, AVERAGE)]
        rival = self.logit if self.logit in classical else str(accuracy[classical].idxmax())
        best = str(accuracy.idxmax())
        curve = self.curve["accuracy"]
        lead, over_baseline = self.difference(LOGITBOOST, rival), self.difference(best, BASELINE)
        return Verdict(rival, lead, best, over_baseline, float(curve.min()), float(curve.max()))

    def difference(self, first: str, second: str) -> Difference:
        return paired_difference(self._right(first), self._right(second), len(self.fold_boosters), self.units)

    def confusion(self, rounds: int) -> pd.DataFrame:
        names = pd.Index(self.classes)
        return pd.DataFrame(self.confusions[self.check_round(rounds) - 1], names.rename("true"), names)

    def by_class(self, rounds: int) -> pd.DataFrame:
        return metrics.by_class(self.confusions[self.check_round(rounds) - 1], self.classes)

    def importances(self, rounds: int) -> pd.Series:
        shares = self.booster.importances(self.check_round(rounds))
        return pd.Series(shares, pd.Index(self.task.inputs.names, name="predictor"), name="importance")

    def held_out_probabilities(self, rounds: int | Integers) -> Floats:
        """LogitBoost's, each row from the model that did not see it, at one round or at a round for each fold."""
        found = np.empty((len(self.fold_of), len(self.classes)))
        for fold, stop in enumerate(np.broadcast_to(rounds, len(self.fold_boosters))):
            booster, rows = self.fold_boosters[fold], self.fold_of == fold
            if isinstance(booster.encoder, Bins):
                encoded = self._binned.compress(rows, axis=1)
            else:
                encoded = booster.encoder.encode([x[rows] for x in self.task.inputs.values])
            found[rows] = booster.probabilities(encoded, self.check_round(int(stop)))
        return found

    def predict(self, frame: pd.DataFrame, model: str = LOGITBOOST, rounds: int | None = None) -> pd.DataFrame:
        """`predicted`, then `P(class)` for each class, then `note`: why a row has no prediction.

        Gaps are handled as in training. LogitBoost stops at `rounds`, by default its best round.
        """
        if model not in self.models:
            raise InputError(f"There is no model {quoted(model)}. Choose from {listed(self.models)}.")
        values, reasons = encode_new_rows(self.task.inputs.variables, frame, gaps_allowed=True)
        stop = self.best_round() if rounds is None else self.check_round(rounds)
        found = np.where(reasons.any[:, None], np.nan, self._probabilities(values, [model], stop)[model])
        table = pd.DataFrame(found, frame.index, [f"P({name})" for name in self.classes])
        codes = np.where(reasons.any, -1, found.argmax(axis=1))
        predicted = pd.Categorical.from_codes(codes, pd.Index(self.classes), self.task.ordered)
        table.insert(0, "predicted", pd.Series(predicted, frame.index))
        table["note"] = reasons.text
        return table

    def check_round(self, rounds: int) -> int:
        if not 1 <= rounds <= self.settings.rounds:
            raise InputError(f"The round must be from 1 to {self.settings.rounds:,}, not {rounds}.")
        return rounds

    @lazy
    def _binned(self) -> Encoded:
        return self.booster.encoder.encode(self.task.inputs.values)

    @lazy
    def _fair(self) -> dict[str, Floats]:
        return self._with_average(
            {**self.rival_probabilities, LOGITBOOST: self.held_out_probabilities(self.fair_rounds)}
        )

    def _right(self, model: str) -> Mask:
        return np.asarray(self._fair[model].argmax(axis=1) == self.task.classes)

    def _probabilities(self, values: Sequence[Floats], models: list[str], rounds: int) -> dict[str, Floats]:
        needed = [*models, LOGITBOOST, self.logit] if AVERAGE in models else models
        found = self.rivals.probabilities(values, needed)
        if LOGITBOOST in needed:
            found[LOGITBOOST] = self.booster.probabilities(self.booster.encoder.encode(values), rounds)
        return self._with_average(found)

    def _with_average(self, found: dict[str, Floats]) -> dict[str, Floats]:
        if LOGITBOOST in found and self.logit in found:
            found[AVERAGE] = (found[LOGITBOOST] + found[self.logit]) / 2
        return found


def _measures(tally: Tally) -> dict[str, Floats]:
    return {
        "accuracy": metrics.accuracy(tally.confusion),
        "balanced_accuracy": metrics.balanced_accuracy(tally.confusion),
        "log_loss": tally.loss / tally.confusion.sum(axis=(-2, -1)),
    }
