"""Regression for any response: the fit, its tests and diagnostics, and its matrices step by step."""

from ..models.logit import LogitFit
from .fit import fit_regression
from .result import RegressionFit

__all__ = ["LogitFit", "RegressionFit", "fit_regression"]
