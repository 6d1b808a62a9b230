import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import special, stats
from statsmodels.miscmodels.ordinal_model import OrderedModel

from core.models.newton import maximise
from core.models.response import is_zero_one, likely_event
from core.problems import InputError
from core.regression import fit_regression

TERMS = {"predictors": ["group", "a", "b"], "squares": ["b"], "interactions": [("a", "b")]}
FORMULA = "group + a + b + I(b**2) + a:b"


@pytest.fixture
def survey(survey):
    codes = survey["grade"].cat.codes
    return survey.assign(
        top=np.where(codes == 2, "yes", "no"),
        is_top=(codes == 2) * 1,
        kind=survey["grade"].cat.as_unordered(),
        code=codes,
        person=np.arange(160) % 40,
    )


def glm(formula, frame):
    return smf.glm(f"is_top ~ {formula}", frame, family=sm.families.Binomial()).fit(tol=1e-13)


def ordered_model(survey):
    model = OrderedModel.from_formula(f"grade ~ {FORMULA}", survey, distr="logit")
    return model, model.fit(method="newton", disp=0)


def test_logistic_regression_matches_statsmodels(survey):
    fit, theirs = fit_regression(survey, "top", **TERMS), smf.logit(f"is_top ~ {FORMULA}", survey).fit(disp=0)
    expected = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()])
    assert (fit.kind, fit.coefficients.index[0], fit.model.maximum.ending) == ("logistic", "Intercept", "converged")
    assert_allclose(fit.coefficients, np.column_stack([expected, np.exp(expected[:, [0, 4, 5]])]), rtol=1e-6)
    nagelkerke = (1 - np.exp(-theirs.llr / 160)) / (1 - np.exp(theirs.llnull / 80))
    assert_allclose(
        [fit.aic, fit.bic, fit.mcfadden_r_squared, fit.nagelkerke_r_squared, fit.overall_test.statistic],
        [theirs.aic, theirs.bic, theirs.prsquared, nagelkerke, theirs.llr],
    )


def test_its_rows_and_predictions_match_statsmodels(survey):
    fit, theirs = fit_regression(survey, "top", **TERMS), glm(FORMULA, survey)
    influence = theirs.get_influence()
    expected = [theirs.fittedvalues, theirs.resid_deviance, influence.hat_matrix_diag, influence.cooks_distance[0]]
    assert_allclose(fit.rows.iloc[:, 2:].T, expected, rtol=1e-6)
    assert_allclose(fit.predict(survey).iloc[:, :4], theirs.get_prediction(survey).summary_frame(), rtol=1e-6)
    odd = fit.predict(pd.DataFrame({"group": ["west", "east"], "a": [5, 50], "b": 5}))
    assert odd["predicted"].isna().tolist() == odd["fit"].isna().tolist() == [True, False]
    assert odd["extrapolated"].tolist() == [False, True]


def test_each_term_is_tested_after_those_that_do_not_contain_it(survey):
    pairs = {
        "group": (FORMULA, "a + b + I(b**2) + a:b"),
        "a": ("group + a + b + I(b**2)", "group + b + I(b**2)"),
        "b": ("group + a + b", "group + a"),
        "b²": (FORMULA, "group + a * b"),
        "a × b": (FORMULA, "group + a + b + I(b**2)"),
    }
    expected = {term: glm(less, survey).deviance - glm(more, survey).deviance for term, (more, less) in pairs.items()}
    fit = fit_regression(survey, "top", **TERMS)
    assert fit.term_tests["statistic"].to_dict() == pytest.approx(expected)
    whole = glm("group + a", survey).deviance - glm(FORMULA, survey).deviance
    assert_allclose(fit.predictor_tests.loc["b", ["statistic", "df"]], [whole, 3])


