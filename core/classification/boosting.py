"""A booster cross-validated at one or more settings. Looking at another round slices this and never refits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.lazy import lazy
from . import metrics
from .logitboost.binning import Bins, learn_bins
from .logitboost.model import Booster, Encoded, Encoder, Settings, boost, learn_encoder
from .logitboost.tally import Tally, tally_rounds
from .task import Task
from .validation import choices_from_other_folds, least_loss


@dataclass(frozen=True)
class Fitted:
    """A booster, and how it did on the rows that it did not see; or, having seen all, on those."""

    booster: Booster
    tally: Tally


@dataclass(frozen=True, eq=False)
class Folds:
    """The training rows and their folds. Bin edges use no labels, so the folds share them."""

    task: Task
    fold_of: Integers
    units: Integers | None  # of each row, where some must share a fold

    @lazy
    def count(self) -> int:
        return int(self.fold_of.max()) + 1

    @lazy
    def binned(self) -> tuple[Bins, Encoded]:
        bins = learn_bins(self.task.inputs.values, self.task.inputs.variables)
        return bins, bins.encode(self.task.inputs.values)

    def fit(self, settings: Settings, fold: int | None, report: Callable[[int], None]) -> Fitted:
        """Boost without one fold, or with None on all rows."""
        task, columns = self.task, self.task.inputs.values
        trained = self.fold_of != fold
        scored = trained if fold is None else ~trained
        encoder: Encoder
        if settings.weak_learner == "tree":
            encoder, encoded = self.binned
        else:
            encoder = learn_encoder([x[trained] for x in columns], task.inputs.variables, settings, 1)
            encoded = encoder.encode(columns, 1)
        rows, classes = encoded.compress(trained, axis=1), task.classes[trained]
        booster = boost(encoder, rows, classes, len(task.names), settings, report=report)
        return Fitted(booster, tally_rounds(booster, encoded.compress(scored, axis=1), task.classes[scored]))

    def held_out_probabilities(self, stops: Sequence[tuple[Booster, int]]) -> Floats:
        """Each row's, from its fold's booster at its fold's round."""
        found = np.empty((len(self.fold_of), len(self.task.names)))
        for fold, (booster, rounds) in enumerate(stops):
            rows = self.fold_of == fold
            if isinstance(booster.encoder, Bins):
                encoded = self.binned[1].compress(rows, axis=1)
            else:
                encoded = booster.encoder.encode([x[rows] for x in self.task.inputs.values])
            found[rows] = booster.probabilities(encoded, rounds)
        return found


@dataclass(frozen=True, eq=False)
class Trial:
    """One choice of settings, fitted without each fold in turn."""

    settings: Settings
    fits: tuple[Fitted, ...]

    @lazy
    def loss(self) -> Floats:
        """Held out, by fold and round."""
        return np.array([fit.tally.loss for fit in self.fits])

    @lazy
    def confusions(self) -> Integers:
        """The held-out confusion matrix after each round."""
        return np.asarray(sum(fit.tally.confusion.astype(np.int64) for fit in self.fits))

    @lazy
    def best_round(self) -> int:
        return least_loss(self.loss[None])[1]

    @lazy
    def curve(self) -> pd.DataFrame:
        """Each measure held out, and in its lowest and highest fold (`_low`, `_high`)."""
        by_fold = [_measures(fit.tally) for fit in self.fits]
        columns: dict[str, Floats] = {}
        for name, pooled in _measures(Tally(self.confusions, self.loss.sum(axis=0))).items():
            spread = np.array([measures[name] for measures in by_fold])
            columns |= {name: pooled, f"{name}_low": spread.min(axis=0), f"{name}_high": spread.max(axis=0)}
        return pd.DataFrame(columns, pd.RangeIndex(1, self.settings.rounds + 1, name="round"))


@dataclass(frozen=True, eq=False)
class Boosting:
    """The trials of one model, and the best of them fitted to all rows."""

    trials: tuple[Trial, ...]
    whole: Fitted

    @lazy
    def chosen(self) -> Trial:
        return best_trial(self.trials)

    @property
    def booster(self) -> Booster:
        return self.whole.booster

    @lazy
    def curve(self) -> pd.DataFrame:
        """The chosen trial's, with each measure on the training rows too (`training_`)."""
        return self.chosen.curve.assign(**{f"training_{name}": x for name, x in _measures(self.whole.tally).items()})

    @lazy
    def fair_stops(self) -> list[tuple[Booster, int]]:
        """Each fold's booster and round, both chosen from the other folds."""
        choices = choices_from_other_folds(np.array([trial.loss for trial in self.trials]))
        return [(self.trials[t].fits[fold].booster, rounds) for fold, (t, rounds) in enumerate(choices)]


def best_trial(trials: Sequence[Trial]) -> Trial:
    return trials[least_loss(np.array([trial.loss for trial in trials]))[0]]


def _measures(tally: Tally) -> dict[str, Floats]:
    return {
        "accuracy": metrics.accuracy(tally.confusion),
        "balanced_accuracy": metrics.balanced_accuracy(tally.confusion),
        "log_loss": tally.loss / tally.confusion.sum(axis=(-2, -1)),
    }
