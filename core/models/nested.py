"""Models of one response side by side, on the rows that all of them can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers
from ..numerics.differences import paired_difference
from ..numerics.factoring import independent_columns, triangular_factor
from ..numerics.inference import TestResult
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, counted, quoted
from .fit import Fit
from .repeats import independent_units

FOLDS = 10
_NO_TEST = TestResult(np.nan, 0, np.nan)


@dataclass(frozen=True)
class Preference:
    """Positions of the model with the least held-out loss, and of the smallest one that it does not clearly beat.

    Among those of one size, AIC decides.
    """

    best: int
    smallest_as_good: int
    beats_all: bool
    disputed: bool  # whether a test finds that the smallest lacks terms that a larger model has


@dataclass(frozen=True, eq=False)
class ModelComparison:
    fits: tuple[Fit, ...]  # on the common rows
    units: Integers | None  # shared by rows that belong together
    notices: tuple[Notice, ...]

    @property
    def names(self) -> pd.Index:
        return pd.Index([f"Model {n + 1}" for n in range(len(self.fits))], name="model")

    @property
    def mixed_scales(self) -> bool:
        """Whether the response is logged in only some of the models."""
        return len({fit.log_response for fit in self.fits}) > 1

    @lazy
    def tests(self) -> list[TestResult]:
        """Of each model against the one before it."""
        return [_NO_TEST, *(nested_test(*pair) for pair in pairwise(self.fits))]

    @lazy
    def table(self) -> pd.DataFrame:
        """`statistic` is against the row before, where one is nested in the other. A logit's R² is McFadden's."""
        tests = self.tests
        r_squared = np.array([fit.r_squared for fit in self.fits])
        # The likelihoods of y and of ln y can be compared only as densities of the same thing.
        shift = np.array(
            [2 * np.log(fit.sample.y).sum() if self.mixed_scales and fit.log_response else 0.0 for fit in self.fits]
        )
        loss = self._losses.mean(axis=1)
        columns = {
            "n_rows": [fit.n_rows for fit in self.fits],
            "n_parameters": [fit.n_parameters for fit in self.fits],
            "r_squared": r_squared,
            "r_squared_change": np.where([test.df for test in tests], np.diff(r_squared, prepend=np.nan), np.nan),
            "df": [test.df or np.nan for test in tests],
            "statistic": [test.statistic for test in tests],
            "p_value": [test.p_value for test in tests],
            "aic": shift + [fit.aic for fit in self.fits],
            "bic": shift + [fit.bic for fit in self.fits],
            "cv_error": loss if self.fits[0].classes else np.sqrt(loss),
        }
        return pd.DataFrame(columns, self.names)

    def side_by_side(self, column: str) -> pd.DataFrame:
        """One column of each model's coefficients, with NaN where a model lacks the term."""
        tables = on_same_terms([fit.coefficients for fit in self.fits])
        return pd.DataFrame(np.column_stack([table[column] for table in tables]), tables[0].index, self.names)

    @lazy
    def preference(self) -> Preference:
        best, folds = int(self._losses.mean(axis=1).argmin()), int(self._folds.max()) + 1
        close = [
            n
            for n, loss in enumerate(self._losses)
            if not paired_difference(loss, self._losses[best], folds, self.units).clear_gain
        ]
        smallest = min(close, key=lambda n: (self.fits[n].n_parameters, self.table["aic"].iloc[n]))
        larger = [fit for fit in self.fits if fit.n_parameters > self.fits[smallest].n_parameters]
        disputed = any(nested_test(self.fits[smallest], fit).significant for fit in larger)
        return Preference(best=best, smallest_as_good=smallest, beats_all=close == [best], disputed=disputed)

    @lazy
    def _folds(self) -> Integers:
        """Seeded. A unit's rows share a fold; without units, a logit's classes are spread evenly."""
        random, first = np.random.default_rng(0), self.fits[0]
        if self.units is not None:
            return np.asarray(random.permutation(self.units.max() + 1)[self.units] % FOLDS)
        queue = random.permutation(first.n_rows)
        if first.classes:
            queue = queue[np.argsort(first.sample.y[queue], kind="stable")]
        return np.argsort(queue) % FOLDS

    @lazy
    def _losses(self) -> Floats:
        losses = np.empty((len(self.fits), len(self._folds)))
        for fold in range(self._folds.max() + 1):
            held_out = self._folds == fold
            losses[:, held_out] = [fit.held_out_loss(held_out) for fit in self.fits]
        return losses


def compare_models(fits: Sequence[Fit]) -> pd.DataFrame:
    """A row for each model, refitted on the rows that all of them can use."""
    return line_up_models(fits).table


