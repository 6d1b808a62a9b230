"""Counting a classifier's hits and misses. A confusion matrix has the true classes as rows; several may be stacked."""

import numpy as np
import pandas as pd

from .arrays import Floats, Integers, Mask, ratio


def confusion_matrix(classes: Integers, predicted: Integers, n_classes: int) -> Integers:
    return np.bincount(classes * n_classes + predicted, minlength=n_classes**2).reshape(n_classes, n_classes)


def confusion_table(confusion: Integers, names: tuple[str, ...]) -> pd.DataFrame:
    return pd.DataFrame(confusion, pd.Index(names, name="true"), pd.Index(names))


def accuracy(confusion: Integers) -> Floats:
    return ratio(np.trace(confusion, axis1=-2, axis2=-1), confusion.sum(axis=(-2, -1)))


def recall(confusion: Integers) -> Floats:
    return ratio(np.diagonal(confusion, axis1=-2, axis2=-1), confusion.sum(axis=-1))


def area_under_curve(is_own: Mask, chances: Floats) -> float:
    """The chance that a row of the class gets a higher probability than a row of another. A tie counts half."""
    own, others = np.sort(chances[is_own]), np.sort(chances[~is_own])
    beaten = np.searchsorted(others, own, "left").sum() + np.searchsorted(others, own, "right").sum()
    return float(ratio(beaten, 2 * len(own) * len(others)))
