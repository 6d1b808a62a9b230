"""The rules that keep a comparison fair: the folds, the choice of round, and what counts as a difference."""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Integers, Mask
from ..numerics.inference import SIGNIFICANT, critical_value
from ..problems import InputError, Notice, counted, quoted
from .metrics import accuracy
from .tally import Tally
from .task import Task

MAX_FOLDS = 20


@dataclass(frozen=True)
class Difference:
    """In held-out accuracy, with the half-width of its 95% interval."""

    size: float
    margin: float

    @property
    def clear(self) -> bool:
        return abs(self.size) > self.margin


def assign_folds(task: Task, folds: int, seed: int) -> tuple[Integers, list[Notice]]:
    """Each row's fold: the rows of each class are shuffled, then dealt out in turn."""
    if not 2 <= folds <= MAX_FOLDS or seed < 0:
        raise InputError(f"There must be from 2 to {MAX_FOLDS} folds, and the seed cannot be negative.")
    smallest = int(task.counts.min())
    notices = []
    if smallest < folds:
        rare = f"Class {quoted(task.names[task.counts.argmin()])} has only {counted(smallest, 'row')}"
        # No number of folds helps a class of one, so the next smallest sets it.
        used = min(folds, int(task.counts[task.counts > 1].min()))
        effects = [f"there are {used} folds, not {folds}"] * (used < folds)
        effects += ["no model can get it right when it is held out"] * (smallest == 1)
        notices.append(Notice("folds", f"{rare}, so {', and '.join(effects)}."))
        folds = used
    shuffled = np.random.default_rng(seed).permutation(len(task.classes))
    dealt = shuffled[np.argsort(task.classes[shuffled].astype(np.uint8), kind="stable")]
    fold_of = np.empty(len(dealt), np.int64)
    fold_of[dealt] = np.arange(len(dealt)) % folds
    return fold_of, notices


def rounds_from_other_folds(held_out: Tally) -> Integers:
    """The round at which each fold is scored, chosen without its rows, as the curve's own peak flatters.

    Of the rounds within a standard error of the best accuracy, it is the one with the least log loss.
    """
    confusion, loss = held_out.confusion.sum(axis=0), held_out.loss.sum(axis=0)
    chosen = []
    for own_confusion, own_loss in zip(held_out.confusion, held_out.loss, strict=True):
        others = confusion - own_confusion
        curve = accuracy(others)
        error = np.sqrt(curve.max() * (1 - curve.max()) / others[0].sum())
        chosen.append(np.where(curve >= curve.max() - error, loss - own_loss, np.inf).argmin() + 1)
    return np.array(chosen)


def paired_difference(first_right: Mask, second_right: Mask, folds: int) -> Difference:
    """Row by row, widened because the folds share training rows (Nadeau and Bengio 2003)."""
    differences = first_right.astype(float) - second_right
    variance = differences.var(ddof=1) / len(differences) * (1 + folds / (folds - 1))
    multiple = critical_value(1 - SIGNIFICANT, len(differences) - 1)
    return Difference(float(differences.mean()), multiple * float(np.sqrt(variance)))
