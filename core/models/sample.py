"""The rows that a model is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..problems import InputError, Notice, counted, quoted
from ..progress import reserve
from ..tables.columns import Columns, Variable, drop_incomplete, read_columns
from .groups import Groups, read_groups
from .memory import dropping_bytes, reading_bytes


@dataclass(frozen=True)
class Weights:
    """Precision weights: a row's error variance is σ² over its weight."""

    name: str
    values: Floats


@dataclass(frozen=True)
class Sample:
    """For a response with levels, `y` holds positions among them."""

    response: Variable
    y: Floats
    inputs: Columns
    groups: Groups | None = None
    weights: Weights | None = None

    def take(self, rows: Mask | Integers) -> "Sample":
        """These rows, without the levels that they do not show."""
        response = Columns((self.response,), (self.y,), self.inputs.index).take(rows)
        return Sample(
            response=response.variables[0],
            y=response.values[0],
            inputs=self.inputs.take(rows),
            groups=self.groups and self.groups.take(rows),
            weights=self.weights and replace(self.weights, values=self.weights.values[rows]),
        )

    def complete_rows(self) -> tuple["Sample", list[Notice]]:
        columns = zip([self.response.name, *self.inputs.names], [self.y, *self.inputs.values], strict=True)
        return self.without_gaps({name: gaps for name, x in columns if (gaps := np.isnan(x)).any()})

    def without_gaps(self, gaps: dict[str, Mask]) -> tuple["Sample", list[Notice]]:
        if gaps:
            reserve(dropping_bytes(self.inputs))
        _, rows, notices = drop_incomplete(self.inputs.select([]), gaps)
        return (self.take(rows) if gaps else self), notices


def read_sample(
    frame: pd.DataFrame,
    response: str,
    predictors: Sequence[str],
    *,
    groups: str | None = None,
    weights: str | None = None,
) -> tuple[Sample, list[Notice]]:
    """The rows that have the response, every predictor and a weight above zero."""
    reserve(reading_bytes(frame, [response, *predictors]))
    columns, gaps, notices = read_columns(frame, [response, *predictors])
    sample = Sample(columns.variables[0], columns.values[0], columns.select(range(1, len(predictors) + 1)))
    if groups is not None:
        if any(variable.name == groups and variable.levels for variable in columns.variables) or groups == response:
            raise InputError(f"{quoted(groups)} marks the groups, so it cannot be in the model too. Give it one role.")
        sample = replace(sample, groups=read_groups(frame, groups))
    if weights is not None:
        column, weight_gaps, _ = read_columns(frame, [weights])
        if column.variables[0].levels is not None or (column.values[0] < 0).any():
            raise InputError(f"The weights in {quoted(weights)} must be numbers, none negative. Choose another column.")
        sample, gaps = replace(sample, weights=Weights(weights, column.values[0].copy())), gaps | weight_gaps
    sample, dropped = sample.without_gaps(gaps)
    notices += dropped
    if sample.weights and (zero := sample.weights.values == 0).any():
        if zero.all():
            raise InputError(f"Every weight in {quoted(weights)} is zero. Choose another column.")
        notices.append(Notice("zero_weights", f"Left out {counted(int(zero.sum()), 'row')} with a weight of zero."))
        sample = sample.take(~zero)
    return sample, notices
