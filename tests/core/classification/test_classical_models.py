import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, stats
from scipy.special import expit, softmax
from statsmodels.miscmodels.ordinal_model import OrderedModel

from core.classification import compare_classifiers
from core.classification.proportional_odds import brant_test, free_slopes_test
from core.classification.summaries import summarise_discriminant, summarise_logit
from core.examples import load_example
from core.problems import InputError


def compared(frame, predictors=("a", "b"), target="grade", **options):
    return compare_classifiers(frame, target, predictors, rounds=1, max_depth=1, **options)


def test_the_cumulative_summary_matches_statsmodels(survey):
    found = summarise_logit(compared(survey, ["a", "group"]))
    X = pd.get_dummies(survey[["a", "group"]], drop_first=True, dtype=float)
    theirs = OrderedModel(survey["grade"], X, distr="logit").fit(method="newton", disp=0)
    assert list(found.coefficients.index) == ["a", "group: north", "group: east"]
    assert_allclose(found.coefficients[["odds_low", "odds_high"]], np.exp(theirs.conf_int()[:3]), rtol=1e-4)
    assert_allclose(found.thresholds.iloc[0, :2], [theirs.params.iloc[3], theirs.bse.iloc[3]], rtol=1e-4)
    assert_allclose([found.aic, found.overall_test.statistic, found.overall_test.df], [theirs.aic, theirs.llr, 3])


def test_the_multinomial_summary_matches_statsmodels(survey):
    found = summarise_logit(compared(survey, ordered=False))
    theirs = sm.MNLogit(survey["grade"].cat.codes, sm.add_constant(survey[["a", "b"]])).fit(disp=0)
    assert_allclose(
        found.coefficients[["estimate", "std_error"]].T, [np.ravel(theirs.params.T), np.ravel(theirs.bse.T)]
    )
    assert_allclose(found.overall_test.p_value, theirs.llr_pvalue, rtol=1e-4)


def test_brants_test_matches_a_slow_twin(survey):
    X, y = sm.add_constant(survey[["a", "b"]]).to_numpy(), survey["grade"].cat.codes
    first, second = (sm.Logit(y > k, X).fit(disp=0) for k in (0, 1))
    A, B = first.cov_params().to_numpy(), second.cov_params().to_numpy()
    between = A @ (X.T * (second.predict() * (1 - first.predict()))) @ X @ B
    spread, difference = (A + B - between - between.T)[1:, 1:], (first.params - second.params).to_numpy()[1:]
    found = brant_test(compared(survey))
    assert_allclose(found.overall.p_value, stats.chi2.sf(difference @ np.linalg.solve(spread, difference), 2))
    assert_allclose(found.by_term["statistic"], difference**2 / np.diag(spread))


def test_free_slopes_match_a_general_optimiser(survey):
    X, y = sm.add_constant(survey[["a", "b"]]).to_numpy(), survey["grade"].cat.codes

    def deviance(parameters):
        p = np.diff(expit(X @ parameters.reshape(3, 2)), prepend=0, append=1)[np.arange(160), y]
        return -np.log(p.clip(1e-300)).sum()

    best = optimize.minimize(deviance, [-1, 1, 0, 0, 0, 0], method="SLSQP", tol=1e-12)
    found = free_slopes_test(compared(survey))
    assert_allclose(found.log_likelihood, -best.fun)
    assert (found.test.df, found.on_boundary) == (2, False)


def test_complete_separation_shows_no_estimate_and_no_test(survey):
    survey["grade"] = pd.qcut(survey["a"], 3, labels=["low", "mid", "high"])
    result = compared(survey)
    assert "separation" in [notice.code for notice in result.notices]
    assert summarise_logit(result).coefficients.isna().all(axis=None)
    with pytest.raises(InputError, match="separate"):
        brant_test(result)


def test_partial_separation_blanks_only_the_infinite_estimate(survey):
    survey["top"] = survey["grade"] == "high"
    survey["sure"] = survey["top"] & (survey.index % 4 == 0)
    table = summarise_logit(compared(survey, ["a", "sure"], "top")).coefficients
    rest = survey[~survey["sure"]]
    theirs = sm.Logit(rest["top"], sm.add_constant(rest["a"])).fit(disp=0)
    assert table.loc["sure: True"].isna().all()
    assert_allclose(table.loc["a"][:2], [theirs.params["a"], theirs.bse["a"]], rtol=1e-4)


def test_brants_test_does_not_exist_on_the_boundary(survey):
    survey["flag"] = (survey["grade"] != "low") & (survey.index % 2 == 0)
    result = compared(survey, ["flag"])
    with pytest.raises(InputError, match="separate the cut above “low”"):
        brant_test(result)
    assert free_slopes_test(result).on_boundary
    with pytest.raises(InputError, match="ordered classes"):
        brant_test(compared(survey, ordered=False))


def test_fishers_axes_on_iris_match_r():
    # From MASS 7.3-58.2 `lda`.
    iris = load_example("iris")
    found = summarise_discriminant(compared(iris, list(iris)[:4], "species"))
    assert_allclose(found.strengths[["singular_value", "share"]].T, [[48.6426, 4.5800], [0.9912, 0.0088]], atol=5e-5)
    assert_allclose(found.axes.iloc[:2], [[-0.8294, 0.0241], [-1.5345, 2.1645]], atol=5e-5)
    assert_allclose(found.scores.iloc[0], [-8.0618, 0.3004], atol=5e-5)


