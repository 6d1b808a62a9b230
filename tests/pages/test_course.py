"""A lecturer's folder."""

from urllib.parse import urlencode

import pytest
import statsmodels.formula.api as smf

from core.tables.steps import KeepRange
from pages.workspace.project import save_project
from tests.pages.visitor import Visitor


@pytest.fixture
def folder(tmp_path, survey, monkeypatch):
    course = tmp_path / "course"
    (course / "answers").mkdir(parents=True)
    for path in (course / "week 1.csv", course / "answers" / "key.csv", course / ".hidden.csv", tmp_path / "marks.csv"):
        survey.to_csv(path, index=False)
    (course / "linked.csv").symlink_to(tmp_path / "marks.csv")
    monkeypatch.setenv("CHALKSTAT_COURSE", str(course))
    return course


def r_squared(frame, formula):
    return f"{smf.ols(formula, frame).fit().rsquared:.3f}"


def test_a_table_is_offered_and_its_link_reopens_the_view(folder, survey):
    visitor = Visitor("regression")
    assert [name for name in visitor.widget("Data").options if "." in name] == ["week 1.csv"]
    visitor.set("Data", "course:week 1.csv").set("Predictors", ["a"]).add_step(KeepRange("b", 3, None))
    student = Visitor("regression", urlencode(visitor.link, doseq=True))
    assert student.figures["R²"] == r_squared(survey.query("b >= 3"), "y ~ a")


def test_homework_is_opened_worked_in_and_handed_back(folder, survey):
    lecturer = Visitor().upload(survey).add_step(KeepRange("b", 3, None)).go("regression").set("Predictors", ["c"])
    (folder / "homework.chalkstat").write_bytes(lecturer.download(".chalkstat"))
    before = sorted(folder.rglob("*"))
    student = Visitor("regression", "example=homework.chalkstat")
    assert student.figures["R²"] == r_squared(survey.query("b >= 3"), "y ~ c")
    handed_back = student.set("Predictors", ["a"]).download(".chalkstat")
    marker = Visitor().upload(handed_back, "mine.chalkstat").go("regression")
    assert marker.figures["R²"] == r_squared(survey.query("b >= 3"), "y ~ a")
    assert marker.link == {}
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize("name", ["../marks.csv", "answers/key.csv", ".hidden.csv", "linked.csv", "{}/marks.csv"])
def test_only_a_file_directly_in_the_folder_can_be_named(folder, name):
    visitor = Visitor("regression", urlencode({"example": name.format(folder.parent)}))
    assert "The course has no file" in visitor.text
    assert not visitor.workspace.uploads


def test_a_link_waits_for_the_answer_that_its_file_needs(folder):
    (folder / "sums.tsv").write_text(
        "x\ty\tz\n" + "".join(f"{i},{100 + i * i}\t{i % 5}\t{i * i}\n" for i in range(1, 25))
    )
    visitor = Visitor("regression", "example=sums.tsv&response=y").click("A thousands separator")
    assert visitor.widget("Response").value == "y"
    assert Visitor("regression", urlencode(visitor.link, doseq=True)).figures == visitor.figures


def test_a_restarted_server_fetches_the_file_itself(folder):
    visitor = Visitor("regression", "example=week+1.csv")
    visitor.own.files = {}
    visitor.own.jobs.clear()
    assert visitor.run().figures["Rows"] == "160"


@pytest.mark.parametrize("example", ["evaluations", "diabetes"])
def test_a_link_opens_homework_that_was_set_on_an_example(folder, example):
    column = {"evaluations": "Interest", "diabetes": "bmi"}[example]
    lecturer = Visitor("regression", f"example={example}&predictors={column}").add_step(KeepRange(column, 1.5, 30))
    (folder / "set.chalkstat").write_bytes(save_project(lecturer.own.workspace, {}))
    assert Visitor("regression", "example=set.chalkstat").figures == lecturer.figures
