"""Linear regression: the fit, its tests and diagnostics, and its matrices step by step."""

from .fit import fit_regression
from .result import RegressionFit

__all__ = ["RegressionFit", "fit_regression"]
