"""Columns -> numbers. Levels are learnt once, and dropped rows are counted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.lazy import lazy
from ..numerics.threads import map_on_threads, threads_for
from ..problems import InputError, Notice, counted, listed, quoted

# Beyond these, sums of squares and products leave the range of a float.
LARGEST_VALUE = 1e60
SMALLEST_SCALE = 1e-60


@dataclass(frozen=True)
class Variable:
    """A column as a model knows it: numbers, or the position of each cell among `levels`."""

    name: str
    levels: tuple[str, ...] | None = None
    ordered: bool = False


@dataclass(frozen=True)
class Columns:
    """Variables and their values, with NaN for a gap."""

    variables: tuple[Variable, ...]
    values: tuple[Floats, ...]
    index: pd.Index
    # The values may be views of this frame. While it is held, pandas copies before a caller's edit.
    source: pd.DataFrame | None = None

    @property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    def position(self, name: str) -> int:
        if name not in self.names:
            raise InputError(f"{quoted(name)} is not in this model. Choose from {listed(self.names)}.")
        return self.names.index(name)

    def take(self, rows: Mask | Integers) -> "Columns":
        """These rows, without the levels that they do not show."""
        pairs = [_used_levels(v, x[rows]) for v, x in zip(self.variables, self.values, strict=True)]
        return Columns(tuple(v for v, _ in pairs), tuple(x for _, x in pairs), self.index[rows])

    def select(self, positions: Sequence[int]) -> "Columns":
        variables = tuple(self.variables[j] for j in positions)
        return Columns(variables, tuple(self.values[j] for j in positions), self.index, self.source)

    def held_still(self, axes: Sequence[str], held: Mapping[str, float | str] | None) -> dict[str, float | str]:
        """A value for each column that is not on an axis: as `held` has it, or else typical."""
        return {name: value for name, value in {**self.typical, **(held or {})}.items() if name not in axes}

    @lazy
    def typical(self) -> dict[str, float | str]:
        """Each numeric column's mean, rounded to suit its spread, and each categorical column's commonest level."""
        return {
            v.name: v.levels[np.bincount(x[~np.isnan(x)].astype(int)).argmax()] if v.levels else _round_mean(x)
            for v, x in zip(self.variables, self.values, strict=True)
        }


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def is_ordered(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype) and bool(column.dtype.ordered)


def level_name(value: object) -> str:
    """A cell as a level, the same whether its column was read as 3, 3.0 or "3"."""
    if isinstance(value, float | np.floating):
        number = float(value)
        return str(int(number)) if number.is_integer() and abs(number) < 1e16 else repr(number)
    return str(value)


def as_levels(column: pd.Series) -> tuple[tuple[str, ...], Integers]:
    """The levels in use and each cell's position among them, or -1. A Categorical keeps its order."""
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype == object:
        column = column.map(level_name, na_action="ignore")
    codes, found = pd.factorize(column, sort=True)
    names = pd.Index([level_name(value) for value in found], dtype=object)
    merged, levels = pd.factorize(names)
    return tuple(levels), np.append(merged, -1)[codes]


def read_columns(frame: pd.DataFrame, names: Sequence[str]) -> tuple[Columns, dict[str, Mask], list[Notice]]:
    """The named columns, and for each that has gaps, where they are. An infinite value is a gap."""
    names = list(names)
    source = select_columns(frame, names)
    if source.empty:
        raise InputError("The table has no rows. Load other data, or widen the row filter.")
    variables, values, squares = _as_numbers(source)
    gaps, infinite = {}, []
    # A sum of squares clears the usual column of gaps, infinities and extremes together.
    for j in np.flatnonzero(~((len(source) * SMALLEST_SCALE**2 < squares) & (squares < LARGEST_VALUE**2))):
        if np.isinf(values[j]).any():
            infinite.append(names[j])
            values[j] = np.where(np.isinf(values[j]), np.nan, values[j])
        _check_range(names[j], values[j])
        if (missing := np.isnan(values[j])).any():
            gaps[names[j]] = missing
    notices = [Notice("infinite", f"Infinite values in {listed(infinite)} count as missing.")] if infinite else []
    return Columns(tuple(variables), tuple(values), source.index, source), gaps, notices


