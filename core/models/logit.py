"""A fitted logit: logistic regression, the cumulative logit or the multinomial logit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.factoring import blocks_of
from ..numerics.inference import TestResult, chi_square_test, coefficient_table
from ..numerics.lazy import lazy
from ..problems import InputError, Notice, quoted
from ..progress import reserve
from .checks import check_enough_rows, check_some_kept, shared_notices
from .cumulative import CumulativeLogit
from .design import learn_design
from .effects import Settings
from .features import Features, drop_dependent, standardise_design
from .fit import Fit, ModelKind
from .logit_kinds import Logit, ending_notices, fit_classes
from .logit_rows import held_out_chances, mean_chances, predict_rows, row_table
from .logit_tests import TermTests
from .matrix import FeatureMatrix
from .memory import copied_bytes, logit_bytes
from .newton import Guess
from .odds import odds_columns
from .sample import Sample
from .terms import Source, Terms

__all__ = ["MAX_CLASSES", "Logit", "LogitFit", "fit_logit"]

MAX_CLASSES = 50


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LogitFit(Fit):
    """An estimate that separation makes infinite is NaN. With two classes, the second is the positive one."""

    features: Features
    matrix: FeatureMatrix
    model: Logit

    @lazy
    def codes(self) -> Integers:
        """Each row's position in `classes`."""
        return self.sample.y.astype(np.int64)

    @property
    def kind(self) -> ModelKind:
        if len(self.classes) == 2:
            return "logistic"
        return "cumulative" if isinstance(self.model, CumulativeLogit) else "multinomial"

    @property
    def outcomes(self) -> tuple[str, ...]:
        return self.classes[1:] if self.kind == "logistic" else self.classes

    @property
    def separated(self) -> bool:
        return self.model.maximum.separated

    @property
    def log_likelihood(self) -> float:
        return self.model.maximum.log_likelihood

    @lazy
    def null_log_likelihood(self) -> float:
        counts = np.bincount(self.codes)
        return float(counts @ np.log(counts / self.n_rows))

    @property
    def perfect(self) -> bool:
        return self.model.maximum.wholly_separated

    @property
    def r_squared(self) -> float:
        return self.mcfadden_r_squared

    @property
    def mcfadden_r_squared(self) -> float:
        return max(1 - self.log_likelihood / self.null_log_likelihood, 0.0)

    @property
    def nagelkerke_r_squared(self) -> float:
        gain = max(self.log_likelihood - self.null_log_likelihood, 0.0)
        return float(np.expm1(-2 * gain / self.n_rows) / np.expm1(2 * self.null_log_likelihood / self.n_rows))

    @property
    def n_parameters(self) -> int:
        return len(self.model.maximum.parameters)

    @property
    def df_test(self) -> int | None:
        return self.groups.count - 1 if self.groups else None

    @lazy
    def errors(self) -> Floats:
        """L, where LL' is the covariance of the parameters: the inverse information, or the groups' sandwich."""
        if not self.groups:
            return self.model.maximum.errors
        scores = (
            (rows, self.model.row_scores(self.matrix.take(rows), self.codes[rows]))
            for rows in blocks_of(self.n_rows, self.n_parameters)
        )
        return self.model.maximum.covariance @ self.groups.sandwich_filling(
            self.groups.totals(scores, self.n_parameters)
        )

    @lazy
    def parameter_table(self) -> pd.DataFrame:
        """A row for each parameter, in the predictors' own units."""
        estimates, errors = self.model.maximum.estimates(self.model.to_raw(self.features), self.errors)
        return coefficient_table(self._labels(self.features.labels), estimates, errors, self.level, self.df_test)

    @property
    def thresholds(self) -> pd.DataFrame:
        """Empty unless the logit is cumulative."""
        return self.parameter_table.iloc[: self._n_thresholds]

    def _coefficients(self) -> pd.DataFrame:
        kept = self.model.parameters_of(self.kept)[self._n_thresholds :]
        labels = self._labels([self.design.label(term) for term in self.design.terms[1:]])[self._n_thresholds :]
        cells = np.full((len(kept), self.parameter_table.shape[1]), np.nan)
        cells[kept] = self.parameter_table.to_numpy()[self._n_thresholds :]
        table = pd.DataFrame(cells, pd.Index(labels, name="term"), self.parameter_table.columns)
        return table.assign(**odds_columns(table))

    @lazy
    def rows(self) -> pd.DataFrame:
        reserve(self.sample.y.nbytes * (3 * len(self.classes) + 8))
        return row_table(self)

    @lazy
    def overall_test(self) -> TestResult:
        return self.test_terms(range(1, self.matrix.width))

    def test_terms(self, tested: Sequence[int], above: Sequence[int] = ()) -> TestResult:
        """By the likelihood ratio or, as that takes the rows to be independent, by Wald's F where there are groups."""
        return self._tests.test(tested, above)

    def test_added(self, terms: Terms, source: Source) -> TestResult | None:
        if self.groups or self.model.maximum.ending != "converged" or len(self.kept) >= self.n_rows:
            return super().test_added(terms, source)
        return self._tests.test_added(terms, source) or super().test_added(terms, source)

    def test_against(self, smaller: "LogitFit") -> TestResult:
        gain = np.nan if self.groups else self.log_likelihood - smaller.log_likelihood
        return chi_square_test(2 * gain, self.n_parameters - smaller.n_parameters)

    def response_residuals(self, rows: Integers) -> Floats:
        positions = np.arange(len(self.classes))
        residuals = (self.codes[rows] == positions[:, None]) - self.model.probabilities(self.matrix.take(rows)).T
        return np.asarray([positions @ residuals] if self.kind == "cumulative" else residuals[1:])

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Two classes give the positive one's probability as `fit`, with its interval; more give `P(class)`."""
        return predict_rows(self, frame)

    def mean_predictions(self, settings: Settings) -> tuple[Floats, Floats]:
        means, gradients = (by_class[:, -len(self.outcomes) :] for by_class in mean_chances(self, settings))
        return means, (np.nan if self.perfect else 1.0) * gradients @ self.errors

    def refit(self, sample: Sample, terms: Terms | None = None) -> "LogitFit":
        return fit_logit(sample, terms or self.terms, level=self.level)

    def held_out_loss(self, held_out: Mask) -> Floats:
        """A class gets at least half a row's share, or one row of a class unseen in training would decide all."""
        chances = held_out_chances(self, held_out)
        own = chances[np.arange(len(chances)), self.codes[held_out]]
        return np.asarray(-np.log(np.maximum(own, 0.5 / self.n_rows)))

    @property
    def _n_thresholds(self) -> int:
        return len(self.classes) - 1 if self.kind == "cumulative" else 0

    def _labels(self, slopes: list[str]) -> list[str]:
        if self.kind == "cumulative":
            return [*(f"{below} | {above}" for below, above in pairwise(self.classes)), *slopes]
        if self.kind == "logistic":
            return ["Intercept", *slopes]
        return [f"{name} · {term}" for name in self.classes[1:] for term in ["Intercept", *slopes]]

    def reserve_refit(self) -> None:
        """Ask for the memory of a second fit of about this size."""
        reserve(logit_bytes(self.design.terms, self.n_rows, len(self.classes), ordered=self.kind == "cumulative"))

    def fit_same_kind(
        self, matrix: FeatureMatrix, codes: Integers, n_classes: int, guess: Guess | None = None
    ) -> Logit:
        return fit_classes(matrix, codes, n_classes, cumulative=self.kind == "cumulative", guess=guess)

    def _quick_test(self, tested: list[int]) -> TestResult:
        return self._tests.quick_test(tested)

    @lazy
    def _tests(self) -> TermTests:
        return TermTests(self)


