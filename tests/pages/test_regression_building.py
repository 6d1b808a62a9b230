"""Building a model on the Regression page, as a student would."""

import re
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from core.regression import fit_regression
from pages.document.sentences import summary
from tests.installed import run_python
from tests.pages.visitor import Visitor


def opened(frame, response="y", predictors=("a", "b")):
    return Visitor().upload(frame).go("regression").set("Response", response).set("Predictors", list(predictors))


def test_a_zero_one_column_becomes_a_logit_in_one_click(survey):
    survey = survey.assign(y=(survey["grade"] == "high") * 1, a=survey["a"] * 10_000)
    visitor, theirs = opened(survey).click("Fit a logit to this 0/1 column"), smf.logit("y ~ a + b", survey).fit(disp=0)
    assert visitor.figures["McFadden's R²"] == f"{theirs.prsquared:.3f}"
    assert f"10,000 {np.exp(10_000 * theirs.params['a']):.3f}" in visitor.text
    assert "the probability that “y” is “1” rises" in visitor.text
    assert "Newton's steps" in visitor.tab("Matrices").text
    assert "No sign that the logit bends" in visitor.tab("Diagnostics").text


def test_an_interaction_with_a_category_draws_a_line_for_each_level(survey):
    visitor = opened(survey, predictors=["a", "b", "group"]).set("Interactions", [("a", "group")])
    assert {"east", "north", "south"} == {t["name"] for t in visitor.traces if t["mode"] == "lines" and t["showlegend"]}
    assert "group: " not in visitor.tab("Effects").text
    assert "south − north" in visitor.text
    assert len(visitor.charts) >= 3


def test_kept_models_share_their_rows_and_can_be_taken_up_again(survey):
    survey.loc[:19, "b"] = np.nan
    visitor = opened(survey, predictors=["a"]).tab("Compare").click("Keep this model").click("Add “b”")
    small, big = (smf.ols(formula, survey.dropna()).fit() for formula in ("y ~ a", "y ~ a + b"))
    assert "refitted on the 140 rows" in visitor.text
    assert f"{big.compare_f_test(small)[0]:.2f} < 0.001 {big.aic + 2:.2f}" in visitor.text
    assert "Model 2 predicts held-out rows" in visitor.text
    assert visitor.click("Keep this model").click("Use").widget("Predictors").value == ["a"]
    assert "Model 2 (current)" in visitor.click("Remove").text


def test_kept_models_are_in_the_link_the_report_and_the_script(tmp_path):
    link = (
        "example=diabetes&predictors=bmi&predictors=sex&powers=bmi*3&log_response=1&weights=age&tab=Compare&without=3"
    )
    visitor = Visitor("regression", link).click("Keep this model").set("Add powers up to", [])
    assert Visitor("regression", urlencode(visitor.link, doseq=True)).text == visitor.text
    assert "powers of bmi to 3" in visitor.download("report")
    aic = re.search(r"Model 1 437 .*? – ([\d,]+\.\d\d) ", visitor.text)[1].replace(",", "")
    printed = run_python(visitor.app.code[0].value + "\nprint(f'{compared.table.aic.iloc[0]:.2f}')", tmp_path)
    assert printed.splitlines()[-1] == aic


def test_the_script_of_a_cumulative_logit_prints_its_tests(tmp_path):
    printed = run_python(Visitor("regression", "example=sleep&response=Sleep+quality").app.code[0].value, tmp_path)
    assert all(words in printed for words in ("Thresholds", "good | fair", "BrantTest", "Verdict"))


@pytest.mark.parametrize(
    ("response", "button", "afterwards"),
    [
        (lambda f: (f["a"] - 5) ** 2 + f["c"], "Add a²", "No sign of a bend"),
        (
            lambda f: np.exp(f["a"] / 5 + f["c"]),
            "Take the logarithm of the response",
            "No sign that the errors are not",
        ),
        (lambda f: f["a"] + f["c"] * f["b"] ** 2, "Use robust errors (HC3)", "The standard errors allow for that"),
    ],
)
def test_advice_has_a_button_that_mends_the_fault(survey, response, button, afterwards):
    visitor = opened(survey.assign(y=response(survey))).tab("Diagnostics")
    assert afterwards not in visitor.text
    assert afterwards in visitor.click(button).text
    assert button not in [each.label for each in visitor.app.button]


