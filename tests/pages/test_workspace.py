"""What a visitor has done stays as they left it."""

import io
import re

import pandas as pd
import pytest
import statsmodels.formula.api as smf

from core.examples import load_example
from core.tables import ReadingOptions
from core.tables.steps import KeepLevels, KeepRange, OrderLevels, RenameColumn, SetKind
from pages.workspace.dataset import open_dataset, read_file
from tests.pages.visitor import Visitor


def r_squared(frame, formula):
    return f"{smf.ols(formula, frame).fit().rsquared:.3f}"


def table_of(visitor):
    """The table as the analyses see it."""
    visitor.go("data").tab("Table")
    name = max((name for name in visitor.downloads if re.search(r"table.*\.csv", name)), key=len)
    return pd.read_csv(io.BytesIO(visitor.download(name)), encoding="utf-8-sig")


def workbook(**sheets):
    stream = io.BytesIO()
    with pd.ExcelWriter(stream) as book:
        for name, frame in sheets.items():
            frame.to_excel(book, sheet_name=name, index=False)
    return stream.getvalue()


@pytest.mark.parametrize("uploaded", [False, True])
def test_an_edit_moves_no_default(uploaded):
    visitor = Visitor().upload(load_example("diabetes")) if uploaded else Visitor("regression", "example=diabetes")
    before = visitor.go("regression").widget("Predictors").value
    visitor.tab("Try it").edit(0, "bmi", 321)
    assert "1 cell edited" in visitor.text
    assert visitor.widget("Predictors").value == before


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_filter_moves_no_default(uploaded):
    visitor = Visitor().upload(load_example("iris")) if uploaded else Visitor("regression", "example=iris")

    def chosen():
        return [visitor.widget(label).value for label in ("Response", "Predictors")]

    before = visitor.go("regression") and chosen()
    assert visitor.add_step(KeepLevels("species", ("setosa",))).figures["Rows"] == "50"
    assert chosen() == before


def test_a_report_does_not_depend_on_the_tabs_that_were_opened():
    link = "example=wine&keep=3&varimax=1&tab=Cases"
    unopened, opened = Visitor("pca", link), Visitor("pca", link).tab("Variables").tab("How many")
    assert "varimax" in unopened.report().lower()
    assert "Nothing here is rotated" not in unopened.report()
    assert unopened.report() == opened.report()


def test_a_refit_stays_in_the_report_after_a_change_of_the_model():
    visitor = Visitor("regression", "without=17").set("Confidence level", 0.99)
    assert "Without “Instructor Q”" in visitor.report()


@pytest.mark.parametrize(("typed", "value"), [("n/a", None), ("1,72", 1.72)])
def test_an_edited_word_can_then_be_treated_as_missing(typed, value):
    rows = [f"1,{60 + i};{50 + i * i % 17}" for i in range(12)]
    visitor = Visitor().upload("\n".join(["height;weight", "1,7o;70", "tall;71", *rows]))
    visitor.tab("Table").edit(0, "height", typed).click("Treat the words in “height” as missing")
    assert table_of(visitor)["height"].head(3).fillna(0).tolist() == [value or 0, 0, 1.6]
    assert visitor.go("regression").tabs


def test_an_edit_reads_its_number_as_the_file_does():
    visitor = Visitor().upload("price;share\n1.100;0,5\n2.137;0,25\nask;0,75\n3.050;0,1\n4.200;0,2\n")
    visitor.tab("Table").edit(2, "price", "5.300").add_step(SetKind(("price",), "numeric"))
    assert table_of(visitor)["price"].tolist() == [1100, 2137, 5300, 3050, 4200]


def test_a_second_file_follows_the_decimal_mark_and_the_current_codes():
    rows = [f"{1000 * x};{2 * x + 0.5 * (x % 2)}".replace(".", ",") for x in range(1, 13)]
    visitor = Visitor().upload("\n".join(["x;y", *rows])).go("regression").tab("Predict").set("New cases", "file")
    visitor.upload("x;id\n2.000;a\n7777;b\n", "new.csv")
    visitor.go("data").set("Missing-value codes", "7777").go("regression")
    scored = pd.read_csv(io.BytesIO(visitor.download("predictions")), encoding="utf-8-sig")
    fit = smf.ols("y ~ x", pd.read_csv(io.StringIO("\n".join(["x;y", *rows])), sep=";", decimal=",")).fit()
    assert scored["fit"][0] == pytest.approx(fit.predict(pd.DataFrame({"x": [2000]}))[0])
    assert pd.isna(scored["fit"][1])
    assert "“new.csv”" in visitor.text
    assert not [name for name in visitor.click("Remove this file").downloads if "predictions" in name]


def test_a_corrected_cell_makes_its_column_numeric_and_can_be_reset():
    content = "height,team\n17o,red\n" + "".join(f"{160 + i},{['red', 'blue'][i % 2]}\n" for i in range(14))
    visitor = Visitor().upload(content).tab("Table").edit(0, "height", "169").edit(1, "team", "green")
    assert table_of(visitor).head(2).to_numpy().tolist() == [[169, "red"], [160, "green"]]
    assert table_of(visitor.click("Reset the edits"))["height"][0] == "17o"


