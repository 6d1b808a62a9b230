"""Whether two columns go together: correlations, and tables of counts."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, Integers, ratio
from ..numerics.inference import SIGNIFICANT, TestResult, chi_square_test, critical_value, holm
from ..problems import InputError, quoted
from ..progress import checkpoint
from .columns import as_levels, is_numeric, is_ordered
from .summaries import correlations, finite_values

Method = Literal["pearson", "spearman"]

MAX_CROSSED_LEVELS = 60
_SIMULATED_TABLES = 1_999


@dataclass(frozen=True)
class Correlations:
    matrix: pd.DataFrame
    pairs: pd.DataFrame  # strongest first: first, second, r, n, ci_low, ci_high, p_value, p_adjusted

    @property
    def clear(self) -> pd.DataFrame:
        """The pairs that are significant, allowing for how many were looked at."""
        return self.pairs[self.pairs["p_adjusted"] < SIGNIFICANT]


@dataclass(frozen=True)
class CrossTable:
    counts: pd.DataFrame
    expected: pd.DataFrame
    test: TestResult  # Pearson's χ², with no continuity correction
    method: Literal["chi_square", "fisher", "simulated"]  # where its p-value is from
    cramers_v: float

    def shares(self, of: Literal["rows", "columns", "all"]) -> pd.DataFrame:
        axis = {"rows": 1, "columns": 0, "all": None}[of]
        counts = self.counts.to_numpy()
        return pd.DataFrame(counts / counts.sum(axis=axis, keepdims=True), self.counts.index, self.counts.columns)

    @property
    def most_in_excess(self) -> tuple[str, str]:
        """The row and the column of the cell with the largest adjusted residual."""
        counts, expected = self.counts.to_numpy(), self.expected.to_numpy()
        free = np.outer(1 - counts.sum(axis=1) / counts.sum(), 1 - counts.sum(axis=0) / counts.sum())
        row, column = np.unravel_index(
            np.argmax(np.round((counts - expected) / np.sqrt(expected * free), 9)), counts.shape
        )
        return self.counts.index[int(row)], self.counts.columns[int(column)]


def correlate(frame: pd.DataFrame, method: Method = "pearson", level: float = 0.95) -> Correlations:
    """Every pair of columns, on the rows that have both. Spearman's also takes ordered columns.

    Intervals are Fisher's, with Bonett and Wright's variance for Spearman's. p-values are from t, and Holm's
    method adjusts them.
    """
    if method not in ("pearson", "spearman"):
        raise InputError(f'The method must be "pearson" or "spearman", not {method!r}.')
    if frame.shape[1] < 2:
        raise InputError("Correlations need at least two columns.")
    values = [_as_numbers(column, method) for _, column in frame.items()]
    present = [~np.isnan(x) for x in values]
    matrix = _spearman(values) if method == "spearman" else _pearson(values)
    a, b = np.triu_indices(len(values), 1)
    r, n = matrix[a, b], np.array([np.count_nonzero(present[i] & present[j]) for i, j in zip(a, b, strict=True)])
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = (1 + r**2 / 2 if method == "spearman" else 1) / np.where(n > 3, n - 3, np.nan)
        margin, centre = critical_value(level) * np.sqrt(variance), np.arctanh(r)
        p_value = 2 * special.stdtr(np.where(n > 2, n - 2, np.nan), -np.abs(r) * np.sqrt((n - 2) / (1 - r**2)))
    pairs = pd.DataFrame(
        {
            "first": frame.columns[a],
            "second": frame.columns[b],
            "r": r,
            "n": n,
            "ci_low": np.tanh(centre - margin),
            "ci_high": np.tanh(centre + margin),
            "p_value": p_value,
            "p_adjusted": holm(p_value),
        }
    )
    strongest_first = pairs.iloc[np.argsort(-np.abs(r), kind="stable")].reset_index(drop=True)
    return Correlations(pd.DataFrame(matrix, frame.columns, frame.columns), strongest_first)


def cross_counts(rows: pd.Series, columns: pd.Series) -> pd.DataFrame:
    """How many rows have each pair of levels. A level that meets only gaps is left out."""
    (down, a), (across, b) = as_levels(rows), as_levels(columns)
    for column, levels in ((rows, down), (columns, across)):
        if len(levels) > MAX_CROSSED_LEVELS:
            raise InputError(f"{quoted(column.name)} has over {MAX_CROSSED_LEVELS} levels. Lump the rare ones.")
    both = (a >= 0) & (b >= 0)
    counts = np.bincount(a[both] * len(across) + b[both], minlength=len(down) * len(across))
    table = pd.DataFrame(counts.reshape(len(down), len(across)), pd.Index(down, name=rows.name), list(across))
    return table.loc[table.any(axis=1), table.any(axis=0)].rename_axis(columns=str(columns.name))


def cross_tabulate(rows: pd.Series, columns: pd.Series) -> CrossTable:
    """Where counts are too small for the χ² distribution, by Cochran's rule, the p-value is exact or simulated."""
    table = cross_counts(rows, columns)
    if min(table.shape) < 2:
        raise InputError(f"{quoted(rows.name)} and {quoted(columns.name)} each need two levels in the rows they share.")
    counts = table.to_numpy()
    expected = np.outer(counts.sum(axis=1) / counts.sum(), counts.sum(axis=0))
    test = chi_square_test(((counts - expected) ** 2 / expected).sum(), (table.shape[0] - 1) * (table.shape[1] - 1))
    method: Literal["chi_square", "fisher", "simulated"] = "chi_square"
    if expected.min() < 1 or (expected < 5).mean() > 0.2:
        method = "fisher" if counts.size == 4 else "simulated"
        test = TestResult(test.statistic, test.df, _small_sample_p(counts, expected, test.statistic))
    return CrossTable(
        counts=table,
        expected=pd.DataFrame(expected, table.index, table.columns),
        test=test,
        method=method,
        cramers_v=float(np.sqrt(test.statistic / counts.sum() / (min(table.shape) - 1))),
    )


