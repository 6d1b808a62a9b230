import json
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

from core.classification.logitboost.model import Stages
from tests.pages.visitor import Visitor

AT_ROUND = "tab=At+this+round"


def customers(n_rows=700, seed=0):
    """Simulated: about one in ten buys."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"customer_id": [f"C{seed}{i:04}" for i in range(n_rows)]})
    frame[["visits", "age"]] = random.normal([8, 40], [2, 10], (n_rows, 2)).round(1)
    frame["region"] = random.integers(1, 6, n_rows)
    return frame.assign(bought=np.where(random.logistic(size=n_rows) < 0.6 * frame["visits"] - 7.5, "yes", "no"))


def opened(frame):
    return Visitor().upload(frame).go("classification")


def readouts(visitor):
    (chart,) = [chart for chart in visitor.charts if "position" in chart]
    slider = json.loads(chart["content"])["slider"]
    return {readout["label"]: readout["values"][chart["position"] - 1] for readout in slider["readouts"]}


@pytest.mark.parametrize(
    ("link", "label", "value"),
    [
        ("", "Target", "Noise"),
        ("", "The classes are ordered", False),
        ("", "Plot", "log_loss"),
        ("", "Rounds to fit", 1),
        ("", "Learning rate", 1.0),
        ("", "Smallest leaf", 0),
        ("", "Folds", 3),
        ("", "Seed", 1),
        ("", "Discriminants' priors", "equal"),
        ("", "Test set", "share"),
        ("", "Against", "Baseline"),
        ("", "Round", 3),
        ("rounds=20", "Search", True),
        ("target=Age", "Grades", 4),
        ("target=Shift+work&tab=Models", "Positive class", "no"),
        ("tab=Trees", "Weak learner", "line"),
        ("tab=Trees", "Booster", "Ordinal LogitBoost"),
        ("tab=Shapes", "Effect on", "poor"),
        ("tab=Stability&rounds=20", "Predictor", "Stress"),
        (f"{AT_ROUND}&view=regions", "Size by weight", True),
        (f"{AT_ROUND}&view=regions", "Up", "Noise"),
        (f"{AT_ROUND}&view=regions", "Hold Stress at", "high"),
        (AT_ROUND, "Round", 3),
        (f"{AT_ROUND}&test=share", "Rows", "test"),
        ("tab=Models", "Model", "Linear discriminant"),
        ("tab=Models", "Class probabilities against", "Stress"),
        ("tab=Predict", "Model", "Cumulative logit"),
    ],
)
def test_an_option_changes_the_page_and_its_link_reopens_the_same(link, label, value):
    visitor = Visitor("classification", link)
    before = visitor.text, visitor.charts
    visitor.set(label, value)
    assert not visitor.app.error
    assert (visitor.text, visitor.charts) != before
    reopened = Visitor("classification", urlencode(visitor.link, doseq=True))
    assert (reopened.text, reopened.charts) == (visitor.text, visitor.charts)


def test_the_square_of_hours_turns_the_verdict_and_is_marked_as_suggested():
    visitor = Visitor("classification", "round=150")
    assert "LogitBoost is more accurate than the cumulative logit by 10.2 ± 7.2 points" in visitor.text
    assert visitor.text.index("56.3%") > visitor.text.index("Models compared")  # and not beside the round's figure
    assert readouts(visitor)["Round"] == "150"
    visitor.tab("Shapes").click("Add the square to the logit")
    assert "No square or interaction" in visitor.text
    assert {trace["name"] for trace in visitor.traces} == {"LogitBoost", "Ordinal LogitBoost", "Cumulative logit"}
    text = visitor.tab("Compare").text
    assert "the cumulative logit is more accurate" in text
    assert "(accuracy 63.7%" in text
    assert "The training rows themselves suggested “Hours of sleep²”" in text
    assert readouts(visitor)["Round"] == "28"  # a new fit opens on its own best round
    (marked,) = [e.proto.body.split('class="marked"')[1] for e in visitor.app.html if 'class="marked"' in e.proto.body]
    assert marked.startswith('><th scope="row">Cumulative logit')


@pytest.mark.parametrize(
    ("model", "title", "right"),
    [
        ("LogitBoost", "LogitBoost", 337),
        ("Cumulative logit", "Cumulative logit", 277),
        ("Baseline", "Baseline", 189),  # the rows of the commonest class
    ],
)
def test_the_first_screens_matrix_is_of_the_model_in_view(model, title, right):
    visitor = Visitor("classification", "tab=Predict").set("Model", model).tab("Compare")
    (chart,) = [chart for chart in visitor.charts if "position" in chart]
    curve, matrix = json.loads(chart["content"])["panels"]
    assert (matrix["layout"]["title"]["text"], np.trace(matrix["data"][0]["z"])) == (title, right)
    assert "text" not in {trace["mode"] for trace in curve["data"]}  # no label that a line could strike through


def test_shapes_offers_one_term_at_a_time_and_draws_near_copies_as_one():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.uniform(-2, 2, (600, 2)), columns=["a", "b"])
    frame["a again"] = frame["a"] + random.normal(0, 0.1, 600)
    frame["bought"] = np.where(random.logistic(size=600) < frame["a"] ** 2 + 2 * frame["b"] ** 2 - 4, "yes", "no")
    visitor = opened(frame).tab("Shapes")
    assert (visitor.text.count("bends"), visitor.text.count("so they move together")) == (1, 1)
    assert [trace["name"] for trace in visitor.traces].count("LogitBoost") == 2
    assert "The effect of “a" in visitor.click("Add the square to the logit").text


def test_a_rare_class_is_found_and_predict_follows_the_cutoff():
    visitor = opened(customers())
    assert "no model's accuracy is clearly above the" in visitor.text
    shown = readouts(visitor.tab("At this round").set("Model", "Logistic regression"))
    assert float(shown["Recall of “yes”"].rstrip("%")) > 50 > float(shown["Cut-off"].rstrip("%"))
    assert "ROC: Logistic regression, held-out rows" in visitor.set("View", "curves").text
    visitor.choose(cutoff=0.01).tab("Predict")
    assert "Predictions of Logistic regression, with a cut-off of 1%" in visitor.text
    assert " 1 yes " in visitor.text
    assert " 1 no " in visitor.set("Cut-off", 0.5).text


def test_a_second_file_is_the_test_set():
    visitor = opened(customers()).set("Test set", "file").upload(customers(120, seed=1), "later.csv")
    assert "On the 120 test rows" in visitor.text
    assert "test rows" not in visitor.click("Remove this file").text


def test_a_column_that_marks_the_test_rows_is_no_predictor():
    visitor = opened(customers().assign(is_test=np.arange(700) % 7 == 0)).set("Test set", "column")
    assert "On the 100 test rows" in visitor.text


def test_advice_has_a_button():
    frame = customers()
    visitor = opened(frame.assign(invoice=frame["age"].where(frame["bought"] == "yes", 0)))
    assert "“invoice” alone gives the class away" in visitor.set("Target", "bought").text
    assert "gives the class away" not in visitor.click("Leave it out").text
    visitor = opened(frame.assign(bought=np.where((frame["region"] % 2 == 0) ^ (frame["age"] > 52), "yes", "no")))
    assert "“region” has a few whole numbers" in visitor.text
    before = {trace["name"]: trace["y"] for trace in visitor.traces if "name" in trace}
    assert "whole numbers" not in visitor.click("Treat as categories").text
    after = {trace["name"]: trace["y"] for trace in visitor.traces if "name" in trace}
    assert after["LogitBoost"] == before["LogitBoost"]
    assert after["Logistic regression"] != before["Logistic regression"]
    assert "The training rows themselves suggested “region” as categories" in visitor.text
    assert "The training rows themselves" not in visitor.click("Undo").text


def test_the_class_order_can_be_corrected(survey):
    visitor = opened(survey).set("Class order, if there is one", ["mid", "low", "high"])
    visitor.set("From lowest to highest", ["low", "mid", "high"])
    assert "low | mid" in visitor.tab("Models").text


def test_views_and_kept_curves_refit_nothing(survey, monkeypatch):
    fits, advance = [], Stages.advance
    monkeypatch.setattr(Stages, "advance", lambda *a: fits.append(a[2]) or advance(*a))
    visitor = opened(survey).choose(round=7).set("Plot", "log_loss").click("Keep this curve")
    assert "Round 7 adds" in visitor.tab("Trees").text
    assert sum(fits) == 6 * 200
    visitor.tab("Compare").set("Weak learner", "1")
    assert sum(fits) == 12 * 200
    assert "Depth 3, rate 0.1" in [trace.get("name") for trace in visitor.traces]


@pytest.mark.parametrize("step", range(1, 11))
def test_every_step_of_the_lesson_shows_its_view(step):
    visitor = Visitor("classification", f"step={step}")
    assert not visitor.app.error
    assert visitor.traces or "Models compared" in visitor.text


def test_predictions_join_the_table_and_stay_out_of_the_model():
    visitor = opened(customers(200)).tab("Predict").click("Add the probabilities to the table")
    visitor.click("Add the predicted class to the table")
    assert [step.names for step in visitor.table.steps] == [("P(no)", "P(yes)"), ("Predicted bought",)]
    assert visitor.widget("Predictors").value == ["visits", "age", "region"]
    assert not visitor.app.error


def test_predict_starts_on_the_recommended_model_and_a_cutoff_leaves_it_there():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(300, 4)), columns=list("abcd"))
    table["outcome"] = np.where(table.sum(axis=1) + random.logistic(size=300) / 2 > 0, "yes", "no")
    visitor = Visitor().upload(table).go("classification").tab("Predict")
    model = visitor.widget("Model").value
    assert model != "LogitBoost"
    assert f"{model} (recommended)" in visitor.widget("Model").options
    assert visitor.set("Cut-off", 0.3).widget("Model").value == model
