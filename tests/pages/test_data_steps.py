from unittest.mock import patch

import pandas as pd
import pytest

from core.tables import steps
from tests.housing import houses
from tests.pages.visitor import Visitor

ORDER = steps.OrderLevels(("state",), ("poor", "fair", "good"))
FILLED = [
    ({"Formula": "price / rooms", "Name": "each"}, steps.AddFormula("each", "price / rooms")),
    ({"Column": "age", "Cut at": "30, 80.5"}, steps.CutNumbers("age", "age band", (30, 80.5))),
    (
        {"Columns": ["type"], "Levels": ["flat", "apartment"]},
        steps.MergeLevels(("type",), ("flat", "apartment"), "flat"),
    ),
    ({"Columns": ["type"]}, steps.LumpLevels(("type",), 10)),
    ({"Columns": ["type"]}, steps.GapsToLevel(("type",))),
    ({"Columns": ["type"], "Levels": ["Other"]}, steps.LevelsToGaps(("type",), ("Other",))),
    ({"Column": "plot", "New name": "land"}, steps.RenameColumn("plot", "land")),
    ({"Columns": ["square feet", "land"], "Kind": "label"}, steps.SetKind(("square feet", "land"), "label")),
    ({"Columns": ["state"], "Levels, lowest first": list(ORDER.levels)}, ORDER),
    ({"Ordered columns": ["state"]}, steps.ScoreLevels(("state",))),
    ({"Columns": ["state"]}, steps.ReverseRating(("state",), 1, 3)),
    (
        {"Items": ["state", "rooms"], "Reversed items": ["rooms"]},
        steps.ScaleMean("scale", ("state", "rooms"), ("rooms",), 1, 6),
    ),
    ({"Keep rows where": "age < 200"}, steps.KeepFormula("age < 200")),
    ({"Column": "type", "Levels to keep": ["flat"]}, steps.KeepLevels("type", ("flat",))),
    ({"Column": "price", "From": "100000"}, steps.KeepRange("price", 100_000, None)),
    ({"Counts": "rooms"}, steps.RepeatRows("rooms")),
]


@pytest.fixture
def visitor():
    return Visitor().upload(houses()).tab("Steps")


def press(visitor, key):
    visitor.app.button(key).click()
    return visitor.run()


def test_every_step_is_added_by_its_form_and_fills_it_again(visitor):
    for boxes, step in FILLED:
        visitor.set("Add a step", step.__struct_config__.tag)
        for label, value in boxes.items():
            visitor.set(label, value)
        assert visitor.click("Add the step").table.steps[-1] == step
    for position in range(len(FILLED)):
        press(visitor, f"change.{position}").click("Save the change")
        assert visitor.table.steps == tuple(step for _, step in FILLED)
        assert not visitor.app.error


def test_a_formula_is_previewed_and_a_mistake_loses_nothing(visitor):
    undos = len(visitor.own.history.past)
    assert "At character 9 of the formula: there is no column “roms”" in visitor.set("Formula", "price / roms").text
    visitor.click("Add the step").tab("Overview").tab("Steps")
    assert (visitor.widget("Formula").value, visitor.table.steps) == ("price / roms", ())
    assert "gap in" in visitor.set("Formula", "price / (rooms - 2)").text
    assert "Preview" in visitor.text
    assert visitor.click("Add the step").widget("Formula").value == ""
    assert len(visitor.own.history.past) == undos + 1
    assert visitor.click("Undo").widget("Formula").value == "price / (rooms - 2)"


def test_a_step_is_changed_switched_off_and_removed(visitor):
    visitor.add_step(steps.AddFormula("each", "price / rooms")).add_step(steps.CutNumbers("each", "band"))
    press(visitor, "change.0").set("Formula", "price / age").click("Save the change")
    assert visitor.table.steps[0] == steps.AddFormula("each", "price / age")
    needs = "no longer fits: Add “band”"
    assert needs in visitor.set("Use step 1", False).click("Switch off only this").text
    assert needs not in visitor.set("Use step 1", True).text
    assert needs in press(visitor, "remove.0").click("Remove only this").text


