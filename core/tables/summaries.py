"""Describing columns, alone and in pairs."""

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask, ratio
from ..numerics.factoring import blocks_of
from .columns import LARGEST_VALUE, is_numeric
from .kinds import kind_of

_BARS = 16


def finite_values(column: pd.Series) -> Floats:
    """A numeric column with NaN for whatever no analysis can use."""
    values = column.to_numpy(float, na_value=np.nan)
    return np.where(_usable(values), values, np.nan)


def value_range(column: pd.Series) -> tuple[float, float]:
    values = finite_values(column)
    return (0.0, 0.0) if np.isnan(values).all() else (float(np.nanmin(values)), float(np.nanmax(values)))


def round_step(column: pd.Series) -> float:
    """A power of ten that crosses a column's range in 5 to 50 steps. Whole numbers move by whole steps."""
    low, high = value_range(column)
    step = 10.0 ** np.floor(np.log10((high - low) / 5)) if high > low else 1.0
    return float(step if (np.nan_to_num(finite_values(column)) % 1).any() else max(step, 1))


def summarise_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """A row a column. `distribution` holds the counts of a histogram, or of the levels."""
    rows = [
        {"kind": kind_of(column), "missing": int(column.isna().sum()), **_describe(column)}
        for _, column in frame.items()
    ]
    measures = ["kind", "distribution", "missing", "distinct", "mean", "sd", "min", "median", "max", "commonest"]
    return pd.DataFrame(rows, pd.Index(frame.columns, name="column"), measures)


def correlations(frame: pd.DataFrame) -> pd.DataFrame:
    """Pearson's, each from the rows that have both values. NaN where a column is constant in them."""
    columns = [column.to_numpy(float, na_value=np.nan) for _, column in frame.items()]
    means = np.array([_mean_or_zero(x) for x in columns])[:, None]
    counts, sums, squares, products = np.zeros((4, len(columns), len(columns)))
    for rows in blocks_of(len(frame), len(columns)):
        block = np.array([x[rows] for x in columns])
        usable = _usable(block)
        present, block = usable.astype(float), np.where(usable, block - means, 0.0)
        counts += present @ present.T
        sums += block @ present.T
        squares += block**2 @ present.T
        products += block @ block.T
    variation = squares - ratio(sums**2, counts)
    spread = np.sqrt(np.where(variation > 1e-12 * squares, variation, 0.0))
    matrix = ratio(products - ratio(sums * sums.T, counts), spread * spread.T)
    return pd.DataFrame(matrix.clip(-1, 1), frame.columns, frame.columns)


def _mean_or_zero(x: Floats) -> float:
    usable = _usable(x)
    return float(x.sum(where=usable) / (usable.sum() or 1))


def _usable(values: Floats) -> Mask:
    return (values >= -LARGEST_VALUE) & (values <= LARGEST_VALUE)


def _describe(column: pd.Series) -> dict[str, object]:
    if not is_numeric(column):
        counts = column.value_counts(sort=False)
        counts = counts[counts > 0]
        bars = None if kind_of(column) == "label" else counts.iloc[: 3 * _BARS].tolist()
        one_leads = counts.max() > 1 and (counts == counts.max()).sum() == 1
        return {
            "distinct": len(counts),
            "distribution": bars,
            "commonest": str(counts.idxmax()) if one_leads else None,
        }
    x = np.sort(finite_values(column))
    x = x[: np.searchsorted(x, np.nan)]
    if not len(x):
        return {"distinct": 0}
    distinct = int(np.count_nonzero(x[1:] != x[:-1])) + 1
    edges = np.linspace(x[0], x[-1], min(_BARS, distinct) + 1)[1:-1]
    return {
        "distinct": distinct,
        "distribution": np.diff(np.r_[0, np.searchsorted(x, edges), len(x)]).tolist(),
        "mean": x.mean(),
        "sd": x.std(ddof=1) if len(x) > 1 else np.nan,
        "min": x[0],
        "median": (x[(len(x) - 1) // 2] + x[len(x) // 2]) / 2,
        "max": x[-1],
    }
