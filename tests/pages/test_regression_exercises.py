"""A course's exercises need no calculator. Expected figures are R's, from the formula beside each."""

from base64 import b64decode

import numpy as np
import pandas as pd
import pytest

from core.examples import load_example
from core.tables.steps import KeepRange
from tests.installed import ROOT
from tests.pages.test_reports import words_of
from tests.pages.test_scripts import assert_prints_the_report
from tests.pages.visitor import Visitor

RENAMED = {"Body Mass (g)": "mass", "Culmen Depth (mm)": "depth", "Species": "species", "Sex": "sex"}


def penguins():
    frame = pd.read_csv(ROOT / "docs" / "penguins_raw.csv")[list(RENAMED)].rename(columns=RENAMED)
    return frame.assign(species=frame["species"].str.split().str[0])


def fitted(frame, **choices):
    return Visitor().upload(frame).go("regression").choose(**choices)


def test_one_table_has_the_model_its_terms_and_the_residual():
    text = fitted(penguins(), response="mass", predictors=["depth", "species"]).text
    # anova(lm(mass ~ 1), fit), car::Anova(fit), logLik, AIC and BIC
    assert "Model 174,908,028 3 58,302,676 443.84 < 0.001 depth 28,043,814 1 28,043,814 213.49 < 0.001" in text
    assert "species 126,067,249 2 63,033,624 479.85 < 0.001 Residual 44,399,670 338" in text
    assert "Log-likelihood −2498.62, AIC 5007.24, BIC 5026.41." in text


def test_nested_models_show_what_their_test_is_made_of():
    visitor = fitted(penguins(), response="mass", predictors=["depth"]).tab("Compare").click("Keep this model")
    text = visitor.set("Predictors", ["depth", "species"]).text
    assert "Model 1 340 170,466,918 0.223 0.220" in text
    assert "Model 2 338 44,399,670 0.798 0.796" in text


@pytest.mark.parametrize(
    ("logs", "slopes"),
    [
        ([], ["Adelie 217.2 23.82 9.12", "Chinstrap 204.6 38.19 5.36", "Gentoo 369.4 32.75 11.28"]),
        (["depth"], ["Adelie 4030 438.3 9.19", "Chinstrap 3755 699.7 5.37", "Gentoo 5586 492.6 11.34"]),
    ],
)
def test_each_group_has_its_slope(logs, slopes):
    """lm(mass ~ species / depth)"""
    model = {"response": "mass", "predictors": ["depth", "species"], "interactions": ["depth*species"], "logs": logs}
    text = fitted(penguins(), **model).tab("Effects").text
    assert [row for row in slopes if row not in text] == []


def test_a_curve_has_no_slope():
    model = {"predictors": ["depth", "species"], "interactions": ["depth*species"], "squares": ["depth"]}
    assert "The slope of" not in fitted(penguins(), response="mass", **model).tab("Effects").text


def test_each_level_has_its_mean_or_its_median(tmp_path):
    visitor = fitted(penguins(), response="mass", predictors=["species"]).tab("Effects")
    assert "Gentoo 5076 41.68" in visitor.text
    assert "Gentoo 5051 4952 5152" in visitor.set("Logarithm of the response", True).text
    penguins().to_csv(tmp_path / "table.csv", index=False)
    assert_prints_the_report(visitor, tmp_path)


def test_the_script_prints_the_slopes_and_the_compared_models(tmp_path):
    link = "example=diabetes&predictors=bmi&predictors=sex&tab=Compare"
    visitor = Visitor("regression", link).click("Keep this model").choose(interactions=["sex*bmi"])
    assert "The slope of" in visitor.report()
    assert_prints_the_report(visitor, tmp_path)


def test_a_logit_has_its_deviances_and_its_findings_a_readable_odds_ratio():
    visitor = fitted(penguins(), response="sex", positive="MALE", predictors=["mass", "depth"])
    assert "Deviance 164.34, against 461.61 with no predictor." in visitor.text
    said = words_of(visitor.download("report"))
    assert "Each further 1000 of “mass” went with 195.6 times the odds of “MALE”" in said


def test_findings_give_sizes_in_the_responses_units():
    visitor = fitted(penguins(), response="mass", predictors=["sex"], log_response=True)
    assert "went with a 17.7% higher “mass”" in words_of(visitor.download("report"))  # exp(0.162686)
    findings = words_of(visitor.choose(predictors=["species"]).download("report")).partition("Methods")[0]
    assert "the median of “mass” is 5051 rather than 3673" in findings


