"""Steps that say what a column is for."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import numpy as np
import pandas as pd

from ...problems import InputError, listed, quoted
from ..columns import as_levels, is_numeric, is_ordered, level_name
from ..kinds import Kind
from ..new_rows import NOT_A_LEVEL, NOT_A_NUMBER
from .base import ColumnsStep
from .converting import in_order, led_by, to_kind
from .working import WorkingTable


class SetKind(ColumnsStep, frozen=True, tag="kind"):
    kind: Kind

    def describe(self) -> str:
        return f"Treat {listed(self.columns, 3)} as {'labels' if self.kind == 'label' else self.kind}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"There is no kind {self.kind!r}. Choose from {listed(get_args(Kind))}.")
        cells, notation = table.cells(name), table.notation_of(name)
        if self.kind == "ordered" and not is_numeric(cells):
            table.convert(name, partial(in_order, levels=_own_order(table, name)), lost=NOT_A_LEVEL)
            return
        if self.kind == "numeric" and (words := notation.read(cells)[1]).any():
            raise InputError(
                f"{quoted(name)} cannot be numeric, as it holds {listed(cells[words].unique(), 3)}. "
                "Edit those cells, or add them to the missing-value codes."
            )
        lost = NOT_A_NUMBER if self.kind == "numeric" else ""
        table.convert(name, partial(to_kind, kind=self.kind, notation=notation), lost=lost)


class OrderLevels(ColumnsStep, frozen=True, tag="order"):
    """Ordered, `levels` are all the levels, from low to high. Otherwise they come first, led by the reference."""

    levels: tuple[str, ...]
    ordered: bool = True

    def describe(self) -> str:
        if self.ordered:
            return f"Order {listed(self.columns, 3)}: {' < '.join(map(quoted, self.levels))}"
        return f"Make {listed(self.levels[:1])} the reference level of {listed(self.columns, 3)}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        levels, cells = tuple(dict.fromkeys(self.levels)), table.cells(name)
        if not self.ordered:
            if set(levels).isdisjoint(as_levels(cells)[0]):
                raise InputError(f"{quoted(name)} has no level {listed(levels, joined_by='or')}.")
            table.convert(name, partial(led_by, leading=levels))
            return
        # A level that only rows already left out have needs no place.
        if unnamed := [level for level in as_levels(cells[table.copies > 0])[0] if level not in levels]:
            raise InputError(
                f"The order of {quoted(name)} has no place for {listed(unnamed, 3)}. "
                "Give the whole order, or add what is not a grade to the missing-value codes."
            )
        table.convert(name, partial(in_order, levels=levels), lost=NOT_A_LEVEL)


def _own_order(table: WorkingTable, name: str) -> list[str]:
    """The order that a column already has, or that its levels have as numbers."""
    cells = table.cells(name)
    if is_ordered(cells):
        return [level_name(level) for level in cells.cat.categories]
    levels = as_levels(cells)[0]
    values = table.notation_of(name).read(pd.Series(levels, dtype="str"))[0]
    if len(levels) > 1 and np.isnan(values).any():
        raise InputError(f"Give the order of the levels of {quoted(name)}: the alphabet is no guide to it.")
    return [levels[i] for i in np.argsort(values, kind="stable")]


def with_same_answers(frame: pd.DataFrame, levels: Sequence[str]) -> list[str]:
    """The columns with no order yet that have two or more of these levels and no other, as a questionnaire's do."""
    wanted = set(levels)
    nominal = (
        name for name, dtype in frame.dtypes.items() if isinstance(dtype, pd.CategoricalDtype) and not dtype.ordered
    )
    return [str(name) for name in nominal if len(found := frame[name].cat.categories) > 1 and wanted.issuperset(found)]
