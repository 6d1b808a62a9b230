"""Predictions for new rows, with intervals and a word on those that the data do not support."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..models.checks import flag_extrapolation
from ..numerics.arrays import Floats
from ..numerics.inference import critical_value
from ..problems import quoted
from ..tables.columns import Variable
from ..tables.new_rows import Reasons, encode_new_rows
from .basis import project

if TYPE_CHECKING:
    from .result import RegressionFit


def predict_rows(fit: "RegressionFit", frame: pd.DataFrame) -> pd.DataFrame:
    values, reasons = fit.design.encode_new_rows(frame)
    mean, error = np.empty((2, len(frame)))
    unusual = np.empty(len(frame), bool)
    for rows, block in fit.blocks(values, len(frame)):
        basis, mean[rows] = project(fit, block)
        error[rows] = np.linalg.norm(fit.effect_errors.T @ basis, axis=0)
        remote = np.einsum("ij,ij->j", basis, basis) > fit.greatest_remoteness * (1 + 1e-6)
        unusual[rows] = remote | fit.breaks_dependence(block).any(axis=0)
    mean += fit.solution.offset
    mean[reasons.any] = error[reasons.any] = np.nan
    extrapolated = flag_extrapolation(fit, values, unusual, reasons)
    multiple = critical_value(fit.level, fit.df_test)
    own_spread = fit.sigma / np.sqrt(_new_weights(fit, frame, mean, reasons))
    narrow, wide = multiple * error, multiple * np.hypot(error, own_spread)
    columns = {
        "fit": mean,
        "std_error": error,
        "ci_low": mean - narrow,
        "ci_high": mean + narrow,
        "pi_low": mean - wide,
        "pi_high": mean + wide,
    }
    table = pd.DataFrame(columns, index=frame.index)
    return (with_medians(table) if fit.log_response else table).assign(extrapolated=extrapolated, note=reasons.text)


def with_medians(logged: pd.DataFrame) -> pd.DataFrame:
    """Adds a logged response's fit and intervals in its own units, where the mean of the logarithm is a median."""
    names = {
        "fit": "median",
        "ci_low": "median_low",
        "ci_high": "median_high",
        "pi_low": "new_low",
        "pi_high": "new_high",
    }
    with np.errstate(over="ignore"):
        return logged.assign(**{new: np.exp(logged[old].to_numpy()) for old, new in names.items() if old in logged})


def _new_weights(fit: "RegressionFit", frame: pd.DataFrame, mean: Floats, reasons: Reasons) -> Floats:
    """A new row's own weight where it has one, or else the average weight, which its note then says."""
    if fit.sample.weights is None:
        return np.ones(len(frame))
    name, average = fit.sample.weights.name, float(fit.weights.mean())
    own = encode_new_rows([Variable(name)], frame)[0][0] if name in frame else np.full(len(frame), np.nan)
    assumed = f"the interval for a new case assumes the average weight, {quoted(name)} = {average:.4g}"
    reasons.add(~(own > 0) & ~np.isnan(mean), assumed)
    return np.where(own > 0, own, average)
