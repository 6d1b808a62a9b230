"""The rules that keep a comparison fair: the folds, and the choice of round."""

import numpy as np

from ..numerics.arrays import Floats, Integers
from ..problems import InputError, Notice, counted, quoted
from .task import Task

MAX_FOLDS = 20


def assign_folds(task: Task, units: Integers | None, folds: int, seed: int) -> tuple[Integers, list[Notice]]:
    """Each row's fold. The rows of each class, or the `units` that hold them, are shuffled and dealt out in turn."""
    if not 2 <= folds <= MAX_FOLDS:
        raise InputError(f"There must be from 2 to {MAX_FOLDS} folds.")
    # How many rows, or groups, hold each class.
    if units is None:
        holders, kind = task.counts, "row"
    else:
        units_by_class = [np.unique(units[task.classes == k]) for k in range(len(task.names))]
        holders, kind = np.array([len(own) for own in units_by_class]), "group"
    if holders.max() < 2:
        raise InputError("Each class lies within one group, so none can be held out. Choose other groups, or none.")
    # No number of folds helps a class of one, so the next smallest sets it.
    used = min(folds, int(holders[holders > 1].min()))
    rare = f"Class {quoted(task.names[holders.argmin()])} has only {counted(int(holders.min()), kind)}"
    sentences = []
    if holders.min() == 1:
        sentences.append(f"{rare}, so no model can get it right when it is held out.")
        if used < folds:
            sentences.append(f"Another is small too, so there are {used} folds, not {folds}.")
    elif used < folds:
        sentences.append(f"{rare}, so there are {used} folds, not {folds}.")
    notices = [Notice("folds", " ".join(sentences))] if sentences else []
    return dealing_order(task, units, seed) % used, notices


def dealing_order(task: Task, units: Integers | None, seed: int) -> Integers:
    """Each row's place in a shuffled queue that runs class by class. The rows of a unit share a place."""
    if seed < 0:
        raise InputError("The seed cannot be negative.")
    random = np.random.default_rng(seed)
    if units is None:
        shuffled = random.permutation(len(task.classes))
        queue = shuffled[np.argsort(task.classes[shuffled].astype(np.uint8), kind="stable")]
    else:
        # A unit stands with the rarest class that it holds, among units that hold about as much of it.
        rarity = np.argsort(np.argsort(task.counts, kind="stable"))[task.classes]
        rarest = np.full(units.max() + 1, len(task.names))
        np.minimum.at(rarest, units, rarity)
        held = np.bincount(units, rarity == rarest[units])
        queue = np.lexsort((random.permutation(len(rarest)), -held, rarest))
    places = np.empty(len(queue), np.int64)
    places[queue] = np.arange(len(queue))
    return places if units is None else places[units]


def least_loss(loss: Floats) -> tuple[int, int]:
    """The one rule for when to stop: the trial (from 0) and round (from 1) with the least held-out log loss.

    `loss` is indexed by trial, fold and round. Ties go to the first trial and the earliest round.
    """
    trial, position = divmod(int(loss.sum(axis=1).argmin()), loss.shape[2])
    return trial, position + 1


def choices_from_other_folds(loss: Floats) -> list[tuple[int, int]]:
    """The trial and round at which each fold is scored, chosen without its rows, as the best of many flatters."""
    return [least_loss(np.delete(loss, fold, axis=1)) for fold in range(loss.shape[1])]
