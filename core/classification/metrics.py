"""Measures of a classifier. Most come from confusion matrices, true classes as rows, alone or stacked."""

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, ratio

# A sure and wrong prediction costs 34.5 in log loss, not infinity.
SMALLEST_PROBABILITY = 1e-15


def confusion_matrix(classes: Integers, predicted: Integers, n_classes: int) -> Integers:
    return np.bincount(classes * n_classes + predicted, minlength=n_classes**2).reshape(n_classes, n_classes)


def accuracy(confusion: Integers) -> Floats:
    return ratio(np.trace(confusion, axis1=-2, axis2=-1), confusion.sum(axis=(-2, -1)))


def recall(confusion: Integers) -> Floats:
    return ratio(np.diagonal(confusion, axis1=-2, axis2=-1), confusion.sum(axis=-1))


def balanced_accuracy(confusion: Integers) -> Floats:
    """The mean recall of the classes that have rows."""
    return np.asarray(np.nanmean(recall(confusion), axis=-1), float)


def by_class(confusion: Integers, names: tuple[str, ...]) -> pd.DataFrame:
    columns = {"rows": confusion.sum(axis=1), "recall": recall(confusion), "precision": recall(confusion.T)}
    return pd.DataFrame(columns, pd.Index(names, name="class"))


def score_probabilities(classes: Integers, probabilities: Floats, *, ordered: bool) -> dict[str, float]:
    n_rows, n_classes = probabilities.shape
    confusion = confusion_matrix(classes, probabilities.argmax(axis=1), n_classes)
    own = probabilities[np.arange(n_rows), classes]
    scores = {
        "accuracy": float(accuracy(confusion)),
        "balanced_accuracy": float(balanced_accuracy(confusion)),
        "log_loss": float(-np.log(np.maximum(own, SMALLEST_PROBABILITY)).mean()),
    }
    if ordered:
        distance = np.abs(np.subtract.outer(np.arange(n_classes), np.arange(n_classes)))
        by_chance = np.outer(confusion.sum(axis=1), confusion.sum(axis=0)) / n_rows
        scores["grade_error"] = float((confusion * distance).sum() / n_rows)
        scores["weighted_kappa"] = 1 - float(ratio((confusion * distance**2).sum(), (by_chance * distance**2).sum()))
    return scores
