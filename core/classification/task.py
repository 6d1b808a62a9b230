"""A table -> the classes to predict and the predictors to use."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models.design import learn_design
from ..models.groups import Groups, read_groups
from ..models.logit import MAX_CLASSES
from ..models.sample import Sample
from ..models.terms import Terms
from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, counted, listed, quoted
from ..tables.columns import Columns, Variable, drop_incomplete, level_name, read_columns
from ..tables.lineage import circular_notices
from .logitboost.binning import MAX_BINS

MAX_PREDICTORS = 2_000


@dataclass(frozen=True, kw_only=True)
class Task:
    target: str
    names: tuple[str, ...]  # of the classes, in the one order that everything follows
    ordered: bool
    order_assumed: bool  # from nothing but the numbers that name the classes
    cuts: Floats | None  # where a numeric target was cut into grades
    positive: int  # with two classes, the one whose odds and recall are reported
    classes: Integers  # of each row, as a position in `names`
    rows: Integers  # each row's position in the table
    inputs: Columns
    groups: Groups | None
    terms: Terms  # of the logit

    @lazy
    def counts(self) -> Integers:
        return np.bincount(self.classes, minlength=len(self.names))

    @property
    def has_terms(self) -> bool:
        return any([self.terms.squares, self.terms.powers, self.terms.interactions, self.terms.logs])

    def complete_sample(self, *, ordered: bool) -> tuple[Sample, list[Notice]]:
        """The rows without a gap, on which coefficients and tests are worked out."""
        response = Variable(self.target, self.names, ordered)
        sample, notices = Sample(response, self.classes.astype(float), self.inputs, self.groups).complete_rows()
        if len(sample.response.levels or ()) < 2:
            raise InputError("The rows without a gap all have one class. Leave out the emptiest predictors.")
        return sample, notices


def define_task(
    frame: pd.DataFrame,
    *,
    target: str,
    predictors: Sequence[str],
    order: Sequence[object] | None,
    ordered: bool | None,
    grades: int | None,
    positive: object | None,
    groups: str | None,
    terms: Terms,
) -> tuple[Task, list[Notice]]:
    if not 1 <= len(predictors) <= MAX_PREDICTORS:
        raise InputError(f"Choose at least one predictor, and at most {MAX_PREDICTORS:,}.")
    if groups in (target, *predictors):
        raise InputError(f"{quoted(groups)} marks the groups, so it cannot be in the model too. Give it one role.")
    columns, gaps, notices = read_columns(frame, [target, *predictors])
    if target in gaps and gaps[target].all():
        raise InputError(f"The target {quoted(target)} is empty. Choose another.")
    gaps_in_target = {target: gaps.pop(target)} if target in gaps else {}
    columns, rows, dropped = drop_incomplete(columns, gaps_in_target)
    variable = columns.variables[0]
    names, classes, cuts = _read_classes(variable, columns.values[0], grades)
    if order is not None and grades is not None:
        raise InputError("Grades run from low to high, so they take no order. Give one or the other.")
    if order is not None:
        names, classes = _reorder(target, names, classes, [level_name(name) for name in order])
    has_order = order is not None or variable.ordered or variable.levels is None
    if ordered and not has_order:
        raise InputError(f"Give the order of the classes of {quoted(target)}: the alphabet is no guide to it.")

    inputs, aside = _usable_predictors(columns.select(range(1, len(predictors) + 1)))
    notices += [*dropped, *aside, *circular_notices(frame, target, predictors)]
    notices += _gap_notices({name: gaps[name][rows] for name in inputs.names if name in gaps})
    order_was_stated = ordered is not None or order is not None or grades is not None
    task = Task(
        target=target,
        names=names,
        ordered=has_order if ordered is None else ordered,
        order_assumed=variable.levels is None and not order_was_stated,
        cuts=cuts,
        positive=_positive_position(target, names, positive),
        classes=classes,
        rows=rows,
        inputs=inputs,
        groups=None if groups is None else read_groups(frame, groups).take(rows),
        terms=terms,
    )
    if task.has_terms:
        # A term that cannot be made is the user's to mend, and not a reason to go on without the logit.
        learn_design(inputs.variables, inputs.values, terms, len(classes), every_level=True)
    return task, notices


def _gap_notices(gaps: dict[str, Mask]) -> list[Notice]:
    gapped = [name for name, missing in gaps.items() if missing.any()]
    if not gapped:
        return []
    incomplete = np.logical_or.reduce([gaps[name] for name in gapped])
    text = (
        f"Rows with gaps in {listed(gapped)} are still classified. "
        f"Coefficients and tests use the {counted(int((~incomplete).sum()), 'complete row')}."
    )
    return [Notice("gaps_kept", text)]


def _positive_position(target: str, names: tuple[str, ...], positive: object | None) -> int:
    if positive is None:
        return len(names) - 1
    if len(names) != 2:
        raise InputError(f"Only a target with two classes has a positive one, and {quoted(target)} has {len(names)}.")
    if level_name(positive) not in names:
        raise InputError(f"{quoted(target)} has no class {quoted(positive)}. Choose {listed(names, joined_by='or')}.")
    return names.index(level_name(positive))


def _read_classes(
    variable: Variable, values: Floats, grades: int | None
) -> tuple[tuple[str, ...], Integers, Floats | None]:
    name, cuts = quoted(variable.name), None
    if grades is not None:
        if variable.levels is not None or not 2 <= grades <= MAX_CLASSES:
            raise InputError(f"Only a numeric target can be cut, and into 2 to {MAX_CLASSES} grades.")
        names, classes, cuts = _cut_into_grades(values, grades)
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
    return names, classes, cuts


def _cut_into_grades(values: Floats, grades: int) -> tuple[tuple[str, ...], Integers, Floats]:
    """Grades of about equal size, each named for the values that it holds."""
    cuts = np.unique(np.quantile(values, np.arange(1, grades) / grades, method="inverted_cdf"))
    # A cut at the maximum would leave the top grade empty; the next value down splits there instead.
    below_top = values[values < values.max()]
    cuts = np.unique(np.minimum(cuts, below_top.max())) if len(below_top) else cuts[:0]
    classes = np.searchsorted(cuts, values)
    ends = [(values[classes == k].min(), values[classes == k].max()) for k in range(len(cuts) + 1)]
    digits, names = _digits_that_tell_apart(np.unique(ends)), []
    for pair in ends:
        low, high = (level_name(float(f"{end:.{digits}g}")) for end in pair)
        names.append(low if low == high else f"{low} to {high}")
    return tuple(names), classes, cuts


def _digits_that_tell_apart(distinct: Floats) -> int:
    """Four significant digits, or as many more as it takes. Seventeen tell any two floats apart."""
    digits = 4
    while len({f"{value:.{digits}g}" for value in distinct}) < len(distinct):
        digits += 1
    return digits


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