def line_up_models(fits: Sequence[Fit]) -> ModelComparison:
    if not fits:
        raise InputError("Give at least one model to compare.")
    if len({(fit.response, bool(fit.classes)) for fit in fits}) > 1:
        raise InputError("Models can be compared only if they have the same response, of the same kind.")
    shared = fits[0].inputs.index
    for fit in fits[1:]:
        if not shared.equals(fit.inputs.index):
            shared = shared[shared.isin(fit.inputs.index)]
    if len(shared) == 0:
        raise InputError("No row is complete for all of these models. Leave out the emptiest predictors.")
    common = tuple(
        fit if shared.equals(fit.inputs.index) else fit.refit(fit.sample.take(row_positions(fit.inputs.index, shared)))
        for fit in fits
    )
    if not all(np.array_equal(_observed(fit), _observed(common[0])) for fit in common[1:]):
        raise InputError(f"The models were fitted to different values of {quoted(fits[0].response)}. Use one table.")
    units, notices = _units(common)
    if any(fit.n_rows > len(shared) for fit in fits):
        text = f"The models are refitted on the {counted(len(shared), 'row')} that all of them can use."
        notices.append(Notice("common_rows", text))
    return ModelComparison(fits=common, units=units, notices=tuple(notices))


def _units(fits: Sequence[Fit]) -> tuple[Integers | None, list[Notice]]:
    """A copy is a row that repeats every predictor of any of the models."""
    columns = {name: x for fit in fits for name, x in zip(fit.inputs.names, fit.inputs.values, strict=True)}
    groups = next((fit.groups for fit in fits if fit.groups), None)
    return independent_units(list(columns.values()), pd.factorize(fits[0].sample.y)[0], groups)


def on_same_terms(tables: Sequence[pd.DataFrame]) -> list[pd.DataFrame]:
    """Tables of coefficients, each with a row for every term of any. A label can repeat, as "Intercept" may."""
    numbered = [
        table.set_axis(pd.MultiIndex.from_arrays([table.index, table.groupby(level=0).cumcount()])) for table in tables
    ]
    every = list(dict.fromkeys(key for table in numbered for key in table.index))
    return [table.reindex(every).droplevel(1) for table in numbered]


def row_positions(index: pd.Index, labels: pd.Index) -> Integers:
    if index.equals(labels):
        return np.arange(len(index))
    if not index.is_unique:
        raise InputError("Rows are matched by the table's index, and its labels repeat. Reset the index first.")
    positions = index.get_indexer(labels)
    if (positions < 0).any():
        raise InputError("This is not the table that the model was fitted to.")
    return positions


def nested_test(first: Fit, second: Fit) -> TestResult:
    """Of the smaller of two fits to the same rows, against the larger. Its `df` is 0 if neither is within the other."""
    smaller, larger = sorted((first, second), key=lambda fit: fit.n_parameters)
    if smaller.n_parameters == larger.n_parameters or not _alike(smaller, larger):
        return _NO_TEST
    own, others = (list(compress(fit.term_keys, fit.kept)) for fit in (larger, smaller))
    if smaller.design.intercept == larger.design.intercept and set(others) <= set(own):
        return larger.test_terms([i for i, key in enumerate(own) if key not in others])
    return larger.test_against(smaller) if _spans(larger, smaller) else _NO_TEST


def _alike(first: Fit, second: Fit) -> bool:
    """The same kind of model, for the same scale of the response, with the same weights and groups."""

    def setting(fit: Fit) -> tuple[object, ...]:
        weights, groups = fit.sample.weights, fit.groups
        return fit.kind, fit.log_response, weights and weights.name, groups and groups.name

    return setting(first) == setting(second) and all(
        np.array_equal(x, second.inputs.values[second.inputs.position(variable.name)])
        for variable, x in zip(first.inputs.variables, first.inputs.values, strict=True)
        if variable in second.inputs.variables
    )


def _spans(larger: Fit, smaller: Fit) -> bool:
    """Whether every term of one is a combination of the other's, as a score is of its items."""

    def block_of(rows: slice) -> Floats:
        return np.vstack([fit.design.block(fit.values, rows)[fit.kept] for fit in (larger, smaller)])

    rank = int(larger.kept.sum())
    factor = triangular_factor(block_of, larger.n_rows, rank + int(smaller.kept.sum()))
    return not independent_columns(factor)[rank:].any()


def _observed(fit: Fit) -> Floats:
    """The response, coded alike whichever class is the positive one."""
    if not fit.classes:
        return fit.sample.y
    alphabetical_ranks = np.argsort(np.argsort(fit.classes))
    return np.asarray(alphabetical_ranks[fit.sample.y.astype(int)], float)
