"""A table -> the classes to predict and the predictors to use."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..problems import InputError, Notice, counted, listed, quoted
from ..tables.columns import Columns, Variable, drop_incomplete, level_name, read_columns, select_columns
from .logitboost.binning import MAX_BINS

MAX_CLASSES = 50
MAX_PREDICTORS = 2_000


@dataclass(frozen=True)
class Task:
    target: str
    names: tuple[str, ...]  # of the classes, in the one order that everything follows
    ordered: bool
    classes: Integers  # of each row, as a position in `names`
    inputs: Columns
    groups: Integers | None  # each row's subject, numbered from 0

    @property
    def has_levels(self) -> Mask:
        return np.array([variable.levels is not None for variable in self.inputs.variables])

    @property
    def nominal(self) -> Mask:
        return np.array([v.levels is not None and not v.ordered for v in self.inputs.variables])

    @property
    def counts(self) -> Integers:
        return np.bincount(self.classes, minlength=len(self.names))


def define_task(
    frame: pd.DataFrame,
    target: str,
    predictors: Sequence[str],
    *,
    order: Sequence[object] | None = None,
    ordered: bool | None = None,
    grades: int | None = None,
    groups: str | None = None,
) -> tuple[Task, list[Notice]]:
    if not 1 <= len(predictors) <= MAX_PREDICTORS:
        raise InputError(f"Choose at least one predictor, and at most {MAX_PREDICTORS:,}.")
    columns, gaps, notices = read_columns(frame, [target, *predictors])
    if target in gaps and gaps[target].all():
        raise InputError(f"The target {quoted(target)} is empty. Choose another.")
    columns, rows, dropped = drop_incomplete(columns, {target: gaps.pop(target)} if target in gaps else {})
    variable, values = columns.variables[0], columns.values[0]
    names, classes = _read_classes(variable, values, grades)
    if order is not None:
        names, classes = _reorder(target, names, classes, [level_name(name) for name in order])
    has_order = order is not None or variable.ordered or variable.levels is None
    if ordered and not has_order:
        raise InputError(f"Give the order of the classes of {quoted(target)}: the alphabet is no guide to it.")

    inputs, aside = _usable_predictors(columns.select(range(1, len(predictors) + 1)))
    notices += [*dropped, *aside]
    if gapped := [name for name in inputs.names if name in gaps and gaps[name][rows].any()]:
        text = f"Rows with gaps in {listed(gapped)} are kept: trees branch on a gap, and other models use the mean."
        notices.append(Notice("gaps_kept", text))
    subjects = None if groups is None else _number_groups(select_columns(frame, [groups]).iloc[rows, 0])
    return Task(target, names, has_order if ordered is None else ordered, classes, inputs, subjects), notices


def _number_groups(column: pd.Series) -> Integers:
    """A row with no identifier is a group of its own."""
    codes, found = pd.factorize(column)
    return np.where(codes < 0, len(found) + np.cumsum(codes < 0) - 1, codes)


def _read_classes(variable: Variable, values: Floats, grades: int | None) -> tuple[tuple[str, ...], Integers]:
    name = quoted(variable.name)
    if grades is not None:
        if variable.levels is not None or not 2 <= grades <= MAX_CLASSES:
            raise InputError(f"Only a numeric target can be cut, and into 2 to {MAX_CLASSES} grades.")
        names, classes = _cut_into_grades(values, grades)
    else:
        distinct, classes = np.unique(values, return_inverse=True)
        if len(distinct) > MAX_CLASSES:
            remedy = "Choose another target." if variable.levels else "Cut it into grades, or use regression."
            raise InputError(f"{name} has {len(distinct):,} classes, and the limit is {MAX_CLASSES}. {remedy}")
        names = variable.levels or tuple(map(level_name, distinct))
    if len(names) < 2:
        raise InputError(f"{name} has only one class, so there is nothing to tell apart. Choose another target.")
    if len(classes) < 4 or np.bincount(classes).max() < 2:
        raise InputError(f"{name} needs at least four rows, and a class with two, to hold any out. Add rows.")
    return names, classes


def _cut_into_grades(values: Floats, grades: int) -> tuple[tuple[str, ...], Integers]:
    """Grades of about equal size, each named for the values that it holds."""
    cuts = np.unique(np.quantile(values, np.arange(1, grades) / grades, method="inverted_cdf"))
    # A cut at the maximum would leave the top grade empty; the next value down splits there instead.
    below_top = values[values < values.max()]
    cuts = np.unique(np.minimum(cuts, below_top.max())) if len(below_top) else cuts[:0]
    classes = np.searchsorted(cuts, values)
    ends = [(values[classes == k].min(), values[classes == k].max()) for k in range(len(cuts) + 1)]
    flat = np.unique(ends)
    digits = next(d for d in range(4, 18) if len({f"{end:.{d}g}" for end in flat}) == len(flat))
    names = (" to ".join(dict.fromkeys(level_name(float(f"{end:.{digits}g}")) for end in pair)) for pair in ends)
    return tuple(names), classes


def _reorder(
    target: str, names: tuple[str, ...], classes: Integers, order: list[str]
) -> tuple[tuple[str, ...], Integers]:
    if lacking := [name for name in names if order.count(name) != 1]:
        raise InputError(f"The order must name each class of {quoted(target)} once. Check {listed(lacking)}.")
    present = tuple(name for name in order if name in names)
    return present, np.array([present.index(name) for name in names])[classes]


def _usable_predictors(inputs: Columns) -> tuple[Columns, list[Notice]]:
    for variable in inputs.variables:
        if variable.levels and len(variable.levels) > MAX_BINS:
            levels = counted(len(variable.levels), "level")
            raise InputError(f"{quoted(variable.name)} has {levels}, and the limit is {MAX_BINS}. Leave it out.")
    # A column of one value and gaps still tells rows apart.
    varies = np.array([not (np.isnan(x).all() or (x == x[0]).all()) for x in inputs.values])
    if not varies.any():
        raise InputError("No chosen predictor varies in the rows used. Choose a predictor that does.")
    if varies.all():
        return inputs, []
    notice = Notice("constant", f"Set aside {listed(np.array(inputs.names, object)[~varies])}: constant or empty.")
    return inputs.select(np.flatnonzero(varies).tolist()), [notice]
