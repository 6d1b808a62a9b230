"""Predictors as the linear models see them: standardised, with levels as 0/1 columns and gaps filled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import EPSILON, Floats, Integers, Mask
from ..numerics.factoring import independent_columns, triangular_factor
from ..numerics.threads import map_on_threads, threads_for
from ..tables.columns import Variable


@dataclass(frozen=True)
class Features:
    """Feature f is (x - mean) / scale, where x is `column[f]` or, given a `level`, its indicator.

    A gap takes the mean: for a categorical predictor, each level's share of the training rows.
    """

    column: Integers
    level: Floats
    mean: Floats
    scale: Floats
    n_columns: int

    def encode(self, columns: Sequence[Floats], threads: int | None = None) -> Floats:
        """A row for each feature."""
        encoded = np.empty((len(self.column), len(columns[0])))

        def encode_feature(f: int) -> None:
            values, out = columns[self.column[f]], encoded[f]
            np.subtract(values if np.isnan(self.level[f]) else values == self.level[f], self.mean[f], out=out)
            out /= self.scale[f]
            out[np.isnan(values)] = 0.0

        map_on_threads(encode_feature, range(len(encoded)), threads_for(encoded.shape[1], threads))
        return encoded

    def select(self, kept: Mask) -> "Features":
        return Features(self.column[kept], self.level[kept], self.mean[kept], self.scale[kept], self.n_columns)

    def labels(self, variables: Sequence[Variable]) -> list[str]:
        chosen = [variables[j] for j in self.column]
        return [
            f"{v.name}: {v.levels[int(level)]}" if v.levels and not np.isnan(level) else str(v.name)
            for v, level in zip(chosen, self.level, strict=True)
        ]


def learn_features(columns: Sequence[Floats], categorical: Mask, *, every_level: bool = False) -> Features:
    """Learn means and scales. The first level is the reference, and has no feature unless `every_level`."""
    found: list[tuple[int, float, float, float]] = []
    for j, values in enumerate(columns):
        gaps = np.isnan(values)
        present = values[~gaps] if gaps.any() else values
        if categorical[j] and len(present):
            levels, counts = np.unique(present, return_counts=True)
            shares = counts / len(present)
            first = 0 if every_level or len(levels) == 1 else 1
            found += [(j, level, p, np.sqrt(p * (1 - p)) or np.inf) for level, p in zip(levels, shares, strict=True)][
                first:
            ]
            continue
        mean, spread = (present.mean(), present.std()) if len(present) else (0.0, 0.0)
        # An infinite scale turns a constant, whose spread is only rounding, into zeros.
        found.append((j, np.nan, mean, spread if spread > 16 * EPSILON * abs(mean) else np.inf))
    column, level, means, scales = np.array(found, float).T
    return Features(column.astype(np.int64), level, means, scales, len(columns))


def independent_features(columns: Sequence[Floats], categorical: Mask) -> tuple[Features, Floats, Features]:
    """The features that add a direction to those before them, their values, and the features set aside."""
    features = learn_features(columns, categorical)
    encoded = features.encode(columns)
    width, n_rows = encoded.shape
    factor = triangular_factor(lambda rows: encoded[:, rows], n_rows, width)
    # The information matrix squares the condition number, so near copies must go as well as exact ones.
    kept = independent_columns(factor, np.sqrt(n_rows) * np.hypot(1e9, features.mean / features.scale))
    return features.select(kept), encoded if kept.all() else encoded[kept], features.select(~kept)
