"""The test set and the new cases each have a file of their own."""

import msgspec

from pages.workspace.state import File, TableWork
from tests.pages.test_classification_page import customers, opened


def test_new_cases_neither_replace_the_test_set_nor_refit():
    visitor = opened(customers()).set("Test set", "file").upload(customers(120, seed=1), "test.csv")
    fit = visitor.own.jobs.by_slot["fit.classification"]
    visitor.tab("Predict").set("New cases", "file")
    assert "C10003" not in visitor.text
    assert "C20003" in visitor.upload(customers(30, seed=2).drop(columns="bought"), "new.csv").text
    assert [file.name for file in visitor.table.files[1:]] == ["new.csv", "test.csv"]
    assert "On the 120 test rows" in visitor.tab("Compare").text
    assert visitor.own.jobs.by_slot["fit.classification"] is fit
    assert "test rows" not in visitor.click("Remove this file").text
    assert "C20003" in visitor.tab("Predict").text


def test_a_project_with_one_file_for_both_keeps_its_test_set():
    both, other = File("both.csv", "1"), File("other.csv", "2")
    saved = {"id": "sleep", "example": "sleep", "cases": {"file": {"name": "both.csv", "digest": "1"}}}
    work = msgspec.convert(saved | {"choices": {"classification": {"test": "file"}}}, TableWork)
    assert work.second_file("test") == work.second_file("cases") == both
    assert work.with_second_file("cases", other).second_file("test") == both
    assert work.with_second_file("test", other).second_file("cases") == both
    emptied = msgspec.json.decode(msgspec.json.encode(work.with_second_file("test", None)), type=TableWork)
    assert emptied.second_file("test") is None
    assert msgspec.convert(saved, TableWork).second_file("test") is None
