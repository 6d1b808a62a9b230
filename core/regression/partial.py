"""One term apart from the rest: added-variable plots, DFBETAS, partial correlations and partial residuals."""

import numpy as np
import pandas as pd

from ..models.effects import Effect
from ..numerics.arrays import Floats, Integers, ratio
from .basis import project
from .result import RegressionFit


def added_variables(fit: RegressionFit, rows: Integers) -> tuple[pd.DataFrame, pd.DataFrame]:
    """For these rows and each slope: what the other terms leave of its term, and of the response."""
    slopes = slice(fit.design.intercept, None)
    weights = fit.solution.to_estimates[slopes]
    term_left = (weights @ _basis(fit, rows)).T / (weights**2).sum(axis=1)
    response_left = fit.rows["residual"].to_numpy()[rows, None] + term_left * fit.solution.estimates[slopes]
    index, labels = fit.inputs.index[rows], fit.coefficients.index[fit.kept][slopes]
    return pd.DataFrame(term_left, index, labels), pd.DataFrame(response_left, index, labels)


def dfbetas(fit: RegressionFit, rows: Integers | None = None) -> pd.DataFrame:
    """How far each row moves each estimate, in ordinary standard errors of the fit without it."""
    rows = np.arange(fit.n_rows) if rows is None else rows
    own, weights = fit.rows.iloc[rows], fit.solution.to_estimates
    directions = weights / np.linalg.norm(weights, axis=1, keepdims=True)
    pull = ratio(own["studentised_residual"], np.sqrt((1 - own["leverage"]) / fit.weights[rows]))
    return pd.DataFrame((directions @ _basis(fit, rows) * pull).T, own.index, fit.coefficients.index[fit.kept])


def correlations(fit: RegressionFit) -> pd.DataFrame:
    """Each slope's `partial` correlation with the response, and its `part` one, whose square is its share of R²."""
    slopes = slice(fit.design.intercept, None)
    effects = fit.solution.effects[slopes]
    own = fit.solution.estimates[slopes] / np.linalg.norm(fit.solution.to_estimates[slopes], axis=1)
    # In a perfect fit, a term that plays no part leaves only rounding on both sides.
    partial = np.full(len(own), np.nan) if fit.perfect else own / np.sqrt(own**2 + fit.sse)
    columns = {"partial": partial, "part": own / np.sqrt(effects @ effects + fit.sse)}
    return pd.DataFrame(columns, fit.coefficients.index[fit.kept][slopes])


def partial_residuals(fit: RegressionFit, effect: Effect, rows: Integers) -> pd.DataFrame:
    """Each row's `place` along an effect, the `line` that is nearest its own, and its residual's `height` on that."""
    j = fit.inputs.position(effect.name)
    x, line = fit.inputs.values[j][rows], np.zeros(len(rows), int)
    if effect.by is not None:
        k = fit.inputs.position(effect.by)
        own = fit.inputs.values[k][rows]
        line = (
            own.astype(int)
            if fit.inputs.variables[k].levels
            else np.abs(own[:, None] - np.array(effect.by_values)).argmin(axis=1)
        )
    at = np.arange(len(effect.at)) if fit.inputs.variables[j].levels else np.array(effect.at, float)
    height = fit.rows["residual"].to_numpy()[rows]
    for n, means in enumerate(effect.means[..., 0]):
        height[line == n] += np.interp(x[line == n], at, means)
    return pd.DataFrame({"place": x, "line": line, "height": height}, fit.inputs.index[rows])


def _basis(fit: RegressionFit, rows: Integers) -> Floats:
    blocks = fit.blocks([x[rows] for x in fit.values], len(rows))
    return np.hstack([project(fit, block)[0] for _, block in blocks])
