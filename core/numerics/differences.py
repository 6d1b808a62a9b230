"""What counts as a difference between two models on the same held-out rows."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Integers, Mask
from .inference import SIGNIFICANT, critical_value


@dataclass(frozen=True)
class Difference:
    """In a held-out measure, with the half-width of its 95% interval."""

    size: float
    margin: float

    @property
    def clear(self) -> bool:
        return abs(self.size) > self.margin

    @property
    def clear_gain(self) -> bool:
        return self.size > self.margin


def paired_difference(
    first: Floats | Mask, second: Floats | Mask, folds: int, units: Integers | None = None
) -> Difference:
    """The mean of `first` less `second`, whose error counts `units` or else rows.

    It is widened because the folds share training rows (Nadeau and Bengio 2003).
    """
    differences = first.astype(float) - second
    deviations = differences - differences.mean()
    totals = deviations if units is None else np.bincount(units, deviations)
    count = len(totals)
    variance = float((totals**2).sum()) * count / (count - 1) / len(differences) ** 2 * (1 + folds / (folds - 1))
    return Difference(float(differences.mean()), critical_value(1 - SIGNIFICANT, count - 1) * float(np.sqrt(variance)))
