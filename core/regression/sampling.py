"""Other samples that a fitted model could give: new responses for the same rows, each fitted afresh."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.inference import critical_value
from ..problems import InputError
from .basis import basis_blocks, project
from .result import RegressionFit

N_SAMPLES = 100
MAX_ROWS = 100_000


@dataclass(frozen=True)
class Samples:
    """The fit plays the truth, with independent normal errors. Each array has a row for each sample."""

    fit: RegressionFit
    moves: Floats  # of the effects Q'y
    sigmas: Floats
    errors: Floats  # that were drawn for the rows asked for

    def estimates(self, term: int) -> Floats:
        """`term` is a position among the kept terms."""
        solution = self.fit.solution
        return np.asarray(solution.estimates[term] + self.moves @ solution.to_estimates[term])

    def true_error(self, term: int) -> float:
        """The standard deviation that σ²(X'X)⁻¹ predicts for the estimates."""
        return self.fit.sigma * float(np.linalg.norm(self.fit.solution.to_estimates[term]))

    def margins(self, term: int) -> Floats:
        """Half of each sample's own confidence interval."""
        multiple = critical_value(self.fit.level, self.fit.df_residual)
        return multiple * self.true_error(term) * self.sigmas / self.fit.sigma

    def covers(self, term: int) -> Mask:
        return np.asarray(np.abs(self.estimates(term) - self.fit.solution.estimates[term]) <= self.margins(term))

    def predictions(self, cases: pd.DataFrame) -> Floats:
        values, _ = self.fit.design.encode_new_rows(cases)
        basis, fitted = project(self.fit, self.fit.design.block(values, slice(0, len(cases))))
        return np.asarray(self.fit.solution.offset + fitted + self.moves @ basis)


def draw_samples(fit: RegressionFit, shown: Integers) -> Samples:
    """Seeded. The errors are kept only for the rows at the positions `shown`, which are in order."""
    if fit.perfect:
        raise InputError("A perfect fit has no error to draw from, so every sample would be the same.")
    if fit.n_rows > MAX_ROWS:
        raise InputError(f"Samples are drawn for up to {MAX_ROWS:,} rows. Filter the table first.")
    random, moves, squares, kept = np.random.default_rng(0), np.zeros((N_SAMPLES, fit.rank)), np.zeros(N_SAMPLES), []
    for rows, basis, _ in basis_blocks(fit):
        errors = random.normal(0, fit.sigma, (N_SAMPLES, basis.shape[1]))
        moves += errors @ basis.T
        squares += np.einsum("ij,ij->i", errors, errors)
        kept.append(errors[:, shown[(rows.start <= shown) & (shown < rows.stop)] - rows.start])
    sigmas = np.sqrt(np.maximum(squares - (moves**2).sum(axis=1), 0) / fit.df_residual)
    return Samples(fit=fit, moves=moves, sigmas=sigmas, errors=np.hstack(kept) / np.sqrt(fit.weights[shown]))
