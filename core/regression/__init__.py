"""Regression for any response: the fit, its tests and diagnostics, and its matrices step by step."""

from ..models.logit import LogitFit
from ..models.nested import compare_models
from .fit import fit_regression
from .result import RegressionFit

__all__ = ["LogitFit", "RegressionFit", "compare_models", "fit_regression"]
