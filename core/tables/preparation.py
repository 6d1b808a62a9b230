"""Cell edits, column kinds, level orders and row filters, applied in that order."""

from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np
import pandas as pd

from ..problems import InputError, listed, quoted
from .columns import as_levels, is_numeric, is_ordered, level_name, select_columns
from .kinds import Kind, guess_kind

Edit = tuple[int, str, float | str | None]  # a row's position, a column, and the new value


def prepare_table(
    frame: pd.DataFrame,
    *,
    edits: Sequence[Edit] = (),
    kinds: Mapping[str, Kind] | None = None,
    levels: Mapping[str, Sequence[str]] | None = None,
    keep: Mapping[str, Sequence[str]] | None = None,
    ranges: Mapping[str, Sequence[float]] | None = None,
) -> pd.DataFrame:
    """The table as the analyses take it: numbers as floats, levels as Categoricals, labels as text.

    A column that is not in `kinds` has its kind guessed. `levels` lists a column's levels in order, or only
    its reference level. `keep` and `ranges` keep rows by level, or between two values. The index is kept.
    """
    kinds, levels, keep, ranges = kinds or {}, levels or {}, keep or {}, ranges or {}
    select_columns(frame, list({*kinds, *levels, *keep, *ranges, *(name for _, name, _ in edits)}))
    prepared = frame.copy(deep=False)
    edited = {name for _, name, _ in edits}
    for position, (name, column) in enumerate(select_columns(frame, list(frame)).items()):  # type: ignore[arg-type]
        kind = kinds.get(str(name)) or guess_kind(column, first=position == 0 and frame.shape[1] > 2)
        if name in edited or kind != "numeric" or not is_numeric(column):
            changed = _edit(column, [edit for edit in edits if edit[1] == name])
            prepared[name] = _convert(changed, kind, levels.get(str(name), ()))
    rows = np.ones(len(frame), bool)
    for name, wanted in keep.items():
        found, codes = as_levels(prepared[name])
        rows &= np.isin(codes, [i for i, level in enumerate(found) if level in wanted])
    for name, (low, high) in ranges.items():
        if not is_numeric(prepared[name]):
            raise InputError(f"{quoted(name)} is not numeric, so it cannot be filtered by a range.")
        rows &= prepared[name].between(low, high).to_numpy(bool, na_value=False)
    if len(frame) and not rows.any():
        raise InputError("The filter leaves no rows. Widen it.")
    return prepared if rows.all() else prepared[rows]


def _edit(column: pd.Series, edits: list[Edit]) -> pd.Series:
    if not edits:
        return column
    if any(not 0 <= row < len(column) for row, _, _ in edits):
        raise InputError(f"An edit of {quoted(column.name)} is outside the table's {len(column):,} rows.")
    cells = column.astype(object)
    for row, _, value in edits:
        cells.iloc[row] = None if value == "" else value
    if isinstance(column.dtype, pd.CategoricalDtype):
        added = [cell for cell in cells.dropna().unique() if cell not in column.cat.categories]
        return cells.astype(pd.CategoricalDtype([*column.cat.categories, *added], column.cat.ordered))
    numbers = pd.to_numeric(cells, errors="coerce")
    return numbers.astype(float) if is_numeric(column) and numbers.count() == cells.count() else cells


def _convert(column: pd.Series, kind: Kind, leading: Sequence[str]) -> pd.Series:
    if kind not in get_args(Kind):
        raise InputError(f"There is no kind {kind!r}. Choose from {listed(get_args(Kind))}.")
    if kind == "numeric":
        return _to_numbers(column)
    if kind == "label" and column.dtype == "str":
        return column
    found, codes = as_levels(column)
    result = pd.Series(pd.Categorical.from_codes(codes, pd.Index(found, dtype="str")), column.index)
    if kind == "label":
        return result.astype("str")
    seen = set(found)
    first = [level for level in dict.fromkeys(map(level_name, leading)) if level in seen]
    rest = [level for level in found if level not in first]
    if kind == "ordered" and len(rest) > 1 and not is_numeric(column) and not is_ordered(column):
        raise InputError(f"Give the order of the levels of {quoted(column.name)}: the alphabet is no guide to it.")
    return result.cat.reorder_categories([*first, *rest], ordered=kind == "ordered")


def _to_numbers(column: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(column.astype(object), errors="coerce").astype(float)
    words = column[numbers.isna().to_numpy() & column.notna().to_numpy()]
    if len(words):
        raise InputError(
            f"{quoted(column.name)} cannot be numeric, as it holds {listed(words.unique(), 3)}. "
            "Edit those cells, or add them to the missing-value codes."
        )
    return numbers
