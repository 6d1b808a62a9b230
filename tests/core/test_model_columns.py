from unittest.mock import patch

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.decomposition import PCA

from core import tables
from core.classification import compare_classifiers
from core.examples import load_example
from core.model_columns import apply_steps, prepare_table
from core.problems import InputError
from core.regression import fit_regression
from core.tables.lineage import circular_notices, made_from
from core.tables.steps import KeepLevels, ModelColumns, SetKind, model_columns

NAMES = ["length", "width", "petal", "breadth", "species"]
MODEL = {"response": "length", "predictors": ["width", "petal"]}


@pytest.fixture
def iris():
    return load_example("iris").set_axis(NAMES, axis=1)


@pytest.mark.parametrize("logged", [False, True])
def test_fitted_values_and_residuals_are_those_of_the_rows_kept(iris, logged):
    model = MODEL | {"log_response": logged}
    steps = [model_columns([output], "regression", output, model) for output in ("fitted", "residual")]
    prepared = apply_steps(iris, [KeepLevels("species", ("setosa",)), *steps])
    x = sm.add_constant(iris[["width", "petal"]])
    want = sm.OLS((np.log(iris["length"]) if logged else iris["length"])[:50], x[:50]).fit()
    np.testing.assert_allclose(prepared.frame["residual"], want.resid, atol=1e-12)
    fitted = prepared.replay(iris[["petal", "width"]][100:], ["fitted"])["fitted"]
    np.testing.assert_allclose(np.log(fitted) if logged else fitted, want.predict(x[100:]))
    assert steps[0].describe() == "Add “fitted”, the fitted values of a model of “length” from “width” and “petal”"
    assert made_from(prepared.frame, "length") == {"fitted", "residual"}
    assert "“fitted” to “length”" in circular_notices(prepared.frame, "length", ["width", "fitted"])[0].text
    assert not circular_notices(prepared.frame, "length", ["width"])


def test_component_scores_are_replayed_on_raw_cases(iris):
    step = model_columns(["size", "shape"], "pca", "scores", {"columns": NAMES[1:4], "mode": "covariance"})
    prepared = apply_steps(iris[:100], steps=[step])
    want = PCA(2).fit(iris[NAMES[1:4]][:100]).transform(iris[NAMES[1:4]][100:])
    np.testing.assert_allclose(prepared.replay(iris[100:], step.names).abs(), np.abs(want))
    assert prepared.raw_inputs(["shape"]) == NAMES[1:4]
    assert (made_from(prepared.frame, "width"), made_from(prepared.frame, "length")) == ({"size", "shape"}, set())
    assert step.describe() == "Add “size” and “shape”, the component scores of “width”, “petal” and “breadth”"


def test_a_logits_probability(iris):
    two, model = iris[50:], {"response": "species", "predictors": ["width"], "positive": "virginica"}
    frame = prepare_table(two, steps=[model_columns(["p"], "regression", "probability", model)])
    want = sm.Logit(two["species"] == "virginica", sm.add_constant(two["width"])).fit(disp=0)
    np.testing.assert_allclose(frame["p"], want.predict(), rtol=1e-6)


def test_a_classifiers_predictions(iris):
    model = {"target": "species", "predictors": ["width"], "rounds": 3, "folds": 2}
    step = model_columns(["guess"], "classification", "predicted", model, option="LogitBoost", rounds=2)
    frame = prepare_table(iris, steps=[step])
    assert frame["guess"].tolist() == compare_classifiers(iris, **model).predict(iris, rounds=2)["predicted"].tolist()
    assert made_from(frame, "species") == {"guess"}


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([ModelColumns(("a",), "regression", "fitted", "{")], "cannot be understood"),
        ([model_columns(["a", "a"], "regression", "fitted", MODEL)], "of its own"),
        ([model_columns(["a", "b"], "regression", "fitted", MODEL)], "gives 1 column"),
        ([model_columns(["a"], "regression", "predicted", MODEL)], "now numeric"),
        ([model_columns(["a"], "regression", "fitted", MODEL | {"response": "species"})], "now has levels"),
        ([SetKind(("width",), "nominal"), model_columns(["a"], "pca", "scores", {"columns": NAMES[:2]})], "width"),
    ],
)
def test_a_model_that_no_longer_fits_is_listed(iris, steps, words):
    assert words in apply_steps(iris, steps).problems[len(steps) - 1]


def test_without_the_analyses_the_step_says_where_to_turn(iris):
    with pytest.raises(InputError, match="model_columns"):
        tables.prepare_table(iris, steps=[model_columns(["a"], "regression", "fitted", MODEL)])


def test_a_model_is_fitted_again_only_for_another_table_and_goes_with_its_table(iris):
    step, setosa = model_columns(["fit"], "regression", "fitted", MODEL), KeepLevels("species", ("setosa",))
    with patch("core.model_columns.fit_regression", wraps=fit_regression) as fitting:
        first = apply_steps(iris.assign(mine=1), [step])
        later = apply_steps(iris.assign(mine=1), [step, setosa])
        assert fitting.call_count == 1
        assert later.frame["fit"].equals(first.frame["fit"][:50])
        apply_steps(iris.assign(mine=1), [setosa, step])
        doubled = apply_steps(iris.assign(mine=1, length=2 * iris["length"]), [step])
        np.testing.assert_allclose(doubled.frame["fit"], 2 * first.frame["fit"])
        del first, later
        apply_steps(iris.assign(mine=1), [step])
        assert fitting.call_count == 4