def fit_logit(
    sample: Sample, terms: Terms | None = None, *, level: float = 0.95, notices: Sequence[Notice] = ()
) -> LogitFit:
    """The rows are complete, and every class has one. Three or more ordered classes give the cumulative logit."""
    terms = terms or Terms()
    _check(sample, terms)
    n_rows, n_classes = len(sample.y), len(sample.response.levels or ())
    design, values = learn_design(sample.inputs.variables, sample.inputs.values, terms, n_rows)
    check_enough_rows(sample, design)
    cumulative = sample.response.ordered and n_classes > 2
    needed = logit_bytes(design.terms, n_rows, n_classes, ordered=cumulative)
    reserve(copied_bytes(sample.inputs) + (len(design.logged) + 2) * sample.y.nbytes + needed)
    features, matrix = drop_dependent(*standardise_design(design, values, n_rows))
    check_some_kept(design, features.kept)
    notices = [*notices, *shared_notices(sample, design, features.kept)]
    model = fit_classes(matrix, sample.y.astype(np.int64), n_classes, cumulative=cumulative)
    return LogitFit(
        sample=sample,
        terms=terms,
        design=design,
        values=values,
        kept=features.kept,
        level=level,
        notices=(*notices, *ending_notices(model, features)),
        features=features,
        matrix=matrix,
        model=model,
    )


def _check(sample: Sample, terms: Terms) -> None:
    name, count = quoted(sample.response.name), len(sample.response.levels or ())
    if count < 2:
        raise InputError(f"The response {name} is constant, so there is nothing to explain. Choose another.")
    if count > MAX_CLASSES:
        raise InputError(f"The response {name} has {count:,} classes, and the limit is {MAX_CLASSES}. Choose another.")
    if sample.weights:
        raise InputError("Weights are for least squares. If they are counts, repeat each row by its count instead.")
    if not terms.intercept:
        raise InputError("A logit always has its intercept. Put it back, or choose a numeric response.")