def test_the_course_report_on_iris_matches_r():
    # From `manova`, `cancor` and `lda`; Box's M from the determinants of `cov`.
    iris = load_example("iris")
    found = summarise_discriminant(compared(iris, list(iris)[:4], "species"))
    assert_allclose(found.strengths["eigenvalue"], [32.19193, 0.285391], rtol=1e-6)
    assert_allclose(found.strengths["canonical_correlation"], [0.9848209, 0.4711970], rtol=1e-6)
    assert_allclose(found.strengths["wilks_lambda"], [0.02343863, 0.7779734], rtol=1e-6)
    assert_allclose(found.strengths[["statistic", "df"]], [[546.1153, 8], [36.52966, 3]], rtol=1e-6)
    assert_allclose(found.standardised["LD1"], [-0.42695, -0.52124, 0.94726, 0.57516], atol=1e-5)
    assert_allclose(found.structure["LD1"], [0.22260, -0.11901, 0.70607, 0.63318], atol=1e-5)
    assert_allclose(found.centroids["LD1"], [-7.60760, 1.82505, 5.78255], atol=1e-5)
    assert_allclose([found.box.m, found.box.test.statistic, found.box.test.df], [146.6632, 140.9430, 20], rtol=1e-6)
    assert (found.box.unequal, found.within_chance) == (True, False)
    assert summarise_discriminant(compared(iris.assign(species=[0, 1] * 75), list(iris)[:4], "species")).within_chance


def test_coefficients_and_tests_use_the_complete_rows(survey):
    survey.loc[::4, "a"] = np.nan
    result, complete = compared(survey), survey.dropna()
    theirs = OrderedModel(complete["grade"], complete[["a", "b"]], distr="logit").fit(method="newton", disp=0)
    assert_allclose(summarise_logit(result).coefficients["estimate"], theirs.params[:2], rtol=1e-4)
    assert "120 complete rows" in result.notices[0].text
    assert summarise_discriminant(result).strengths.equals(summarise_discriminant(compared(complete)).strengths)
    survey.loc[survey["grade"] != "low", "a"] = np.nan
    with pytest.raises(InputError, match="all have one class"):
        summarise_logit(compared(survey))


def test_groups_cluster_the_logits_errors_and_withhold_the_discriminants_tests(survey):
    survey["top"], survey["person"] = survey["grade"] == "high", survey.index // 4
    result = compared(survey, target="top", groups="person")
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": survey["person"], "use_correction": False}}
    theirs = sm.Logit(survey["top"], sm.add_constant(survey[["a", "b"]])).fit(disp=0, **clustered)
    assert_allclose(summarise_logit(result).coefficients["std_error"], theirs.bse * np.sqrt(40 / 39), rtol=1e-6)
    found = summarise_discriminant(result)
    assert found.box is None
    assert found.strengths["p_value"].isna().all()


@pytest.mark.parametrize(("positive", "sign"), [("up", 1), ("down", -1)])
def test_the_positive_class_sets_the_sign_of_the_logit_and_the_axis(survey, positive, sign):
    survey["way"] = np.where(survey["grade"] == "high", "up", "down")
    result = compared(survey, target="way", positive=positive)
    assert np.sign(summarise_logit(result).coefficients.loc["a", "estimate"]) == sign
    assert np.sign(summarise_discriminant(result).axes.loc["a", "LD1"]) == sign


@pytest.mark.parametrize("priors", ["shares", "equal"])
def test_discriminants_follow_bayes_rule(survey, priors):
    frame = survey.head(70)
    result, X = compared(frame, priors=priors), frame[["a", "b"]]
    groups = [part for _, part in X.groupby(frame["grade"])]
    weights = [len(part) if priors == "shares" else 1 for part in groups]
    pooled = sum((len(part) - 1) * part.cov() for part in groups) / 67
    for model, spread in {"Quadratic discriminant": pd.DataFrame.cov, "Linear discriminant": lambda _: pooled}.items():
        scores = [stats.multivariate_normal(part.mean(), spread(part)).logpdf(X) for part in groups]
        expected = softmax(np.transpose(scores) + np.log(weights), axis=1)
        assert_allclose(result.predict(frame, model).iloc[:, 1:4], expected)
    functions = summarise_discriminant(result).functions.to_numpy()
    assert_allclose(softmax(sm.add_constant(X).to_numpy() @ functions, axis=1), expected)


def test_the_multinomial_logit_where_most_rows_are_certain():
    random = np.random.default_rng(1)
    x = random.uniform(-60, 60, 4_000)
    classes = (np.column_stack([-3 * (x + 10), 0 * x, 3 * (x - 10)]) + random.gumbel(size=(4_000, 3))).argmax(axis=1)
    result = compare_classifiers(pd.DataFrame({"x": x, "y": classes}), "y", ["x"], ordered=False, rounds=1, folds=2)
    theirs = sm.MNLogit(classes, sm.add_constant(x)).fit(disp=False, maxiter=100)
    ours = summarise_logit(result).coefficients
    assert_allclose(ours[["estimate", "std_error"]].T, [theirs.params.T.ravel(), theirs.bse.T.ravel()], rtol=1e-6)
