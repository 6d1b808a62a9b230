"""Formulas that users type. One is parsed into a few kinds of node and worked out with NumPy, never executed."""

from .formula import Formula, evaluate
from .functions import FUNCTIONS
from .parsing import FormulaError, columns_in, written_name

__all__ = ["FUNCTIONS", "Formula", "FormulaError", "columns_in", "evaluate", "written_name"]
