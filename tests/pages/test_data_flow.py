"""How the table, and what is done to it, reach the analyses."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

from tests.pages.visitor import Visitor


def r_squared(frame, formula="y ~ a + b"):
    return f"{smf.ols(formula, frame).fit().rsquared:.3f}"


@pytest.fixture
def visitor(survey):
    return Visitor().upload(survey)


def test_the_table_and_choices_survive_page_switches(visitor, survey):
    visitor.go("regression").set("Predictors", ["c", "group"]).go("pca").set("Matrix", "covariance").go("data")
    assert visitor.go("regression").figures["R²"] == r_squared(survey, "y ~ c + group")
    assert "Covariance matrix" in visitor.go("pca").text


def test_a_second_table_with_the_same_names_shows_nothing_stale(visitor, survey):
    visitor.tab("Filter").set("Filter by", "group").set("Keep these levels", ["east"])
    visitor.go("pca").set("Components to keep", 4).go("regression").set("Predictors", ["c"])
    other = survey[["a", "b", "y"]].tail(50)
    visitor.go("data").upload(other)
    assert visitor.go("regression").figures["R²"] == r_squared(other)
    assert visitor.go("pca").figures["Kept"].endswith("of 3")


def test_a_refused_file_loses_nothing(visitor, survey):
    visitor.go("regression").set("Predictors", ["a"]).go("data").upload("a,b\n1,2\n3,4,5\n6,7\n", "bad.csv")
    assert "Line 3" in visitor.text
    assert visitor.go("regression").figures["R²"] == r_squared(survey, "y ~ a")


def test_an_ambiguous_file_asks_and_takes_the_answer():
    visitor = Visitor().upload("a\tb\nx\t1,234\ny\t2,345\n")
    assert "decimal mark or a thousands separator" in visitor.text
    assert b'"x",1234' in visitor.click("A thousands separator").tab("Table").download("table.csv")


def test_missing_codes_strays_and_totals_hold_in_the_analyses(survey):
    frame = survey[["a", "b", "y"]].astype(object)
    frame.loc[0, "a"], frame.loc[1, "b"], frame.loc[160] = 9999, "absent", ["Total", 1, 1]
    visitor = Visitor().upload(frame).set("Missing-value codes", "9999").set("Leave out the totals row", True)
    visitor.click("Treat the words in “b” as missing").go("regression")
    assert (visitor.figures["Rows"], visitor.figures["R²"]) == ("158", r_squared(survey[2:]))


def test_filters_flow_into_every_analysis_and_are_shown(visitor, survey):
    visitor.tab("Filter").set("From", 4.0).set("Filter by", "group").set("Keep these levels", ["east", "north"])
    kept = survey.query("a >= 4 and group != 'south'")
    for page in ("pca", "classification", "regression"):
        assert f"keeping {len(kept)} of 160 rows" in visitor.go(page).text
    assert visitor.set("Predictors", ["a", "b"]).figures["R²"] == r_squared(kept)
    assert visitor.go("data").click("Clear all filters").go("pca").figures["Rows"] == "160"


def test_a_class_keeps_one_colour_on_every_page_under_a_filter(visitor):
    def colours():
        traces = [trace for trace in visitor.traces if trace.get("mode") == "markers"]
        return {trace["name"]: trace["marker"]["color"] for trace in traces if trace["name"] in ("low", "mid")}

    visitor.tab("Filter").set("Filter by", "grade").set("Keep these levels", ["low", "mid"]).tab("Plot")
    on_data = colours()
    visitor.go("classification").tab("At this round").set("View", "regions")
    assert len(on_data) == 2
    assert colours() == on_data


def test_a_change_that_does_not_fit_is_refused(visitor):
    assert "leaves no rows" in visitor.tab("Filter").set("From", 1e6).text
    assert "cannot be numeric" in visitor.tab("Columns").set("Change a column", "group").set("Kind", "numeric").text
    assert visitor.widget("Kind").value == "nominal"


def test_text_is_ordered_only_once_the_user_gives_the_order(visitor):
    visitor.tab("Columns").set("Change a column", "grade").set("Kind", "ordered")
    assert "Multinomial logit" in visitor.go("classification").text
    visitor.go("data").set("Order, from low to high", ["low", "mid", "high"])
    assert "low < mid < high" in visitor.go("classification").tab("Models").text


def test_the_reference_level_survives_a_rereading(visitor):
    visitor.tab("Columns").set("Change a column", "group").set("Reference level", "north").set(
        "Missing-value codes", "-9"
    )
    assert "Reference levels: group: north" in visitor.go("regression").set("Predictors", ["group"]).text


def test_pca_offers_the_mean_when_many_rows_would_go(survey):
    survey.loc[:39, "a"] = np.nan
    visitor = Visitor().upload(survey).go("pca")
    assert visitor.figures["Rows"] == "120"
    assert visitor.click("Keep those rows, and fill the gaps with column means").figures["Rows"] == "160"


def test_a_second_file_is_read_with_the_training_tables_levels(survey):
    survey["group"] = survey["group"].map({"south": "01", "north": "1.0", "east": "x"})
    visitor = (
        Visitor().upload(survey).go("regression").set("Predictors", ["group"]).tab("Predict").set("New cases", "file")
    )
    visitor.upload("extra;group\n1,5;1.0\n2,5;7\n")
    assert f"{survey['y'][survey['group'] == '1.0'].mean():.3f}" in visitor.text
    assert "“7” in “group” is not a level the model has seen" in visitor.text


def test_visitors_see_nothing_of_each_other_and_links_nothing_of_an_upload(visitor):
    edited = Visitor("regression", 'changes={"edits":[[0,"Overall",1]]}')
    visitor.go("regression").set("Predictors", ["group"])
    other = Visitor("regression")
    assert visitor.link == {}
    assert "table.csv" not in other.widget("Data").options
    assert other.figures["Rows"] == "20"
    assert other.figures["R²"] != edited.figures["R²"]


def test_a_lesson_borrows_its_example_and_gives_the_upload_back(visitor):
    assert visitor.go("regression").click("Lesson").figures["Rows"] == "20"
    assert visitor.click("Leave the lesson").figures["Rows"] == "160"
