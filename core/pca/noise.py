"""The eigenvalues of the correlations of independent normal columns, simulated at a cost free of the row count."""

from functools import lru_cache

import numpy as np
from scipy.linalg import eigvalsh_tridiagonal

from ..numerics.arrays import Floats
from ..progress import checkpoint

_MAX_CELLS_DRAWN = 10_000  # past this, a quicker approximation is drawn
_OPERATIONS_ALLOWED = 1.5e6  # over all simulations, each of which takes about the shorter side squared
_MIN_SIMULATIONS, _MAX_SIMULATIONS = 20, 200


@lru_cache(maxsize=32)
def noise_thresholds(df: int, width: int, seed: int) -> tuple[Floats, int]:
    """The 95th percentile of each eigenvalue, largest first, and the number of tables simulated."""
    side = min(df, width)
    draw = _exact_spectrum if side * width <= _MAX_CELLS_DRAWN or side < 2 else _quick_spectrum
    simulations = int(np.clip(_OPERATIONS_ALLOWED / side**2, _MIN_SIMULATIONS, _MAX_SIMULATIONS))
    random = np.random.default_rng(seed)
    spectra = np.empty((simulations, side))
    for done, spectrum in enumerate(spectra):
        checkpoint(done / simulations)
        spectrum[:] = draw(random, df, width)[::-1]
    return np.quantile(spectra, 0.95, axis=0), simulations


def _exact_spectrum(random: np.random.Generator, df: int, width: int) -> Floats:
    """Bartlett's decomposition draws the noise's triangular factor directly."""
    side = min(df, width)
    root = np.triu(random.standard_normal((side, width)), 1)
    np.fill_diagonal(root, np.sqrt(random.chisquare(df - np.arange(side))))
    root /= np.linalg.norm(root, axis=0)
    return np.asarray(np.linalg.eigvalsh(root @ root.T), float)


def _quick_spectrum(random: np.random.Generator, df: int, width: int) -> Floats:
    """Covariances' eigenvalues, from their bidiagonal factor, given the mean and spread that correlations' have."""
    side, longer = sorted((df, width))
    diagonal, beside = random.chisquare(longer - np.arange(side)), random.chisquare(np.arange(side - 1, 0, -1))
    values: Floats = eigvalsh_tridiagonal(
        diagonal + np.r_[0, beside], np.sqrt(diagonal[:-1] * beside), lapack_driver="sterf"
    )
    mean = width / side
    # The expected sums of squares about the mean, for correlations and for covariances scaled to the same total.
    wanted = width + width * (width - 1) / df - width * mean
    drawn = width**2 * (df + width + 1) / (df * width + 2) - width * mean
    return np.asarray(mean + (values * mean / values.mean() - mean) * np.sqrt(wanted / drawn), float)
