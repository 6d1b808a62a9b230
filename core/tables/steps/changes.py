"""Steps <-> the `edits`, `kinds`, `levels`, `keep` and `ranges` of `prepare_table` and of the `changes` link."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, get_args

import msgspec
import numpy as np
import pandas as pd

from ...problems import InputError, listed
from ..columns import as_levels, is_numeric, level_name, select_columns
from ..kinds import Kind, kind_of
from .catalogue import Step
from .edits import EditCells, make_edits
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind
from .prepared import apply_steps

Level = str | bool | int | float


class Changes(msgspec.Struct, forbid_unknown_fields=True):
    edits: list[tuple[int, str, Level | None]] = []
    kinds: dict[str, str] = {}
    levels: dict[str, list[Level]] = {}
    keep: dict[str, list[Level]] = {}
    ranges: dict[str, tuple[float | None, float | None]] = {}


def steps_from_changes(frame: pd.DataFrame, changes: Mapping[str, Any]) -> tuple[Step, ...]:
    """Raises `InputError` for changes of the wrong shape, or that name a cell that the table does not have."""
    try:
        asked = msgspec.convert(msgspec.to_builtins(changes, enc_hook=_as_builtin), Changes)
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(f"The changes to the table cannot be understood: {error}.") from None
    select_columns(frame, list({*asked.kinds, *asked.levels, *asked.keep, *asked.ranges}))
    steps: list[Step] = [EditCells(make_edits(frame, asked.edits))] if asked.edits else []
    guessed = apply_steps(frame, steps).frame if asked.levels else frame
    for name in {**asked.kinds, **asked.levels}:
        kind = asked.kinds.get(name) or kind_of(guessed[name])
        steps.append(_kind_step(guessed[name], kind, tuple(map(level_name, asked.levels.get(name, ())))))
    steps += [KeepLevels(name, tuple(map(level_name, levels))) for name, levels in asked.keep.items()]
    steps += [KeepRange(name, _end(low), _end(high)) for name, (low, high) in asked.ranges.items()]
    return tuple(steps)


def changes_from_steps(steps: Sequence[Step]) -> dict[str, Any] | None:
    """The same steps as plain arguments, or None where those cannot say all that the steps do."""
    changes = Changes()
    for step in steps:
        taken = changes.kinds if isinstance(step, SetKind | OrderLevels) else {**changes.keep, **changes.ranges}
        if not step.enabled or any(name in taken for name in step.uses()):
            return None
        # An order need not name the levels that a filter before it has left out.
        if isinstance(step, OrderLevels) and step.ordered and (changes.keep or changes.ranges):
            return None
        if isinstance(step, EditCells):
            changes.edits += [(edit.row, edit.column, edit.value) for edit in step.edits]
        elif isinstance(step, SetKind):
            changes.kinds |= dict.fromkeys(step.columns, step.kind)
        elif isinstance(step, OrderLevels):
            changes.kinds |= dict.fromkeys(step.columns, "ordered" if step.ordered else "nominal")
            changes.levels |= {name: list(step.levels) for name in step.columns}
        elif isinstance(step, KeepLevels):
            changes.keep[step.column] = list(step.levels)
        elif isinstance(step, KeepRange):
            changes.ranges[step.column] = (step.low, step.high)
        else:
            return None
    return {part: value for part, value in msgspec.json.decode(msgspec.json.encode(changes)).items() if value}


def _kind_step(column: pd.Series, kind: Any, levels: tuple[str, ...]) -> Step:
    name = str(column.name)
    if kind not in get_args(Kind):
        raise InputError(f"There is no kind {kind!r}. Choose from {listed(get_args(Kind))}.")
    if not levels or kind in ("numeric", "label"):
        return SetKind((name,), kind)
    if kind == "ordered" and len(levels) == 1 and not is_numeric(column) and len(found := as_levels(column)[0]) == 2:
        # Of two levels, the lower names the whole order.
        levels = tuple(dict.fromkeys((*levels, *found))) if levels[0] in found else levels
    return OrderLevels((name,), levels, ordered=kind == "ordered")


def _end(value: float | None) -> float | None:
    return None if value is None or math.isinf(value) else value


def _as_builtin(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray | pd.Index | pd.Series | pd.Categorical):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} is not a number, text or a list")
