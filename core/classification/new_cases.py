"""New rows on their way to a classifier and back: which can be scored, and what is said of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask
from ..problems import quoted
from ..tables.new_rows import Reasons, beyond_range_note, encode_new_rows, missing_note
from .performance import classify
from .task import Task


@dataclass(frozen=True)
class Cases:
    index: pd.Index
    values: list[Floats]
    scored: Mask
    notes: Reasons


def read_cases(task: Task, frame: pd.DataFrame, logs: Sequence[str]) -> Cases:
    """A row with gaps is judged by its other values. One with no value, or with an unusable one, is not scored."""
    values, notes = encode_new_rows(task.inputs.variables, frame, gaps_allowed=True)
    for name in logs:
        notes.add(values[task.inputs.position(name)] <= 0, f"{quoted(name)} is not positive, so it has no logarithm")
    gaps = [np.isnan(x) for x in values]
    notes.add(np.logical_and.reduce(gaps) & ~notes.any, "the row has no values")
    scored = ~notes.any
    for name, missing in zip(task.inputs.names, gaps, strict=True):
        if missing.any():
            notes.add(missing & scored, missing_note(name))
    for variable, new, seen in zip(task.inputs.variables, values, task.inputs.values, strict=True):
        if variable.levels is None and (beyond := (new < np.fmin.reduce(seen)) | (new > np.fmax.reduce(seen))).any():
            notes.add(beyond & scored, beyond_range_note(variable.name))
    return Cases(index=frame.index, values=values, scored=scored, notes=notes)


def prediction_table(task: Task, cases: Cases, probabilities: Floats, cutoff: float | None) -> pd.DataFrame:
    codes = np.where(cases.scored, classify(task, probabilities, cutoff), -1)
    found = np.where(cases.scored[:, None], probabilities, np.nan)
    table = pd.DataFrame(found, cases.index, [f"P({name})" for name in task.names])
    predicted = pd.Categorical.from_codes(codes, pd.Index(task.names), task.ordered)
    table.insert(0, "predicted", pd.Series(predicted, cases.index))
    table["note"] = cases.notes.text
    return table
