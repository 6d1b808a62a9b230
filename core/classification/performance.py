"""How one model did on rows whose classes are known: its confusions, ROC curves, calibration and cut-offs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.calibration import calibration_bins
from ..numerics.hits import accuracy, area_under_curve, confusion_matrix, confusion_table, recall
from ..problems import InputError
from . import metrics
from .task import Task

# Whole percents, and tenths of one at each end, where a very rare class is decided.
CUTOFFS: tuple[float, ...] = tuple(n / 1_000 for n in (*range(1, 10), *range(10, 1_000, 10), *range(991, 1_000)))
RARE_SHARE = 0.2
MIN_ROWS_IN_BIN = 25


@dataclass(frozen=True)
class RocCurve:
    name: str
    false_positives: Floats
    true_positives: Floats
    area: float


@dataclass(frozen=True)
class Scored:
    task: Task
    index: pd.Index
    classes: Integers
    probabilities: Floats

    def confusion(self, cutoff: float | None = None) -> pd.DataFrame:
        predicted, names = classify(self.task, self.probabilities, cutoff), self.task.names
        return confusion_table(confusion_matrix(self.classes, predicted, len(names)), names)

    def by_class(self, cutoff: float | None = None) -> pd.DataFrame:
        return metrics.by_class(self.confusion(cutoff).to_numpy(), self.task.names)

    def roc_curves(self, max_points: int = 300) -> list[RocCurve]:
        """The positive class, or each class against the rest. Areas are exact; curves are thinned for drawing."""
        curves = []
        for k in self._judged_classes():
            is_own, chances = self.classes == k, self.probabilities[:, k]
            steps = np.r_[np.unique(chances)[::-1], -np.inf]
            x, y = (_count_above(chances[rows], steps) / rows.sum() for rows in (~is_own, is_own))
            shown = np.unique(np.searchsorted(x + y, np.linspace(0, 2, max_points)))
            curves.append(RocCurve(self.task.names[k], x[shown], y[shown], area_under_curve(is_own, chances)))
        return curves

    def calibration(self) -> dict[str, pd.DataFrame]:
        """For the same classes, in bins of about equal size: the `rows`, their mean probability and the share seen."""
        return {
            self.task.names[k]: calibration_bins(self.probabilities[:, k], self.classes == k, MIN_ROWS_IN_BIN)
            for k in self._judged_classes()
        }

    def cutoff_confusions(self) -> Integers:
        """The confusion matrix at each of `CUTOFFS`."""
        positive, confusions = _positive(self.task), np.empty((len(CUTOFFS), 2, 2), np.int64)
        for k in range(2):
            chances = self.probabilities[self.classes == k, positive]
            confusions[:, k, positive] = _count_above(chances, np.array(CUTOFFS))
            confusions[:, k, 1 - positive] = len(chances) - confusions[:, k, positive]
        return confusions

    def by_cutoff(self) -> pd.DataFrame:
        """The positive class's recall and precision, the other's recall, and accuracy, at each of `CUTOFFS`."""
        confusions, positive = self.cutoff_confusions(), self.task.positive
        columns = {
            "recall": recall(confusions)[:, positive],
            "precision": recall(confusions.swapaxes(1, 2))[:, positive],
            "specificity": recall(confusions)[:, 1 - positive],
            "accuracy": accuracy(confusions),
        }
        return pd.DataFrame(columns, pd.Index(CUTOFFS, name="cutoff"))

    def _judged_classes(self) -> list[int]:
        candidates = [self.task.positive] if len(self.task.names) == 2 else range(len(self.task.names))
        return [k for k in candidates if 0 < np.count_nonzero(self.classes == k) < len(self.classes)]


def classify(task: Task, probabilities: Floats, cutoff: float | None) -> Integers:
    """The likeliest class or, with a cut-off, the positive class where its probability is above that."""
    if cutoff is None:
        return np.asarray(probabilities.argmax(axis=1))
    if not 0 < cutoff < 1:
        raise InputError(f"The cut-off must lie between 0 and 1, not {cutoff}.")
    positive = _positive(task)
    return np.where(probabilities[:, positive] > cutoff, positive, 1 - positive)


def suggested_cutoff(task: Task) -> float:
    """One half, unless a class is so rare that few cases would get it: then the positive class's share.

    With calibrated probabilities, that gives the best mean recall of the two classes.
    """
    shares = task.counts / len(task.classes)
    wanted = float(shares[_positive(task)]) if shares.min() < RARE_SHARE else 0.5
    return min(CUTOFFS, key=lambda cutoff: abs(cutoff - wanted))


def disagreements(first: Scored, second: Scored, cutoff: float | None = None) -> pd.DataFrame:
    """The rows that two models put in different classes, those on which they are farthest apart first.

    `first_chance` and `second_chance` are the probabilities that they give the true class.
    """
    guesses = [classify(scored.task, scored.probabilities, cutoff) for scored in (first, second)]
    rows = np.flatnonzero(guesses[0] != guesses[1])
    rows = rows[np.argsort(-np.abs(first.probabilities[rows] - second.probabilities[rows]).sum(axis=1), kind="stable")]
    names, true = np.array(first.task.names, object), first.classes[rows]
    columns = {
        "true": names[true],
        "first": names[guesses[0][rows]],
        "second": names[guesses[1][rows]],
        "first_chance": first.probabilities[rows, true],
        "second_chance": second.probabilities[rows, true],
    }
    return pd.DataFrame(columns, first.index[rows])


def _positive(task: Task) -> int:
    if len(task.names) != 2:
        raise InputError(f"A cut-off is for two classes, and there are {len(task.names)}.")
    return task.positive


def _count_above(chances: Floats, cutoffs: Floats) -> Integers:
    return len(chances) - np.searchsorted(np.sort(chances), cutoffs, "right")
