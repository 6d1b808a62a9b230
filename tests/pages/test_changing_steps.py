import io

import numpy as np
import pandas as pd
import pytest

from core.tables import steps
from tests.housing import houses
from tests.pages.test_data_steps import press
from tests.pages.visitor import Visitor

RATIO, BAND = steps.AddFormula("each", "price / rooms"), steps.CutNumbers("each", "band")
OTHER = steps.AddFormula("old", "age > 50")
FITTED = steps.model_columns(["mine"], "regression", "fitted", {"response": "price", "predictors": ["rooms"]})


def with_steps(*chosen):
    visitor = Visitor().upload(houses()).tab("Steps")
    for step in chosen:
        visitor.add_step(step)
    return visitor


def test_the_steps_that_need_one_are_named_before_it_goes():
    visitor = with_steps(RATIO, OTHER, BAND)
    question = press(visitor, "remove.0").text.partition("Another step needs this one:")[2]
    assert question.strip().startswith("3. Add “band”")
    assert visitor.table.steps == (RATIO, OTHER, BAND)
    assert "needs this one" not in visitor.click("Keep it").text
    assert press(visitor, "remove.0").click("Remove both").table.steps == (OTHER,)
    assert "needs this one" not in visitor.click("Undo").text
    assert press(visitor, "remove.1").table.steps == (RATIO, BAND)


def test_a_step_may_be_needed_for_the_order_that_it_gives():
    visitor = with_steps(steps.OrderLevels(("state",), ("poor", "fair", "good")), steps.ScoreLevels(("state",)))
    visitor.set("Use step 1", False).click("Switch off both")
    assert [step.enabled for step in visitor.table.steps] == [False, False]


def test_a_models_step_gives_another_output_and_takes_the_model_on_its_page():
    visitor = with_steps(FITTED)
    press(visitor, "change.0").set("Add", "residual").click("Save the change")
    assert (visitor.table.steps[0].names, visitor.table.steps[0].output) == (("Residual of price",), "residual")

    visitor.go("regression").choose(response="price", predictors=["rooms", "square feet"]).go("data").tab("Steps")
    press(visitor, "change.0").set("Use the model now on the Regression page", True).set("Name", "left over")
    [step] = visitor.click("Save the change").table.steps
    assert (step.names, step.output) == (("left over",), "residual")
    assert step.keywords()["predictors"] == ["rooms", "square feet"]


def test_component_scores_are_changed_in_number_and_rotation():
    visitor = with_steps(steps.model_columns(["size"], "pca", "scores", {"columns": ["price", "rooms", "age"]}))
    press(visitor, "change.0").set("Components", 2).set("Rotation", "varimax").click("Save the change")
    assert (visitor.table.steps[0].names, visitor.table.steps[0].option) == (("size", "RC2"), "varimax")


@pytest.mark.parametrize(("response", "names"), [("big", ("P(yes)",)), ("state", ("P(fair)", "P(good)", "P(poor)"))])
def test_a_predicted_class_becomes_its_probabilities(response, names):
    table = houses().assign(big=lambda frame: np.where(frame["price"] > frame["price"].median(), "yes", "no"))
    step = steps.model_columns(["class"], "regression", "predicted", {"response": response, "predictors": ["rooms"]})
    visitor = Visitor().upload(table).tab("Steps").add_step(step)
    press(visitor, "change.0").set("Add", "probability").click("Save the change")
    assert visitor.table.steps[0].names == names


def test_undo_of_a_change_does_not_open_its_form_again():
    visitor = with_steps(RATIO)
    press(visitor, "change.0").set("Formula", "price / age").click("Save the change").click("Undo")
    assert visitor.table.steps == (RATIO,)
    assert "Change step" not in visitor.text


def test_a_filter_offers_the_range_of_the_rows_that_other_steps_keep():
    table = pd.DataFrame({"x": [1.5, 2.5, 3.5, 4.5, 900.0], "y": [2.0, 1.5, 4.0, 3.0, 5.0]})
    visitor = Visitor().upload(table).add_step(steps.choose_rows(table, [4], keep=False)).tab("Filter")
    assert (visitor.widget("From").value, visitor.widget("To").value) == (1.5, 4.5)
    assert visitor.set("From", 2.0).table.steps[-1] == steps.KeepRange("x", 2.0, None)
    assert visitor.widget("To").value == 4.5
    assert len(visitor.set("From", 1.5).table.steps) == 1


def test_a_case_that_cannot_be_predicted_is_told_of_by_the_files_own_columns():
    visitor = with_steps(
        steps.AddFormula("room size", "`floor area` / rooms"),
        steps.AddFormula("log area", "log(`floor area`)"),
        steps.RenameColumn("type", "kind"),
    )
    visitor.go("regression").choose(response="price", predictors=["room size", "log area", "kind"])
    visitor.tab("Predict").set("New cases", "file")
    visitor.upload("floor area,rooms,type\n90,3,house\n,3,house\n90,0,house\n90,3,tent\n90,3,\n")
    results = pd.read_csv(io.BytesIO(visitor.download("redictions")))
    assert results["note"].tolist()[1:] == [
        "“floor area” is missing",
        "“room size” cannot be worked out from “floor area” and “rooms”",
        "“tent” in “type” is not a level the model has seen",
        "“type” is missing",
    ]
    assert results["extrapolated"].notna().tolist() == [True, False, False, False, False]
    assert visitor.html.count(">no<") == 1


def test_a_well_known_order_is_given_by_one_button():
    visitor = Visitor().upload(houses()).tab("Columns").set("Change a column", "state").set("Kind", "ordered")
    visitor.click("Order them from “poor” to “good”")
    assert visitor.table.steps == (steps.OrderLevels(("state",), ("poor", "fair", "good")),)


def test_a_range_takes_no_end_for_the_first_of_two_numbers():
    visitor = with_steps().set("Add a step", "keep_range").set("Column", "price").set("From", "100 000")
    assert "Type one number for each end" in visitor.click("Add the step").text
    assert visitor.table.steps == ()
