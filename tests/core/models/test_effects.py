import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.stats.multitest import multipletests
from statsmodels.tools.numdiff import approx_fprime

from core.models.effects import average_predictions, pairwise_differences
from core.problems import InputError
from core.regression import fit_regression

TERMS = {"predictors": ["group", "a", "b"], "logs": ["b"], "squares": ["a"], "interactions": [("a", "group")]}


@pytest.fixture
def survey(survey):
    codes = survey["grade"].cat.codes
    return survey.assign(top=codes == 2, is_top=(codes == 2) * 1, kind=survey["grade"].cat.as_unordered(), code=codes)


def design_matrix(frame):
    north, east, a = frame["group"] == "north", frame["group"] == "east", frame["a"]
    return np.column_stack([np.ones(len(frame)), north, east, a, a * north, a * east, np.log(frame["b"]), a**2])


def slow_effect(theirs, frame):
    """The mean of statsmodels' predictions, with errors from numerical derivatives."""
    exog = design_matrix(frame)[:, -theirs.model.exog.shape[1] :]

    def mean(flat):
        return np.atleast_1d(theirs.model.predict(flat.reshape(theirs.params.shape, order="F"), exog).mean(axis=0))

    flat = np.ravel(theirs.params, order="F")
    slopes = np.atleast_2d(approx_fprime(flat, mean, centered=True))
    return np.column_stack([mean(flat), np.sqrt(np.diag(slopes @ np.asarray(theirs.cov_params()) @ slopes.T))])


THEIRS = {
    "y": lambda frame, X: sm.OLS(frame["y"], X).fit(),
    "top": lambda frame, X: sm.Logit(frame["is_top"], X).fit(disp=0),
    "kind": lambda frame, X: sm.MNLogit(frame["code"], X).fit(disp=0),
    "grade": lambda frame, X: OrderedModel(frame["grade"], X[:, 1:], distr="logit").fit(method="newton", disp=0),
}


@pytest.mark.parametrize("response", THEIRS)
def test_effects_match_a_slow_twin(survey, response):
    fit, theirs = fit_regression(survey, response, **TERMS), THEIRS[response](survey, design_matrix(survey))
    for name, at in {"a": [3.0, 6.5], "b": [4.0], "group": ["east", "south"]}.items():
        expected = np.vstack([slow_effect(theirs, survey.assign(**{name: value})) for value in at])
        assert_allclose(
            fit.effect(name, at)[["fit", "std_error"]], expected, rtol=1e-3 if response == "grade" else 1e-6
        )
    by_group = fit.effect("a", [4.0], by="group").loc["north"]
    expected = slow_effect(theirs, survey.assign(a=4.0, group="north"))
    assert_allclose(by_group[["fit", "std_error"]], expected, rtol=1e-3)


def test_a_band_of_probabilities_stays_between_zero_and_one(survey):
    table = fit_regression(survey, "top", ["a"]).effect("a", [-5, 5, 20])
    assert ((table["ci_low"] > 0) & (table["ci_low"] < table["fit"]) & (table["ci_high"] < 1)).all()


def test_the_usual_values(survey):
    fit = fit_regression(survey, "y", ["a", "is_top", "b"], interactions=[("a", "b")])
    assert list(fit.effect("is_top").index) == [0, 1]
    assert_allclose(fit.effect("a").index[[0, -1]], [survey["a"].min(), survey["a"].max()])
    assert_allclose(average_predictions(fit, "a", by="b").by_values, survey["b"].quantile([0.25, 0.5, 0.75]), rtol=0.02)


def test_a_logit_may_average_a_sample(survey):
    fit = fit_regression(survey, "top", ["a", "b"])
    sampled = average_predictions(fit, "a", max_rows=120)
    assert sampled.n_rows == 120
    assert_allclose(sampled.table["fit"], fit.effect("a")["fit"], atol=0.03)


def test_an_empty_cell_has_no_mean(survey):
    frame = survey[~(survey["top"] & (survey["group"] == "east"))]
    fit = fit_regression(frame, "y", ["group", "top"], interactions=[("group", "top")])
    cells = frame.groupby(["top", "group"], observed=False)["y"].mean()
    assert_allclose(fit.effect("group", by="top")["fit"], cells)
    assert fit.effect("group")["fit"].isna().tolist() == [False, False, True]


def test_pairwise_differences_match_statsmodels(survey):
    found = pairwise_differences(average_predictions(fit_regression(survey, "y", ["group", "a"]), "group"))
    theirs = smf.ols("y ~ group + a", survey).fit().t_test([[0, 1, 0, 0], [0, 0, 1, 0], [0, -1, 1, 0]])
    assert list(found.index) == ["north − south", "east − south", "east − north"]
    assert_allclose(found[["estimate", "std_error"]].T, [theirs.effect, theirs.sd])
    assert_allclose(found["p_adjusted"], multipletests(theirs.pvalue, method="holm")[1])


def test_differences_are_named_by_line_and_class(survey):
    fit = fit_regression(
        survey.assign(side=survey["c"] > 0), "grade", ["group", "side"], interactions=[("group", "side")]
    )
    found = pairwise_differences(average_predictions(fit, "side", by="group"))
    means = fit.effect("side", by="group")["fit"]
    expected = means["north", "True", "high"] - means["north", "False", "high"]
    assert_allclose(found.loc["group: north · True − False · P(high)", "estimate"], expected)


@pytest.mark.parametrize(
    ("name", "at", "words"),
    [
        ("c", None, "not in this model"),
        ("group", ["west"], "not a level"),
        ("b", [0], "no logarithm"),
        ("a", [], "at least one"),
    ],
)
def test_impossible_values_are_explained(survey, name, at, words):
    with pytest.raises(InputError, match=words):
        fit_regression(survey, "y", **TERMS).effect(name, at)


def test_too_many_levels_have_no_pairs(survey):
    fit = fit_regression(survey.assign(many=pd.Categorical(survey.index % 31)), "y", ["many"])
    with pytest.raises(InputError, match="31 levels"):
        pairwise_differences(average_predictions(fit, "many"))
