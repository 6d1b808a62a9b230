"""Steps that work out a column of numbers, or name one."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from ...numerics.arrays import Floats
from ...problems import InputError, Notice, counted, listed, quoted
from ..columns import is_numeric, is_ordered, level_name
from ..formulas import Formula, columns_in
from ..formulas.values import level_numbers
from .base import BaseStep, ColumnsStep
from .recipes import Recipe
from .working import WorkingTable

_MAX_ITEMS_NAMED = 20  # a report has no other definition of a scale


class RenameColumn(BaseStep, frozen=True, tag="rename"):
    column: str
    name: str

    def describe(self) -> str:
        return f"Rename {quoted(self.column)} to {quoted(self.name)}"

    def uses(self) -> tuple[str, ...]:
        return (self.column, self.name)

    def apply(self, table: WorkingTable) -> None:
        table.rename(self.column, self.name)


class AddFormula(BaseStep, frozen=True, tag="formula"):
    """A formula that is given the name of one of its own columns replaces that column."""

    name: str
    formula: str

    def describe(self) -> str:
        if self.name == self.formula.replace("`", ""):
            return f"Add {quoted(self.name)}"
        verb = "Replace" if self.name in columns_in(self.formula) else "Add"
        return f"{verb} {quoted(self.name)} = {self.formula}"

    def uses(self) -> tuple[str, ...]:
        return (*columns_in(self.formula), self.name)

    def apply(self, table: WorkingTable) -> None:
        formula = Formula(self.formula, table.names, table.rows)
        if not formula.inputs:
            raise InputError("The formula names no column, so it would be the same in every row.")
        inputs = [table.column(name) for name in formula.inputs]
        table.compute(Recipe(self.name, formula.inputs, partial(_formula_values, formula)))
        lost = table.column(self.name).isna().to_numpy()
        for column in inputs:
            lost = lost & column.notna().to_numpy()
        if count := int(table.copies[lost].sum()):
            text = f"{quoted(self.name)} has a gap in {counted(count, 'row')} where its formula has no result."
            table.notices.append(Notice("no_result", text))
        table.notices += [Notice("formula", note) for note in formula.notes]


class ScoreLevels(ColumnsStep, frozen=True, tag="score"):
    def describe(self) -> str:
        return f"Turn the ordered answers of {listed(self.columns, 3)} into 1, 2, 3, …"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        if not is_ordered(table.column(name)):
            raise InputError(f"{quoted(name)} has no order. Give it one first.")
        table.compute(Recipe(name, (name,), _scores))


class ReverseRating(ColumnsStep, frozen=True, tag="reverse"):
    """Numbers swap ends on the scale from `low` to `high`. Ordered words keep their names, in the opposite order."""

    low: float = 1
    high: float = 5

    def describe(self) -> str:
        return f"Reverse {listed(self.columns, 3)} on a scale from {self.low:g} to {self.high:g}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        if _is_worded(table.column(name)):
            table.convert(name, lambda cells: cells.cat.reorder_categories(cells.cat.categories[::-1]))
            return
        _check_scale(table, name, self.low, self.high)
        reverse = partial(_reversed, low=self.low, high=self.high)
        table.compute(Recipe(name, (name,), reverse, lost=f"not on the scale from {self.low:g} to {self.high:g}"))


class ScaleMean(BaseStep, frozen=True, tag="scale_mean"):
    """The mean of the items that a row answers, if those are over half of the scale's.

    Items that are also in `reverse` swap ends on the scale from `low` to `high`.
    """

    name: str
    items: tuple[str, ...]
    reverse: tuple[str, ...] = ()
    low: float = 1
    high: float = 5

    @property
    def min_answered(self) -> int:
        return len(self.items) // 2 + 1

    def describe(self) -> str:
        mean = f"Add {quoted(self.name)}, the mean of {listed(self.items, _MAX_ITEMS_NAMED)}"
        if self.min_answered < len(self.items):
            mean = f"{mean} (of those answered, if {self.min_answered} or more are)"
        if not self.reverse:
            return mean
        reverse = listed(self.reverse, _MAX_ITEMS_NAMED)
        return f"{mean}, with {reverse} reversed on a scale from {self.low:g} to {self.high:g}"

    def uses(self) -> tuple[str, ...]:
        return (*self.items, self.name)

    def apply(self, table: WorkingTable) -> None:
        if not self.items or not set(self.reverse) <= set(self.items):
            raise InputError("Choose the scale's items, and reverse only some of those.")
        table.check_free(self.name)
        for name in self.items:
            if name in self.reverse:
                _check_scale(table, name, self.low, self.high)
            else:
                _checked_ratings(table, name)
        table.compute(Recipe(self.name, self.items, self._mean))

    def _mean(self, *columns: pd.Series) -> pd.Series:
        total, answered = np.zeros((2, len(columns[0])))
        for name, column in zip(self.items, columns, strict=True):
            values = _reversed(column, self.low, self.high).to_numpy() if name in self.reverse else ratings(column)
            # An answer off the scale is no skipped item: it leaves its row without a mean.
            given = column.notna().to_numpy()
            total += np.where(given, values, 0)
            answered += given
        return pd.Series(total / np.where(answered >= self.min_answered, answered, np.nan))


def ratings(column: pd.Series) -> Floats:
    """Numbers, levels that are named after numbers, or else the places of ordered answers, from 1."""
    if is_numeric(column):
        return column.to_numpy(float, na_value=np.nan)
    if _is_worded(column):
        return _scores(column).to_numpy()
    return np.append(level_numbers(column.cat.categories.tolist()), np.nan)[column.cat.codes]


def scale_ends(columns: Sequence[pd.Series]) -> tuple[float, float]:
    """The lowest and the highest rating in a scale's columns. It starts at 1 even if nobody chose that."""
    values = np.concatenate([[], *map(ratings, columns)])
    values = values[np.isfinite(values)]
    return (min(float(values.min()), 1), float(values.max())) if len(values) else (1, 5)


def _formula_values(formula: Formula, *columns: pd.Series) -> pd.Series:
    return formula.values(dict(zip(formula.inputs, columns, strict=True)), columns[0].index)


def _is_worded(column: pd.Series) -> bool:
    """Whether it is ordered, with levels that are not all numbers."""
    return is_ordered(column) and bool(np.isnan(level_numbers(column.cat.categories.tolist())).any())


def _scores(column: pd.Series) -> pd.Series:
    return (column.cat.codes + 1.0).where(column.notna())


def _reversed(column: pd.Series, low: float, high: float) -> pd.Series:
    values = ratings(column)
    return pd.Series(np.where((values >= low) & (values <= high), low + high - values, np.nan))


def _checked_ratings(table: WorkingTable, name: str) -> Floats:
    if not (is_numeric(column := table.column(name)) or is_ordered(column)):
        raise InputError(f"{quoted(name)} is not a rating. Make it numeric, or give it an order.")
    return ratings(column)


def _check_scale(table: WorkingTable, name: str, low: float, high: float) -> None:
    values = _checked_ratings(table, name)[table.copies > 0]
    if len(outside := np.unique(values[(values < low) | (values > high)])):
        raise InputError(
            f"{quoted(name)} holds {listed(map(level_name, outside), 3)}, outside the scale from {low:g} to {high:g}. "
            "Change the scale's ends, or add what is not a rating to the missing-value codes."
        )