def _small_sample_p(counts: Integers, expected: Floats, statistic: float) -> float:
    from scipy import stats  # noqa: PLC0415 - half a second, which other tables should not pay

    if counts.size == 4:
        return float(stats.fisher_exact(counts).pvalue)
    tables = stats.random_table(counts.sum(axis=1), counts.sum(axis=0), seed=0).rvs(_SIMULATED_TABLES)
    as_large = sum(((table - expected) ** 2 / expected).sum() >= statistic * (1 - 1e-12) for table in tables)
    return float((as_large + 1) / (_SIMULATED_TABLES + 1))


def _as_numbers(column: pd.Series, method: Method) -> Floats:
    if is_numeric(column):
        return finite_values(column)
    if method == "spearman" and is_ordered(column):
        return np.where(column.isna(), np.nan, column.cat.codes)
    raise InputError(f"{quoted(column.name)} is not numeric. Spearman's correlation also takes ordered columns.")


def _pearson(values: list[Floats]) -> Floats:
    return correlations(pd.DataFrame(dict(enumerate(values)), copy=False)).to_numpy(copy=True)


def _spearman(values: list[Floats]) -> Floats:
    """Each column is sorted once. A pair with gaps is ranked again, on its own rows, by counting."""
    places = list(map(_places, values))
    matrix = _pearson([np.append(_ranks(place[place >= 0]), np.nan)[place] for place in places])
    for i, j in zip(*np.triu_indices(len(values), 1), strict=True):
        checkpoint()
        if not np.array_equal(places[i] >= 0, places[j] >= 0):
            both = (places[i] >= 0) & (places[j] >= 0)
            a, b = (_ranks(place[both])[place[both]] - (both.sum() + 1) / 2 for place in (places[i], places[j]))
            matrix[i, j] = matrix[j, i] = ratio(a @ b, np.sqrt((a @ a) * (b @ b))).clip(-1, 1)
    return matrix


def _places(x: Floats) -> Integers:
    """Each row's place among the distinct values, or -1 for a gap."""
    known = ~np.isnan(x)
    places = np.full(len(x), -1)
    places[known] = np.unique(x[known], return_inverse=True)[1]
    return places


def _ranks(places: Integers) -> Floats:
    """The mean rank of the rows at each place in the order."""
    counts = np.bincount(places)
    return np.asarray(np.cumsum(counts) - (counts - 1) / 2, float)