def test_findings_own_up_to_uneven_spread_until_the_errors_allow_for_it():
    visitor = fitted(penguins(), response="mass", predictors=["depth", "species", "sex"])  # bptest: p = 0.0175
    doubt = "so these intervals and p-values may be wrong"
    assert doubt in visitor.report()
    assert doubt not in visitor.set("Robust errors (HC3)", True).report()
    assert doubt not in visitor.choose(predictors=["depth", "species"], robust=False).report()  # p = 0.251


@pytest.mark.parametrize(("own_effects", "advised"), [(0, True), (20, False)])
def test_an_overlapping_predictor_is_advised_away_only_if_it_is_not_needed(own_effects, advised):
    shared, a, b, noise = np.random.default_rng(0).normal(size=(4, 200))
    frame = pd.DataFrame({"a": shared + 0.05 * a, "b": shared + 0.05 * b})
    frame["y"] = own_effects * (frame["a"] - frame["b"]) + 0.2 * shared + noise
    visitor = fitted(frame, response="y", predictors=["a", "b"]).tab("Diagnostics")
    assert ("blurs their estimates" in visitor.text) == advised


def test_of_many_held_values_only_those_that_were_set_are_named():
    names = list(load_example("diabetes").columns[:8])
    visitor = Visitor("regression", "example=diabetes").choose(predictors=names, axis_x="bmi", axis_y="bp")
    assert "Held still" not in visitor.text
    assert "Held still: age = 70. Other predictors" in visitor.choose(**{"hold.age": 70}).text


def test_the_lesson_solves_many_terms_on_one_line():
    names = list(load_example("diabetes").columns[:6])
    visitor = Visitor("regression", "example=diabetes").choose(predictors=names).click("Lesson").set("My table", True)
    for _ in range(3):
        visitor.click("Next")
    assert [formula.value.count(r"\begin{array}") for formula in visitor.app.latex] == [0, 3]


def test_what_has_nothing_to_say_is_not_shown():
    separated = Visitor("regression", "example=iris&response=species").text
    assert "Infinite estimates are left blank" in separated
    assert "Odds ratio" not in separated
    visitor = Visitor().upload(penguins().assign(region="Anvers")).go("regression").tab("Predict")
    assert "“region” (constant)" in visitor.text
    text = visitor.choose(response="mass", predictors=["depth"]).text
    assert "(constant)" not in text
    assert "Extrapolated" not in text
    assert "Extrapolated" in visitor.edit(0, "depth", 99.0).text


def test_terms_can_be_tested_in_order(tmp_path):
    """anova(fit), and anova(logit, test = "Chisq")"""
    visitor = fitted(penguins(), response="mass", predictors=["depth", "species"])
    text = visitor.set("Test the terms in order (type I)", True).text
    assert "depth 48,840,779 1 48,840,779 371.81 < 0.001 species 126,067,249" in text
    penguins().to_csv(tmp_path / "table.csv", index=False)
    assert_prints_the_report(visitor.choose(response="depth", predictors=["mass", "species"]), tmp_path)
    assert "(type II)" in visitor.set("Robust errors (HC3)", True).text
    text = visitor.choose(response="sex", predictors=["mass", "depth"]).text
    assert "mass 1 64.96 < 0.001 depth 1 232.31 < 0.001" in text


def test_diagnostics_have_the_outlier_test_and_hosmer_lemeshow():
    """car::outlierTest(fit), and Pearson's χ² over cut(p, quantile(p, 0:10 / 10))"""
    visitor = fitted(penguins(), response="mass", predictors=["depth", "species"]).tab("Diagnostics")
    assert "Outlier (Bonferroni) 3.348 0.310 No row" in visitor.text
    visitor.choose(response="sex", positive="MALE", predictors=["mass", "depth"])
    assert "Hosmer-Lemeshow 4.17 8 0.842 No sign" in visitor.text


def test_the_reference_level_is_chosen_beside_the_model():
    """lm(mass ~ relevel(species, "Gentoo"))"""
    visitor = fitted(penguins(), response="mass", predictors=["species"]).set("Reference level of species", "Gentoo")
    assert "species: Adelie −1375 56.15" in visitor.text
    assert "against “Gentoo”" in visitor.choose(response="species", predictors=["mass"]).text


