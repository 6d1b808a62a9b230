"""What one comparison leaves for the next."""

import numpy as np

from ..numerics.arrays import Integers
from .boosting import Binned, Folds
from .fitting import Fitter
from .rival_fits import RivalFits
from .rivals import Priors, logit_names
from .task import Task


class WarmStart:
    """It holds the last comparison's fits, finished or cancelled, and gives out only those that still apply."""

    def __init__(self) -> None:
        self._last: Fitter | None = None

    def fitter(self, task: Task, fold_of: Integers, units: Integers | None, priors: Priors) -> Fitter:
        last = self._last if self._last and _same_rows(self._last.folds, task, fold_of) else None
        folds = Folds(
            task=task, fold_of=fold_of, units=units, binned=last.folds.binned if last else Binned(task.inputs)
        )
        rivals = last.rivals if last and _same_rivals(last.rivals, task, priors) else RivalFits(folds, priors)
        fitter = self._last = Fitter(folds, rivals, last.runs if last else None)
        return fitter


def _same_rows(folds: Folds, task: Task, fold_of: Integers) -> bool:
    before = folds.task
    return (
        (before.names, before.inputs.variables) == (task.names, task.inputs.variables)
        and np.array_equal(folds.fold_of, fold_of)
        and np.array_equal(before.classes, task.classes)
        # As bits, so that a gap equals a gap.
        and all(
            np.array_equal(old.view(np.uint64), new.view(np.uint64))
            for old, new in zip(before.inputs.values, task.inputs.values, strict=True)
        )
    )


def _same_rivals(rivals: RivalFits, task: Task, priors: Priors) -> bool:
    before = rivals.folds.task
    return (rivals.priors, before.terms, logit_names(before)) == (priors, task.terms, logit_names(task))