def test_a_refused_edit_leaves_the_grid(survey):
    visitor = Visitor().upload(survey).tab("Table")
    grid = visitor.app.dataframe[0].proto.id
    assert "“tall”" in visitor.edit(0, "a", "tall").app.error[0].value.replace("\\", "")
    assert visitor.app.dataframe[0].proto.id != grid
    assert visitor.table.steps == ()


def test_the_same_file_again_keeps_its_codes_and_its_filter(survey):
    survey.loc[0, "a"] = 4.25
    visitor = Visitor().upload(survey).set("Missing-value codes", "4.25").add_step(KeepRange("b", 3, None))
    visitor.go("pca").go("data").upload(survey).go("regression").set("Predictors", ["a"])
    assert visitor.figures["R²"] == r_squared(survey[1:].query("b >= 3"), "y ~ a")
    assert len(visitor.workspace.uploads) == 1


def test_a_change_of_kind_keeps_the_columns_filter(survey):
    survey["c"] = survey["c"].round().clip(-1, 1)
    visitor = Visitor().upload(survey).add_step(KeepRange("c", 0, 1)).add_step(SetKind(("c",), "nominal"))
    assert len(table_of(visitor)) == (survey["c"] >= 0).sum()


def test_each_sheet_has_its_own_edits_and_header_row(survey):
    visitor = Visitor().upload(workbook(first=survey[["a", "b"]], second=survey[["c", "y"]]), "book.xlsx")
    visitor.set("Header row", 2).tab("Table")
    name = table_of(visitor).columns[0]
    visitor.edit(0, name, 77).set("Sheet", "second")
    assert list(table_of(visitor)) == ["c", "y"]
    assert table_of(visitor.set("Sheet", "first"))[name][0] == 77


def test_a_cleared_missing_code_is_not_made_the_top_grade(survey):
    survey["grade"] = survey["grade"].cat.add_categories("refused")
    survey.loc[:9, "grade"] = "refused"
    visitor = Visitor().upload(survey).set("Missing-value codes", "refused")
    visitor.add_step(OrderLevels(("grade",), ("low", "mid", "high"))).set("Missing-value codes", "")
    assert "“refused”" in visitor.go("classification").text
    assert "high < refused" not in visitor.tab("Models").text


def test_a_lesson_neither_changes_the_users_work_nor_trips_on_it():
    visitor = Visitor("classification", "round=33").add_step(SetKind(("Hours of sleep",), "label")).choose(round=33)
    before = visitor.table
    visitor.click("Lesson")
    for _ in range(4):
        assert not visitor.click("Next").app.error
    visitor.choose(round=5).click("Leave the lesson")
    assert visitor.table == before


def test_a_lesson_on_a_changed_link_keeps_its_buttons():
    visitor = Visitor("regression", 'step=1&changes={"kinds":{"Overall":"label"}}')
    assert "Leave the lesson" not in [button.label for button in visitor.click("Leave the lesson").app.button]


def test_several_uploads_keep_their_own_work_until_removed(survey):
    visitor = Visitor().upload(survey).go("regression").set("Predictors", ["c"])
    first = visitor.table.id
    assert visitor.go("data").upload(load_example("iris"), "iris.csv").go("regression").figures["Rows"] == "150"
    assert visitor.set("Data", first).figures["R²"] == r_squared(survey, "y ~ c")
    assert "table.csv" not in visitor.click("Remove").widget("Data").options
    assert visitor.click("Undo").figures["R²"] == r_squared(survey, "y ~ c")


def test_a_revised_file_takes_over_the_work_and_lists_what_no_longer_fits(survey):
    visitor = Visitor().upload(survey).add_step(KeepRange("b", 3, None)).add_step(KeepRange("c", -9, 9))
    visitor.tab("Table").edit(5, "y", 40).go("regression").set("Predictors", ["a", "c"])
    revised = pd.concat([survey.tail(10).assign(y=1.5), survey], ignore_index=True).drop(columns="c")
    visitor.go("data").upload(revised, "table (2).csv").click("Take over its steps and models")
    assert "Regression can no longer use “c”" in visitor.text
    assert "A step no longer fits: Keep rows where “c”" in visitor.text
    revised.loc[15, "y"] = 40
    assert visitor.go("regression").figures["R²"] == r_squared(revised.query("b >= 3"), "y ~ a")


def test_a_revised_file_follows_the_missing_codes_that_were_found_in_the_old_one(survey):
    old = survey.assign(a=survey["a"].abs().round() + 20)
    old.loc[[0, 1, 2], "a"] = -99
    visitor = Visitor().upload(old).go("regression").set("Predictors", ["a", "b"])
    visitor.own.files = {}
    visitor.own.jobs.clear()
    visitor.run().upload(old[2:], "table (2).csv").click("Take over its steps and models")
    assert visitor.figures["R²"] == r_squared(old[3:], "y ~ a + b")


