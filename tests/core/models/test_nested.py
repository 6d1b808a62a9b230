import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.models.nested import line_up_models
from core.problems import InputError
from core.regression import compare_models, fit_regression


def test_models_are_tested_on_their_common_rows(survey):
    survey.loc[:19, "b"] = np.nan
    found = line_up_models([fit_regression(survey, "y", names) for names in ([], ["a"], ["group", "b", "a"], ["b"])])
    theirs = [smf.ols(f"y ~ {terms}", survey.dropna()).fit() for terms in ("1", "a", "group + b + a", "b")]
    tests = [theirs[big].compare_f_test(theirs[small]) for big, small in ((1, 0), (2, 1), (2, 3))]
    assert_allclose(found.table[["statistic", "p_value", "df"]].iloc[1:], tests)
    assert_allclose(found.table["aic"], [model.aic + 2 for model in theirs])
    assert_allclose(found.table["r_squared_change"].iloc[1:], np.diff([model.rsquared for model in theirs]))
    assert "140 rows" in found.notices[0].text
    assert_allclose(found.side_by_side("estimate").loc["a"], [model.params.get("a", np.nan) for model in theirs])


def test_nesting_is_found_where_the_names_differ_and_only_there(survey):
    survey["total"] = survey["a"] + survey["b"]
    table = compare_models([fit_regression(survey, "y", names) for names in (["total"], ["a", "b"], ["c"], ["a"])])
    expected = smf.ols("y ~ a + b", survey).fit().f_test("a = b")
    assert_allclose(table["p_value"], [np.nan, expected.pvalue, np.nan, np.nan])


def test_logits_have_the_likelihood_ratio_whichever_class_is_positive(survey):
    survey["top"], survey["total"] = survey["grade"] == "high", survey["a"] + survey["b"]
    fits = [fit_regression(survey, "top", ["total"]), fit_regression(survey, "top", ["a", "b"], positive=False)]
    small, big = (
        sm.Logit(survey["top"], sm.add_constant(survey[names])).fit(disp=0) for names in (["total"], ["a", "b"])
    )
    assert_allclose(compare_models(fits)["statistic"].iloc[1], 2 * (big.llf - small.llf))


def test_robust_errors_give_a_robust_test(survey):
    table = compare_models([fit_regression(survey, "y", names, robust=True) for names in (["a"], ["a", "b", "c"])])
    assert_allclose(
        table["statistic"].iloc[1], smf.ols("y ~ a + b + c", survey).fit(cov_type="HC3").f_test("b = 0, c = 0").fvalue
    )


def test_a_logged_response_is_compared_in_its_own_units(survey):
    survey["y"] = np.exp(survey["y"] / 2)
    found = line_up_models([fit_regression(survey, "y", ["a", "b"], log_response=logged) for logged in (False, True)])
    logged = smf.ols("np.log(y) ~ a + b", survey).fit()
    assert_allclose(found.table["aic"].iloc[1], logged.aic + 2 + 2 * np.log(survey["y"]).sum())
    assert found.table["p_value"].isna().all()
    held_out = survey.index < 40
    guess = np.exp(smf.ols("np.log(y) ~ a + b", survey[~held_out]).fit().predict(survey[held_out]))
    guess *= np.exp(logged.resid[~held_out]).mean()
    assert_allclose(found.fits[1].held_out_loss(held_out), (survey["y"][held_out] - guess) ** 2)


def test_held_out_losses_are_those_of_a_refit(survey):
    survey["top"], held_out = (survey["grade"] == "high") * 1, survey.index % 3 == 0
    training, test = survey[~held_out], survey[held_out]
    misses = test["y"] - smf.wls("y ~ a * group", training, weights=training["b"]).fit().predict(test)
    fit = fit_regression(survey, "y", ["a", "group"], interactions=[("a", "group")], weights="b")
    assert_allclose(fit.held_out_loss(held_out), misses**2 * test["b"] / survey["b"].mean())
    chance = smf.logit("top ~ a", training).fit(disp=0).predict(test)
    fit = fit_regression(survey.astype({"top": bool}), "top", ["a"])
    assert_allclose(fit.held_out_loss(held_out), -np.log(np.where(test["top"], chance, 1 - chance)))


def test_a_row_alone_in_its_level_or_class_is_not_predicted_from_itself(survey):
    survey["alone"], held_out = survey.index == 0, survey.index == 0
    survey.loc[0, "y"] = 100
    assert fit_regression(survey, "y", ["a", "alone"]).held_out_loss(held_out) > 90**2
    assert_allclose(fit_regression(survey, "alone", ["a"]).held_out_loss(held_out), np.log(320))


def test_the_rows_of_a_group_are_held_out_together():
    random, own = np.random.default_rng(0), np.repeat(np.arange(25), 8)
    frame = pd.DataFrame(random.normal(size=(25, 13))[own] + random.normal(size=(200, 13)) / 20).add_prefix("x")
    frame["person"] = own

    def best(groups):
        fits = [fit_regression(frame, "x0", names, groups=groups) for names in ([], list(frame)[1:-1])]
        return line_up_models(fits).preference.best

    assert (best(None), best("person")) == (1, 0)


@pytest.mark.parametrize("response", ["y", "grade"])
def test_the_preference_is_the_smallest_model_that_is_not_clearly_beaten(survey, response):
    found = line_up_models([fit_regression(survey, response, names) for names in ([], ["a", "b", "c"], ["a", "b"])])
    assert (found.preference.smallest_as_good, found.preference.beats_all) == (2, False)
    assert line_up_models(found.fits[:2]).preference.beats_all


def test_hard_cases_are_explained(survey):
    fit, gapped = fit_regression(survey, "y", ["a"]), survey.assign(b=survey["b"].where(survey.index > 5))
    cases = {
        "at least one": [],
        "same response": [fit, fit_regression(survey, "b", ["a"])],
        "different values": [fit, fit_regression(survey.assign(y=-survey["y"]), "y", ["a"])],
        "No row is complete": [fit_regression(part, "y", ["a"]) for part in (survey[:80], survey[80:])],
        "Reset the index": [fit_regression(gapped.set_axis([0] * 160), "y", [name]) for name in "ab"],
    }
    for words, fits in cases.items():
        with pytest.raises(InputError, match=words):
            compare_models(fits)


@pytest.mark.parametrize("logistic", [False, True])
def test_copied_rows_do_not_make_noise_look_predictive(logistic):
    noise = pd.DataFrame(np.random.default_rng(3).normal(size=(60, 13))).add_prefix("x")
    noise["y"] = noise.pop("x12") > 0 if logistic else noise.pop("x12")
    copied = pd.concat([noise] * 4, ignore_index=True)
    models = ([], list(noise.columns[:12]))
    found = line_up_models([fit_regression(copied, "y", names) for names in models])
    assert found.preference.best == 0
    assert "180 rows repeat" in found.notices[0].text
    assert line_up_models([fit_regression(noise, "y", names) for names in models]).units is None
