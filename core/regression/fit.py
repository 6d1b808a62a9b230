"""From a table and a choice of columns to a fitted regression."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import EPSILON, Floats
from ..numerics.inference import critical_value
from ..problems import InputError, Notice, counted, listed, quoted
from ..tables.columns import Columns, drop_incomplete, read_columns, select_columns
from .result import RegressionFit
from .solve import Solution, solve
from .terms import Design, list_terms


def fit_regression(
    frame: pd.DataFrame,
    response: str,
    predictors: Sequence[str],
    *,
    intercept: bool = True,
    interactions: Sequence[tuple[str, str]] = (),
    squares: Sequence[str] = (),
    logs: Sequence[str] = (),
    level: float = 0.95,
    robust: bool = False,
    without: Sequence[object] = (),
) -> RegressionFit:
    """Fit by least squares, on the rows that have every model variable.

    `logs` replaces predictors by their natural logarithms; `squares` and `interactions` add terms.
    `robust` gives HC3 standard errors. `without` holds index labels of rows to leave out.
    """
    critical_value(level)
    if len(predictors) == 0:
        raise InputError("Choose at least one predictor.")
    names = [response, *predictors]
    notices: list[Notice] = []
    if len(without):
        left_out = frame.index.isin(without)
        frame = select_columns(frame, names)[~left_out]
        notices.append(Notice("rows_excluded", f"Left out {counted(int(left_out.sum()), 'row')} by choice."))
    columns, gaps, found = read_columns(frame, names)
    if columns.variables[0].levels is not None:
        raise InputError(f"The response {quoted(response)} is not numeric. Choose a numeric column, or classify it.")
    columns, _, dropped = drop_incomplete(columns, gaps)
    y, inputs = columns.values[0], columns.select(range(1, len(names)))
    _check_response(response, y)

    logged = frozenset(_numeric_position(inputs, name, "logarithm") for name in logs)
    values = tuple(_logarithm(inputs.names[j], x) if j in logged else x for j, x in enumerate(inputs.values))
    products = _products(inputs, squares, interactions)
    centres = [
        x.mean() if intercept and v.levels is None else 0.0 for v, x in zip(inputs.variables, values, strict=True)
    ]
    terms = list_terms(inputs.variables, products, len(y), intercept=intercept)
    if len(terms) > len(y):
        raise InputError(
            f"The model has {counted(len(terms), 'term')} but only {counted(len(y), 'complete row')}, so many "
            "different fits would be equally perfect. Choose fewer predictors, or add rows."
        )
    design = Design(inputs.variables, logged, terms, np.array(centres))
    solution = solve(design, values, y)
    notices += [*found, *dropped, *_fit_notices(design, solution, len(y))]
    fit = RegressionFit(response, y, inputs, values, design, solution, level, robust, tuple(notices))
    if robust and not solution.exact and fit.pinned_rows.any():
        raise InputError(
            f"HC3 errors do not exist here: {counted(int(fit.pinned_rows.sum()), 'row')} with leverage 1, such as "
            "the only row of a level, must be fitted exactly. Use ordinary errors, or filter such rows out."
        )
    return fit


def _check_response(name: str, y: Floats) -> None:
    if len(y) < 2:
        raise InputError("Only one row is complete, and a fit needs at least two. Add rows, or fill the gaps.")
    if np.ptp(y) <= 4 * EPSILON * abs(y[0]):
        raise InputError(f"The response {quoted(name)} is constant, so there is nothing to explain. Choose another.")


def _numeric_position(inputs: Columns, name: str, use: str) -> int:
    j = inputs.position(name)
    if inputs.variables[j].levels is not None:
        raise InputError(f"{quoted(name)} is not numeric, so it has no {use}.")
    return j


def _logarithm(name: str, x: Floats) -> Floats:
    if count := int((x <= 0).sum()):
        raise InputError(
            f"{quoted(name)} is zero or negative in {counted(count, 'row')}, and only positive values have a "
            "logarithm. Filter those rows out, or use the column as it is."
        )
    return np.log(x)


def _products(inputs: Columns, squares: Sequence[str], pairs: Sequence[tuple[str, str]]) -> list[tuple[int, int]]:
    products: dict[frozenset[int], tuple[int, int]] = {}
    for pair in [*((name, name) for name in squares), *pairs]:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(f"An interaction is a pair of column names, not {pair!r}.")
        a, b = map(inputs.position, pair)
        if a == b:
            _numeric_position(inputs, pair[0], "square")
        products.setdefault(frozenset((a, b)), (a, b))
    return list(products.values())


def _fit_notices(design: Design, solution: Solution, n_rows: int) -> list[Notice]:
    notices = []
    if aside := [design.label(term) for term, kept in zip(design.terms, solution.kept, strict=True) if not kept]:
        text = f"Set aside {listed(aside)}: constant, or a linear combination of earlier terms."
        notices.append(Notice("dependent", text))
    if solution.exact:
        cause = "has as many terms as rows" if len(solution.estimates) == n_rows else "leaves no residual"
        text = f"The fit is perfect: it {cause}. With no error to measure, there are no standard errors or tests."
        notices.append(Notice("perfect_fit", text))
    return notices