def test_the_multinomial_logit_matches_statsmodels(survey):
    fit, theirs = fit_regression(survey, "kind", **TERMS), smf.mnlogit(f"code ~ {FORMULA}", survey).fit(disp=0)
    assert fit.coefficients.index[7] == "high · Intercept"
    expected = [np.ravel(theirs.params.T), np.ravel(theirs.bse.T)]
    assert_allclose(fit.coefficients[["estimate", "std_error"]].T, expected, rtol=1e-6)
    assert_allclose(fit.predict(survey).iloc[:, :3], theirs.predict())
    assert_allclose(fit.rows["deviance"].sum(), -2 * theirs.llf)


def test_the_cumulative_logit_matches_statsmodels(survey):
    fit, (model, theirs) = fit_regression(survey, "grade", **TERMS), ordered_model(survey)
    assert_allclose(fit.coefficients[["estimate", "std_error"]].T, [theirs.params[:-2], theirs.bse[:-2]], rtol=2e-3)
    assert_allclose(fit.thresholds["estimate"], model.transform_threshold_params(theirs.params)[1:-1], rtol=1e-3)
    assert list(fit.thresholds.index) == ["low | mid", "mid | high"]


@pytest.mark.parametrize("response", ["top", "kind", "grade"])
def test_clustered_errors_are_the_sandwich_of_statsmodels_scores(survey, response):
    if response == "grade":
        model, theirs = ordered_model(survey)
    else:
        model = (smf.logit if response == "top" else smf.mnlogit)(
            f"{'is_top' if response == 'top' else 'code'} ~ {FORMULA}", survey
        )
        theirs = model.fit(disp=0)
    totals = pd.DataFrame(model.score_obs(np.ravel(theirs.params, order="F"))).groupby(survey["person"]).sum()
    covariance = np.cov((totals.to_numpy() @ np.asarray(theirs.cov_params())).T) * 40
    table = fit_regression(survey, response, groups="person", **TERMS).coefficients
    assert_allclose(table["std_error"], np.sqrt(np.diag(covariance))[: len(table)], rtol=3e-3)
    assert_allclose(table["p_value"], 2 * stats.t.sf(table["statistic"].abs(), 39))


def test_grouped_terms_have_hotellings_f(survey):
    theirs = smf.logit("is_top ~ group + a", survey).fit(
        disp=0, cov_type="cluster", cov_kwds={"groups": survey["person"]}
    )
    # statsmodels also multiplies a logit's covariance by (n - 1)/(n - k).
    wald = theirs.wald_test(np.eye(4)[1:3], scalar=True).statistic * 159 / 156
    found = fit_regression(survey, "top", ["group", "a"], groups="person").term_tests
    assert_allclose(found.loc["group", "p_value"], stats.f.sf(wald * 38 / 78, 2, 38), rtol=1e-6)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_long_table_starts_from_a_part_and_ends_in_the_same_place(n_classes):
    random = np.random.default_rng(0)
    X = random.normal(size=(45_000, 2))
    y = np.digitize(X[:, 0] + random.logistic(size=len(X)), [0, 1][: n_classes - 1])
    fit = fit_regression(pd.DataFrame(X, columns=["a", "b"]).assign(y=pd.Categorical(y)), "y", ["a", "b"])
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0)
    assert_allclose(
        fit.coefficients[["estimate", "std_error"]].T, [theirs.params.T.ravel(), theirs.bse.T.ravel()], 2e-6
    )
    assert_allclose(fit.log_likelihood, theirs.llf, rtol=1e-12)


def test_a_large_tables_predictors_have_walds_test():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(20_000, 10))).add_prefix("x")
    y = frame["x0"] / 20 > random.logistic(size=20_000)
    found = fit_regression(frame.assign(y=y), "y", list(frame)).predictor_tests
    assert_allclose(found["p_value"], sm.Logit(y, sm.add_constant(frame)).fit(disp=0).pvalues[1:], rtol=1e-6)


def test_the_positive_class_turns_the_signs(survey):
    usual, turned = (fit_regression(survey, "top", ["a"], positive=name) for name in ("yes", "no"))
    assert (usual.outcomes, turned.outcomes) == (("yes",), ("no",))
    assert_allclose(turned.coefficients["estimate"], -glm("a", survey).params)


