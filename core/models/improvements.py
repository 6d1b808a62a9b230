"""What a model lacks: a bend, a category taken for a number, or a column that is left out.

Each change is tested by a refit, with the model's own kind of errors, and the p-values allow for the search.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, Integers, sample_rows
from ..numerics.inference import SIGNIFICANT, holm
from ..problems import InputError
from ..progress import checkpoint
from ..tables.columns import Columns, Variable, level_name, read_columns
from .design import present_mean
from .fit import Fit
from .nested import nested_test, row_positions
from .terms import MAX_POWER

MAX_TRIED = 30
MAX_CANDIDATES = 8
MAX_CANDIDATE_LEVELS = 50
MAX_CODES = 12
# Kass and Raftery (1995) call this fall in BIC very strong evidence.
MIN_BIC_GAIN = 10.0
_SCREENED_ROWS = 20_000
_TEST_COLUMNS = ["statistic", "df", "p_value"]


def bends(fit: Fit) -> pd.DataFrame:
    """For the first `MAX_TRIED` numeric predictors, a test of the next `power`. For a logit: is it linear in each?"""
    rows = {}
    for j, variable in _numeric_predictors(fit)[:MAX_TRIED]:
        power = 1 + max(len(term) for term in fit.design.terms if term and {k for k, _ in term} == {j})
        if power <= MAX_POWER:
            terms = replace(fit.terms, powers={**fit.terms.powers, variable.name: power})
            with suppress(InputError):  # no room for another term
                larger = fit.refit(fit.sample, terms)
                if added := larger.sources.get((j,) * power):
                    rows[variable.name] = {"power": power, **vars(larger.test_terms(added))}
    table = pd.DataFrame(rows.values(), pd.Index(list(rows), name="predictor"), ["power", *_TEST_COLUMNS])
    return table.assign(p_adjusted=holm(table["p_value"].to_numpy(float)))


def significant_rows(table: pd.DataFrame) -> list[str]:
    """Of `bends`, `candidate_columns` or Brant's test by predictor: those that pass, the strongest first."""
    passing = table[table["p_adjusted"] < SIGNIFICANT]
    return list(passing.sort_values(["p_value", "statistic"], ascending=[True, False]).index)


def better_as_categories(fit: Fit) -> list[str]:
    """Predictors of a few whole numbers, with no term of their own, that fit far better as levels."""
    found = []
    in_products = {j for term in fit.design.terms if len(term) > 1 for j, _ in term}
    for j, variable in _numeric_predictors(fit)[:MAX_TRIED]:
        if j in in_products | fit.design.logged or len(np.unique(fit.values[j][:1_000])) > MAX_CODES:
            continue
        codes, positions = np.unique(fit.values[j], return_inverse=True)
        if 3 <= len(codes) <= MAX_CODES and not (codes % 1).any():
            variables, values = list(fit.inputs.variables), list(fit.inputs.values)
            variables[j], values[j] = Variable(variable.name, tuple(map(level_name, codes))), positions.astype(float)
            inputs = Columns(tuple(variables), tuple(values), fit.inputs.index)
            with suppress(InputError):
                if _bic_gain(fit, fit.refit(replace(fit.sample, inputs=inputs))) > MIN_BIC_GAIN:
                    found.append(variable.name)
    return found


def candidate_columns(fit: Fit, frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Of the columns `names` of the fit's own table, those that would add most, each tested on its complete rows.

    `p_adjusted` is Bonferroni's, for all that were searched.
    """
    rows = {}
    if len(names) and not fit.perfect:
        columns, own = read_columns(frame, names)[0], row_positions(frame.index, fit.inputs.index)
        for j in _most_promising(fit, columns, own):
            with suppress(InputError):  # too few complete rows, or too many terms
                rows[names[j]] = _added(fit, columns.select([j]).take(own))
    table = pd.DataFrame(
        rows.values(), pd.Index(list(rows), name="column"), ["n_rows", "r_squared_change", *_TEST_COLUMNS]
    )
    table = table.dropna(subset="p_value").sort_values(["p_value", "r_squared_change"], ascending=[True, False])
    return table.assign(p_adjusted=np.minimum(table["p_value"].to_numpy(float) * len(names), 1.0))


def _numeric_predictors(fit: Fit) -> list[tuple[int, Variable]]:
    if fit.perfect:
        return []
    return [(j, v) for j, v in enumerate(fit.inputs.variables) if v.levels is None and (j,) in fit.sources]


def _bic_gain(smaller: Fit, larger: Fit) -> float:
    """The rows of a group may be no more evidence than one of them."""
    units = smaller.groups.count if smaller.groups else smaller.n_rows
    deviance = 2 * (larger.log_likelihood - smaller.log_likelihood) * units / smaller.n_rows
    return float(deviance - np.log(units) * (larger.n_parameters - smaller.n_parameters))


def _added(fit: Fit, column: Columns) -> dict[str, float]:
    inputs = Columns(fit.inputs.variables + column.variables, fit.inputs.values + column.values, fit.inputs.index)
    sample, dropped = replace(fit.sample, inputs=inputs).complete_rows()
    larger = fit.refit(sample)
    if dropped:
        fit = fit.refit(replace(sample, inputs=sample.inputs.select(range(len(fit.inputs.variables)))))
    test = nested_test(fit, larger)
    return {"n_rows": larger.n_rows, "r_squared_change": larger.r_squared - fit.r_squared, **vars(test)}


def _most_promising(fit: Fit, columns: Columns, own: Integers) -> Integers:
    """By how much of the residuals each accounts for, in a sample of rows, once the model's terms are taken out."""
    rows = sample_rows(fit.n_rows, _SCREENED_ROWS)
    block = fit.design.block([x[rows] for x in fit.values], slice(0, len(rows)))
    basis = np.linalg.qr(block[fit.kept].T)[0]
    residuals = _orthonormal_rest(fit.response_residuals(rows), basis)
    promise = np.full(len(columns.variables), -np.inf)
    for j, (variable, x) in enumerate(zip(columns.variables, columns.values, strict=True)):
        checkpoint()
        if len(variable.levels or ()) <= MAX_CANDIDATE_LEVELS:
            directions = _orthonormal_rest(_filled_terms(variable, x[own[rows]]), basis)
            if df := directions.shape[1] * residuals.shape[1]:
                # Wilson and Hilferty's normal score of a χ², which cannot underflow as a p-value would.
                chi_square = len(rows) * ((directions.T @ residuals) ** 2).sum()
                promise[j] = (special.cbrt(chi_square / df) - 1 + 2 / (9 * df)) * np.sqrt(4.5 * df)
    best = np.argsort(-promise, kind="stable")[:MAX_CANDIDATES]
    return np.asarray(best[np.isfinite(promise[best])])


def _filled_terms(variable: Variable, x: Floats) -> Floats:
    terms = np.array([x == level for level in range(len(variable.levels))], float) if variable.levels else x[None]
    gaps = np.isnan(x)
    return np.array([np.where(gaps, 0.0, term - present_mean(np.where(gaps, np.nan, term))) for term in terms])


def _orthonormal_rest(terms: Floats, basis: Floats) -> Floats:
    """Columns that span what is left of `terms` outside the `basis`."""
    rest = terms.T - basis @ (basis.T @ terms.T)
    sizes, directions = np.linalg.eigh(rest.T @ rest)
    kept = sizes > 1e-12 * (terms**2).sum()
    return np.asarray(rest @ (directions[:, kept] / np.sqrt(sizes[kept])))
