"""A column of one kind -> the same cells as another. Nothing here raises for a cell: one that is lost is a gap."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...numerics.arrays import Floats, Integers, Mask
from ..columns import as_levels, is_numeric
from ..kinds import Kind
from ..reading.notation import Notation


@dataclass(frozen=True)
class ColumnNotation:
    """How one column's text reads as numbers."""

    notation: Notation
    column: str  # its name in the file
    from_numbers: bool  # its levels were named after numbers, so "1.125" is not in the file's notation

    def read(self, cells: pd.Series) -> tuple[Floats, Mask]:
        """The values, and which cells are words."""
        plain = self.from_numbers or is_numeric(cells)
        return (Notation() if plain else self.notation).to_numbers(cells, self.column)


def categorical(codes: Integers, levels: Sequence[str], *, ordered: bool = False) -> pd.Series:
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(list(levels), dtype="str"), ordered))


def to_kind(cells: pd.Series, kind: Kind, notation: ColumnNotation) -> pd.Series:
    if kind == "numeric":
        return pd.Series(notation.read(cells)[0])
    if kind == "label" and cells.dtype == "str":
        return cells
    if isinstance(cells.dtype, pd.CategoricalDtype) and kind != "label" and cells.cat.categories.dtype == "str":
        return cells.cat.as_ordered() if kind == "ordered" else cells.cat.as_unordered()
    levels, codes = as_levels(cells)
    column = categorical(codes, levels, ordered=kind == "ordered")
    return column.astype("str") if kind == "label" else column


def in_order(cells: pd.Series, levels: Sequence[str]) -> pd.Series:
    """Ordered by `levels`. A cell that is none of them is lost."""
    found, codes = as_levels(cells)
    return categorical(recoded(codes, pd.Index(levels).get_indexer(pd.Index(found))), levels, ordered=True)


def led_by(cells: pd.Series, leading: Sequence[str]) -> pd.Series:
    """Nominal, with these levels first."""
    found, codes = as_levels(cells)
    seen = set(found)
    levels = list(dict.fromkeys([*(level for level in leading if level in seen), *found]))
    return categorical(recoded(codes, pd.Index(levels).get_indexer(pd.Index(found))), levels)


def recoded(codes: Integers, new_codes: Integers) -> Integers:
    """Each code's entry in `new_codes`. A gap, which is -1, stays one."""
    return np.append(new_codes, -1)[codes]
