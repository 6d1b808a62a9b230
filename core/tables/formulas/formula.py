"""Working a formula out, for a table and then for new cases."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ...numerics.arrays import Integers, Mask
from ...problems import quoted
from ..columns import select_columns
from .functions import FUNCTIONS
from .operators import ARITHMETIC, binary, finite_arithmetic, unary
from .parsing import FormulaError, Node, parse, written_name
from .values import Memory, Operand, Value, Words, from_column


class Formula:
    """Its first use learns from `rows` (a mean, the order of a date). Later uses keep to what was learnt."""

    def __init__(self, text: str, names: Collection[str], rows: Integers | None = None) -> None:
        self._tree = parse(text)
        for node in self._tree.columns():
            if node.text not in names:
                raise FormulaError(_no_column(node.text, names), node.position)
        self.inputs = tuple(dict.fromkeys(node.text for node in self._tree.columns()))
        self._memory = Memory(slice(None) if rows is None else rows)
        last = self._tree
        self._ends_in_arithmetic = last.kind == "operator" and last.text in ARITHMETIC and len(last.parts) == 2

    @property
    def notes(self) -> list[str]:
        """What may be a slip, though the formula can be worked out."""
        return self._memory.notes

    def values(self, columns: Mapping[str, pd.Series], index: pd.Index) -> pd.Series:
        """Floats, with 1 and 0 for a condition, or a Categorical for text."""
        result = self._work_out(columns)
        self._memory.learning, self._memory.rows = False, slice(None)
        if isinstance(words := result.value, Words):
            codes, levels = np.broadcast_to(words.codes, len(index)), pd.Index(words.levels, dtype="str")
            return pd.Series(pd.Categorical.from_codes(codes, levels, words.ordered), index)
        numbers = np.asarray(result.numbers() if self._ends_in_arithmetic else result.finite())
        if not numbers.ndim:
            numbers = np.full(len(index), numbers)
        return pd.Series(numbers, index, copy=not numbers.flags.writeable)

    def condition(self, columns: Mapping[str, pd.Series], n_rows: int) -> tuple[Mask, Mask]:
        """Where it is true, and where a gap leaves it open."""
        condition = self._work_out(columns).condition()
        return np.broadcast_to(condition.true & condition.known, n_rows), np.broadcast_to(~condition.known, n_rows)

    def _work_out(self, columns: Mapping[str, pd.Series]) -> Operand:
        values = {name: from_column(columns[name]) for name in self.inputs}
        for value in values.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        with np.errstate(all="ignore"):
            return self._operand(self._tree, values)

    def _operand(self, node: Node, columns: Mapping[str, Value]) -> Operand:
        value: Value
        if node.kind == "column":
            value = columns[node.text]
        elif node.kind == "number":
            value = np.array(float(node.text))
        elif node.kind == "text":
            value = Words(np.array(0 if node.text else -1), (node.text,) if node.text else ())
        elif node.kind == "function":
            value = _function(node)(*(self._operand(part, columns) for part in node.parts))
        elif node is self._tree and self._ends_in_arithmetic:
            value = finite_arithmetic(node.text, *(self._operand(part, columns) for part in node.parts))
        else:
            operate = unary if len(node.parts) == 1 else binary
            value = operate(node.text, *(self._operand(part, columns) for part in node.parts))
        return Operand(value, node, self._memory)


def evaluate(frame: pd.DataFrame, formula: str) -> pd.Series:
    """A formula's value in each row. Raises an `InputError` that says what is wrong with it, and where."""
    parsed = Formula(formula, frame.columns)
    if not frame.columns.is_unique:
        select_columns(frame, parsed.inputs)
    return parsed.values({name: frame[name] for name in parsed.inputs}, frame.index)


def _function(node: Node) -> Callable[..., Value]:
    name = node.text.lower()
    if name not in FUNCTIONS:
        close = get_close_matches(name, FUNCTIONS, 1)
        remedy = f"Did you mean {close[0]}?" if close else f"The functions are {', '.join(FUNCTIONS)}."
        raise FormulaError(f"there is no function {quoted(node.text)}. {remedy}", node.position)
    function = FUNCTIONS[name]
    if not function.fewest <= len(node.parts) <= function.most:
        raise FormulaError(f"{name} is written as {function.example}: {function.meaning}.", node.position)
    return function.compute


def _no_column(name: str, names: Collection[str]) -> str:
    by_lower = {str(other).lower(): str(other) for other in names}
    if close := get_close_matches(name.lower(), by_lower, 1):
        return f"there is no column {quoted(name)}. Did you mean {written_name(by_lower[close[0]])}?"
    return f'there is no column {quoted(name)}. Text goes in "quotes", and a name with spaces in `backticks`.'
