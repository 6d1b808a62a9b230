"""How each column was made, with what its step learnt, so that it can be made again for new cases."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from ...problems import quoted
from ..columns import level_name, select_columns
from ..new_rows import NOT_A_NUMBER, Unreadable
from ..reading.notation import Notation


@dataclass(frozen=True)
class Recipe:
    output: str
    inputs: tuple[str, ...]
    make: Callable[..., pd.Series]  # takes a Series for each input, and never raises for a cell
    lost: str = ""  # what is wrong with a cell of the one input that `make` turns into a gap


Faults = dict[int, Unreadable]  # by a row's position


def recipes_for(recipes: Sequence[Recipe], columns: Collection[str]) -> tuple[list[Recipe], set[str]]:
    """The recipes that lead to these columns, in order, and the raw columns that they start from."""
    needed, chain = set(columns), []
    for recipe in reversed(recipes):
        if recipe.output in needed:
            needed = needed - {recipe.output} | set(recipe.inputs)
            chain.append(recipe)
    return chain[::-1], needed


class Cases:
    """New cases on their way through the recipes. A cell that cannot be read spoils what is made from it."""

    def __init__(self, frame: pd.DataFrame, names: Sequence[str], numeric: Collection[str], notation: Notation) -> None:
        self.index = frame.index
        self.columns: dict[str, pd.Series] = {}
        self.faults: dict[str, Faults] = {}
        source = select_columns(frame, names).reset_index(drop=True)
        for name, (_, cells) in zip(names, source.items(), strict=True):
            if name in numeric:
                values, words = notation.to_numbers(cells, name)
                self.columns[name] = pd.Series(values, name=name)
                self.faults[name] = _faults(cells[words], name, NOT_A_NUMBER)
            else:
                self.columns[name] = cells.mask(cells.isin(["", *notation.codes(name)]))
                self.faults[name] = {}

    def follow(self, recipe: Recipe) -> None:
        inputs = [self.columns[name] for name in recipe.inputs]
        made = recipe.make(*inputs)
        faults: Faults = {}
        for name in recipe.inputs:
            faults |= self.faults[name]
        if recipe.lost:
            faults |= _faults(inputs[0][inputs[0].notna() & made.isna()], recipe.inputs[0], recipe.lost)
        self.columns[recipe.output], self.faults[recipe.output] = made, faults

    def frame(self, names: Sequence[str]) -> pd.DataFrame:
        columns = {name: self._with_faults(name) for name in names}
        return pd.DataFrame(columns, pd.RangeIndex(len(self.index)), copy=False).set_axis(self.index)

    def _with_faults(self, name: str) -> pd.Series:
        if not self.faults[name]:
            return self.columns[name]
        cells = self.columns[name].to_numpy(object, copy=True)
        for row, cell in self.faults[name].items():
            cells[row] = cell
        return pd.Series(cells, dtype=object)


def _faults(cells: pd.Series, name: str, fault: str) -> Faults:
    return {
        row: Unreadable(text, f"{quoted(text)} in {quoted(name)} is {fault}")
        for row, text in zip(cells.index, map(level_name, cells), strict=True)
    }
