"""A fitted regression. Whatever needs another pass over the rows is worked out on first use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask, ratio
from ..numerics.factoring import blocks_of
from ..numerics.inference import coefficient_table
from ..numerics.lazy import lazy
from ..problems import Notice
from ..tables.columns import Columns
from .anova import overall_anova, type_two_tests
from .prediction import predict_rows
from .solve import Solution
from .terms import Design

_PINNED_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False, repr=False)
class RegressionFit:
    """A statistic that does not exist, such as a test in a perfect fit, is NaN."""

    response: str
    y: Floats
    inputs: Columns
    values: tuple[Floats, ...]  # the inputs, after any logarithms
    design: Design
    solution: Solution
    level: float
    robust: bool
    notices: tuple[Notice, ...]

    @property
    def n_rows(self) -> int:
        return len(self.y)

    @property
    def response_mean(self) -> float:
        return float(self.y.mean())

    @property
    def rank(self) -> int:
        return len(self.solution.estimates)

    @property
    def df_residual(self) -> int:
        return self.n_rows - self.rank

    @property
    def sse(self) -> float:
        return 0.0 if self.solution.exact else self.solution.sse

    @property
    def sigma(self) -> float:
        return float(np.sqrt(ratio(self.sse, self.df_residual)))

    @property
    def r_squared(self) -> float:
        """As in R, measured from zero when there is no intercept."""
        effects = self.solution.effects[self.design.intercept :]
        return float(effects @ effects / (effects @ effects + self.sse))

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - (1 - self.r_squared) * float(ratio(self.n_rows - self.design.intercept, self.df_residual))

    @property
    def log_likelihood(self) -> float:
        return float(-self.n_rows / 2 * (np.log(2 * np.pi * self.sse / self.n_rows) + 1)) if self.sse else np.nan

    @property
    def aic(self) -> float:
        """As in R, σ counts as a parameter."""
        return -2 * self.log_likelihood + 2 * (self.rank + 1)

    @property
    def bic(self) -> float:
        return -2 * self.log_likelihood + float(np.log(self.n_rows)) * (self.rank + 1)

    @lazy
    def coefficients(self) -> pd.DataFrame:
        """A row a term. A term that was set aside has NaN throughout."""
        errors = np.linalg.norm(self.solution.to_estimates @ self.effect_errors, axis=1)
        labels = [self.design.label(term) for term in self.design.terms]
        estimates = self._by_term(self.solution.estimates)
        return coefficient_table(labels, estimates, self._by_term(errors), self.level, self.df_residual)

    @lazy
    def term_means(self) -> Floats:
        """The mean of each raw term."""
        means: Floats = sum((block.sum(axis=1) for block in self._raw_blocks()), np.array(0.0)) / self.n_rows
        return means

    @lazy
    def standardised(self) -> Floats:
        """Each estimate times its term's standard deviation, over the response's."""
        squares = sum(((block - self.term_means[:, None]) ** 2).sum(axis=1) for block in self._raw_blocks())
        spread = np.where([bool(term) for term in self.design.terms], np.sqrt(squares / self.n_rows), np.nan)
        return np.asarray(self._by_term(self.solution.estimates) * spread / self.y.std(), float)

    @lazy
    def anova(self) -> pd.DataFrame:
        """Model, residual and total sums of squares, with the overall F test."""
        return overall_anova(self.design, self.solution, self.effect_errors, self.sse, self.df_residual)

    @lazy
    def term_tests(self) -> pd.DataFrame:
        """Type II tests: each effect after all others that do not contain it."""
        return type_two_tests(self.design, self.solution, self.effect_errors, self.df_residual)

    @lazy
    def rows(self) -> pd.DataFrame:
        residual, leverage = np.empty(self.n_rows), np.empty(self.n_rows)
        for rows, basis, fitted in self.project(self.values):
            residual[rows] = 0.0 if self.solution.exact else self.y[rows] - self.solution.offset - fitted
            leverage[rows] = np.einsum("ij,ij->j", basis, basis)
        pinned = leverage > _PINNED_LEVERAGE
        leverage[pinned], residual[pinned] = 1.0, 0.0
        standardised = ratio(residual, self.sigma * np.sqrt(1 - leverage))
        # Where the other rows fit perfectly, nothing is left to measure this one against.
        without_own = self.df_residual - standardised**2
        without_own[without_own < 1e-10] = 0.0
        columns = {
            "observed": self.y,
            "fitted": self.y - residual,
            "residual": residual,
            "standardised_residual": standardised,
            "studentised_residual": standardised * np.sqrt(ratio(self.df_residual - 1, without_own)),
            "leverage": leverage,
            "cooks_distance": ratio(standardised**2 * leverage, self.rank * (1 - leverage)),
        }
        return pd.DataFrame(columns, index=self.inputs.index)

    @property
    def pinned_rows(self) -> Mask:
        """Rows of leverage 1, which the fit passes through whatever their response."""
        return np.asarray(self.rows["leverage"] == 1)

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Intervals for new rows. A row that cannot be predicted has NaN, and its `note` says why."""
        return predict_rows(self, frame)

    def project(self, values: Sequence[Floats]) -> Iterator[tuple[slice, Floats, Floats]]:
        """For each block of rows, their coordinates in the fit's orthonormal basis, and their fit less the offset."""
        for rows in blocks_of(len(values[0]), len(self.design.terms)):
            terms = self.design.block(values, rows)[self.solution.kept]
            yield rows, self.solution.inverse.T @ terms, self.solution.centred_estimates @ terms

    @lazy
    def effect_errors(self) -> Floats:
        """L, where LL' is the covariance of the effects Q'y: σ²I, or the HC3 sandwich."""
        if self.solution.exact or not self.robust:
            return np.eye(self.rank) * (self.sigma or np.nan)
        weight = ratio(self.rows["residual"], 1 - self.rows["leverage"])
        root = np.zeros((0, self.rank))
        for rows, basis, _ in self.project(self.values):
            root = np.asarray(np.linalg.qr(np.vstack([root, (basis * weight[rows]).T]), mode="r"))
        return root.T

    def _raw_blocks(self) -> Iterator[Floats]:
        return (self.design.block(self.values, rows, raw=True) for rows in blocks_of(self.n_rows, self.rank))

    def _by_term(self, kept_values: Floats) -> Floats:
        everything = np.full(len(self.design.terms), np.nan)
        everything[self.solution.kept] = kept_values
        return everything
