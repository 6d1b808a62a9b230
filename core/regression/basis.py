"""A least squares fit's orthonormal basis Q, where the centred, weighted terms are QR. Q is never held whole."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..numerics.arrays import Floats

if TYPE_CHECKING:
    from .result import RegressionFit


def project(fit: "RegressionFit", block: Floats) -> tuple[Floats, Floats]:
    """Of a `Design.block`: its coordinates in the basis, and its fitted values less the offset."""
    terms = block if fit.kept.all() else block[fit.kept]
    return fit.solution.inverse.T @ terms, fit.solution.centred_estimates @ terms


def basis_blocks(fit: "RegressionFit") -> Iterator[tuple[slice, Floats, Floats]]:
    """`project` for each block of the fitted rows, with the coordinates weighted so that they are Q'."""
    for rows, block in fit.blocks(fit.values, fit.n_rows):
        basis, fitted = project(fit, block)
        if fit.sample.weights:
            basis *= np.sqrt(fit.weights[rows])
        yield rows, basis, fitted


def along_basis(fit: "RegressionFit", vectors: Floats) -> Floats:
    """vectors · Q, for one vector over the fitted rows or several."""
    weighted = vectors * np.sqrt(fit.weights)
    totals = sum(weighted[..., rows] @ block.T for rows, block in fit.blocks(fit.values, fit.n_rows))
    return np.asarray(np.asarray(totals)[..., fit.kept] @ fit.solution.inverse)


def from_basis(fit: "RegressionFit", coordinates: Floats, values: Sequence[Floats], n_rows: int) -> Floats:
    """At each of these rows, the combination of terms that has these coordinates in the basis."""
    weights = np.zeros(len(fit.kept))
    weights[fit.kept] = fit.solution.inverse @ coordinates
    return np.concatenate([weights @ block for _, block in fit.blocks(values, n_rows)])
