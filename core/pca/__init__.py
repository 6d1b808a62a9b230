"""Principal components: the decomposition, how many to keep, and the talent × load model."""

from .fit import fit_pca
from .result import Mode, PcaFit

__all__ = ["Mode", "PcaFit", "fit_pca"]
