"""Fitted principal components. Scores are worked out on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, ratio, row_blocks
from ..numerics.lazy import lazy
from ..problems import InputError, Notice
from ..progress import checkpoint
from ..tables.columns import Columns
from ..tables.new_rows import encode_new_rows

Mode = Literal["correlation", "covariance", "uncentred"]


def centred_block(values: Sequence[Floats], centres: Floats, rows: slice | Integers) -> Floats:
    """A row for each variable."""
    checkpoint()
    block = np.empty((len(values), len(values[0][rows])))
    for out, x, centre in zip(block, values, centres, strict=True):
        np.subtract(x[rows], centre, out=out)
    return block


@dataclass(frozen=True, eq=False, repr=False)
class PcaFit:
    """The singular values and right vectors of Y = (X - centres) / scales. Null components are left out."""

    data: Columns
    mode: Mode
    divisor: int
    centres: Floats
    scales: Floats
    singular_values: Floats
    vectors: Floats
    gap_fillers: Floats | None
    notices: tuple[Notice, ...]

    @property
    def n_rows(self) -> int:
        return len(self.data.index)

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def scatter(self) -> float:
        """The sum of Y's squared entries."""
        return float(self.singular_values @ self.singular_values)

    @property
    def eigenvalues(self) -> Floats:
        return self.singular_values**2 / self.divisor

    @lazy
    def components(self) -> pd.DataFrame:
        share = self.singular_values**2 / self.scatter
        columns = {
            "singular_value": self.singular_values,
            "eigenvalue": self.eigenvalues,
            "share": share,
            "cumulative": np.minimum(share.cumsum(), 1.0),
        }
        return pd.DataFrame(columns, self._names.rename("component"))

    @lazy
    def directions(self) -> pd.DataFrame:
        return self._by_variable(self.vectors)

    @lazy
    def loadings(self) -> pd.DataFrame:
        return self._by_variable(self.vectors * np.sqrt(self.eigenvalues))

    @lazy
    def correlations(self) -> pd.DataFrame:
        """Of each variable with each component's scores. For uncentred data these are cosines."""
        lengths = np.linalg.norm(self.loadings, axis=1, keepdims=True)
        return self.loadings * ratio(1, lengths)

    @property
    def cos2(self) -> pd.DataFrame:
        """The share of each variable that each component holds."""
        return self.correlations**2

    @property
    def contributions(self) -> pd.DataFrame:
        """The share of each component that each variable makes."""
        return self.directions**2

    @lazy
    def scores(self) -> pd.DataFrame:
        return self.leading_scores(self.rank)

    def leading_scores(self, count: int, rows: Integers | None = None) -> pd.DataFrame:
        """The first `count` scores, of all rows or those at the positions `rows`."""
        self.check_count(count)
        if rows is None:
            return self._project(self.data.values, self.data.index, count)
        return self._project([x[rows] for x in self.data.values], self.data.index[rows], count)

    def transform(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Scores of new rows. A row that cannot be scored has NaN; `explain_gaps` says why."""
        values, reasons = encode_new_rows(self.data.variables, frame, gaps_allowed=self.gap_fillers is not None)
        if self.gap_fillers is not None:
            values = [np.nan_to_num(x, nan=mean) for x, mean in zip(values, self.gap_fillers, strict=True)]
        scores = self._project(values, frame.index, self.rank)
        scores.loc[reasons.any] = np.nan
        return scores

    def explain_gaps(self, frame: pd.DataFrame) -> pd.Series:
        reasons = encode_new_rows(self.data.variables, frame, gaps_allowed=self.gap_fillers is not None)[1]
        return pd.Series(reasons.text, frame.index, name="note")

    def leading_variables(self, components: Sequence[int], most: int) -> Integers:
        """Positions, in table order, of the variables that load most on these components."""
        weight = (self.loadings.to_numpy()[:, list(components)] ** 2).sum(axis=1)
        return np.sort(np.argsort(-weight, kind="stable")[:most])

    def check_count(self, count: int) -> None:
        if not 1 <= count <= self.rank:
            raise InputError(f"The number of components must be from 1 to {self.rank:,}, not {count}.")

    @lazy
    def _names(self) -> pd.Index:
        return pd.Index([f"PC{k + 1}" for k in range(self.rank)])

    def _by_variable(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, pd.Index(self.data.names, name="variable"), self._names)

    def _project(self, values: Sequence[Floats], index: pd.Index, count: int) -> pd.DataFrame:
        weights = (self.vectors[:, :count] / self.scales[:, None]).T
        scores = np.empty((count, len(index)))
        for rows in row_blocks(len(index), 8_192):
            scores[:, rows] = weights @ centred_block(values, self.centres, rows)
        return pd.DataFrame(scores.T, index, self._names[:count], copy=False)
