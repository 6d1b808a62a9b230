import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.regression import fit_regression


def test_intervals_match_statsmodels(survey):
    fit = fit_regression(survey, "y", ["a", "b", "group"], interactions=[("a", "group")], logs=["b"], level=0.8)
    new = pd.DataFrame({"group": ["east", "north"], "b": [3.0, 8.0], "a": [4, 6], "other": "ignored"})
    theirs = smf.ols("y ~ a * group + np.log(b)", survey).fit().get_prediction(new).summary_frame(0.2)
    assert_allclose(fit.predict(new).iloc[:, :6], theirs)


def test_a_row_that_cannot_be_predicted_stays_with_its_reason(survey):
    fit = fit_regression(survey, "y", ["b", "group"], logs=["b"])
    new = pd.DataFrame({"b": [5, 5, None, "five", -1], "group": ["south", "west", "south", None, "east"]})
    found = fit.predict(new)
    assert found["fit"].notna().tolist() == [True, False, False, False, False]
    assert found["note"].tolist() == [
        "",
        "“west” in “group” is not a level the model has seen",
        "“b” is missing",
        "“five” in “b” is not a usable number; “group” is missing",
        "“b” is not positive, so it has no logarithm",
    ]


def test_levels_match_whether_read_as_numbers_or_text(survey):
    survey["code"] = pd.Categorical(np.tile(["1", "2"], 80))
    found = fit_regression(survey, "y", ["code"]).predict(pd.DataFrame({"code": [2.0, 1.0]}))
    assert_allclose(found["fit"], [survey["y"][1::2].mean(), survey["y"][::2].mean()])


def test_extrapolation_is_flagged_outside_a_range_and_off_the_cloud(survey):
    survey["near"] = survey["a"] + 0.01 * survey["c"]
    new = pd.DataFrame({"a": [5, 50, 3], "near": [5, 50, 7]})
    found = fit_regression(survey, "y", ["a", "near"]).predict(new)
    assert found["extrapolated"].tolist() == [False, True, True]
    assert "outside the range" in found["note"][1]
    assert "no combination" in found["note"][2]


def test_a_case_that_breaks_a_dependence_is_flagged(survey):
    fit = fit_regression(survey.assign(twin=2 * survey["a"]), "y", ["a", "twin"])
    assert fit.predict(pd.DataFrame({"a": [5, 5], "twin": [10, 11]}))["extrapolated"].tolist() == [False, True]
