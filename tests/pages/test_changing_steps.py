import numpy as np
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
