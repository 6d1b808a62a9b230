"""What every fitted model offers. Effects, grids and nested tests are written once, against this."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.factoring import blocks_of, triangular_factor
from ..numerics.inference import TestResult, holm
from ..numerics.lazy import lazy
from ..problems import InputError, Notice
from ..tables.columns import Columns
from .design import Design
from .effects import Settings, average_predictions
from .groups import Groups
from .sample import Sample
from .terms import Source, Terms

ModelKind = Literal["least squares", "logistic", "cumulative", "multinomial"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(ABC):
    """A statistic that does not exist, such as a test in a perfect fit, is NaN."""

    sample: Sample
    terms: Terms
    design: Design
    values: Sequence[Floats]  # the inputs, after any logarithms
    kept: Mask  # the terms that were not set aside
    level: float
    notices: tuple[Notice, ...]
    log_response: bool = False

    @property
    @abstractmethod
    def kind(self) -> ModelKind: ...

    @property
    @abstractmethod
    def outcomes(self) -> tuple[str, ...]:
        """What is predicted: the response, the positive class, or each class."""

    @property
    @abstractmethod
    def log_likelihood(self) -> float: ...

    @property
    @abstractmethod
    def r_squared(self) -> float: ...

    @property
    @abstractmethod
    def perfect(self) -> bool:
        """Whether every row is fitted exactly, which leaves no error to measure."""

    @property
    @abstractmethod
    def n_parameters(self) -> int: ...

    @property
    @abstractmethod
    def df_test(self) -> int | None:
        """The degrees of freedom of t, or None where the statistics are normal."""

    @property
    @abstractmethod
    def overall_test(self) -> TestResult:
        """Against the model with no predictor."""

    @property
    @abstractmethod
    def rows(self) -> pd.DataFrame:
        """A row for each fitted row."""

    @lazy
    def coefficients(self) -> pd.DataFrame:
        """A row a term. A term that was set aside has NaN throughout."""
        return self._coefficients()

    @lazy
    def term_tests(self) -> pd.DataFrame:
        """Type II tests: each source after all others that do not contain it, with a row for each of `sources`.

        A power contains the lower ones, so that no test depends on where zero lies.
        """
        products = {source: own for source, own in self.sources.items() if len(source) > 1}
        rows = []
        for source, tested in self.sources.items():
            above = [i for other, own in products.items() if Counter(source) < Counter(other) for i in own]
            rows.append(self._term_row(tested, above))
        return self._by_source(rows)

    @lazy
    def sequential_tests(self) -> pd.DataFrame:
        """Type I tests, as R's `anova` has them: each source after those before it, and without those after it."""
        if not self.has_sequential_tests:
            raise InputError("Terms are tested in order only with ordinary errors, not robust or clustered ones.")
        return self._by_source([self._sequential_row(tested) for tested in self.sources.values()])

    @property
    def has_sequential_tests(self) -> bool:
        return self.groups is None

    @lazy
    def predictor_tests(self) -> pd.DataFrame:
        """A row for each predictor, testing all the terms that it is part of. `p_adjusted` is Holm's."""
        own: dict[int, list[int]] = {}
        for source, positions in self.sources.items():
            for j in set(source):
                own.setdefault(j, []).extend(positions)
        index = pd.Index([self.inputs.variables[j].name for j in own], name="predictor")
        tests = [vars(self._quick_test(positions)) for positions in own.values()]
        table = pd.DataFrame(tests, index, ["statistic", "df", "p_value"])
        return table.assign(p_adjusted=holm(table["p_value"].to_numpy(float)))

    @lazy
    def interaction_tests(self) -> pd.DataFrame:
        """A row for each pair of predictors that interact, which `first` and `second` name. `p_adjusted` is Holm's."""
        names = self.inputs.names
        rows = [
            {"first": names[source[0]], "second": names[source[1]], **vars(self._quick_test(positions))}
            for source, positions in self.sources.items()
            if len(set(source)) == 2
        ]
        table = pd.DataFrame(rows, columns=["first", "second", "statistic", "df", "p_value"])
        return table.assign(p_adjusted=holm(table["p_value"].to_numpy(float)))

    @abstractmethod
    def test_against(self, smaller: Self) -> TestResult:
        """Against a fit to the same rows that is nested in this one. Robust errors give no p-value this way."""

    @abstractmethod
    def response_residuals(self, rows: Integers) -> Floats:
        """Observed less fitted in these rows: one row of them, or one for each unordered class after the first."""

    @abstractmethod
    def test_terms(self, tested: Sequence[int], above: Sequence[int] = ()) -> TestResult:
        """Are the `tested` terms needed in the model without those `above`? Both are positions among the kept."""

    @abstractmethod
    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """A row for each new row. One that cannot be predicted has NaN, and its `note` says why."""

    @abstractmethod
    def mean_predictions(self, settings: Settings) -> tuple[Floats, Floats]:
        """By setting and outcome: the mean prediction over the rows, and E, where EE' is their covariance."""

    @abstractmethod
    def refit(self, sample: Sample, terms: Terms | None = None) -> Self:
        """With the same options, on other complete rows or with other terms."""

    @abstractmethod
    def held_out_loss(self, held_out: Mask) -> Floats:
        """Of each of these rows, when the model is fitted to the others: squared error, or log loss."""

    @abstractmethod
    def _coefficients(self) -> pd.DataFrame: ...

    def test_added(self, terms: Terms, source: Source) -> TestResult | None:
        """Of the one source that `terms` adds to this model's. None if it follows from the others."""
        larger = self.refit(self.sample, terms)
        return larger.test_terms(larger.sources[source]) if source in larger.sources else None

    def _quick_test(self, tested: list[int]) -> TestResult:
        return self.test_terms(tested)

    def _term_row(self, tested: list[int], above: list[int]) -> dict[str, float]:
        test = self.test_terms(tested, above)
        return {"df": test.df, "statistic": test.statistic, "p_value": test.p_value}

    def _sequential_row(self, tested: list[int]) -> dict[str, float]:
        return self._term_row(tested, above=list(range(tested[-1] + 1, self.kept.sum())))

    def _by_source(self, rows: list[dict[str, float]]) -> pd.DataFrame:
        index = pd.Index([self.design.source_label(source) for source in self.sources], name="term")
        return pd.DataFrame(rows, index, columns=None if rows else ["df", "statistic", "p_value"])

    @property
    def response(self) -> str:
        return self.sample.response.name

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for a numeric response. With classes, what is predicted is their probabilities."""
        return self.sample.response.levels or ()

    @property
    def is_linear(self) -> bool:
        """Whether the prediction is a weighted sum of the terms, so that a slope holds everywhere."""
        return False

    @property
    def inputs(self) -> Columns:
        return self.sample.inputs

    @property
    def groups(self) -> Groups | None:
        return self.sample.groups

    @property
    def n_rows(self) -> int:
        return len(self.sample.y)

    @property
    def aic(self) -> float:
        return -2 * self.log_likelihood + 2 * self.n_parameters

    @property
    def bic(self) -> float:
        return -2 * self.log_likelihood + float(np.log(self.n_rows)) * self.n_parameters

    @lazy
    def sources(self) -> dict[Source, list[int]]:
        """The kept terms that are tested together, as positions among the kept, by their predictors."""
        grouped: dict[Source, list[int]] = {}
        for position, i in enumerate(np.flatnonzero(self.kept)):
            if term := self.design.terms[i]:
                grouped.setdefault(tuple(j for j, _ in term), []).append(position)
        return grouped

    @lazy
    def term_keys(self) -> list[Hashable]:
        """For each term, what it is made of: the same in any model that has it, whatever the predictors' order."""

        def factor_key(j: int, level: int | None) -> Hashable:
            variable = self.design.variables[j]
            return variable.name, j in self.design.logged, None if level is None else (variable.levels or ())[level]

        return [frozenset(Counter(factor_key(*factor) for factor in term).items()) for term in self.design.terms]

    @lazy
    def centred_term_means(self) -> Floats:
        totals = [block.sum(axis=1) for _, block in self.blocks(self.values, self.n_rows)]
        return np.asarray(np.sum(totals, axis=0) / self.n_rows)

    def effect(self, name: str, at: Sequence[float | str] | None = None, *, by: str | None = None) -> pd.DataFrame:
        """The mean prediction over the fitted rows, with one predictor set to each value in turn."""
        return average_predictions(self, name, at, by=by).table

    def blocks(self, values: Sequence[Floats], n_rows: int, *, raw: bool = False) -> Iterator[tuple[slice, Floats]]:
        for rows in blocks_of(n_rows, len(self.design.terms)):
            yield rows, self.design.block(values, rows, raw=raw)

    def breaks_dependence(self, block: Floats) -> Mask:
        """For each term that was set aside, the rows of a block where it no longer follows from the others."""
        if self.kept.all():
            return np.zeros((0, block.shape[1]), bool)
        weights, allowed = self._dependence
        return np.asarray(np.abs(block[~self.kept] - weights @ block[self.kept]) > allowed[:, None])

    @lazy
    def _dependence(self) -> tuple[Floats, Floats]:
        factor = triangular_factor(lambda rows: self.design.block(self.values, rows), self.n_rows, len(self.kept))
        lengths = np.linalg.norm(factor, axis=0)
        weights = np.linalg.lstsq(factor[:, self.kept] / lengths[self.kept], factor[:, ~self.kept])[0]
        return weights.T / lengths[self.kept], 1e-3 * lengths[~self.kept] / np.sqrt(self.n_rows) + 1e-12
