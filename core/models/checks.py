"""What any kind of model refuses, and what it remarks on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..numerics.arrays import Floats, Mask
from ..problems import InputError, Notice, counted, listed, quoted
from ..tables.new_rows import Reasons, beyond_range_note
from .design import Design
from .sample import Sample

if TYPE_CHECKING:
    from .fit import Fit

# With fewer groups than this, clustered errors are often too small (Cameron and Miller 2015).
FEW_GROUPS = 20


def check_enough_rows(sample: Sample, design: Design) -> None:
    if len(design.terms) > len(sample.y):
        raise InputError(
            f"The model has {counted(len(design.terms), 'term')} but only {counted(len(sample.y), 'complete row')}, "
            "so many different fits would be equally perfect. Choose fewer predictors, or add rows."
        )
    if sample.groups and sample.groups.count < 2:
        raise InputError(f"The rows used are all in one group of {quoted(sample.groups.name)}. Fit without groups.")


def check_some_kept(design: Design, kept: Mask) -> None:
    if design.variables and kept.sum() == design.intercept:
        raise InputError("No chosen predictor varies in the rows used. Choose a predictor that does.")


def shared_notices(sample: Sample, design: Design, kept: Mask) -> list[Notice]:
    notices = []
    if aside := [design.label(design.terms[i]) for i in np.flatnonzero(~kept)]:
        text = f"Set aside {listed(aside)}: constant, or a linear combination of earlier terms."
        notices.append(Notice("dependent", text))
    if sample.groups and sample.groups.count < FEW_GROUPS:
        text = f"{quoted(sample.groups.name)} has only {sample.groups.count} groups, so the standard errors are rough."
        notices.append(Notice("few_groups", text))
    return notices


def flag_extrapolation(fit: "Fit", values: Sequence[Floats], unusual: Mask, reasons: Reasons) -> Mask:
    """New rows outside a predictor's range, or inside every range but unlike any row that was fitted."""
    usable, outside = ~reasons.any, np.zeros(len(unusual), bool)
    for name, new, seen in zip(fit.inputs.names, values, fit.values, strict=True):
        beyond = usable & ((new < seen.min()) | (new > seen.max()))
        reasons.add(beyond, beyond_range_note(name))
        outside |= beyond
    reasons.add(usable & unusual & ~outside, "the data have no combination of values like this one")
    return np.asarray(usable & (outside | unusual))
