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
        self.by_fold: dict[Fold, Rivals] = {}
        self._held_out: dict[str, Floats] = {}

    @property
    def lacking(self) -> list[Fold]:
        return [fold for fold in (None, *range(self.folds.count)) if fold not in self.by_fold]

    @property
    def whole(self) -> Rivals:
        return self.by_fold[None]

    @property
    def failures(self) -> dict[str, str]:
        """Why a model is absent: the reason on all rows, or else in the first fold that it failed in."""
        folds = (*reversed(range(self.folds.count)), None)
        return {name: why for fold in folds for name, why in self.by_fold[fold].failures.items()}

    @property
    def probabilities(self) -> dict[str, Floats]:
        """Held out."""
        return {name: found for name, found in self._held_out.items() if name not in self.failures}

    def fit(self, fold: Fold) -> None:
        task, scored = self.folds.task, self.folds.fold_of == fold
        rivals = fit_rivals(task, slice(None) if fold is None else ~scored, self.priors)
        if fold is not None:
            for name, found in rivals.probabilities([x[scored] for x in task.inputs.values]).items():
                self._held_out.setdefault(name, np.empty((len(scored), found.shape[1])))[scored] = found
        self.by_fold[fold] = rivals
