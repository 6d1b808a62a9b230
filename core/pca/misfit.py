"""What the kept components leave out: of the correlations, and of each case."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats
from ..numerics.factoring import blocks_of
from ..numerics.inference import SIGNIFICANT
from ..problems import InputError
from .result import PcaFit, centred_block

MAX_RESIDUAL_COLUMNS = 500
LARGE_RESIDUAL = 0.05
_TOO_MANY_LARGE = 0.5


@dataclass(frozen=True, eq=False)
class ResidualCorrelations:
    matrix: pd.DataFrame  # observed minus reproduced; the diagonal is 1 minus the communality
    root_mean_square: float  # off the diagonal
    large_share: float  # of the pairs, those over LARGE_RESIDUAL in size

    @property
    def many_large(self) -> bool:
        return self.large_share > _TOO_MANY_LARGE


@dataclass(frozen=True, eq=False)
class Distances:
    """The limits allow for the number of cases: normal data stay wholly within both about 95% of the time."""

    table: pd.DataFrame  # score_distance, residual_distance, extreme, badly_fitted
    score_limit: float
    residual_limit: float


def residual_correlations(fit: PcaFit, keep: int) -> ResidualCorrelations:
    fit.check_count(keep)
    _need_centred(fit)
    if len(fit.centres) > MAX_RESIDUAL_COLUMNS:
        raise InputError(f"Residual correlations are given for at most {MAX_RESIDUAL_COLUMNS} columns.")
    left = np.nan_to_num(fit.correlations.to_numpy()[:, keep:])
    matrix = left @ left.T
    pairs = matrix[np.triu_indices(len(matrix), 1)]
    return ResidualCorrelations(
        matrix=pd.DataFrame(matrix, fit.variable_index, fit.data.names),
        root_mean_square=float(np.sqrt(np.mean(pairs**2))),
        large_share=float(np.mean(np.abs(pairs) > LARGE_RESIDUAL)),
    )


def case_distances(fit: PcaFit, keep: int) -> Distances:
    """Each case's Mahalanobis distance within the kept components, and its plain distance from their space."""
    fit.check_count(keep)
    _need_centred(fit)
    vectors = fit.vectors[:, :keep]
    within, away = np.zeros((2, fit.n_rows))
    for rows in blocks_of(fit.n_rows, len(vectors)):
        block = centred_block(fit.data.values, fit.centres, rows) / fit.scales[:, None]
        scores = vectors.T @ block
        within[rows] = np.linalg.norm(scores / np.sqrt(fit.eigenvalues[:keep, None]), axis=0)
        if keep < fit.rank:
            away[rows] = np.linalg.norm(block - vectors @ scores, axis=0)
    # Bonferroni's share for each case and each of the two distances.
    tail = SIGNIFICANT / (2 * fit.n_rows)
    score_limit, residual_limit = _score_limit(fit, keep, tail), _residual_limit(fit.eigenvalues[keep:], tail)
    columns = {
        "score_distance": within,
        "residual_distance": away,
        "extreme": within > score_limit * (1 + 1e-9),
        "badly_fitted": away > residual_limit,
    }
    return Distances(
        table=pd.DataFrame(columns, fit.data.index), score_limit=score_limit, residual_limit=residual_limit
    )


def _score_limit(fit: PcaFit, keep: int, tail: float) -> float:
    """A fitted case's squared distance, as a share of the most that it can be, has a beta distribution."""
    spare = fit.n_rows - keep - 1
    share = special.betainccinv(keep / 2, spare / 2, tail) if spare > 0 else 1.0
    return float(np.sqrt(share * fit.divisor * (fit.n_rows - 1) / fit.n_rows))


def _residual_limit(eigenvalues: Floats, tail: float) -> float:
    """The squared distance is Σλχ²₁ over the components left out. Pearson's χ² shares its first three moments."""
    if not len(eigenvalues):
        return 0.0
    first, second, third = (((eigenvalues / eigenvalues[0]) ** power).sum() for power in (1, 2, 3))
    df = second**3 / third**2
    return float(np.sqrt(eigenvalues[0] * (first + third / second * (special.chdtri(df, tail) - df))))


def _need_centred(fit: PcaFit) -> None:
    if fit.mode == "uncentred":
        raise InputError("This is measured from the means, so it needs centred data.")
