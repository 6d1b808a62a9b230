import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.problems import InputError
from core.regression import fit_regression
from tests.exact import exact_least_squares

MODELS = {
    "y ~ group + a + b": {"predictors": ["group", "a", "b"]},
    "y ~ group + a + a:group": {"predictors": ["group", "a"], "interactions": [("a", "group")]},
    "y ~ a + b + I(a**2) + a:b": {"predictors": ["a", "b"], "squares": ["a"], "interactions": [("a", "b")]},
    "y ~ a + np.log(b)": {"predictors": ["a", "b"], "logs": ["b"]},
    "y ~ 0 + a + b": {"predictors": ["a", "b"], "intercept": False},
    "y ~ 0 + group + a": {"predictors": ["group", "a"], "intercept": False},
}


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("formula", MODELS)
def test_coefficients_match_statsmodels(survey, formula, robust):
    fit = fit_regression(survey, "y", level=0.9, robust=robust, **MODELS[formula])
    theirs = smf.ols(formula, survey).fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    expected = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int(0.1)])
    assert_allclose(fit.coefficients, expected, rtol=1e-8)


@pytest.mark.parametrize("formula", list(MODELS)[:5])
def test_measures_and_rows_match_statsmodels(survey, formula):
    fit, theirs = fit_regression(survey, "y", **MODELS[formula]), smf.ols(formula, survey).fit()
    assert_allclose(
        [fit.r_squared, fit.adjusted_r_squared, fit.sigma**2, fit.aic, fit.bic, *fit.anova.iloc[0, 3:]],
        # R counts σ as a parameter, and statsmodels does not.
        [
            theirs.rsquared,
            theirs.rsquared_adj,
            theirs.scale,
            theirs.aic + 2,
            theirs.bic + np.log(160),
            theirs.fvalue,
            theirs.f_pvalue,
        ],
    )
    influence = theirs.get_influence()
    expected = [
        theirs.fittedvalues,
        theirs.resid,
        influence.resid_studentized_internal,
        influence.resid_studentized_external,
        influence.hat_matrix_diag,
        influence.cooks_distance[0],
    ]
    assert_allclose(fit.rows.iloc[:, 1:].T, expected, rtol=1e-7)


@pytest.mark.parametrize("robust", [None, "hc3"])
def test_type_two_tests_match_statsmodels(survey, robust):
    fit = fit_regression(survey, "y", ["group", "a", "b"], interactions=[("a", "group")], robust=bool(robust))
    theirs = sm.stats.anova_lm(smf.ols("y ~ group * a + b", survey).fit(), typ=2, robust=robust)
    assert_allclose(
        fit.term_tests[["df", "statistic", "p_value"]],
        theirs.loc[["group", "a", "b", "group:a"], ["df", "F", "PR(>F)"]],
    )


def test_standardised_estimates_are_those_of_z_scores(survey):
    numbers = survey[["y", "a", "b"]]
    theirs = smf.ols("y ~ a + b", (numbers - numbers.mean()) / numbers.std()).fit().params
    assert_allclose(fit_regression(survey, "y", ["a", "b"]).standardised[1:], theirs[1:])


@pytest.mark.parametrize(("degree", "noise"), [(5, 0), (5, 1e7), (9, 1)])
def test_ill_conditioned_polynomials_match_exact_arithmetic(degree, noise):
    X = np.vander(np.arange(25.0) + 3, degree + 1, increasing=True)
    y = X.sum(axis=1) + noise * np.random.default_rng(0).normal(size=25)
    frame = pd.DataFrame(X[:, 1:]).add_prefix("x")
    fit = fit_regression(frame.assign(y=y), "y", list(frame))
    assert_allclose(fit.coefficients["estimate"], exact_least_squares(X, y), rtol=1e-12)


@pytest.mark.parametrize("overlap", [1.0, 1e-3, 1e-6])
def test_long_tables_agree_on_every_path(overlap):
    random = np.random.default_rng(1)
    X = random.normal(size=(200_000, 3))
    X[:, 2] = X[:, 1] + overlap * X[:, 2]
    y = X.sum(axis=1) + random.normal(size=len(X))
    fit = fit_regression(pd.DataFrame(X, columns=list("abc")).assign(y=y), "y", list("abc"))
    theirs = sm.OLS(y, sm.add_constant(X)).fit()
    assert_allclose(fit.coefficients[["estimate", "std_error"]].T, [theirs.params, theirs.bse], rtol=1e-6)


@pytest.mark.parametrize("change", [lambda x: x * 1e12, lambda x: x + 1e9, lambda x: x * 1e-12])
def test_units_change_no_conclusion(survey, change):
    model = {"predictors": ["a", "b", "group"], "squares": ["a"], "interactions": [("a", "b"), ("b", "group")]}
    before = fit_regression(survey, "y", **model)
    after = fit_regression(survey.assign(**{name: change(survey[name]) for name in "aby"}), "y", **model)
    assert not after.notices
    assert_allclose(after.term_tests["statistic"], before.term_tests["statistic"], rtol=1e-4)
    assert_allclose(after.rows["leverage"], before.rows["leverage"], rtol=1e-5)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_dependent_column_is_named_and_has_no_test(survey, offset):
    survey["total"] = survey["a"] + survey["b"] + offset
    fit = fit_regression(survey, "y", ["a", "b", "total", "c"])
    assert "“total”" in fit.notices[0].text
    assert fit.coefficients.loc["total"].isna().all()
    assert "total" not in fit.term_tests.index
    assert_allclose(fit.coefficients["estimate"].dropna(), smf.ols("y ~ a + b + c", survey).fit().params)


