"""Fitted principal components. Scores are worked out on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, ratio, row_blocks
from ..numerics.lazy import lazy
from ..problems import InputError, Notice
from ..progress import checkpoint, reserve
from ..tables.columns import Columns, Variable
from ..tables.new_rows import Reasons, encode_new_rows
from .inputs import Answers

Mode = Literal["correlation", "covariance", "uncentred"]

_MANY_ROWS_LOST = 0.1
_BLOCK_ROWS = 8_192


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

    data: Columns  # all numeric
    answers: Answers
    rows: Integers  # the positions in the table of the rows that were used
    n_offered: int  # the table's rows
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
    def lost_many_rows(self) -> bool:
        """So many rows were left out for gaps that filling them is worth offering."""
        return self.n_offered - self.n_rows > _MANY_ROWS_LOST * self.n_offered

    @lazy
    def inputs(self) -> Columns:
        """The columns as a new case gives them, with ordered answers in words."""
        variables, values = list(self.data.variables), list(self.data.values)
        for j, name in enumerate(self.data.names):
            if name in self.answers:
                variables[j], values[j] = Variable(name, self.answers[name], ordered=True), values[j].round() - 1
        return replace(self.data, variables=tuple(variables), values=tuple(values))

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
        return pd.DataFrame(columns, self.component_index.rename("component"))

    @lazy
    def directions(self) -> pd.DataFrame:
        return self._by_variable(self.vectors.copy())

    @lazy
    def loadings(self) -> pd.DataFrame:
        return self._by_variable(self.vectors * np.sqrt(self.eigenvalues))

    @lazy
    def spreads(self) -> Floats:
        """The standard deviation of each column of Y, or without centring its root mean square."""
        return np.sqrt(self.vectors**2 @ self.eigenvalues)

    @lazy
    def correlations(self) -> pd.DataFrame:
        """Of each variable with each component's scores. For uncentred data these are cosines."""
        return self.loadings * ratio(1, self.spreads)[:, None]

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

    def transform(self, frame: pd.DataFrame, count: int | None = None) -> pd.DataFrame:
        """The first `count` scores of new rows, or all. A row that cannot be scored has NaN: see `explain_gaps`."""
        count = self.rank if count is None else count
        self.check_count(count)
        values, reasons = self._encode(frame)
        scores = self._project(values, frame.index, count)
        scores.loc[reasons.any] = np.nan
        return scores

    def explain_gaps(self, frame: pd.DataFrame) -> pd.Series:
        return pd.Series(self._encode(frame)[1].text, frame.index, name="note")

    def check_count(self, count: int) -> None:
        if not 1 <= count <= self.rank:
            raise InputError(f"The number of components must be from 1 to {self.rank:,}, not {count}.")

    @lazy
    def component_index(self) -> pd.Index:
        return pd.Index([f"PC{k + 1}" for k in range(self.rank)])

    @lazy
    def variable_index(self) -> pd.Index:
        return pd.Index(self.data.names, name="variable")

    def _by_variable(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self.variable_index, self.component_index, copy=False)

    def _encode(self, frame: pd.DataFrame) -> tuple[list[Floats], Reasons]:
        variables = self.inputs.variables
        values, reasons = encode_new_rows(variables, frame, gaps_allowed=self.gap_fillers is not None)
        values = [x + 1 if variable.ordered else x for variable, x in zip(variables, values, strict=True)]
        if self.gap_fillers is not None:
            values = [np.nan_to_num(x, nan=mean) for x, mean in zip(values, self.gap_fillers, strict=True)]
        return values, reasons

    def _project(self, values: Sequence[Floats], index: pd.Index, count: int) -> pd.DataFrame:
        weights = (self.vectors[:, :count] / self.scales[:, None]).T
        reserve(8 * (count * len(index) + (count + len(values)) * min(len(index), _BLOCK_ROWS)))
        scores = np.empty((count, len(index)))
        for rows in row_blocks(len(index), _BLOCK_ROWS):
            scores[:, rows] = weights @ centred_block(values, self.centres, rows)
        return pd.DataFrame(scores.T, index, self.component_index[:count], copy=False)