@pytest.mark.parametrize(
    ("classes", "counts", "event"),
    [
        (("no", "yes"), (5, 95), "yes"),
        (("Churned", "Stayed"), (70, 30), "Churned"),
        (("0", "1"), (1, 9), "1"),
        (("not ill", "ill"), (1, 9), "ill"),
        (("cat", "dog"), (3, 9), "cat"),
        (("cat", "dog"), (5, 5), "dog"),
    ],
)
def test_the_likely_event(classes, counts, event):
    assert likely_event(classes, counts) == event


def test_only_a_column_of_zeros_and_ones_is_offered_a_logit():
    assert [is_zero_one(np.array(cells)) for cells in ([0, 1, np.nan], [1.0, 1], [0.0, 1, 2])] == [True, False, False]


def test_the_intercept_alone_gives_the_shares(survey):
    binary, ordered = (fit_regression(survey, name, []) for name in ("top", "grade"))
    assert_allclose(binary.coefficients["estimate"], special.logit(survey["is_top"].mean()))
    assert_allclose(ordered.predict(survey).iloc[0, :3].tolist(), np.bincount(survey["code"]) / 160)
    assert ordered.term_tests.empty
    assert ordered.overall_test.df == 0


def test_a_term_that_is_set_aside_keeps_its_row_and_its_product(survey):
    survey["twin"] = 2 * survey["a"] + 1
    fit = fit_regression(survey, "top", ["a", "twin", "b"], interactions=[("twin", "b")])
    assert fit.coefficients.loc["twin"].isna().all()
    assert_allclose(fit.coefficients["estimate"].dropna(), glm("a + b + twin:b", survey).params, rtol=1e-6)


def test_separation_is_named_and_blanks_only_what_is_infinite(survey):
    survey["sure"] = (survey["top"] == "yes") & (survey.index % 4 == 0)
    fit = fit_regression(survey, "top", ["a", "sure"])
    assert fit.model.maximum.ending == "separated"
    assert "“sure: True”" in fit.notices[0].text
    assert_allclose(fit.coefficients["estimate"], [*glm("a", survey[~survey["sure"]]).params, np.nan], rtol=1e-6)
    grouped = fit_regression(survey, "top", ["a", "sure"], groups="person")
    assert grouped.term_tests["p_value"].isna().tolist() == [False, True]
    whole = fit_regression(survey.assign(top=survey["a"] > 5), "top", ["a"])
    assert "completely" in whole.notices[0].text
    assert whole.coefficients.isna().all(axis=None)
    assert whole.effect("a")["std_error"].isna().all()


def test_newton_says_when_no_step_helps():
    def wrong_gradient(x):
        return -5 - float(x @ x), np.ones(1), lambda: np.eye(1)

    assert maximise(wrong_gradient, np.ones(1)).ending == "stalled"


def test_a_logit_loads_no_numba():
    script = (
        "import sys, pandas; from core.regression import fit_regression;"
        "fit_regression(pandas.DataFrame({'x': range(6), 'y': list('ababba')}), 'y', ['x']).coefficients;"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("response", "options", "words"),
    [
        ("top", {"weights": "b"}, "for least squares"),
        ("top", {"robust": True}, "for least squares"),
        ("top", {"intercept": False}, "always has its intercept"),
        ("top", {"positive": "maybe"}, "no class “maybe”"),
        ("grade", {"positive": "low"}, "two classes"),
        ("one", {"positive": "same"}, "constant"),
        ("name", {}, "160 classes"),
        ("top", {"groups": "one"}, "all in one group"),
        ("top", {"groups": "top"}, "one role"),
    ],
)
def test_hard_cases_are_explained(survey, response, options, words):
    with pytest.raises(InputError, match=words):
        fit_regression(survey.assign(one="same", name=survey["a"].astype(str)), response, ["a"], **options)
