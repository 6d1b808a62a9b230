"""A gradebook's row of maximum marks, just under its header."""

import re
from typing import Literal

import numpy as np

from .row_clues import RowClues

_LABEL = re.compile(
    r"\b(points possible|possible( points)?|out of|full marks?|max(imum|imal\w*|imo|\.)?( (marks?|points?|scores?))?"
    r"|máxim\w+|p\w+ poss?[ií]\w+|barème|erreichbar\w*|mögliche \w+|höchstpunkt\w*"
    r"|макс\w*)\b|[满滿]分|配点|만점",
    re.IGNORECASE,
)


def first_row_is_maximum(clues: RowClues) -> Literal["yes", "perhaps", "no"]:
    """Its numbers bound their columns, and it is labelled so, lacks what every student has, or is all round."""
    present = ~np.isnan(clues.values[:, 0])
    top, rest = clues.values[present, 0], clues.values[present, 1:1_000]
    counts = np.isfinite(rest).sum(axis=1)
    if clues.n_rows < 4 or not counts.any() or (top < 0).any() or (rest < 0).any():
        return "no"
    # Max is also a name.
    labelled = clues.is_called(0, _LABEL, wholly=True) and [label.lower() for label in clues.labels(0)[:1]] != ["max"]
    # Extra credit takes a few above the maximum.
    share_above = (rest > top[:, None]).sum() / counts.sum()
    if labelled and share_above <= 0.2:
        return "yes"
    odd = clues.is_odd(0)
    highest = np.fmax.reduce(rest, axis=1)
    is_sorted = (~(np.diff(rest, axis=1) > 0).any(axis=1) & (highest > np.fmin.reduce(rest, axis=1))).any()
    if (top % 0.5).any() or share_above > 0.03 or top.max() > 1_000 or (highest < top / 2).mean() > 0.5:
        return "no"
    round_marks = (top % 5 == 0) & (top > 0) & ((rest % 5 == 0).sum(axis=1) < 0.6 * counts)
    round_marks |= (top % 1 == 0) & (top > highest) & ((rest % 1 == 0).sum(axis=1) < 0.3 * counts)
    if share_above:
        return "perhaps" if len(top) >= 3 and round_marks.all() and clues.labels(0) and not is_sorted else "no"
    if clues.is_called(0, _LABEL, wholly=False) and (odd or round_marks.all()):
        return "yes"
    if len(top) < 2 or is_sorted or clues.n_rows < 6:
        return "no"
    if odd and round_marks.sum() >= max(2, len(top) / 2):
        return "yes"
    if round_marks.all() and clues.labels(0):
        return "yes" if (top > highest).sum() >= 3 else "perhaps"
    return "perhaps" if odd and len(top) >= 3 and (top > highest).any() else "no"
