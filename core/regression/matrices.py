"""The normal equations with a fit's own numbers. They are for display: the fit does not use them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.factoring import cross_products
from ..problems import InputError
from .result import RegressionFit


@dataclass(frozen=True)
class NormalEquations:
    """`x` and `y` hold the first and last few rows only. Terms that were set aside are left out."""

    centred: bool
    labels: list[str]
    x: Floats
    y: Floats
    xtx: Floats
    inverse: Floats
    xty: Floats
    estimates: Floats
    covariance: Floats


def normal_equations(fit: RegressionFit, *, centred: bool = False, head: int = 4, tail: int = 2) -> NormalEquations:
    """In the centred form, X = [j | X*] holds ones and deviations from the means. Products and means are weighted."""
    if centred and not fit.design.intercept:
        raise InputError("The centred form needs a model with an intercept.")
    kept = fit.kept
    shift = np.append(0.0, fit.term_means[kept][1:]) if centred else np.zeros(fit.rank)

    def block_of(rows: slice) -> Floats:
        terms = fit.design.block(fit.values, rows, raw=True)[kept] - shift[:, None]
        return np.asarray(np.vstack([terms, fit.y[rows]]) * np.sqrt(fit.weights[rows]))

    products = cross_products(block_of, fit.n_rows, fit.rank + 1)
    xtx, xty = products[:-1, :-1], products[:-1, -1]
    inverse = fit.solution.to_estimates @ fit.solution.to_estimates.T
    estimates = fit.solution.estimates.copy()
    if centred:
        # Deviations sum to zero; what the sums above hold there is rounding.
        xtx[0, 1:] = xtx[1:, 0] = inverse[0, 1:] = inverse[1:, 0] = 0.0
        inverse[0, 0], estimates[0] = 1 / fit.weights.sum(), fit.response_mean
    ends = np.union1d(np.arange(min(head, fit.n_rows)), np.arange(max(fit.n_rows - tail, 0), fit.n_rows))
    labels = list(fit.coefficients.index[kept])
    x = _raw_rows(fit, ends) - shift
    return NormalEquations(
        centred=centred,
        labels=labels,
        x=x,
        y=fit.y[ends],
        xtx=xtx,
        inverse=inverse,
        xty=xty,
        estimates=estimates,
        covariance=fit.sigma**2 * inverse,
    )


def worked_table(fit: RegressionFit, max_rows: int) -> tuple[pd.DataFrame, Floats]:
    """y, each term, ŷ and e for the first rows, and the means of all rows."""
    shown, first = np.arange(min(max_rows, fit.n_rows)), int(fit.design.intercept)
    fitted, residual = fit.rows["fitted"].to_numpy(), fit.rows["residual"].to_numpy()
    cells = np.column_stack([fit.y[shown], _raw_rows(fit, shown)[:, first:], fitted[shown], residual[shown]])
    labels = [fit.outcomes[0], *fit.coefficients.index[fit.kept][first:], "ŷ", "e = y − ŷ"]
    mean_residual = 0.0 if fit.design.intercept else np.average(residual, weights=fit.weights)
    means = np.r_[fit.response_mean, fit.term_means[fit.kept][first:], fit.response_mean - mean_residual, mean_residual]
    return pd.DataFrame(cells, fit.inputs.index[shown], labels), means


def _raw_rows(fit: RegressionFit, rows: Integers) -> Floats:
    return fit.design.block([x[rows] for x in fit.values], slice(0, len(rows)), raw=True)[fit.kept].T
