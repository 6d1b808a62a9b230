"""The slope of a predictor within each group that it interacts with."""

import numpy as np
import pandas as pd

from ..models.effects import average_predictions
from ..models.fit import Fit
from ..numerics.inference import coefficient_table
from ..problems import InputError, quoted


def has_one_slope(fit: Fit, name: str) -> bool:
    """Whether least squares gives this predictor, or its logarithm, a straight line."""
    j = fit.inputs.position(name)
    is_straight = not fit.inputs.variables[j].levels and (j,) in fit.sources and (j, j) not in fit.sources
    return fit.is_linear and is_straight


def slopes_by(fit: Fit, name: str, by: str) -> pd.DataFrame:
    """A row for each level or quartile of `by`, averaged over any other predictor that `name` interacts with."""
    if not has_one_slope(fit, name):
        raise InputError(f"{quoted(name)} has no one slope. That needs least squares, and a number with no powers.")
    j = fit.inputs.position(name)
    x = fit.inputs.values[j]
    effect, run = average_predictions(fit, name, [x.min(), x.max()], by=by), np.ptp(fit.values[j])
    rises = effect.means[:, 1, 0] - effect.means[:, 0, 0]
    errors = np.linalg.norm(effect.errors[:, 1, 0] - effect.errors[:, 0, 0], axis=-1)
    groups = [value if isinstance(value, str) else f"{value:g}" for value in effect.by_values]
    return coefficient_table(groups, rises / run, errors / run, fit.level, fit.df_test).rename_axis(by)