def test_a_product_survives_its_factor_being_set_aside(survey):
    survey["twin"] = 2 * survey["a"] + 1
    fit = fit_regression(survey, "y", ["a", "twin", "b"], interactions=[("twin", "b")])
    assert_allclose(fit.coefficients["estimate"].dropna(), smf.ols("y ~ a + b + twin:b", survey).fit().params)


def test_only_rows_missing_a_model_variable_are_dropped(survey):
    survey.loc[[0, 1], "a"], survey.loc[2, "c"], survey.loc[3, "y"] = np.nan, np.nan, np.inf
    fit = fit_regression(survey, "y", ["a", "b"], without=[9])
    assert list(fit.rows.index[:7]) == [2, 4, 5, 6, 7, 8, 10]
    assert [notice.code for notice in fit.notices] == ["rows_excluded", "infinite", "rows_dropped"]
    assert "3 of 159 rows" in fit.notices[2].text


def test_a_level_lost_with_its_rows_has_no_term(survey):
    survey.loc[survey["group"] == "south", "y"] = np.nan
    assert list(fit_regression(survey, "y", ["group"]).coefficients.index) == ["Intercept", "group: east"]


def test_a_perfect_fit_has_estimates_but_no_tests(survey):
    fit = fit_regression(survey.assign(y=0.1 + 0.3 * survey["a"]), "y", ["a", "b"])
    assert [notice.code for notice in fit.notices] == ["perfect_fit"]
    assert_allclose(fit.coefficients["estimate"], [0.1, 0.3, 0], atol=1e-14)
    assert fit.coefficients["p_value"].isna().all()
    assert fit.r_squared == 1


def test_a_row_alone_in_its_level_is_named_and_leaves_the_other_robust_errors(survey):
    survey["alone"] = np.arange(160) == 4
    fit = fit_regression(survey, "y", ["a", "alone"], robust=True)
    others = smf.ols("y ~ a", survey.drop(4)).fit(cov_type="HC3")
    at_row = np.array([1, survey["a"][4]])
    own_error = np.sqrt(others.scale + at_row @ others.cov_params() @ at_row)
    assert_allclose(fit.coefficients["std_error"], [*others.bse, own_error])
    assert np.isnan(fit.rows["cooks_distance"][4])
    assert "“alone: True”" in fit.notices[0].text


def test_a_later_edit_of_the_frame_leaves_the_fit_alone(survey):
    expected = smf.ols("y ~ a", survey).fit().resid
    fit = fit_regression(survey, "y", ["a"])
    survey.loc[0, "a"] = 1e6
    assert_allclose(fit.rows["residual"], expected)


@pytest.mark.parametrize(
    ("change", "model", "words"),
    [
        (lambda f: f.assign(y=3.3), {}, "constant"),
        (lambda f: f.head(2), {}, "3 terms but only 2"),
        (lambda f: f.head(1), {}, "Only one row"),
        (lambda f: f.head(0), {}, "no rows"),
        (lambda f: f.assign(a=np.nan), {}, "No row is complete"),
        (lambda f: f.assign(a=0.1, b=7.0), {}, "No chosen predictor varies"),
        (lambda f: f.assign(a=f["c"]), {"logs": ["a"]}, "zero or negative"),
        (lambda f: f.assign(a=f["a"] * 1e200), {}, "Change its units"),
        (lambda f: f.assign(a=pd.Timestamp("2020")), {}, "dates"),
        (lambda f: f.assign(y=f["group"]), {"log_response": True}, "not numeric"),
        (lambda f: f.assign(a=f["group"]), {"squares": ["a"]}, "no square"),
        (lambda f: f.drop(columns="a"), {}, "no column “a”"),
        (lambda f: f.rename(columns={"c": "a"}), {}, "more than one column"),
        (lambda f: f.astype({"a": str, "b": str}), {"interactions": [("a", "b")]}, "limits are"),
        (lambda f: f, {"predictors": [], "intercept": False}, "at least one"),
        (lambda f: f, {"predictors": ["y"]}, "chosen twice"),
        (lambda f: f, {"interactions": [("a", "c")]}, "not in this model"),
        (lambda f: f, {"interactions": ["ab"]}, "pair"),
        (lambda f: f, {"level": 95}, "between 0 and 1"),
    ],
)
def test_hard_cases_are_explained(survey, change, model, words):
    with pytest.raises(InputError, match=words):
        fit_regression(change(survey), "y", **{"predictors": ["a", "b"]} | model)