def test_rows_are_left_out_by_number_and_an_edit_is_taken_back(visitor):
    visitor.tab("Table").edit(0, "age", 1).edit(1, "age", 2).tab("Steps").set("Add a step", "rows")
    assert "from 1 to 240" in visitor.set("Rows", "300").text
    assert "from 240 to 236 rows" in visitor.set("Rows", "7; 10-12").text
    press(visitor.click("Add the step"), "change.0").set("Edits to take back", [0]).click("Save the change")
    assert [step.describe() for step in visitor.table.steps] == [
        f"Change “age” in row 2 from {houses()['age'][1]} to 2",
        "Leave out rows 7, 10, 11, 12",
    ]


def test_a_half_picked_order_waits_and_then_serves_the_whole_questionnaire():
    answers = ["bad", "so-so", "fine"]
    raw = pd.DataFrame({"q1": answers * 4, "q2": answers[::-1] * 4, "q3": answers[:2] * 6, "town": ["A", "B"] * 6})
    visitor = Visitor().upload(raw).tab("Columns").set("Kind", "ordered").set("Order, from low to high", answers[:2])
    assert visitor.tab("Overview").tab("Columns").widget("Order, from low to high").value == answers[:2]
    visitor.set("Order, from low to high", answers).click(
        "Give this order to the 2 other columns with the same answers"
    )
    assert visitor.table.steps == (steps.OrderLevels(("q1", "q2", "q3"), tuple(answers)),)


def test_a_later_step_does_not_fit_a_model_again(visitor):
    model = {"response": "price", "predictors": ["rooms"]}
    visitor.add_step(steps.model_columns(["fit"], "regression", "fitted", model))
    with patch("core.model_columns.fit_regression") as fitting:
        visitor.set("Formula", "price - fit").click("Add the step")
        press(visitor, "remove.1").click("Undo")
    assert len(visitor.table.steps) == 2
    fitting.assert_not_called()


def test_no_column_is_taken_for_the_counts_until_one_is_chosen(visitor):
    visitor.set("Add a step", "repeat").set("Counts", "rooms").click("Add the step")
    assert visitor.widget("Counts").value == ""
    assert "The table goes from" not in visitor.text


def test_a_change_that_would_empty_part_of_a_later_filter_is_refused(visitor):
    visitor.add_step(steps.CutNumbers("age", "band", (30, 60)))
    visitor.add_step(steps.KeepLevels("band", ("under 30", "30 to under 60")))
    before = visitor.table.steps
    press(visitor, "change.0").set("Cut at", "30; 70").click("Save the change")
    assert "would upset a later step. “band” has no level “30 to under 60”" in visitor.text
    assert visitor.table.steps == before
    visitor.set("Cut at", "30; 60; 90").click("Save the change")
    assert visitor.table.steps[0].points == (30, 60, 90)


def test_a_steps_new_name_reaches_the_steps_and_models_that_use_its_column(visitor):
    visitor.add_step(steps.AddFormula("each", "price / rooms")).add_step(steps.AddFormula("twice", "2 * each"))
    visitor.add_step(steps.AddFormula("unused", "age + 1"))
    visitor.go("regression").set("Response", "age").set("Predictors", ["twice"]).go("data").tab("Steps")
    for position, name in enumerate(["a room", "double", "spare"]):
        press(visitor, f"change.{position}").set("Name", name).click("Save the change")
    assert visitor.table.steps[2:] == (
        steps.AddFormula("spare", "age + 1"),
        steps.RenameColumn("each", "a room"),
        steps.RenameColumn("twice", "double"),
    )
    assert visitor.go("regression").widget("Predictors").value == ["double"]


def test_removing_a_merge_names_the_filter_that_keeps_its_level(visitor):
    visitor.add_step(steps.CutNumbers("age", "band", (30, 60)))
    visitor.add_step(steps.MergeLevels(("band",), ("under 30",), "new"))
    visitor.add_step(steps.KeepLevels("band", ("new", "30 to under 60")))
    assert "Another step needs this one: 3. Keep rows" in press(visitor, "remove.1").text
    assert len(visitor.table.steps) == 3
