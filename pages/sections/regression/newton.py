"""A logit's Newton steps, with the data's own numbers."""

import numpy as np

from core.problems import counted
from core.regression import LogitFit
from core.regression.logit_views import newton_steps
from pages.document.blocks import Block, Formula, Table, Text, note
from pages.document.typesetting import MAX_SHOWN, enough_digits, matrix

_STEP = r"b \leftarrow b + I(b)^{-1}\,U(b)"
_LOGISTIC_STEP = r"b \leftarrow b + (X'WX)^{-1} X'(y - p), \qquad W = \mathrm{diag}\,p(1 - p)"
_ENDINGS = {
    "converged": "After {steps} the estimates stop changing: this is the maximum.",
    "separated": "After {steps} nothing is left to gain, yet some estimates still grow: the classes are separated.",
    "stalled": "After {steps} no step helps, although this is not the maximum.",
}


def newton_blocks(fit: LogitFit) -> list[Block]:
    found, is_logistic = newton_steps(fit), fit.kind == "logistic"
    ending = _ENDINGS[fit.model.maximum.ending].format(steps=counted(len(found.path) - 1, "step"))
    if (count := found.path.shape[1] - 1) > MAX_SHOWN:
        ending += f" These are the first {MAX_SHOWN} of the {count:,} estimates."
    name = "X'WX" if is_logistic else "I"
    blocks: list[Block] = [
        Text(
            "No formula gives a logit's estimates. Newton's method climbs the log-likelihood: each step is its "
            "gradient U, times the inverse of its curvature, the information I."
        ),
        Formula(_LOGISTIC_STEP if is_logistic else _STEP),
        Table("Newton's steps", found.path.iloc[:, : 1 + MAX_SHOWN], ending, statistics=False),
    ]
    if not fit.separated:
        digits = enough_digits(np.linalg.pinv, [found.information], found.covariance)
        blocks += [
            Text("At the maximum, the inverse of the information is the covariance of the estimates, in that order."),
            Formula(
                rf"{name} = {matrix(found.information, digits)} \qquad ({name})^{{-1}} = {matrix(found.covariance)}"
            ),
        ]
        if fit.groups:
            blocks.append(note("These are the ordinary errors. The table of coefficients has the clustered ones."))
    return blocks
