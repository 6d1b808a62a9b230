"""Each row's residual and leverage, and the errors that are built from them."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..models.groups import Groups
from ..numerics.arrays import Floats, Mask, ratio
from ..problems import Notice, counted, listed
from .basis import basis_blocks, from_basis, project

if TYPE_CHECKING:
    from .result import RegressionFit

_PINNED_LEVERAGE = 1 - 1e-10
_LEAST_LEFT = 1e-3  # a group that is fitted exactly has a score of rounding alone


def row_table(fit: "RegressionFit") -> pd.DataFrame:
    residual, leverage = np.empty(fit.n_rows), np.empty(fit.n_rows)
    for rows, basis, fitted in basis_blocks(fit):
        residual[rows] = 0.0 if fit.solution.exact else fit.y[rows] - fit.solution.offset - fitted
        leverage[rows] = np.einsum("ij,ij->j", basis, basis)
    pinned = leverage > _PINNED_LEVERAGE
    leverage[pinned], residual[pinned] = 1.0, 0.0
    standardised = ratio(residual, fit.sigma * np.sqrt((1 - leverage) / fit.weights))
    # Where the other rows fit perfectly, nothing is left to measure this one against.
    without_own = fit.df_residual - standardised**2
    without_own[without_own < 1e-10] = 0.0
    columns = {
        "observed": fit.y,
        "fitted": fit.y - residual,
        "residual": residual,
        "standardised_residual": standardised,
        "studentised_residual": standardised * np.sqrt(ratio(fit.df_residual - 1, without_own)),
        "leverage": leverage,
        "cooks_distance": ratio(standardised**2 * leverage, fit.rank * (1 - leverage)),
    }
    return pd.DataFrame(columns, index=fit.inputs.index)


def weighted_residuals(fit: "RegressionFit") -> Floats:
    """√w·e, which the model takes to have one variance."""
    return np.asarray(fit.rows["residual"].to_numpy() * np.sqrt(fit.weights))


def hc3_errors(fit: "RegressionFit") -> Floats:
    """A row of leverage 1 has no residual to tell its variance, so it takes the common one."""
    spread = np.where(fit.pinned_rows, fit.sigma, ratio(weighted_residuals(fit), 1 - fit.rows["leverage"]))
    root = np.zeros((0, fit.rank))
    for rows, basis, _ in basis_blocks(fit):
        root = np.asarray(np.linalg.qr(np.vstack([root, (basis * spread[rows]).T]), mode="r"))
    return root.T


def clustered_errors(fit: "RegressionFit", groups: Groups) -> Floats:
    return np.asarray(groups.sandwich_filling(_group_scores(fit, groups)) * np.sqrt((fit.n_rows - 1) / fit.df_residual))


def cautious_clustered_errors(fit: "RegressionFit", groups: Groups) -> Floats:
    """Each group's score is divided by 1 − its leverage along that score, much as HC3 does for a row.

    Without that, 30 groups of noise pass a test of ten terms a third of the time.
    """
    scores, along = _group_scores(fit, groups), np.empty(fit.n_rows)
    for rows, basis, _ in basis_blocks(fit):
        along[rows] = np.einsum("ji,ij->i", basis, scores[groups.codes[rows]])
    leverage = np.nan_to_num(ratio(np.bincount(groups.codes, along**2), (scores**2).sum(axis=1)))
    return groups.sandwich_filling(scores / np.maximum(1 - leverage, _LEAST_LEFT)[:, None])


def _group_scores(fit: "RegressionFit", groups: Groups) -> Floats:
    residual = weighted_residuals(fit)
    return groups.totals(((rows, basis * residual[rows]) for rows, basis, _ in basis_blocks(fit)), fit.rank)


def held_out_residuals(fit: "RegressionFit", held_out: Mask) -> Floats:
    """From the fit to the other rows. What only these rows could tell, such as a level's effect, is zero."""
    positions = np.flatnonzero(held_out)
    values, residual = [x[positions] for x in fit.values], fit.rows["residual"].to_numpy()[positions]
    products, pull = np.zeros((fit.rank, fit.rank)), np.zeros(fit.rank)
    for rows, block in fit.blocks(values, len(positions)):
        basis = project(fit, block)[0]
        root_weights = np.sqrt(fit.weights[positions[rows]])
        basis *= root_weights
        products += basis @ basis.T
        pull += basis @ (residual[rows] * root_weights)
    left, directions = np.linalg.eigh(np.eye(fit.rank) - products)
    known = left > 1e-10
    change = directions @ np.where(known, ratio(directions.T @ pull, left), directions.T @ fit.solution.effects)
    return residual + from_basis(fit, change, values, len(positions))


def pinned_notice(fit: "RegressionFit") -> Notice:
    alone = [
        f"{variable.name}: {variable.levels[level]}"
        for variable, codes in zip(fit.inputs.variables, fit.values, strict=True)
        if variable.levels
        for level in np.flatnonzero(np.bincount(codes.astype(int)) == 1)
    ]
    rows = counted(int(fit.pinned_rows.sum()), "row")
    cause = f"A row is alone in {listed(alone)}" if alone else "Some term rests on one row alone"
    text = f"{cause}, and leaves no residual for HC3. The errors give the common variance to {rows} of leverage 1."
    return Notice("leverage_one", text)
