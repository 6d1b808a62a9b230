"""What a model lacks: a bend, a category taken for a number, or a column that is left out.

Each change is tested by a refit, with the model's own kind of errors, and the p-values allow for the search.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, sample_rows
from ..numerics.inference import SIGNIFICANT
from ..problems import InputError
from ..progress import checkpoint, reserve
from ..tables.columns import Columns, Variable, level_name, read_columns
from .design import present_mean
from .fit import Fit
from .nested import nested_test, row_positions
from .terms import MAX_POWER

MIN_TRIED, MAX_TRIED = 3, 30
_MAX_REFITTED_ROWS = 3_000_000  # rows × refits
MAX_CANDIDATES = 8
MAX_CANDIDATE_LEVELS = 50
MAX_CODES = 12
# Kass and Raftery (1995) call this fall in BIC very strong evidence.
MIN_BIC_GAIN = 10.0
_SCREENED_ROWS = 20_000
_ROWS_FOR_CODES, _MAX_TERMS_FOR_CODES = 5_000, 150
_TEST_COLUMNS = ["statistic", "df", "p_value"]


def bends(fit: Fit, most: int = MAX_TRIED) -> pd.DataFrame:
    """A test of the next `power` of the `most` likely numeric predictors. For a logit: is it linear in each?

    Each test is a refit, so a long table has fewer. `p_adjusted` is Bonferroni's, for all that might have been tried.
    """
    most = min(most, max(_MAX_REFITTED_ROWS // fit.n_rows, MIN_TRIED))
    powers, sampled = next_powers(fit), sample_rows(fit.n_rows, _SCREENED_ROWS)
    positions = list(powers)
    additions = [
        (fit.inputs.variables[j], (fit.values[j][sampled] - fit.design.centres[j]) ** powers[j]) for j in positions
    ]
    ranked = _most_promising(fit, sampled, additions) if additions else []
    rows = {}
    for j in sorted(positions[n] for n in ranked[:most]):
        name = fit.inputs.variables[j].name
        with suppress(InputError):  # no room for another term
            terms = replace(fit.terms, powers={**fit.terms.powers, name: powers[j]})
            if test := fit.test_added(terms, (j,) * powers[j]):
                rows[name] = {"power": powers[j], **vars(test)}
    table = pd.DataFrame(rows.values(), pd.Index(list(rows), name="predictor"), ["power", *_TEST_COLUMNS])
    return _adjusted(table, len(powers))


def next_powers(fit: Fit) -> dict[int, int]:
    """By position, for each numeric predictor that may have one: the power after its highest."""
    highest = {j: max(len(source) for source in fit.sources if set(source) == {j}) for j, _ in _numeric_predictors(fit)}
    return {j: power + 1 for j, power in highest.items() if power < MAX_POWER}


def significant_rows(table: pd.DataFrame) -> list[str]:
    """Of `bends`, `candidate_columns` or Brant's test by predictor: those that pass, the strongest first."""
    passing = table[table["p_adjusted"] < SIGNIFICANT]
    return list(passing.sort_values(["p_value", "statistic"], ascending=[True, False]).index)


def better_as_categories(fit: Fit) -> list[str]:
    """Predictors of a few whole numbers, with no term of their own, that fit far better as levels."""
    in_products = {j for term in fit.design.terms if len(term) > 1 for j, _ in term} | fit.design.logged
    rows = sample_rows(fit.n_rows, _ROWS_FOR_CODES)
    suspects = [j for j, v in _numeric_predictors(fit) if j not in in_products and as_category(v, fit.values[j][rows])]
    if not suspects or len(fit.kept) > _MAX_TERMS_FOR_CODES:
        return []
    if fit.n_rows > _ROWS_FOR_CODES:
        # Every fit pays for this check, and in a long table any slight bend would pass it.
        try:
            return better_as_categories(fit.refit(fit.sample.take(rows)))
        except InputError:
            return []
    found = []
    for j in suspects[:MAX_TRIED]:
        if category := as_category(fit.inputs.variables[j], fit.values[j]):
            variables, values = list(fit.inputs.variables), list(fit.inputs.values)
            variables[j], values[j] = category
            inputs = Columns(tuple(variables), tuple(values), fit.inputs.index)
            with suppress(InputError):
                if _bic_gain(fit, fit.refit(replace(fit.sample, inputs=inputs))) > MIN_BIC_GAIN:
                    found.append(variables[j].name)
    return found


def as_category(variable: Variable, x: Floats) -> tuple[Variable, Floats] | None:
    """A numeric predictor with its values as levels, if they are a few whole numbers, as codes would be."""
    codes = np.unique(x[~np.isnan(x)])
    if not 3 <= len(codes) <= MAX_CODES or (codes % 1).any():
        return None
    positions = np.where(np.isnan(x), np.nan, np.searchsorted(codes, x))
    return Variable(variable.name, tuple(map(level_name, codes))), positions


def candidate_columns(fit: Fit, frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Of the columns `names` of the fit's own table, those that would add most, each tested on its complete rows.

    `p_adjusted` is Bonferroni's, for all that were searched.
    """
    rows = {}
    if len(names) and not fit.perfect:
        columns, own = read_columns(frame, names)[0], row_positions(frame.index, fit.inputs.index)
        sampled = sample_rows(fit.n_rows, _SCREENED_ROWS)
        additions = ((variable, x[own[sampled]]) for variable, x in zip(columns.variables, columns.values, strict=True))
        for j in _most_promising(fit, sampled, additions)[:MAX_CANDIDATES]:
            with suppress(InputError):  # too few complete rows, or too many terms
                rows[names[j]] = _added(fit, columns.select([j]).take(own))
    table = pd.DataFrame(
        rows.values(), pd.Index(list(rows), name="column"), ["n_rows", "r_squared_change", *_TEST_COLUMNS]
    )
    table = table.dropna(subset="p_value").sort_values(["p_value", "r_squared_change"], ascending=[True, False])
    return _adjusted(table, len(names))


def _adjusted(table: pd.DataFrame, n_searched: int) -> pd.DataFrame:
    return table.assign(p_adjusted=np.minimum(table["p_value"].to_numpy(float) * n_searched, 1.0))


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


def _most_promising(fit: Fit, rows: Integers, additions: Iterable[tuple[Variable, Floats]]) -> list[int]:
    """The positions of the additions that are new to the model, by how much of these rows' residuals each explains."""
    reserve(5 * 8 * len(rows) * len(fit.kept))  # the terms, and four arrays of their size on the way to a basis
    block = fit.design.block([x[rows] for x in fit.values], slice(0, len(rows)))[fit.kept]
    basis = _orthonormal_rest(block / np.maximum(np.linalg.norm(block, axis=1, keepdims=True), 1e-300), block[:0].T)
    residuals, promise = _orthonormal_rest(fit.response_residuals(rows), basis), {}
    for n, (variable, x) in enumerate(additions):
        checkpoint()
        if len(variable.levels or ()) <= MAX_CANDIDATE_LEVELS:
            directions = _orthonormal_rest(_filled_terms(variable, x), basis)
            if df := directions.shape[1] * residuals.shape[1]:
                # Wilson and Hilferty's normal score of a χ², which cannot underflow as a p-value would.
                chi_square = len(rows) * ((directions.T @ residuals) ** 2).sum()
                promise[n] = (np.cbrt(chi_square / df) - 1 + 2 / (9 * df)) * np.sqrt(4.5 * df)
    return sorted(promise, key=lambda n: -promise[n])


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
