import pandas as pd
import pytest
from msgspec.structs import replace

from core.model_columns import apply_steps
from core.tables import prepare_table
from core.tables.opening import regression_predictors
from core.tables.profile import profile_table
from core.tables.steps import model_columns
from tests.housing import houses

MODELS = [
    ("regression", {"response": "price", "predictors": ["rooms"]}, ("fitted", "residual")),
    ("regression", {"response": "state", "predictors": ["rooms"]}, ("predicted", "probability")),
    ("regression", {"response": "old", "predictors": ["rooms"]}, ("predicted", "probability")),
    ("pca", {"columns": ["price", "rooms"]}, ("scores",)),
]


@pytest.mark.parametrize(("analysis", "arguments", "outputs"), MODELS)
def test_each_output_on_offer_has_as_many_names_as_the_fit_gives_columns(analysis, arguments, outputs):
    frame = prepare_table(houses().assign(old=lambda table: (table["age"] > 50).map({True: "yes", False: "no"})))
    assert model_columns([], analysis, "fitted", arguments).outputs(frame) == outputs
    for output in outputs:
        step = model_columns([], analysis, output, arguments)
        assert not apply_steps(frame, [replace(step, names=step.usual_names(frame, 2))]).problems


def test_a_classifier_has_a_probability_for_each_class_or_grade():
    frame = pd.DataFrame({"y": ["a", "b"]})
    step = model_columns([], "classification", "probability", {"target": "y"}, rounds=7, cutoff=0.3)
    assert step.usual_names(frame) == ("P(a)", "P(b)")
    graded = step.with_arguments('{"target": "z", "grades": 3}')
    assert (len(graded.usual_names(frame)), graded.rounds, graded.cutoff) == (3, None, None)
    assert step.with_arguments('{"target": "y", "seed": 1}').cutoff == 0.3


def test_a_number_does_not_open_as_the_predictor_of_its_own_cut():
    table = houses().assign(dear=lambda frame: (frame["price"] > frame["price"].median()).astype(int))
    assert regression_predictors(profile_table(prepare_table(table)), "dear").left_out["price"] == "copy"
