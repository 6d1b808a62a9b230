"""Weights, groups, powers, a logged response and the intercept alone."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats

from core.problems import InputError
from core.regression import fit_regression
from core.regression.matrices import normal_equations
from core.regression.new_errors import errors_on_new_rows


@pytest.mark.parametrize("robust", [False, True])
def test_weights_match_statsmodels(survey, robust):
    fit = fit_regression(survey, "y", ["group", "a", "b"], weights="b", robust=robust)
    model = smf.wls("y ~ group + a + b", survey, weights=survey["b"])
    theirs = model.fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    assert_allclose(fit.coefficients.iloc[:, :2].T, [theirs.params, theirs.bse])
    assert_allclose(
        [fit.r_squared, fit.log_likelihood, fit.overall_test.statistic], [theirs.rsquared, theirs.llf, theirs.fvalue]
    )
    assert_allclose(fit.rows["residual"], theirs.resid)
    assert_allclose(fit.rows["leverage"], np.diag(model.wexog @ np.linalg.pinv(model.wexog)))
    for centred in (False, True):
        steps = normal_equations(fit, centred=centred)
        assert_allclose(np.linalg.solve(steps.xtx, steps.xty), steps.estimates)


def test_a_new_case_has_its_own_weight_or_says_that_it_takes_the_average(survey):
    new = pd.DataFrame({"a": [5, 5], "b": [2, None]})
    fit = fit_regression(survey, "y", ["a"], weights="b")
    theirs = smf.wls("y ~ a", survey, weights=survey["b"]).fit()
    mean = theirs.get_prediction(new[:1]).summary_frame().iloc[0]
    reach = stats.t.ppf(0.975, 158) * np.sqrt(mean["mean_se"] ** 2 + theirs.scale / np.array([2, survey["b"].mean()]))
    assert_allclose(fit.predict(new)["pi_high"], mean["mean"] + reach)
    assert ["average weight" in note for note in fit.predict(new)["note"]] == [False, True]
    assert_allclose(fit.predict(new[["a"]])["pi_low"], mean["mean"] - reach[1])


def test_rows_with_no_weight_are_left_out_and_counted(survey):
    survey.loc[:2, "b"], survey.loc[3, "b"] = 0, np.nan
    fit = fit_regression(survey, "y", ["a"], weights="b")
    assert (fit.n_rows, [notice.code for notice in fit.notices]) == (156, ["rows_dropped", "zero_weights"])


@pytest.mark.parametrize(
    ("weights", "words"), [("c", "none negative"), ("group", "must be numbers"), ("zero", "is zero")]
)
def test_unusable_weights_are_explained(survey, weights, words):
    with pytest.raises(InputError, match=words):
        fit_regression(survey.assign(zero=0), "y", ["a"], weights=weights)


@pytest.mark.parametrize("weights", [None, "b"])
def test_clustered_errors_match_statsmodels(survey, weights):
    survey["person"] = [f"p{i % 32}" for i in range(160)]
    survey.loc[:3, "y"] = np.nan
    fit = fit_regression(survey, "y", ["group", "a"], groups="person", weights=weights, robust=True, without=[9])
    rows = survey.drop(9).dropna()
    model = smf.wls("y ~ group + a", rows, weights=rows[weights] if weights else 1.0)
    theirs = model.fit(cov_type="cluster", cov_kwds={"groups": pd.factorize(rows["person"])[0]}, use_t=True)
    assert_allclose(fit.coefficients[["std_error", "p_value"]].T, [theirs.bse, theirs.pvalues])


def test_grouped_terms_are_tested_by_the_jackknife_where_the_predictors_belong_to_the_groups(survey):
    people = survey.head(30)
    frame = people.loc[people.index.repeat(4)].reset_index(names="person")
    frame["y"] += survey["c"]
    theirs = smf.ols("y ~ group + a", frame.assign(y=frame.groupby("person")["y"].transform("mean"))[::4]).fit(
        cov_type="HC3"
    )
    hotelling = theirs.f_test(np.eye(4)[1:3]).fvalue * 28 / 30
    found = fit_regression(frame, "y", ["group", "a"], groups="person").term_tests
    assert_allclose(found.loc["group", "p_value"], stats.f.sf(hotelling, 2, 28))


def test_a_row_without_a_group_is_its_own_and_few_groups_are_said(survey):
    survey["person"] = np.where(survey.index < 3, np.nan, survey.index % 17)
    assert not fit_regression(survey, "y", ["a"], groups="person").notices
    assert "only 19 groups" in fit_regression(survey[1:], "y", ["a"], groups="person").notices[0].text


def test_powers_follow_the_predictors_and_keep_their_digits(survey):
    model = {"predictors": ["a", "b"], "powers": {"a": 5}, "squares": ["a"], "interactions": [("a", "b")]}
    fit = fit_regression(survey, "y", **model)
    theirs = smf.ols("y ~ a + b + I(a**2) + I(a**3) + I(a**4) + I(a**5) + a:b", survey).fit()
    assert list(fit.coefficients.index) == ["Intercept", "a", "b", "a²", "a³", "a⁴", "a⁵", "a × b"]
    assert_allclose(fit.coefficients.iloc[:, :2].T, [theirs.params, theirs.bse], rtol=1e-7)
    years = fit_regression(survey.assign(a=survey["a"] + 2_000), "y", **model)
    assert_allclose(years.rows["fitted"], theirs.fittedvalues)


def test_a_logged_response_is_also_given_in_its_own_units(survey):
    fit, theirs = fit_regression(survey, "b", ["a"], log_response=True), smf.ols("np.log(b) ~ a", survey).fit()
    expected = theirs.get_prediction(survey).summary_frame().drop(columns="mean_se")
    assert_allclose(fit.aic, theirs.aic + 2)
    assert_allclose(fit.predict(survey).iloc[:, 6:11], np.exp(expected))
    assert_allclose(fit.effect("a", [0])["median"], np.exp(theirs.params["Intercept"]))
    with pytest.raises(InputError, match="“c” is zero or negative"):
        fit_regression(survey, "c", ["a"], log_response=True)


def test_the_intercept_alone_is_the_one_sample_t_test(survey):
    fit, theirs = fit_regression(survey, "c", []), stats.ttest_1samp(survey["c"], 0)
    assert_allclose(fit.coefficients.iloc[0, 2:], [theirs.statistic, theirs.pvalue, *theirs.confidence_interval()])
    assert_allclose(fit.predict(survey.head(2))["fit"], survey["c"].mean())
    assert (fit.r_squared, fit.anova["df"].tolist()) == (0, [0, 159, 159])


def test_the_error_on_new_rows(survey):
    survey["top"] = (survey["grade"] == "high") * 1
    old, new = survey[:100], survey[100:].assign(a=survey["a"].drop(100))
    found = errors_on_new_rows(fit_regression(old, "b", ["a"], log_response=True), new)
    misses = (new["b"] - np.exp(smf.ols("np.log(b) ~ a", old).fit().predict(new))).dropna()
    assert found.n_rows == 59
    assert_allclose(found.table.loc["Model"], [np.sqrt((misses**2).mean()), misses.abs().mean()])
    assert_allclose(found.table.loc["Baseline", "mean_absolute_error"], (new["b"][1:] - old["b"].mean()).abs().mean())

    logit = fit_regression(old.astype({"top": "category"}), "top", ["a"])
    chance = smf.logit("top ~ a", old).fit(disp=0).predict(new[1:])
    own = np.where(new["top"][1:], chance, 1 - chance)
    assert_allclose(errors_on_new_rows(logit, new).table.loc["Model"], [(own > 0.5).mean(), -np.log(own).mean()])
    assert errors_on_new_rows(logit, new[["a"]]) is errors_on_new_rows(logit, new.assign(top="?")) is None


def test_a_logged_responses_slopes_in_percent(survey):
    slope = smf.ols("np.log(b) ~ a", survey).fit().params["a"]
    assert_allclose(fit_regression(survey, "b", ["a"], log_response=True).percent_changes, [np.nan, np.exp(slope) - 1])
