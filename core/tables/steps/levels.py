"""Steps that change a column's levels, or make levels from numbers."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from ...problems import InputError, Notice, counted, listed, quoted
from ..columns import as_levels, is_numeric, is_ordered, level_name
from ..formulas.values import level_numbers
from .base import BaseStep, ColumnsStep
from .converting import categorical, recoded
from .recipes import Recipe
from .working import WorkingTable

MAX_BANDS = 100


class MergeLevels(ColumnsStep, frozen=True, tag="merge"):
    """Give these levels one name. With one level, that renames it."""

    levels: tuple[str, ...]
    name: str

    def describe(self) -> str:
        if len(self.levels) == 1:
            return f"Rename {listed(self.levels)} to {quoted(self.name)} in {listed(self.columns, 3)}"
        return f"Merge {listed(self.levels, 4)} into {quoted(self.name)} in {listed(self.columns, 3)}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        _check_name(self.name)
        column = table.column(name)
        found = all_levels(column)
        if set(found).isdisjoint(self.levels):
            raise InputError(f"{quoted(name)} has no level {listed(self.levels, 3, joined_by='or')}.")
        places = [place for place, level in enumerate(found) if level in self.levels or level == self.name]
        if is_ordered(column) and places[-1] - places[0] >= len(places):
            raise InputError(f"{quoted(name)} is ordered, so only neighbouring levels can be merged.")
        table.convert(name, partial(_renamed, names=dict.fromkeys(self.levels, self.name)))


class LumpLevels(ColumnsStep, frozen=True, tag="lump"):
    """Levels with fewer rows than `fewest` become one, which also takes a new case's unknown level."""

    fewest: int
    name: str = "Other"

    def describe(self) -> str:
        rows = counted(self.fewest, "row")
        return f"Lump the levels of {listed(self.columns, 3)} with fewer than {rows} into {quoted(self.name)}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        _check_name(self.name)
        if is_ordered(column := table.column(name)):
            raise InputError(f"{quoted(name)} is ordered, so rare levels cannot be lumped. Merge neighbouring ones.")
        levels, codes = as_levels(column)
        counts = np.bincount(codes[codes >= 0], table.copies[codes >= 0], len(levels))
        common = [level for level, count in zip(levels, counts, strict=True) if count >= self.fewest]
        if not common:
            raise InputError(f"No level of {quoted(name)} has {counted(self.fewest, 'row')}. Ask for fewer.")
        if rare := np.count_nonzero((counts > 0) & (counts < self.fewest)):
            table.convert(name, partial(_lumped, common=common, other=self.name))
            text = f"{quoted(self.name)} in {quoted(name)} stands for {counted(int(rare), 'rare level')}."
            table.notices.append(Notice("lumped", text))


class GapsToLevel(ColumnsStep, frozen=True, tag="gaps_to_level"):
    """A gap is no grade, so an ordered column becomes nominal."""

    name: str = "Missing"

    def describe(self) -> str:
        return f"Make the gaps in {listed(self.columns, 3)} a level, {quoted(self.name)}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        _check_name(self.name)
        if is_numeric(table.column(name)):
            raise InputError(f"{quoted(name)} is numeric, so it has no levels. Cut it into bands, or make it nominal.")
        table.convert(name, partial(_filled, level=self.name))


class LevelsToGaps(ColumnsStep, frozen=True, tag="levels_to_gaps"):
    """For answers such as "Don't know". A column that has none of them is left alone."""

    levels: tuple[str, ...]

    def describe(self) -> str:
        return f"Count {listed(self.levels, 4)} as missing in {listed(self.columns, 3)}"

    def apply_to(self, table: WorkingTable, name: str) -> None:
        if is_numeric(table.column(name)):
            table.convert(name, lambda cells: cells.mask(cells.isin(level_numbers(self.levels))))
        else:
            table.convert(name, partial(_renamed, names=dict.fromkeys(self.levels)))


class CutNumbers(BaseStep, frozen=True, tag="cut"):
    """Ordered bands, each from its point up to the next. With no points, `bands` of about equal size."""

    column: str
    name: str
    points: tuple[float, ...] = ()
    bands: int = 4

    def describe(self) -> str:
        start = f"Add {quoted(self.name)}, cutting {quoted(self.column)}"
        if self.points:
            return f"{start} at {', '.join(f'{point:.12g}' for point in sorted(self.points))}"
        return f"{start} into {self.bands} bands of equal size"

    def uses(self) -> tuple[str, ...]:
        return (self.column, self.name)

    def apply(self, table: WorkingTable) -> None:
        values = table.numbers(self.column).to_numpy(float, na_value=np.nan)[table.rows]
        values = values[np.isfinite(values)]
        if not 2 <= (len(self.points) + 1 if self.points else self.bands) <= MAX_BANDS:
            raise InputError(f"Cut into 2 to {MAX_BANDS} bands.")
        points = np.unique(self.points)
        if not self.points and len(values):
            points = np.unique(np.quantile(values, np.arange(1, self.bands) / self.bands, method="higher"))
            points = points[points > values.min()]
        if not len(points) or not np.isfinite(points).all():
            raise InputError(f"There is no point at which to cut {quoted(self.column)}. Give the points as numbers.")
        table.compute(Recipe(self.name, (self.column,), partial(_banded, points=points.tolist())))


def all_levels(column: pd.Series) -> list[str]:
    """A column's levels, with any that its order names but no row has."""
    return column.cat.categories.tolist() if is_ordered(column) else list(as_levels(column)[0])


def _check_name(level: str) -> None:
    if not level.strip():
        raise InputError("Give the level a name.")


def _renamed(column: pd.Series, names: Mapping[str, str | None]) -> pd.Series:
    levels, codes = (all_levels(column), column.cat.codes.to_numpy()) if is_ordered(column) else as_levels(column)
    merged, new_levels = pd.factorize(pd.Index([names.get(level, level) for level in levels], dtype="str"))
    return categorical(recoded(codes, merged), new_levels.tolist(), ordered=is_ordered(column))


def _lumped(column: pd.Series, common: Sequence[str], other: str) -> pd.Series:
    levels, codes = as_levels(column)
    kept = [level for level in common if level != other]
    places = pd.Index(kept).get_indexer(pd.Index(levels))
    return categorical(recoded(codes, np.where(places < 0, len(kept), places)), [*kept, other])


def _filled(column: pd.Series, level: str) -> pd.Series:
    found, codes = as_levels(column)
    levels = list(dict.fromkeys([*found, level]))
    return categorical(np.where(codes < 0, levels.index(level), codes), levels)


def _banded(column: pd.Series, points: list[float]) -> pd.Series:
    ends = [f"{point:.6g}" if abs(point) < 1e6 else f"{point:.0f}" for point in points]
    if len(set(ends)) < len(ends):
        ends = [level_name(float(point)) for point in points]
    names = [f"under {ends[0]}", *(f"{low} to under {high}" for low, high in pairwise(ends)), f"{ends[-1]} and over"]
    values = column.to_numpy(float, na_value=np.nan)
    return categorical(np.where(np.isfinite(values), np.searchsorted(points, values, "right"), -1), names, ordered=True)
