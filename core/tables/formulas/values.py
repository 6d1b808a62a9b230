"""What a part of a formula comes to: numbers, a condition or text, for every row or as one value for all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ...numerics.arrays import Floats, Integers, Mask
from ...problems import listed, quoted
from ..columns import as_levels, is_numeric, is_ordered, level_name
from ..reading.notation import Notation
from .parsing import FormulaError, Node

Learnt = TypeVar("Learnt")


@dataclass(frozen=True)
class Condition:
    true: Mask  # means nothing where there is a gap
    known: Mask
    asks_for_gaps: bool = False


@dataclass(frozen=True)
class Words:
    codes: Integers  # -1 for a gap
    levels: tuple[str, ...]
    ordered: bool = False

    def each(self, by_level: Any, gap: float) -> Any:
        """For every row, its level's entry in `by_level`."""
        return np.append(by_level, gap)[self.codes]


# Among numbers, an infinity is a gap as NaN is. It is made NaN only where it could turn finite again.
Value = Floats | Condition | Words


@dataclass
class Memory:
    """What a formula learns from a table's rows, to use again on new cases."""

    rows: Integers | slice
    learning: bool = True
    notes: list[str] = field(default_factory=list)
    _learnt: dict[tuple[str, int], Any] = field(default_factory=dict)

    def learn(self, what: str, node: Node, find: Callable[[], Learnt]) -> Learnt:
        if (what, node.position) not in self._learnt:
            self._learnt[what, node.position] = find()
        learnt: Learnt = self._learnt[what, node.position]
        return learnt


@dataclass(frozen=True)
class Operand:
    """A value with the part of the formula that gave it, which a mistake is blamed on."""

    value: Value
    node: Node
    memory: Memory

    @property
    def known(self) -> Mask:
        if isinstance(self.value, Condition):
            return self.value.known
        return self.value.codes >= 0 if isinstance(self.value, Words) else np.isfinite(self.value)

    def numbers(self) -> Floats:
        """A condition is 1 or 0. Levels count as numbers if each is named after one, as a rating's are."""
        if isinstance(self.value, Condition):
            ones = np.asarray(self.value.true, float)
            return ones if self.value.known.all() else np.where(self.value.known, ones, np.nan)
        if not isinstance(self.value, Words):
            return self.value
        values = level_numbers(self.value.levels)
        if self.memory.learning and (words := np.array(self.value.levels)[np.isnan(values)]).size:
            raise self.mistake(f"a number is needed here, but this is text, such as {listed(words[:1])}.")
        numbers: Floats = self.value.each(values, np.nan)
        return numbers

    def finite(self) -> Floats:
        """The numbers, with NaN for every gap."""
        numbers = self.numbers()
        infinite = np.isinf(numbers)
        return np.where(infinite, np.nan, numbers) if infinite.any() else numbers

    def condition(self) -> Condition:
        if isinstance(self.value, Condition):
            return self.value
        if not isinstance(self.value, Words):
            known, true = self.known, self.value == 1
            if not self.memory.learning or np.all(~known | true | (self.value == 0)):
                return Condition(true, known & (true | (self.value == 0)))
        raise self.mistake("a condition is needed here, such as x > 3.")

    def mistake(self, fault: str) -> FormulaError:
        where = f"in {quoted(self.node.text)}, " if self.node.kind == "column" else ""
        return FormulaError(where + fault, self.node.position)


def level_numbers(levels: tuple[str, ...] | list[str]) -> Floats:
    """The number that each level is named after, or NaN."""
    values = Notation().to_numbers(pd.Series(levels, dtype="str"), "")[0]
    return np.where([level_name(value) == level for value, level in zip(values, levels, strict=True)], values, np.nan)


def from_column(column: pd.Series) -> Value:
    if column.dtype == np.float64:
        return np.asarray(column.values).view()  # asking for NaN would copy it
    column = column.infer_objects() if column.dtype == object else column
    if is_numeric(column) or column.dtype.kind == "b":
        return column.to_numpy(float, na_value=np.nan)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return Words(column.cat.codes.to_numpy(), tuple(map(level_name, column.cat.categories)), is_ordered(column))
    levels, codes = as_levels(column)
    return Words(codes, levels)