def test_codes_are_offered_as_a_category(survey):
    survey["region"] = survey.index % 4 + 1
    survey["y"] += 4 * (survey["region"] == 2)
    visitor = opened(survey, predictors=["a", "region"]).click("Treat “region” as a category")
    assert "Reference levels: region: 1" in visitor.text


def test_a_row_alone_in_its_level_leaves_robust_errors_standing(survey):
    survey["group"] = survey["group"].astype(str).where(survey.index != 6, "west")
    visitor = opened(survey, predictors=["a", "group"]).set("Robust errors (HC3)", True)
    assert "A row is alone in “group: west”" in visitor.text
    assert "Of leverage 1: “Row 7”" in visitor.text
    assert "1 row has leverage 1 (“Row 7”)" in visitor.tab("Diagnostics").text


def test_a_second_file_with_the_response_gets_its_test_error(survey):
    visitor = opened(survey[:100]).tab("Predict").set("New cases", "file")
    visitor.app.file_uploader[-1].set_value(("test.csv", survey[100:].to_csv(index=False).encode(), "text/csv"))
    misses = survey["y"][100:] - smf.ols("y ~ a + b", survey[:100]).fit().predict(survey[100:])
    assert f"Model {np.sqrt((misses**2).mean()):.3f}" in visitor.run().text


def test_thirty_terms_have_one_whole_equation_and_table():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 36))).add_prefix("x")
    visitor = opened(frame, "x0", list(frame)[1:])
    assert visitor.text.count("x0 = ") == visitor.text.count("·x35") == 1
    assert not any("chalk-table long" in element.proto.body for element in visitor.app.html)


@pytest.mark.parametrize(
    ("response", "options", "sentence"),
    [
        (lambda f: 3 * f["year"], {}, "“y” is 3.00 higher for each unit more of “year”."),
        (
            lambda f: np.exp(5 - (f["year"] - 1970) / 10),
            {"log_response": True},
            "“y” is 9.52% lower for each unit more of “year”.",
        ),
        (lambda f: 1e3 * np.log(f["year"]), {"logs": ["year"]}, "“y” is 95.3 higher for each 10% more of “year”."),
        (
            lambda f: 900 - (f["year"] - 1974) ** 2,
            {"squares": ["year"]},
            "Near “year” = 1974, the mean of “y” peaks at 900, against 324 at 1950.",
        ),
    ],
)
def test_the_summary_gives_direction_and_size(response, options, sentence):
    frame = pd.DataFrame({"year": np.arange(1950, 1987)})
    frame["y"] = response(frame) + np.random.default_rng(0).normal(size=37) / 1e4
    assert summary(fit_regression(frame, "y", ["year"], **options)) == [sentence]


def test_noise_names_no_predictor(survey):
    assert "than chance alone could" in summary(fit_regression(survey, "c", ["a", "b", "group"]))[0]


def test_a_number_with_two_values_is_told_by_its_two_means():
    frame = pd.DataFrame({"treated": [0] * 9 + [1] * 3, "y": [19, 20, 21] * 3 + [11, 12, 13]})
    assert summary(fit_regression(frame, "y", ["treated"])) == [
        "As “treated” goes from 0 to 1, the mean of “y” falls from 20 to 12."
    ]


def test_classes_are_ordered_in_the_sidebar_and_an_interaction_is_drawn_for_each(survey):
    survey["grade"], order = survey["grade"].astype(str), list(survey["grade"].cat.categories)
    visitor = opened(survey, "grade", ["a", "group"])
    assert "The model is a multinomial logit" in visitor.text
    assert "The model is a cumulative logit" in visitor.set("Class order, if there is one", order).text
    assert "adjusted for the other predictors" in visitor.text
    visitor.set("Interactions", [("a", "group")]).tab("Effects")
    assert "An interaction is drawn for one class" in visitor.text
    visitor.set("Effect of", "a")
    assert len({str(trace["y"]) for trace in visitor.traces if trace.get("name") == "east"}) == len(order)


def test_a_robust_f_is_not_passed_off_as_a_ratio_of_mean_squares():
    assert "not the ratio of the mean squares" in Visitor("regression", "robust=1").text


def test_levels_are_told_by_their_means():
    frame = pd.DataFrame({"dose": ["low"] * 3 + ["high"] * 3, "y": [19.5, 20.5, 21.5, 11.5, 12.5, 13.5]})
    assert summary(fit_regression(frame, "y", ["dose"])) == [
        "Where “dose” is “low” rather than “high”, the mean of “y” is 20.5 rather than 12.5."
    ]
