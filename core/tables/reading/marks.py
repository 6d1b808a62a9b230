"""A gradebook's row of maximum marks, just under its header."""

import re
from typing import Literal

import numpy as np

from ...numerics.arrays import Floats, Mask
from .row_clues import RowClues

_LABEL = re.compile(
    r"\b(points possible|possible( points)?|out of|full marks?|max(imum|imal\w*|imo|\.)?( (marks?|points?|scores?))?"
    r"|máxim\w+|p\w+ poss?[ií]\w+|barème|erreichbar\w*|mögliche \w+|höchstpunkt\w*"
    r"|макс\w*)\b|[满滿]分|配点|만점",
    re.IGNORECASE,
)
Verdict = Literal["yes", "perhaps", "no"]

_MIN_ROWS, _MIN_ROWS_UNLABELLED, _ROWS_COMPARED = 4, 6, 1_000
_HIGHEST_MAXIMUM = 1_000
# Extra credit takes a share of the marks above the maximum.
_MAX_ABOVE_LABELLED, _MAX_ABOVE_UNLABELLED = 0.2, 0.03


def first_row_is_maximum(clues: RowClues) -> Verdict:
    """Its numbers bound their columns, and it is labelled so, lacks what every student has, or is all round."""
    present = ~np.isnan(clues.values[:, 0])
    top, marks = clues.values[present, 0], clues.values[present, 1:_ROWS_COMPARED]
    n_marks = np.isfinite(marks).sum()
    if clues.n_rows < _MIN_ROWS or not n_marks or (top < 0).any() or (marks < 0).any():
        return "no"
    share_above = (marks > top[:, None]).sum() / n_marks
    if _is_labelled(clues) and share_above <= _MAX_ABOVE_LABELLED:
        return "yes"
    if share_above > _MAX_ABOVE_UNLABELLED or not _could_be_maxima(top, marks):
        return "no"
    is_round = _rounder_than_marks(top, marks)
    if share_above:
        is_suspect = len(top) >= 3 and is_round.all() and clues.labels(0) and not _is_ranked(marks)
        return "perhaps" if is_suspect else "no"
    if clues.is_called(0, _LABEL, wholly=False) and (clues.is_odd(0) or is_round.all()):
        return "yes"
    return _judge_unlabelled(clues, top, marks, is_round)


def _judge_unlabelled(clues: RowClues, top: Floats, marks: Floats, is_round: Mask) -> Verdict:
    """No mark exceeds `top`, but it may be the best student's."""
    if len(top) < 2 or _is_ranked(marks) or clues.n_rows < _MIN_ROWS_UNLABELLED:
        return "no"
    is_odd = clues.is_odd(0)
    n_unreached = (top > np.fmax.reduce(marks, axis=1)).sum()
    if is_odd and is_round.sum() >= max(2, len(top) / 2):
        return "yes"
    if is_round.all() and clues.labels(0):
        return "yes" if n_unreached >= 3 else "perhaps"
    return "perhaps" if is_odd and len(top) >= 3 and n_unreached else "no"


def _is_labelled(clues: RowClues) -> bool:
    """A student may be called Max."""
    return clues.is_called(0, _LABEL, wholly=True) and clues.labels(0)[0].lower() != "max"


def _could_be_maxima(top: Floats, marks: Floats) -> bool:
    """They are whole or half marks, of which in most columns somebody got half."""
    out_of_reach = np.fmax.reduce(marks, axis=1) < top / 2
    return bool(not (top % 0.5).any() and top.max() <= _HIGHEST_MAXIMUM and out_of_reach.mean() <= 0.5)


def _rounder_than_marks(top: Floats, marks: Floats) -> Mask:
    """For each column: a multiple of 5 where many marks are not, or a whole number above marks that seldom are."""
    counts = np.isfinite(marks).sum(axis=1)
    in_fives = (top % 5 == 0) & (top > 0) & ((marks % 5 == 0).sum(axis=1) < 0.6 * counts)
    whole = (top % 1 == 0) & (top > np.fmax.reduce(marks, axis=1)) & ((marks % 1 == 0).sum(axis=1) < 0.3 * counts)
    return np.asarray(in_fives | whole)


def _is_ranked(marks: Floats) -> bool:
    """Whether the rows are sorted by some column, best first."""
    never_rises = ~(np.diff(marks, axis=1) > 0).any(axis=1)
    varies = np.fmax.reduce(marks, axis=1) > np.fmin.reduce(marks, axis=1)
    return bool((never_rises & varies).any())
