"""The test set: rows put aside before anything is learnt, so that they choose no round, bin, grade or term."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from ..models.repeats import count_copies, independent_units
from ..numerics.arrays import Floats, Integers, Mask
from ..problems import InputError, Notice, counted, quoted
from ..tables.columns import Variable, as_levels, select_columns
from ..tables.new_rows import encode_new_rows
from .task import Task
from .validation import dealing_order

MAX_SHARE = 0.5
# The first of these that any level matches marks the test rows. Failing all, the rarer of two levels does.
_TEST_MARKS = (r"test.*|hold.*|held.*", r"val(id.*)?", r"true|yes|y")


@dataclass(frozen=True)
class Holdout:
    """Coded as the training rows are. A cell that cannot be, such as a new level, counts as a gap."""

    values: list[Floats]
    classes: Integers
    index: pd.Index
    from_second_table: bool


def split_off_test(
    frame: pd.DataFrame,
    test: float | str | pd.DataFrame | None,
    seed: int,
    define: Callable[[pd.DataFrame], tuple[Task, list[Notice]]],
) -> tuple[Task, Holdout | None, list[Notice]]:
    """The task that `define` makes of the training rows, and the test set."""
    if test is None:
        task, notices = define(frame)
        return task, None, notices
    if isinstance(test, pd.DataFrame):
        training, tested = frame, test
    else:
        if isinstance(test, str):
            chosen = marked_rows(frame, test)
        else:
            on_all_rows, _ = define(frame)
            chosen = _share_of_rows(on_all_rows, frame, test, seed)
        training, tested = frame[~chosen], frame[chosen]
    task, notices = define(training)
    if isinstance(test, str) and test in (task.target, *task.inputs.names):
        raise InputError(f"{quoted(test)} marks the test rows, so it cannot be in the model too. Give it one role.")
    holdout, said = _read_holdout(task, tested, from_second_table=tested is test)
    return task, holdout, [*notices, *said, *_overlap_notices(task, training, tested, holdout)]


def marked_rows(frame: pd.DataFrame, name: str) -> Mask:
    """The rows that a column such as `is_test` or `split` puts in the test set."""
    levels, codes = as_levels(select_columns(frame, [name]).iloc[:, 0])
    chosen = np.isin(codes, _test_levels(levels, codes))
    if chosen.all() or not chosen.any():
        raise InputError(f"{quoted(name)} does not part test rows from training rows. Mark some with 1, yes or “test”.")
    return chosen


def _test_levels(levels: Sequence[str], codes: Integers) -> list[int]:
    patterns = ("1",) if set(levels) <= {"0", "1"} else _TEST_MARKS
    for pattern in patterns:
        if marks := [k for k, level in enumerate(levels) if re.fullmatch(pattern, level.strip(), re.IGNORECASE)]:
            return marks
    if len(levels) != 2:
        return []
    second_is_rarer = (codes == 1).sum() <= (codes == 0).sum()
    return [1] if second_is_rarer else [0]


def _share_of_rows(task: Task, frame: pd.DataFrame, share: float, seed: int) -> Mask:
    """Evenly spaced places in the queue that folds are dealt from, which keeps class shares and whole groups."""
    if not isinstance(share, Real) or not 0 < share <= MAX_SHARE:
        raise InputError(f"The test set is a share above 0 and up to {MAX_SHARE}, a column or a table, not {share!r}.")
    units, _ = independent_units(task.inputs.values, task.classes, task.groups)
    places = dealing_order(task, units, seed)
    chosen = np.zeros(len(frame), bool)
    # A place is taken where the rounded number of test rows that are due goes up by one.
    chosen[task.rows] = np.floor((places + 1) * share + 0.5) > np.floor(places * share + 0.5)
    return chosen


def _read_holdout(task: Task, frame: pd.DataFrame, *, from_second_table: bool) -> tuple[Holdout, list[Notice]]:
    if task.target not in frame:
        raise InputError(f"The test table has no column {quoted(task.target)}, so its true classes are unknown.")
    (found,), _ = encode_new_rows([Variable(task.target, task.names if task.cuts is None else None)], frame)
    known = ~np.isnan(found)
    if not known.any():
        raise InputError(f"No test row has a class of {quoted(task.target)} that the training rows have.")
    classes = found[known].astype(np.int64) if task.cuts is None else np.searchsorted(task.cuts, found[known])
    values, unusable = encode_new_rows(task.inputs.variables, frame[known], gaps_allowed=True)
    notices = []
    if not known.all():
        text = f"Left out {counted(int((~known).sum()), 'test row')} with no class, or one that no training row has."
        notices.append(Notice("test_rows_dropped", text))
    if unusable.any.any():
        count, example = counted(int(unusable.any.sum()), "test row"), unusable.text[unusable.any][0]
        notices.append(Notice("test_cells", f"In {count}, a cell counts as a gap. For one, {example}."))
    return Holdout(values, classes, frame.index[known], from_second_table), notices


def _overlap_notices(task: Task, training: pd.DataFrame, tested: pd.DataFrame, holdout: Holdout) -> list[Notice]:
    name = task.groups.name if task.groups else None
    if name in tested and (shared := int(tested[name].dropna().isin(training[name]).sum())):
        text = f"Training rows have the same {quoted(name)} as {counted(shared, 'test row')}, which flatters the test."
    elif copies := count_copies(task.inputs.values, holdout.values):
        text = f"Training rows have the very same predictors as {counted(copies, 'test row')}, which flatters the test."
    else:
        return []
    return [Notice("test_overlap", text)]
