"""A least squares fit. Whatever needs another pass over the rows is worked out on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..models.checks import check_enough_rows, shared_notices
from ..models.design import learn_design, logarithm, present_mean
from ..models.effects import Settings
from ..models.fit import Fit, ModelKind
from ..models.memory import copied_bytes
from ..models.sample import Sample
from ..models.terms import Terms
from ..numerics.arrays import EPSILON, Floats, Integers, Mask, ratio
from ..numerics.factoring import factoring_bytes
from ..numerics.inference import TestResult, coefficient_table, f_test
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, quoted
from ..progress import reserve
from . import f_tests
from .basis import project
from .prediction import predict_rows, with_medians
from .residuals import (
    cautious_clustered_errors,
    clustered_errors,
    hc3_errors,
    held_out_residuals,
    pinned_notice,
    row_table,
)
from .solve import Solution, solve

_ROW_TABLE_VECTORS = 18  # as long as the table, while `rows` is made


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RegressionFit(Fit):
    """With a logged response, `y` and all that is not called a median are on the log scale."""

    y: Floats
    solution: Solution
    robust: bool  # whether the errors are HC3

    @property
    def kind(self) -> ModelKind:
        return "least squares"

    @property
    def is_linear(self) -> bool:
        return True

    @property
    def outcomes(self) -> tuple[str, ...]:
        return (f"ln({self.response})" if self.log_response else self.response,)

    @property
    def weights(self) -> Floats:
        return self.sample.weights.values if self.sample.weights else np.broadcast_to(1.0, self.n_rows)

    @property
    def response_mean(self) -> float:
        return present_mean(self.y, self.weights if self.sample.weights else None)

    @property
    def rank(self) -> int:
        return len(self.solution.estimates)

    @property
    def n_parameters(self) -> int:
        """As in R, σ counts."""
        return self.rank + 1

    @property
    def df_residual(self) -> int:
        return self.n_rows - self.rank

    @property
    def df_test(self) -> int:
        return self.groups.count - 1 if self.groups else self.df_residual

    @property
    def perfect(self) -> bool:
        return self.solution.exact

    @property
    def sse(self) -> float:
        return 0.0 if self.perfect else self.solution.sse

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
        if not self.sse:
            return np.nan
        from_weights = np.log(self.weights).sum() if self.sample.weights else 0.0
        return float(from_weights - self.n_rows * (np.log(2 * np.pi * self.sse / self.n_rows) + 1)) / 2

    @lazy
    def term_means(self) -> Floats:
        """The weighted mean of each raw term."""
        blocks = self.blocks(self.values, self.n_rows, raw=True)
        return np.asarray(sum(block @ self.weights[rows] for rows, block in blocks) / self.weights.sum())

    @lazy
    def standardised(self) -> Floats:
        """Each estimate times its term's standard deviation, over the response's."""
        blocks = self.blocks(self.values, self.n_rows, raw=True)
        squares = sum((block - self.term_means[:, None]) ** 2 @ self.weights[rows] for rows, block in blocks)
        spread = np.sqrt(squares / ((self.y - self.response_mean) ** 2 @ self.weights))
        is_slope = [bool(term) for term in self.design.terms]
        return np.where(is_slope, self._by_term(self.solution.estimates) * spread, np.nan)

    @property
    def percent_changes(self) -> Floats:
        """With a logged response, the share by which one unit more of each term changes it. NaN for a logged term."""
        estimates = self._by_term(self.solution.estimates)
        is_slope = [bool(term) and self.design.logged.isdisjoint(j for j, _ in term) for term in self.design.terms]
        return np.expm1(np.where(is_slope & (estimates < 700), estimates, np.nan))

    @lazy
    def overall_test(self) -> TestResult:
        return self.test_terms(range(self.design.intercept, self.rank))

    @lazy
    def anova(self) -> pd.DataFrame:
        """Model, residual and total sums of squares, with the overall F test."""
        return f_tests.analysis_of_variance(self)

    @lazy
    def rows(self) -> pd.DataFrame:
        reserve(_ROW_TABLE_VECTORS * self.y.nbytes + factoring_bytes(self.n_rows, len(self.kept)))
        return row_table(self)

    @property
    def pinned_rows(self) -> Mask:
        """Rows of leverage 1, which the fit passes through whatever their response."""
        return np.asarray(self.rows["leverage"] == 1)

    @lazy
    def greatest_remoteness(self) -> float:
        """The largest x'(X'WX)⁻¹x among the fitted rows."""
        return float((self.rows["leverage"].to_numpy() / self.weights).max())

    @lazy
    def effect_errors(self) -> Floats:
        """L, where LL' is the covariance of the effects Q'y: σ²I, or a sandwich."""
        if self.perfect:
            return np.full((self.rank, self.rank), np.nan)
        if self.groups:
            return clustered_errors(self, self.groups)
        return hc3_errors(self) if self.robust else np.eye(self.rank) * self.sigma

    @lazy
    def errors_for_tests(self) -> Floats:
        """The same for a test of several terms at once, which needs more caution where there are groups."""
        return cautious_clustered_errors(self, self.groups) if self.groups and not self.perfect else self.effect_errors

    @property
    def has_sequential_tests(self) -> bool:
        return not (self.groups or self.robust)

    def test_terms(self, tested: Sequence[int], above: Sequence[int] = ()) -> TestResult:
        return f_tests.test_terms(self, tested, above)

    def test_against(self, smaller: "RegressionFit") -> TestResult:
        df = self.rank - smaller.rank
        gain = np.nan if self.groups or self.robust else max(smaller.sse - self.sse, 0.0)
        return f_test(float(ratio(gain / df, self.sigma**2)), df, self.df_residual)

    def response_residuals(self, rows: Integers) -> Floats:
        return np.asarray(self.rows["residual"].to_numpy()[None, rows])

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        return predict_rows(self, frame)

    def effect(self, name: str, at: Sequence[float | str] | None = None, *, by: str | None = None) -> pd.DataFrame:
        table = super().effect(name, at, by=by)
        return with_medians(table) if self.log_response else table

    def mean_predictions(self, settings: Settings) -> tuple[Floats, Floats]:
        basis, fitted = project(self, settings.mean_terms.T)
        return (fitted + self.solution.offset)[:, None], (basis.T @ self.effect_errors)[:, None]

    def refit(self, sample: Sample, terms: Terms | None = None) -> "RegressionFit":
        return fit_least_squares(
            sample, terms or self.terms, level=self.level, robust=self.robust, log_response=self.log_response
        )

    def held_out_loss(self, held_out: Mask) -> Floats:
        """In the response's own units, even if it is logged, and in proportion to each row's weight."""
        error = held_out_residuals(self, held_out)
        if self.log_response:
            # Squared error is least at the mean, so the median is raised to it (Duan 1983).
            smearing = np.log(np.exp(self.rows["residual"].to_numpy()[~held_out]).mean())
            error = self.sample.y[held_out] * np.expm1(np.minimum(smearing - error, 100))
        return np.asarray(error**2 * self.weights[held_out] / self.weights.mean())

    def _coefficients(self) -> pd.DataFrame:
        errors = np.linalg.norm(self.solution.to_estimates @ self.effect_errors, axis=1)
        labels = [self.design.label(term) for term in self.design.terms]
        estimates = self._by_term(self.solution.estimates)
        return coefficient_table(labels, estimates, self._by_term(errors), self.level, self.df_test)

    def _term_row(self, tested: list[int], above: list[int]) -> dict[str, float]:
        return f_tests.term_row(self, tested, above)

    def _sequential_row(self, tested: list[int]) -> dict[str, float]:
        return f_tests.sequential_row(self, tested)

    def _by_term(self, kept_values: Floats) -> Floats:
        everything = np.full(len(self.design.terms), np.nan)
        everything[self.kept] = kept_values
        return everything


def fit_least_squares(
    sample: Sample,
    terms: Terms,
    *,
    level: float = 0.95,
    robust: bool = False,
    log_response: bool = False,
    notices: Sequence[Notice] = (),
) -> RegressionFit:
    """The rows are complete."""
    name, n_rows = sample.response.name, len(sample.y)
    if n_rows < 2:
        raise InputError("Only one row is complete, and a fit needs at least two. Add rows, or fill the gaps.")
    y = logarithm(name, sample.y) if log_response else sample.y
    if np.ptp(y) <= 4 * EPSILON * abs(y[0]):
        raise InputError(f"The response {quoted(name)} is constant, so there is nothing to explain. Choose another.")
    weights = sample.weights.values if sample.weights else None
    design, values = learn_design(sample.inputs.variables, sample.inputs.values, terms, n_rows, weights=weights)
    check_enough_rows(sample, design)
    vectors = len(design.logged) + 3 + (_ROW_TABLE_VECTORS if robust else 0)
    reserve(copied_bytes(sample.inputs) + vectors * y.nbytes + factoring_bytes(n_rows, len(design.terms) + 1))
    solution = solve(design, values, y, weights)
    fit = RegressionFit(
        sample=sample,
        terms=terms,
        design=design,
        values=values,
        kept=solution.kept,
        level=level,
        notices=(*notices, *shared_notices(sample, design, solution.kept), *_perfect_notice(solution, n_rows)),
        y=y,
        solution=solution,
        robust=robust and not sample.groups,
        log_response=log_response,
    )
    if fit.robust and not solution.exact and fit.pinned_rows.any():
        return replace(fit, notices=(*fit.notices, pinned_notice(fit)))
    return fit


def _perfect_notice(solution: Solution, n_rows: int) -> list[Notice]:
    if not solution.exact:
        return []
    cause = "has as many terms as rows" if len(solution.estimates) == n_rows else "leaves no residual"
    text = f"The fit is perfect: it {cause}. With no error to measure, there are no standard errors or tests."
    return [Notice("perfect_fit", text)]
