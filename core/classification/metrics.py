"""Measures of a classifier. Most come from confusion matrices, true classes as rows, alone or stacked."""

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, ratio
from ..numerics.hits import accuracy, area_under_curve, confusion_matrix, recall

# A sure and wrong prediction costs 34.5 in log loss, not infinity.
SMALLEST_PROBABILITY = 1e-15


def balanced_accuracy(confusion: Integers) -> Floats:
    """The mean recall of the classes that have rows."""
    return np.asarray(np.nanmean(recall(confusion), axis=-1), float)


def by_class(confusion: Integers, names: tuple[str, ...]) -> pd.DataFrame:
    columns = {"rows": confusion.sum(axis=1), "recall": recall(confusion), "precision": recall(confusion.T)}
    return pd.DataFrame(columns, pd.Index(names, name="class"))


def row_losses(classes: Integers, probabilities: Floats) -> Floats:
    own = probabilities[np.arange(len(classes)), classes]
    return np.asarray(-np.log(np.maximum(own, SMALLEST_PROBABILITY)))


def brier_score(classes: Integers, probabilities: Floats) -> float:
    """The mean squared error of the probabilities. A sure and wrong prediction costs 2 at most."""
    own = probabilities[np.arange(len(classes)), classes]
    return float(np.mean((probabilities**2).sum(axis=1) - 2 * own + 1))


def mean_auc(classes: Integers, probabilities: Floats) -> float:
    """Of each class that has rows against the rest."""
    present = np.flatnonzero(np.bincount(classes))
    judged = present[-1:] if probabilities.shape[1] == 2 else present
    return float(np.mean([area_under_curve(classes == k, probabilities[:, k]) for k in judged]))


def score_probabilities(classes: Integers, probabilities: Floats, *, ordered: bool) -> dict[str, float]:
    n_rows, n_classes = probabilities.shape
    confusion = confusion_matrix(classes, probabilities.argmax(axis=1), n_classes)
    scores = {
        "accuracy": float(accuracy(confusion)),
        "balanced_accuracy": float(balanced_accuracy(confusion)),
        "log_loss": float(row_losses(classes, probabilities).mean()),
    }
    if ordered:
        distance = np.abs(np.subtract.outer(np.arange(n_classes), np.arange(n_classes)))
        by_chance = np.outer(confusion.sum(axis=1), confusion.sum(axis=0)) / n_rows
        scores["grade_error"] = float((confusion * distance).sum() / n_rows)
        scores["weighted_kappa"] = 1 - float(ratio((confusion * distance**2).sum(), (by_chance * distance**2).sum()))
    return scores
