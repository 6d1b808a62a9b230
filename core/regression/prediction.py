"""Predictions for new rows, with intervals and a word on those that the data do not support."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask
from ..numerics.inference import critical_value
from ..problems import quoted
from ..tables.new_rows import Reasons, encode_new_rows

if TYPE_CHECKING:
    from .result import RegressionFit


def predict_rows(fit: "RegressionFit", frame: pd.DataFrame) -> pd.DataFrame:
    values, reasons = encode_new_rows(fit.inputs.variables, frame)
    for j in sorted(fit.design.logged):
        reasons.add(values[j] <= 0, f"{quoted(fit.inputs.names[j])} is not positive, so it has no logarithm")
        values[j] = np.log(np.where(values[j] > 0, values[j], np.nan))
    mean, error, leverage = np.empty((3, len(frame)))
    for rows, basis, fitted in fit.project(values):
        mean[rows] = fitted + fit.solution.offset
        error[rows] = np.linalg.norm(fit.effect_errors.T @ basis, axis=0)
        leverage[rows] = np.einsum("ij,ij->j", basis, basis)
    mean[reasons.any] = error[reasons.any] = np.nan
    multiple = critical_value(fit.level, fit.df_residual)
    narrow, wide = multiple * error, multiple * np.hypot(error, fit.sigma)
    columns = {
        "fit": mean,
        "std_error": error,
        "ci_low": mean - narrow,
        "ci_high": mean + narrow,
        "pi_low": mean - wide,
        "pi_high": mean + wide,
        "extrapolated": _flag_extrapolation(fit, values, leverage, reasons),
        "note": reasons.text,
    }
    return pd.DataFrame(columns, index=frame.index)


def _flag_extrapolation(fit: "RegressionFit", values: list[Floats], leverage: Floats, reasons: Reasons) -> Mask:
    """Outside a predictor's range, or inside every range but unlike any row that was fitted."""
    usable, outside = ~reasons.any, np.zeros(len(leverage), bool)
    for name, new, seen in zip(fit.inputs.names, values, fit.values, strict=True):
        beyond = usable & ((new < seen.min()) | (new > seen.max()))
        reasons.add(beyond, f"{quoted(name)} is outside the range of the data")
        outside |= beyond
    unusual = (leverage > fit.rows["leverage"].max() * (1 + 1e-6)) | _breaks_dependence(fit, values)
    reasons.add(usable & unusual & ~outside, "the data have no combination of values like this one")
    return np.asarray(usable & (outside | unusual))


def _breaks_dependence(fit: "RegressionFit", values: list[Floats]) -> Mask:
    """Rows where a term that was set aside no longer follows from the others."""
    aside, broken = ~fit.solution.kept, np.zeros(len(values[0]), bool)
    if aside.any():
        parts = [fit.design.block(fit.values, rows)[aside] @ basis.T for rows, basis, _ in fit.project(fit.values)]
        in_basis = np.sum(parts, axis=0)
        allowed = 1e-3 * np.linalg.norm(in_basis, axis=1, keepdims=True) / np.sqrt(fit.n_rows) + 1e-12
        for rows, basis, _ in fit.project(values):
            broken[rows] = (np.abs(fit.design.block(values, rows)[aside] - in_basis @ basis) > allowed).any(axis=0)
    return broken
