"""From a table and a choice of columns to a fitted regression."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..models.logit import LogitFit, fit_logit
from ..models.response import with_positive_last
from ..models.sample import read_sample
from ..models.terms import Terms
from ..numerics.inference import critical_value
from ..problems import InputError, Notice, counted, quoted
from ..tables.columns import level_name
from ..tables.lineage import circular_notices
from .result import RegressionFit, fit_least_squares


def fit_regression(
    frame: pd.DataFrame,
    response: str,
    predictors: Sequence[str],
    *,
    intercept: bool = True,
    interactions: Sequence[tuple[str, str]] = (),
    squares: Sequence[str] = (),
    powers: Mapping[str, int] | None = None,
    logs: Sequence[str] = (),
    log_response: bool = False,
    weights: str | None = None,
    groups: str | None = None,
    positive: object = None,
    level: float = 0.95,
    robust: bool = False,
    without: Sequence[object] = (),
) -> RegressionFit | LogitFit:
    """Fit least squares or, to a response with levels, a logit, on the rows that have every model variable.

    `logs` replaces predictors by their natural logarithms; `squares`, `powers` and `interactions` add terms.
    `weights` and `groups` name columns. `robust` gives HC3 errors, unless `groups` gives clustered ones.
    Of two classes, the `positive` one is modelled: the second, as in R, unless it is given.
    `without` holds index labels of rows to leave out.
    """
    critical_value(level)
    notices = circular_notices(frame, response, predictors)
    if len(without):
        left_out = frame.index.isin(without)
        frame = frame.loc[~left_out, frame.columns.isin([response, *predictors, weights, groups])]
        notices.append(Notice("rows_excluded", f"Left out {counted(int(left_out.sum()), 'row')} by choice."))
    sample, found = read_sample(frame, response, predictors, groups=groups, weights=weights)
    notices += found
    terms = Terms(squares=squares, powers=powers or {}, interactions=interactions, logs=logs, intercept=intercept)
    if positive is not None:
        sample = with_positive_last(sample, level_name(positive))
    if sample.response.levels is None:
        return fit_least_squares(sample, terms, level=level, robust=robust, log_response=log_response, notices=notices)
    if log_response or robust:
        option = "A logarithm of the response is" if log_response else "HC3 errors are"
        raise InputError(f"{option} for least squares, and {quoted(response)} is not numeric.")
    return fit_logit(sample, terms, level=level, notices=notices)
