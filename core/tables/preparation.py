"""A table as it was read -> the table that the analyses take."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..problems import InputError
from .kinds import Kind
from .reading.notation import Notation
from .steps import Step, apply_steps, steps_from_changes
from .steps.prepared import PLAIN
from .steps.working import Fitter

Edit = tuple[int, str, float | str | None]  # a row's position, a column, and the new value


def prepare_table(
    frame: pd.DataFrame,
    *,
    edits: Sequence[Edit] = (),
    kinds: Mapping[str, Kind] | None = None,
    levels: Mapping[str, Sequence[str]] | None = None,
    keep: Mapping[str, Sequence[str]] | None = None,
    ranges: Mapping[str, Sequence[float]] | None = None,
    steps: Sequence[Step] = (),
    notation: Notation = PLAIN,
    fitter: Fitter | None = None,
) -> pd.DataFrame:
    """The table as the analyses take it: numbers as floats, levels as Categoricals, labels as text.

    A column that is not in `kinds` has its kind guessed. `levels` lists a column's levels in order, or only
    its reference level. `keep` and `ranges` keep rows by level, or between two values. `steps` come after
    those. The index is kept. Raises `InputError` for whatever does not fit the table.
    """
    changes = {"edits": edits, "kinds": kinds, "levels": levels, "keep": keep, "ranges": ranges}
    first = steps_from_changes(frame, {part: value for part, value in changes.items() if value})
    prepared = apply_steps(frame, (*first, *steps), notation, fitter)
    if prepared.problems:
        raise InputError(prepared.problems[min(prepared.problems)])
    return prepared.frame
