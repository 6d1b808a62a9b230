"""A table part of the way through its steps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...numerics.arrays import Integers, Mask
from ...problems import InputError, Notice, quoted
from ..columns import is_numeric, select_columns
from ..kinds import guess_kind, kind_of
from ..lineage import record_sources, sources_of
from ..reading.notation import Notation
from .converting import ColumnNotation, to_kind
from .recipes import Recipe


@dataclass(frozen=True)
class FittedModel:
    inputs: tuple[str, ...]  # the columns that `apply` needs
    responses: tuple[str, ...]  # the columns that it learnt to predict
    apply: Callable[[pd.DataFrame], pd.DataFrame]


Fitter = Callable[[Any, pd.DataFrame], FittedModel]  # takes a `ModelColumns` step and the rows to fit


class WorkingTable:
    """Steps change this in place. A column always has every row; `copies` says how often each row counts."""

    def __init__(self, frame: pd.DataFrame, notation: Notation, fitter: Fitter | None = None) -> None:
        self.raw = select_columns(frame, frame.columns.tolist()).reset_index(drop=True)
        self.notation, self.fitter = notation, fitter
        self.copies: Integers = np.ones(len(frame), np.int64)
        self.recipes: list[Recipe] = []
        self.notices: list[Notice] = []
        self.faults: list[str] = []  # of the step in hand
        self.done_as: Any = None  # that step as it was carried out, where it sets this
        self.edited: dict[str, pd.Series] = {}
        self.origins = {name: name for name in frame.columns}  # a column's name in the file, if it can be edited
        self.sources = sources_of(frame)
        self._columns: dict[str, pd.Series] = dict(self.raw.items())  # type: ignore[arg-type]
        self._changed: set[str] = set()
        self._unguessed = set(self._columns)
        self._notations: dict[str, ColumnNotation] = {}

    @property
    def names(self) -> list[str]:
        return list(self._columns)

    @property
    def rows(self) -> Integers:
        """Positions of the rows that count so far, which are those that a step learns from."""
        return np.repeat(np.arange(len(self.copies)), self.copies)

    def branch(self) -> "WorkingTable":
        """A table that further steps can change while this one stays as it is. The columns' memory is shared."""
        other = copy(self)
        vars(other).update(
            {name: copy(part) for name, part in vars(self).items() if isinstance(part, list | dict | set)}
        )
        other.notices = []
        return other

    def column(self, name: str) -> pd.Series:
        """A column of the kind that it has been given, or else seems to be."""
        cells = self.cells(name)
        if name in self._unguessed:
            self._unguessed.remove(name)
            kind = guess_kind(cells, first=self.is_first(name))
            if kind != "numeric" or kind_of(cells) != kind:
                self.convert(name, partial(to_kind, kind=kind, notation=self.notation_of(name)))
        return self._columns[name]

    def is_first(self, name: str) -> bool:
        """Whether the column stands where a table's row numbers would."""
        return self.raw.shape[1] > 2 and name == self.raw.columns[0]

    def cells(self, name: str) -> pd.Series:
        """A column as it stands, for a step that gives it a kind and so needs no guess."""
        if name not in self._columns:
            raise InputError(f"The table has no column {quoted(name)}.")
        return self._columns[name]

    def numbers(self, name: str) -> pd.Series:
        if not is_numeric(column := self.column(name)):
            raise InputError(f"{quoted(name)} is not numeric.")
        return column

    def notation_of(self, name: str) -> ColumnNotation:
        """How to read the column's text as numbers."""
        return self._notations.get(name) or ColumnNotation(
            self.notation, name, from_numbers=is_numeric(self.cells(name))
        )

    def edit(self, name: str, cells: pd.Series) -> None:
        if not is_numeric(cells):
            self._notations[name] = self.notation_of(name)
        self.edited[name] = self._columns[name] = cells
        self._changed.add(name)

    def convert(self, name: str, make: Callable[[pd.Series], pd.Series], *, lost: str = "") -> None:
        """Change how a column's cells are held or named. They stay the file's cells, and can still be edited."""
        notation = self.notation_of(name)
        self._store(Recipe(name, (name,), make, lost=lost), make(self.cells(name)))
        if is_numeric(self._columns[name]):
            self._notations.pop(name, None)
        else:
            self._notations[name] = notation

    def compute(self, recipe: Recipe, values: pd.Series | None = None, *, learnt_from: Sequence[str] = ()) -> None:
        """Add a column of new values, or put it in the place of one of its inputs."""
        name = recipe.output
        if name not in recipe.inputs:
            self.check_free(name)
        inputs = [self.column(source) for source in recipe.inputs]
        self._store(recipe, recipe.make(*inputs) if values is None else values)
        sources = {*recipe.inputs, *learnt_from}
        if sources := sources.union(*(self.sources.get(source, ()) for source in sources)) - {name}:
            self.sources[name] = sources
        self._notations[name] = ColumnNotation(self.notation, name, from_numbers=True)
        self.origins.pop(name, None)

    def rename(self, old: str, new: str) -> None:
        self.column(old)
        self.check_free(new)
        self._notations[new] = self.notation_of(old)
        renamed = {old: new}
        self._notations.pop(old, None)
        self.recipes.append(Recipe(new, (old,), pd.Series.copy))
        self._columns = {renamed.get(name, name): column for name, column in self._columns.items()}
        self._changed = {renamed.get(name, name) for name in self._changed}
        self.origins = {renamed.get(name, name): origin for name, origin in self.origins.items()}
        self.sources = {
            renamed.get(name, name): {renamed.get(source, source) for source in sources}
            for name, sources in self.sources.items()
        }

    def check_free(self, name: str) -> None:
        if not name.strip():
            raise InputError("Give the column a name.")
        if name in self._columns:
            raise InputError(f"The table already has a column {quoted(name)}. Choose another name.")

    def keep(self, rows: Mask) -> None:
        copies = self.copies * rows
        if len(copies) and not copies.any():
            raise InputError("The filter leaves no rows. Widen it.")
        self.copies = copies

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(str(error))

    def finished(self) -> pd.DataFrame:
        """Every row, with every kind settled. Columns that no step touched share the raw table's memory."""
        names, width = self.names, self.raw.shape[1]
        for name in names:
            self.column(name)
        frame = self.raw.set_axis(names[:width], axis=1)
        for position, name in enumerate(names[:width]):
            if name in self._changed:
                frame.isetitem(position, self._columns[name].array)
        added = pd.DataFrame({name: self._columns[name] for name in names[width:]}, copy=False)
        frame = pd.concat([frame, added], axis=1) if added.shape[1] else frame
        record_sources(frame, self.sources)
        return frame

    def _store(self, recipe: Recipe, values: pd.Series) -> None:
        self._columns[recipe.output] = values.rename(recipe.output)
        self._changed.add(recipe.output)
        self._unguessed.discard(recipe.output)
        self.recipes.append(recipe)
