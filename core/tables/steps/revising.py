"""Changing the list of steps."""

from collections.abc import Collection, Mapping, Sequence

import pandas as pd
from msgspec.structs import replace

from ...problems import InputError, quoted
from ..columns import is_numeric, select_columns
from .catalogue import Step
from .computed import AddFormula, RenameColumn, ScaleMean
from .edits import EditCells, make_edits, word_among_numbers
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind
from .levels import CutNumbers
from .prepared import Prepared

# The steps whose `name` is that of a column, which is the last that they use.
_NAMING = AddFormula | CutNumbers | RenameColumn | ScaleMean


def with_step(steps: Sequence[Step], step: Step) -> tuple[Step, ...]:
    """The steps with one more. It joins earlier edits, or takes the place of its column's filter or kind."""
    if isinstance(step, EditCells):
        return _with_edits(steps, step)
    if isinstance(step, KeepLevels | KeepRange):
        for position in _within_reach(steps, step.column):
            if isinstance(steps[position], KeepLevels | KeepRange):
                return (*steps[:position], step, *steps[position + 1 :])
    if isinstance(step, SetKind | OrderLevels):
        return _with_kind(steps, step)
    return (*steps, step)


def with_changed_step(steps: Sequence[Step], position: int, step: Step, in_use: Collection[str]) -> tuple[Step, ...]:
    """A column that later steps need, or that is `in_use` elsewhere, gets its new name only after them all."""
    old, later = steps[position], steps[position + 1 :]
    if isinstance(old, _NAMING) and isinstance(step, _NAMING) and old.name != step.name:
        replaces = any(own.name in own.uses()[:-1] for own in (old, step))
        if not replaces and (old.name in in_use or any(old.name in other.uses() for other in later)):
            return (*steps[:position], replace(step, name=old.name), *later, RenameColumn(old.name, step.name))
    return (*steps[:position], step, *later)


def upsets(before: Prepared, after: Prepared) -> dict[int, str]:
    """By position, the steps that newly go wrong: they no longer fit, or no longer find a level that they name."""
    known = before.unmatched | before.problems
    return {place: fault for place, fault in (after.unmatched | after.problems).items() if fault != known.get(place)}


def edit_cells(prepared: Prepared, steps: Sequence[Step], cells: Mapping[tuple[int, str], object]) -> tuple[Step, ...]:
    """The steps with these cells changed. A row is a position in `prepared.unfiltered`.

    Raises `InputError` for a word in a numeric column, and for a column that a step works out.
    """
    for (_, name), value in cells.items():
        column = select_columns(prepared.unfiltered, [name])[name]
        if name not in prepared.origins:
            raise InputError(f"{quoted(name)} is worked out by a step. Correct the cells that it is made from.")
        typed = pd.Series([value], dtype=object)
        if is_numeric(column) and prepared.notation.to_numbers(typed, prepared.origins[name])[1].any():
            raise InputError(word_among_numbers(name, [value]))
    wanted = [(row, prepared.origins[name], value) for (row, name), value in cells.items()]
    return with_step([_where_they_are(prepared, step) for step in steps], EditCells(make_edits(prepared.raw, wanted)))


def _where_they_are(prepared: Prepared, step: Step) -> Step:
    """Edits by the places that their rows have moved to, so that a new one replaces only that of its own cell."""
    if not isinstance(step, EditCells):
        return step
    places = step.places(prepared.raw, prepared.notation)
    edits = (edit if row < 0 else replace(edit, row=row) for edit, row in zip(step.edits, places, strict=True))
    return replace(step, edits=tuple(edits))


def _with_edits(steps: Sequence[Step], step: EditCells) -> tuple[Step, ...]:
    """Edits are made first, so they are listed first. A cell that is put back as it was has no edit."""
    joined = [other for other in steps if isinstance(other, EditCells) and other.enabled]
    latest = {(edit.row, edit.column): edit for other in (*joined, step) for edit in other.edits}
    edits = tuple(edit for edit in latest.values() if edit.value != edit.was)
    others = tuple(other for other in steps if other not in joined)
    return (EditCells(edits), *others) if edits else others


def _with_kind(steps: Sequence[Step], step: SetKind | OrderLevels) -> tuple[Step, ...]:
    revised, place = list(steps), len(steps)
    # "Ordered", said of a column that has been given an order, must not take that order away.
    superseded = SetKind if isinstance(step, SetKind) and step.kind == "ordered" else SetKind | OrderLevels
    for name in step.columns:
        for position in _within_reach(steps, name):
            earlier = revised[position]
            if isinstance(earlier, SetKind | OrderLevels) and isinstance(earlier, superseded):
                revised[position] = replace(earlier, columns=tuple(n for n in earlier.columns if n != name))
                if earlier.columns == step.columns == (name,):
                    place = min(place, position)
    revised.insert(place, step)
    return tuple(other for other in revised if not isinstance(other, SetKind | OrderLevels) or other.columns)


def _within_reach(steps: Sequence[Step], name: str) -> list[int]:
    """Positions of a column's filters and kinds, latest first, back to a step that builds on the column."""
    positions = []
    for position in reversed(range(len(steps))):
        if name in steps[position].uses():
            if not isinstance(steps[position], KeepLevels | KeepRange | SetKind | OrderLevels):
                break
            positions.append(position)
    return positions
