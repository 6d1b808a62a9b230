"""How one column's values are spread, in all rows or by group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask, ratio, sample_rows
from ..numerics.inference import critical_value
from ..problems import InputError, listed
from .columns import as_levels
from .summaries import finite_values

MAX_GROUPS = 1_000
WHISKER = 1.5  # box lengths
_EXTREMES = 10


@dataclass(frozen=True)
class Histogram:
    edges: Floats  # a bar runs from its edge up to the next
    counts: Integers


@dataclass(frozen=True)
class Boxes:
    summaries: pd.DataFrame  # a row a group: low, q1, median, q3, high, and n
    outliers: list[Integers]  # for each group, the positions of the rows beyond its whiskers, farthest first


def histogram(column: pd.Series, bars: int = 40) -> Histogram:
    """At most about `bars` bars, of a round width. Whole numbers get whole bars, so that no comb appears."""
    x = finite_values(column)
    x = x[~np.isnan(x)]
    if not len(x):
        return Histogram(np.zeros(1), np.zeros(0, int))
    low, high, whole = x.min(), x.max(), bool((x == np.round(x)).all())
    if low == high:
        return Histogram(low + np.array([-0.5, 0.5]) * max(1, abs(low) / 1e3), np.array([len(x)]))
    rough = (high - low) / min(bars, max(10, 3 * len(x) ** (1 / 3)))
    unit = 10 ** np.floor(np.log10(max(rough, 1e-300)))
    width = max(next(unit * step for step in (1, 2, 5, 10) if unit * step >= 0.8 * rough), 1 if whole else 0)
    # 0.3 / 0.1 falls just short of 3, and still belongs to the bar that starts there.
    places = np.floor(x / width + 1e-9)
    counts = np.bincount((places - places.min()).astype(int))
    edges = (places.min() + np.arange(len(counts) + 1)) * width
    return Histogram(edges - 0.5 if whole and width == 1 else edges, counts)


def level_counts(column: pd.Series) -> pd.Series:
    levels, codes = as_levels(column)
    return pd.Series(np.bincount(codes + 1, minlength=len(levels) + 1)[1:], list(levels))


def box_summaries(values: pd.Series, groups: Sequence[pd.Series]) -> Boxes:
    """Tukey's boxes for each combination of groups, from all rows."""
    finite, rows, outliers = finite_values(values), {}, []
    for key, positions in _grouped(groups, ~np.isnan(finite)).items():
        x = finite[positions]
        q1, median, q3 = np.quantile(x, [0.25, 0.5, 0.75])
        beyond = np.maximum(q1 - x, x - q3) > WHISKER * (q3 - q1)
        rows[key] = [x[~beyond].min(), q1, median, q3, x[~beyond].max(), len(x)]
        outliers.append(positions[beyond][np.argsort(-np.abs(x[beyond] - median), kind="stable")])
    index = pd.MultiIndex.from_tuples(list(rows), names=list(range(len(groups))))
    return Boxes(pd.DataFrame(list(rows.values()), index, ["low", "q1", "median", "q3", "high", "n"]), outliers)


def summarise_groups(values: pd.Series, groups: Sequence[pd.Series], level: float = 0.95) -> pd.DataFrame:
    """A row for each combination of groups: n, missing, mean with its t interval, sd, min, quartiles and max."""
    finite, rows = finite_values(values), {}
    for key, positions in _grouped(groups, np.ones(len(finite), bool)).items():
        x = finite[positions][~np.isnan(finite[positions])]
        mean, sd = float(ratio(x.sum(), len(x))), x.std(ddof=1) if len(x) > 1 else np.nan
        margin = critical_value(level, len(x) - 1) * sd / np.sqrt(len(x)) if len(x) > 1 else np.nan
        quantiles = np.quantile(x, [0, 0.25, 0.5, 0.75, 1]) if len(x) else np.full(5, np.nan)
        rows[key] = [len(x), len(positions) - len(x), mean, mean - margin, mean + margin, sd, *quantiles]
    measures = ["n", "missing", "mean", "ci_low", "ci_high", "sd", "min", "q1", "median", "q3", "max"]
    index = pd.MultiIndex.from_tuples(list(rows), names=[group.name for group in groups])
    return pd.DataFrame(list(rows.values()), index, measures).astype({"n": int, "missing": int})


def _grouped(groups: Sequence[pd.Series], usable: Mask) -> dict[tuple[str, ...], Integers]:
    """The positions of each combination's rows, in the order of the levels. A row with no group is in none."""
    levels, codes = zip(*map(as_levels, groups), strict=True)
    positions = np.flatnonzero(usable & (np.min(codes, axis=0) >= 0))
    if not len(positions):
        raise InputError(f"No row has both a value and a level of {listed(group.name for group in groups)}.")
    shape = [len(names) for names in levels]
    joint = np.ravel_multi_index(tuple(code[positions] for code in codes), shape)
    order = np.argsort(joint, kind="stable")
    found, starts = np.unique(joint[order], return_index=True)
    if len(found) > MAX_GROUPS:
        raise InputError(f"There are {len(found):,} groups, over the limit of {MAX_GROUPS:,}. Lump the rare levels.")
    group_codes = np.column_stack(np.unravel_index(found, shape))  # a row for each combination
    keys = [tuple(names[code] for names, code in zip(levels, row, strict=True)) for row in group_codes.tolist()]
    return dict(zip(keys, np.split(positions[order], starts[1:]), strict=True))


def rows_to_draw(x: Floats, y: Floats, most: int) -> Integers:
    """Positions of the complete rows, or of a sample of them that has the extremes, so that no outlier is hidden."""
    complete = np.flatnonzero(~np.isnan(x + y))
    if len(complete) <= most:
        return complete
    ends = [np.argpartition(sign * values[complete], _EXTREMES)[:_EXTREMES] for values in (x, y) for sign in (1, -1)]
    return np.union1d(complete[sample_rows(len(complete), most - 4 * _EXTREMES)], complete[np.concatenate(ends)])
