"""The classical models' side of a comparison."""

import numpy as np

from ..numerics.arrays import Floats
from .boosting import Folds
from .rivals import Priors, Rivals, fit_rivals
from .runs import Fold


class RivalFits:
    """The classical models without each fold, and on all rows."""

    def __init__(self, folds: Folds, priors: Priors) -> None:
        self.folds, self.priors = folds, priors
        self._whole: Rivals | None = None
        self._failures: dict[Fold, dict[str, str]] = {}
        self._held_out: dict[str, Floats] = {}

    @property
    def lacking(self) -> list[Fold]:
        """Those not fitted yet. Every fitted fold has an entry in `_failures`, if only an empty one."""
        return [fold for fold in (None, *range(self.folds.count)) if fold not in self._failures]

    @property
    def whole(self) -> Rivals:
        assert self._whole is not None
        return self._whole

    @property
    def failures(self) -> dict[str, str]:
        """Why a model is absent: the reason on all rows, or else in the first fold that it failed in."""
        reasons: dict[str, str] = {}
        for fold in (*reversed(range(self.folds.count)), None):  # each overwrites those before it
            reasons |= self._failures[fold]
        return reasons

    @property
    def probabilities(self) -> dict[str, Floats]:
        """Held out."""
        return {name: found for name, found in self._held_out.items() if name not in self.failures}

    def fit(self, fold: Fold) -> None:
        """A fold's models are not kept, as each holds some square matrices of its terms."""
        task, scored = self.folds.task, self.folds.fold_of == fold
        rivals = fit_rivals(task, slice(None) if fold is None else ~scored, self.priors)
        if fold is None:
            self._whole = rivals
        else:
            for name, found in rivals.probabilities([x[scored] for x in task.inputs.values]).items():
                self._held_out.setdefault(name, np.empty((len(scored), found.shape[1])))[scored] = found
        self._failures[fold] = rivals.failures