def test_a_lost_table_is_asked_for_and_gets_its_work_back(survey):
    visitor = Visitor().upload(survey).add_step(KeepRange("b", 3, None)).go("regression").set("Predictors", ["c"])
    visitor.own.files = {}
    visitor.own.jobs.clear()
    assert "no longer has “table.csv”" in visitor.run().text
    assert not visitor.figures
    assert visitor.upload(survey).figures["R²"] == r_squared(survey.query("b >= 3"), "y ~ c")


def test_a_renamed_column_stays_in_its_models(survey):
    visitor = Visitor().upload(survey).go("regression").set("Predictors", ["a", "b"]).set("Interactions", [("a", "b")])
    visitor.add_step(RenameColumn("a", "age")).add_step(RenameColumn("y", "score"))
    assert (visitor.widget("Response").value, visitor.widget("Predictors").value) == ("score", ["age", "b"])
    assert visitor.figures["R²"] == r_squared(survey, "y ~ a * b")


def test_files_dropped_together_all_arrive_and_a_refused_one_is_named(survey):
    visitor = Visitor()
    contents = {"a.csv": survey.to_csv(), "bad.csv": "a,b\n", "c.csv": survey.head(9).to_csv()}
    visitor.app.file_uploader[0].set_value([(name, text.encode(), "text/csv") for name, text in contents.items()])
    assert "“bad.csv” cannot be read" in visitor.run().text
    assert visitor.click("Dismiss").widget("Data").options[:2] == ["c.csv", "a.csv"]


def test_numbers_are_typed_with_the_files_decimal_comma():
    content = "x;y\n" + "".join(f"{x},5;{2 * x + x % 2}\n" for x in range(12))
    visitor = Visitor().upload(content).tab("Table").edit(0, "x", "1,72").edit(1, "y", "1.200")
    table = table_of(visitor)
    assert (table["x"][0], table["y"][1], len(visitor.table.steps[0].edits)) == (1.72, 1200, 2)
    visitor.go("regression").tab("Predict").edit(0, "x", "3,25")
    assert pd.read_csv(io.BytesIO(visitor.download("predictions")), encoding="utf-8-sig")["x"].tolist() == [3.25]


def test_a_column_that_a_revised_file_renames_keeps_its_steps_models_and_new_cases(survey):
    visitor = Visitor().upload(survey).add_step(KeepRange("b", 3, None)).add_step(RenameColumn("a", "age"))
    visitor.go("regression").set("Predictors", ["age", "b"])
    revised = survey.iloc[::-1].rename(columns={"b": "hours"}).assign(extra=range(len(survey)))
    visitor.go("data").upload(revised, "table (2).csv")
    assert visitor.widget("“b” is now").value == "hours"
    assert "Everything fits." in visitor.click("Take over its steps and models").text
    assert "Read “hours” as “b”." in visitor.text
    assert visitor.go("regression").figures["R²"] == r_squared(survey.query("b >= 3"), "y ~ a + b")
    first = open_dataset(visitor.table, visitor.own.files).loaded
    for name in ("b", "hours"):
        cases = read_file(f"a,{name}\n1.5,4.5\n".encode(), ReadingOptions().for_second_file(first))
        assert cases.frame["b"].tolist() == [4.5]


def test_a_rating_is_not_taken_for_the_one_that_it_replaces_unless_the_user_says_so(survey):
    rated = survey.assign(q1=survey.index % 5 + 1, q2=survey.index // 3 % 5 + 1)
    visitor = Visitor().upload(rated).go("regression").set("Predictors", ["a", "q2"])
    visitor.go("data").upload(rated.rename(columns={"q2": "q9"}), "table (2).csv")
    assert visitor.widget("“q2” is now").value == ""
    visitor.set("“q2” is now", "q9").click("Take over its steps and models")
    assert visitor.go("regression").figures["R²"] == r_squared(rated, "y ~ a + q2")


def test_a_renamed_column_is_among_the_predictors_of_another_response(survey):
    visitor = Visitor().upload(survey).add_step(RenameColumn("a", "age")).add_step(RenameColumn("b", "hours"))
    assert "age" in visitor.go("regression").set("Response", "hours").widget("Predictors").value


def test_a_step_that_lost_one_of_its_columns_is_said_to_be_done_for_the_rest(survey):
    visitor = Visitor().upload(survey.round()).add_step(SetKind(("a", "c"), "nominal"))
    visitor.upload(survey.round().drop(columns="c"), "table (2).csv").click("Take over its steps and models")
    assert "A step fits only in part" in visitor.text
    assert "Done in part: " in visitor.report()


def test_a_reworded_column_is_matched_by_its_name_and_the_reports_old_title_is_pointed_out(survey):
    visitor = Visitor().upload(survey.rename(columns={"y": "Engagement"})).set("Title", "Survey of 2024")
    visitor.upload(survey.assign(y=survey["y"] + 0.123).rename(columns={"y": "Engagement index"}), "table (2).csv")
    assert visitor.widget("“Engagement” is now").value == "Engagement index"
    assert "The report keeps its title and notes" in visitor.click("Take over its steps and models").text
