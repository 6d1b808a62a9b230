"""A booster cross-validated at one or more settings. Looking at another round slices this and never refits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.hits import accuracy
from ..numerics.lazy import lazy
from ..tables.columns import Columns
from . import metrics
from .logitboost.binning import Bins, learn_bins
from .logitboost.model import Booster, Encoded, Settings
from .logitboost.tally import Tally
from .task import Task
from .validation import choices_from_other_folds, least_loss


@dataclass(frozen=True)
class Fitted:
    """A booster, and how it did on the rows that it did not see; or, having seen all, on those."""

    booster: Booster
    tally: Tally


@dataclass(frozen=True, eq=False)
class Binned:
    """Bin edges use no labels, so the folds share them."""

    inputs: Columns

    @lazy
    def bins(self) -> Bins:
        return learn_bins(self.inputs.values, self.inputs.variables)

    @lazy
    def encoded(self) -> Encoded:
        return self.bins.encode(self.inputs.values)


@dataclass(frozen=True, eq=False, kw_only=True)
class Folds:
    """The training rows and their folds."""

    task: Task
    fold_of: Integers
    units: Integers | None  # of each row, where some must share a fold
    binned: Binned

    @lazy
    def count(self) -> int:
        return int(self.fold_of.max()) + 1

    def held_out_probabilities(self, stops: Sequence[tuple[Booster, int]]) -> Floats:
        """Each row's, from its fold's booster at its fold's round."""
        found = np.empty((len(self.fold_of), len(self.task.names)))
        for fold, (booster, rounds) in enumerate(stops):
            rows = self.fold_of == fold
            if isinstance(booster.encoder, Bins):
                encoded = self.binned.encoded.compress(rows, axis=1)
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
        "accuracy": accuracy(tally.confusion),
        "balanced_accuracy": metrics.balanced_accuracy(tally.confusion),
        "log_loss": tally.loss / tally.confusion.sum(axis=(-2, -1)),
    }
