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
        last = self._last
        if last is None or not _same_rows(last.folds, task, fold_of):
            folds = Folds(task=task, fold_of=fold_of, units=units, binned=Binned(task.inputs))
            fitter = Fitter(folds, RivalFits(folds, priors))
        else:
            folds = Folds(task=task, fold_of=fold_of, units=units, binned=last.folds.binned)
            rivals = last.rivals if _same_rivals(last.rivals, task, priors) else RivalFits(folds, priors)
            fitter = Fitter(folds, rivals, last.runs)
        self._last = fitter
        return fitter


def _same_rows(folds: Folds, task: Task, fold_of: Integers) -> bool:
    before = folds.task
    if (before.names, before.inputs.variables) != (task.names, task.inputs.variables):
        return False
    if not np.array_equal(folds.fold_of, fold_of) or not np.array_equal(before.classes, task.classes):
        return False
    # As bits, so that a gap equals a gap.
    columns = zip(before.inputs.values, task.inputs.values, strict=True)
    return all(np.array_equal(old.view(np.uint64), new.view(np.uint64)) for old, new in columns)


def _same_rivals(rivals: RivalFits, task: Task, priors: Priors) -> bool:
    before = rivals.folds.task
    return (rivals.priors, before.terms, logit_names(before)) == (priors, task.terms, logit_names(task))
