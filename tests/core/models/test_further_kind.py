"""A kind of model that Chalkstat lacks gets effects, tests and verdicts from `Fit` alone. Start a new one from here."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import special

from core.models.design import learn_design
from core.models.fit import Fit
from core.models.improvements import bends, candidate_columns, significant_rows
from core.models.nested import compare_models
from core.models.newton import Maximum, maximise
from core.models.sample import read_sample
from core.models.terms import Terms
from core.models.verdict import effect_size, judge
from core.numerics.inference import chi_square_test, coefficient_table


def maximum_of(x, y):
    def objective(parameters):
        mean = np.exp(parameters @ x)
        value = (special.xlogy(y, mean) - mean - special.gammaln(y + 1)).sum()
        return value, x @ (y - mean), lambda: (x * mean) @ x.T

    return maximise(objective, np.r_[np.log(y.mean()), np.zeros(len(x) - 1)])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PoissonFit(Fit):
    x: np.ndarray  # a row for each centred term
    maximum: Maximum

    kind, perfect, df_test = "poisson", False, None
    outcomes = property(lambda self: (self.response,))
    n_parameters = property(lambda self: len(self.x))
    log_likelihood = property(lambda self: self.maximum.log_likelihood)
    r_squared = property(lambda self: 1 - self.log_likelihood / self._without(range(1, len(self.x))))
    overall_test = property(lambda self: self.test_terms(range(1, len(self.x))))
    rows = property(lambda self: pd.DataFrame({"fitted": self._means(self.x)}, self.inputs.index))

    def test_terms(self, tested, above=()):
        return chi_square_test(2 * (self._without(above) - self._without([*above, *tested])), len(tested))

    def test_against(self, smaller):
        gain = self.log_likelihood - smaller.log_likelihood
        return chi_square_test(2 * gain, self.n_parameters - smaller.n_parameters)

    def response_residuals(self, rows):
        return (self.sample.y - self._means(self.x))[None, rows]

    def predict(self, frame):
        values, reasons = self.design.encode_new_rows(frame)
        means = self._means(self.design.block(values, slice(0, len(frame))))
        return pd.DataFrame({"fit": means, "note": reasons.text}, frame.index)

    def mean_predictions(self, settings):
        means, gradients, values = [], [], list(self.values)
        for setting in settings.values:
            for j, value in zip(settings.positions, setting, strict=True):
                values[j] = np.full(self.n_rows, value)
            x = self.design.block(values, slice(0, self.n_rows))
            means.append([self._means(x).mean()])
            gradients.append([x @ self._means(x) / self.n_rows])
        return np.array(means), np.array(gradients) @ self.maximum.errors

    def refit(self, sample, terms=None):
        return fit_poisson(sample, terms or self.terms)

    def held_out_loss(self, held_out):
        parameters = maximum_of(self.x[:, ~held_out], self.sample.y[~held_out]).parameters
        return (self.sample.y[held_out] - np.exp(parameters @ self.x[:, held_out])) ** 2

    def _coefficients(self):
        labels = [self.design.label(term) for term in self.design.terms]
        return coefficient_table(labels, *self.maximum.estimates(np.linalg.inv(self.design.expansion())), self.level)

    def _means(self, x):
        return np.exp(self.maximum.parameters @ x)

    def _without(self, terms):
        return maximum_of(np.delete(self.x, list(terms), axis=0), self.sample.y).log_likelihood


def fit_poisson(sample, terms):
    design, values = learn_design(sample.inputs.variables, sample.inputs.values, terms, len(sample.y))
    x = design.block(values, slice(0, len(sample.y)))
    shared = {"sample": sample, "terms": terms, "design": design, "values": values, "level": 0.95, "notices": ()}
    return PoissonFit(**shared, kept=np.ones(len(x), bool), x=x, maximum=maximum_of(x, sample.y))


@pytest.fixture
def counts(survey):
    """Simulated: the count depends on `a` and `group`, and on neither `b` nor `c`."""
    rate = np.exp(0.3 * survey["a"] + 0.5 * (survey["group"] == "east"))
    return survey.assign(y=np.random.default_rng(0).poisson(rate))


def fitted(frame, predictors):
    return fit_poisson(read_sample(frame, "y", predictors)[0], Terms())


def test_it_has_coefficients_and_nested_tests(counts):
    small, large = fitted(counts, ["a"]), fitted(counts, ["a", "group"])
    peers = [smf.poisson(formula, counts).fit(disp=0) for formula in ("y ~ a", "y ~ a + group")]
    assert_allclose(small.coefficients[["estimate", "std_error"]].T, [peers[0].params, peers[0].bse], rtol=1e-6)
    table, ratio = compare_models([small, large]), 2 * (peers[1].llf - peers[0].llf)
    assert_allclose(table["aic"], [peer.aic for peer in peers])
    assert_allclose([table["statistic"].iloc[1], large.term_tests["statistic"]["group"]], ratio)
    assert_allclose(large.sequential_tests["statistic"], [peers[0].llr, ratio], rtol=1e-6)


def test_it_has_effects_in_counts_and_not_as_probabilities_or_one_slope(counts):
    fit, peer = fitted(counts, ["a", "group"]), smf.poisson("y ~ a + group", counts).fit(disp=0)
    expected = peer.get_prediction(counts.assign(a=6.0), average=True).summary_frame()
    assert_allclose(fit.effect("a", at=[6]), expected[["predicted", "se", "ci_lower", "ci_upper"]], rtol=1e-6)
    assert effect_size(fit, "a").shape == "range"


def test_it_has_a_verdict_and_advice(counts):
    assert judge(fitted(counts, ["b", "group", "a"])).clear == ("a", "group")
    fit = fitted(counts, ["a"])
    assert significant_rows(candidate_columns(fit, counts, ["b", "c", "group"])) == ["group"]
    assert significant_rows(bends(fitted(counts.assign(a=counts["a"] ** 3), ["a"]))) == ["a"]