def select_columns(frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    present = frame.columns.tolist()
    # pandas' own look-up by name takes longer than a small fit.
    position = {name: j for j, name in enumerate(present)}
    if absent := [name for name in names if name not in position]:
        raise InputError(f"The table has no column {listed(absent)}. Its columns are {listed(present)}.")
    if len(position) < len(present) and (repeated := [name for name in _repeated(present) if name in names]):
        raise InputError(f"The table has more than one column named {listed(repeated)}. Rename them.")
    if twice := _repeated(names):
        raise InputError(f"{listed(twice)} is chosen twice. Give each column one role.")
    return frame.take([position[name] for name in names], axis=1)


def drop_incomplete(columns: Columns, gaps: dict[str, Mask]) -> tuple[Columns, Integers, list[Notice]]:
    """The rows without `gaps`, and their positions."""
    if not gaps:
        return columns, np.arange(len(columns.index)), []
    incomplete = np.zeros(len(columns.index), bool)
    for missing in gaps.values():
        incomplete |= missing
    worst_first = listed(sorted(gaps, key=lambda name: -int(gaps[name].sum())))
    if incomplete.all():
        raise InputError(f"No row is complete: there are gaps in {worst_first}. Leave out the emptiest columns.")
    dropped = f"{int(incomplete.sum()):,} of {counted(len(incomplete), 'row')}"
    notice = Notice("rows_dropped", f"Left out {dropped} for a gap in {worst_first}.")
    return columns.take(~incomplete), np.flatnonzero(~incomplete), [notice]


def _repeated(names: Sequence[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _as_numbers(source: pd.DataFrame) -> tuple[list[Variable], list[Floats], Floats]:
    """The variables, their values, and each one's sum of squares."""
    names = source.columns.tolist()
    if len(names) > len(source) / 1_000 and set(source.dtypes.to_numpy()) == {np.dtype(float)}:
        # In a short, wide table, making a Series of each column costs more than copying them all.
        block = np.ascontiguousarray(source.to_numpy().T)
        return list(map(Variable, names)), list(block), np.einsum("ji,ji->j", block, block)
    pairs = [_read_column(name, column) for name, (_, column) in zip(names, source.items(), strict=True)]
    values = [x for _, x in pairs]
    squares = map_on_threads(lambda x: np.einsum("i,i", x, x), values, threads_for(len(source)))
    return [variable for variable, _ in pairs], values, np.array(squares)


def _read_column(name: str, cells: pd.Series) -> tuple[Variable, Floats]:
    column = cells.infer_objects() if cells.dtype == object else cells
    if column.dtype.kind in "mMc":
        raise InputError(f"{quoted(name)} holds dates, times or complex numbers. Leave it out, or recode it.")
    if is_numeric(column):
        return Variable(name), np.ascontiguousarray(column.to_numpy(float, na_value=np.nan))
    levels, codes = as_levels(column)
    return Variable(name, levels, is_ordered(column)), np.where(codes < 0, np.nan, codes)


def _round_mean(x: Floats) -> float:
    mean, spread = float(np.nanmean(x)), float(np.nanstd(x))
    return round(mean, 2 - int(np.floor(np.log10(spread)))) if spread else mean


def _check_range(name: str, x: Floats) -> None:
    largest = np.fmax.reduce(np.abs(x))
    if largest > LARGEST_VALUE or 0 < largest < SMALLEST_SCALE:
        raise InputError(
            f"The values of {quoted(name)} reach {largest:.3g}, outside the range from {SMALLEST_SCALE:g} "
            f"to {LARGEST_VALUE:g} that can be analysed. Change its units."
        )


def _used_levels(variable: Variable, codes: Floats) -> tuple[Variable, Floats]:
    if not variable.levels:
        return variable, codes
    whole = np.nan_to_num(codes, nan=len(variable.levels)).astype(int)
    used = np.bincount(whole, minlength=len(variable.levels) + 1)[:-1] > 0
    levels = tuple(level for level, seen in zip(variable.levels, used, strict=True) if seen)
    return replace(variable, levels=levels), np.append(np.cumsum(used) - 1.0, np.nan)[whole]