def test_a_table_of_counts_is_offered_its_rows():
    cells = pd.MultiIndex.from_product([["no", "yes"], ["a", "b", "c"], ["f", "m"]], names=["passed", "school", "sex"])
    counts = cells.to_frame(index=False).assign(Freq=[30, 25, 12, 9, 8, 5, 7, 9, 21, 16, 40, 33])
    visitor = Visitor().upload(counts)
    for page in ("data", "classification", "regression"):
        assert "“Freq” looks like a number of cases" in visitor.go(page).text
    assert visitor.click("Repeat the rows").set("Response", "passed").figures["Rows"] == "215"
    assert visitor.widget("Predictors").value == ["school", "sex"]
    assert "A case in row " in visitor.tab("Diagnostics").text


def test_findings_own_up_to_a_filter_an_interaction_and_a_bend(survey):
    table = survey.assign(y=survey["y"] + 0.3 * (survey["b"] - 6) ** 2 + survey["a"] * (survey["group"] == "north"))
    visitor = fitted(table, response="y", predictors=["a", "b", "group"], interactions=["a*group"])
    assert "The effect of “a” depends on “group” (p < 0.001)." in visitor.text
    said = words_of(visitor.add_step(KeepRange("c", 0, None)).download("report"))
    assert f"We kept {(table['c'] >= 0).sum()} of the file's 160 rows" in said
    assert "The effect of “a” depends on “group”" in said
    assert "The effect of “b” bent in a way that the model missed." in said
    assert "Add b²" not in said


def test_a_predictor_that_passes_only_alone_is_given_both_facts():
    basis = np.linalg.qr(np.c_[np.ones(100), np.random.default_rng(0).normal(size=(100, 5))])[0][:, 1:]
    table = pd.DataFrame(basis[:, :4], columns=list("abcd")).assign(y=basis @ [8, 2.2, 1, 0.5, np.sqrt(95)])
    visitor = fitted(table, response="y", predictors=list("abcd")).tab("Effects")
    # 2 * pt(-2.2, 95), and three times that
    assert "Its own test has p = 0.030, but chance could give that to one of 4 predictors." in visitor.text
    said = words_of(visitor.download("report"))
    assert "by its own test (p = 0.030), but not after Holm's correction (p = 0.091)" in said


def test_a_report_can_go_without_its_script(survey):
    visitor = fitted(survey, response="y", predictors=["a"])
    assert "fit_regression" in visitor.report()
    assert "fit_regression" not in visitor.set("End with the Python script", False).report()


def test_each_groups_line_ends_with_its_rows():
    x = np.r_[np.linspace(0, 10, 30), np.linspace(8, 100, 30)]
    table = pd.DataFrame({"x": x, "kind": ["low"] * 30 + ["high"] * 30, "y": np.sqrt(x) + np.sin(x)})
    visitor = fitted(table, response="y", predictors=["x", "kind"], interactions=["x*kind"])
    for tab in ("Estimates", "Effects"):
        line = next(trace for trace in visitor.tab(tab).traces if trace.get("name") == "low")
        assert 10 <= np.frombuffer(b64decode(line["x"]["bdata"])).max() < 15


def test_findings_give_each_groups_slope_in_place_of_their_average(survey):
    table = survey.assign(y=survey["y"] + survey["a"] * (survey["group"] == "north"))
    said = words_of(fitted(table, response="y", predictors=["a", "group"], interactions=["a*group"]).download("report"))
    findings = said.split("Methods")[0]
    for group, rows in table.groupby("group"):
        slope = np.polyfit(rows["a"], rows["y"], 1)[0]
        assert f"At “group” = “{group}”: “y” is {slope:#.3g} higher for each unit more of “a”." in findings
    assert "relation with “group”" not in findings


def test_a_logged_predictor_is_told_by_a_rise_of_a_tenth(survey):
    table = survey.assign(y=np.exp(survey["c"] / 10) * survey["b"] ** 2)
    visitor = fitted(table, response="y", predictors=["b"], logs=["b"], log_response=True)
    slope = np.polyfit(np.log(table["b"]), np.log(table["y"]), 1)[0]
    said = words_of(visitor.download("report"))
    assert f"{100 * (1.1**slope - 1):.1f}% higher for each 10% more of “b” (for its logarithm, b = {slope:.3f}" in said
