"""Sequential tests, the outlier test, Box-Cox, Hosmer-Lemeshow and the classification table."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn.metrics import roc_auc_score

from core.problems import InputError
from core.regression import diagnostics, fit_regression, readings
from core.regression.box_cox import box_cox, has_box_cox
from core.regression.logit_views import calibration_finding, hits_and_misses, hosmer_lemeshow


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("y ~ group + a + b + I(a**2) + a:b", {"squares": ["a"], "interactions": [("a", "b")]}),
        ("y ~ 0 + group + a + b", {"intercept": False}),
    ],
)
def test_sequential_sums_of_squares_are_those_of_adding_the_terms_in_turn(survey, formula, options):
    survey = survey.assign(twice=2 * survey["a"])
    fit = fit_regression(survey, "y", ["group", "a", "twice", "b"], **options)
    expected = sm.stats.anova_lm(smf.ols(formula, survey).fit()).iloc[:-1]
    assert_allclose(fit.sequential_tests, expected[["sum_sq", "df", "F", "PR(>F)"]], rtol=1e-8)


def test_weighted_sequential_sums_of_squares_are_falls_in_the_residual_sum(survey):
    left = [smf.wls(f"y ~ {terms}", survey, weights=survey["b"]).fit().ssr for terms in ("1", "a", "a + group")]
    assert_allclose(fit_regression(survey, "y", ["a", "group"], weights="b").sequential_tests["sum_sq"], -np.diff(left))


@pytest.mark.parametrize("options", [{"robust": True}, {"groups": "block"}])
def test_robust_errors_have_no_sequential_tests(survey, options):
    fit = fit_regression(survey.assign(block=survey.index // 4), "y", ["a", "b"], **options)
    with pytest.raises(InputError, match="ordinary errors"):
        _ = fit.sequential_tests


def test_the_outlier_test_is_bonferronis(survey):
    survey.loc[17, "y"] -= 7
    fit = fit_regression(survey, "y", ["a", "b", "group"])
    expected = smf.ols("y ~ a + b + group", survey).fit().outlier_test().loc[17]
    found = readings.check_outlier(fit)
    assert (diagnostics.worst_fitted(fit), found.finding) == (17, "outlier")
    assert_allclose([found.test.statistic, found.test.p_value], expected[["student_resid", "bonf(p)"]])


def test_the_one_row_off_a_perfect_line_is_an_outlier():
    frame = pd.DataFrame({"x": range(8), "y": [0, 1, 2, 9, 4, 5, 6, 7]})
    assert diagnostics.outlier_test(fit_regression(frame, "y", ["x"])).p_value == 0


def test_noise_seldom_has_an_outlier():
    tables = (pd.DataFrame(cells, columns=["x", "y"]) for cells in np.random.default_rng(0).normal(size=(300, 60, 2)))
    found = [readings.check_outlier(fit_regression(table, "y", ["x"])).finding == "outlier" for table in tables]
    assert 0.02 < np.mean(found) < 0.09


def events(random, n_rows, log_odds):
    x = random.normal(size=n_rows)
    return pd.DataFrame({"x": x, "y": np.where(random.random(n_rows) < special.expit(log_odds(x)), "yes", "no")})


def test_hosmer_lemeshow_is_pearsons_chi_square_over_tenths():
    frame = events(np.random.default_rng(0), 205, lambda x: x)
    happened = (frame["y"] == "yes").astype(int)
    chances = sm.Logit(happened, sm.add_constant(frame["x"])).fit(disp=0).predict()
    tenths = pd.qcut(chances, 10, labels=False)
    observed, expected = (np.r_[np.bincount(tenths, p), np.bincount(tenths, 1 - p)] for p in (happened, chances))
    statistic = stats.chisquare(observed, expected).statistic
    found = hosmer_lemeshow(fit_regression(frame, "y", ["x"]))
    assert_allclose([found.statistic, found.df, found.p_value], [statistic, 8, stats.chi2.sf(statistic, 8)])


@pytest.mark.parametrize(
    ("log_odds", "least", "most"),
    [
        (lambda x: 0 * x, 0, 0.1),
        (lambda x: 6 * x, 0, 0.03),
        (lambda x: x - 4, 0, 0.08),
        (lambda x: x + x**2 - 1, 0.9, 1),
    ],
    ids=["noise", "nearly certain", "a rare class", "a bend"],
)
def test_hosmer_lemeshow_finds_a_misfit_only_where_there_is_one(log_odds, least, most):
    random, findings = np.random.default_rng(1), []
    for _ in range(100):
        with suppress(InputError):
            findings.append(
                calibration_finding(hosmer_lemeshow(fit_regression(events(random, 400, log_odds), "y", ["x"])))
            )
    assert len(findings) > 90
    assert least <= findings.count("misfits") / len(findings) <= most


def test_hosmer_lemeshow_needs_many_different_probabilities():
    frame = events(np.random.default_rng(0), 200, lambda x: x)
    with pytest.raises(InputError, match="different probabilities"):
        hosmer_lemeshow(fit_regression(frame.assign(x=np.sign(frame["x"])), "y", ["x"]))


@pytest.mark.parametrize("options", [{}, {"weights": "b"}, {"log_response": True}])
def test_box_cox_is_the_peak_of_the_profile_likelihood(survey, options):
    survey = survey.assign(y=(survey["y"] + 8) ** 3)
    weights, powers = survey["b"] if "weights" in options else 1, np.linspace(-1, 2, 301)

    def likelihood(power):
        fit = sm.WLS(special.boxcox(survey["y"], power), sm.add_constant(survey[["a", "b"]]), weights).fit()
        return fit.llf + (power - 1) * np.log(survey["y"]).sum()

    profile = np.array([likelihood(power) for power in powers])
    found = box_cox(fit_regression(survey, "y", ["a", "b"], **options))
    inside = powers[2 * (profile.max() - profile) < stats.chi2.ppf(0.95, 1)]
    assert_allclose([found.power, *found.interval], [powers[profile.argmax()], inside[0], inside[-1]], atol=0.011)
    present = likelihood(0 if "log_response" in options else 1)
    assert_allclose(found.test.statistic, 2 * (likelihood(found.power) - present), rtol=1e-6)


def test_box_cox_seldom_asks_to_change_a_response_with_normal_errors():
    rejected = 0
    for x, error in np.random.default_rng(0).normal(size=(200, 2, 50)):
        fit = fit_regression(pd.DataFrame({"x": x, "y": 12 + 2 * x + error}), "y", ["x"])
        rejected += box_cox(fit).test.significant
    assert rejected <= 18


def test_a_response_with_a_zero_has_no_box_cox(survey):
    fit = fit_regression(survey.assign(y=survey["y"] - survey["y"].min()), "y", ["a"])
    assert not has_box_cox(fit)
    with pytest.raises(InputError, match="positive response"):
        box_cox(fit)


def test_the_classification_table_is_that_of_the_fitted_rows(survey):
    survey = survey.assign(top=survey["grade"] == "high")
    theirs = sm.Logit(survey["top"], sm.add_constant(survey[["a", "b"]])).fit(disp=0)
    found = hits_and_misses(fit_regression(survey, "top", ["a", "b"]))
    assert_allclose(found.table, theirs.pred_table())
    assert_allclose(found.auc, roc_auc_score(survey["top"], theirs.predict()))
    assert_allclose(found.accuracy, np.trace(theirs.pred_table()) / len(survey))
