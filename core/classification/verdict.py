"""What a comparison shows, decided from held-out probabilities alone."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, sample_rows
from ..numerics.differences import Difference, paired_difference
from .boosting import Folds
from .metrics import row_losses
from .names import BASELINE, LOGITBOOST
from .rivals import OTHER_RIVALS

# "no_signal": no model's probabilities clearly beat the baseline's. "accuracy_blind": some do, but no model's
# accuracy does, as with a rare class. The rest compare the accuracy of LogitBoost and its rival.
Finding = Literal["no_signal", "accuracy_blind", "same_rows", "no_difference", "boosting_wins", "rival_wins"]

# A predictor gives the class away if, alone, it makes at most one error for this many of the baseline's.
GIVEAWAY_RATIO = 25
_SUSPECTS = 3
_GIVEAWAY_ROWS = 20_000


@dataclass(frozen=True, kw_only=True)
class Verdict:
    finding: Finding
    recommended: str
    rival: str  # the logit or, failing that, the best classical model
    lead: Difference  # of LogitBoost over the rival, in accuracy
    giveaway: str | None  # a predictor that alone tells the class, as one recorded after the outcome would


def judge(folds: Folds, probabilities: dict[str, Floats], logit: str, importances: pd.Series) -> Verdict:
    classes = folds.task.classes
    losses = {name: row_losses(classes, found) for name, found in probabilities.items()}
    right = {name: (found.argmax(axis=1) == classes).astype(float) for name, found in probabilities.items()}

    def difference(first: Floats, second: Floats) -> Difference:
        return paired_difference(first, second, folds.count, folds.units)

    ranked = sorted(losses, key=lambda name: losses[name].sum())
    beating_baseline = (name for name in ranked if difference(losses[BASELINE], losses[name]).clear_gain)
    recommended = next(beating_baseline, BASELINE)
    stand_ins = [name for name in ranked if name in (*OTHER_RIVALS, BASELINE)]
    rival = logit if logit in ranked else stand_ins[0]
    lead = difference(right[LOGITBOOST], right[rival])
    finding: Finding
    if recommended == BASELINE:
        finding = "no_signal"
    elif not any(difference(own, right[BASELINE]).clear_gain for own in right.values()):
        finding = "accuracy_blind"
    elif lead.clear:
        finding = "boosting_wins" if lead.size > 0 else "rival_wins"
    else:
        finding = "no_difference" if lead.margin else "same_rows"
    suspects = [] if recommended == BASELINE else importances.nlargest(_SUSPECTS).index.tolist()
    giveaway = next((name for name in suspects if gives_class_away(folds, name)), None)
    return Verdict(finding=finding, recommended=recommended, rival=rival, lead=lead, giveaway=giveaway)


def gives_class_away(folds: Folds, name: str) -> bool:
    """Each held-out row is given the commonest class at the nearest value in the other folds."""
    task, rows = folds.task, sample_rows(len(folds.fold_of), _GIVEAWAY_ROWS)
    # Gaps count as a value of their own, beyond all others.
    x = np.nan_to_num(task.inputs.values[task.inputs.position(name)][rows], nan=np.finfo(float).max)
    classes, fold_of, errors = task.classes[rows], folds.fold_of[rows], 0
    for fold in range(folds.count):
        held = fold_of == fold
        values, cells = np.unique(x[~held], return_inverse=True)
        counts = np.zeros((len(values), len(task.names)), np.int64)
        np.add.at(counts, (cells, classes[~held]), 1)
        midpoints = values[:-1] / 2 + values[1:] / 2
        nearest = np.searchsorted(midpoints, x[held], "right")
        errors += int(np.count_nonzero(counts.argmax(axis=1)[nearest] != classes[held]))
    guessing_errors = len(classes) - int(np.bincount(classes).max())
    # Among few rows, a good predictor can be faultless by luck, so no error at all counts as half of one.
    return GIVEAWAY_RATIO * max(errors, 0.5) <= guessing_errors
