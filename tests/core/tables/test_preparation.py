import numpy as np
import pandas as pd
import pytest

from core.examples import EXAMPLES, load_example
from core.problems import InputError
from core.tables import kind_of, prepare_table
from core.tables.opening import opening_response, opening_target, regression_predictors
from core.tables.profile import profile_table


@pytest.fixture
def raw():
    random, n = np.random.default_rng(0), 30
    x = random.normal(size=n)
    return pd.DataFrame(
        {
            "plot": np.arange(101.0, 101 + n),
            "when": ["2024-03-01", "2024-03-02"] * 15,
            "remark": [f"a longer remark, number {i}" for i in range(n)],
            "customerID": random.permutation(n) * 7.0,
            "flat": 1.0,
            "noise": random.normal(size=n),
            "x": x,
            "x again": 2 * x,
            "sparse": [1.0, 2.0] + [np.nan] * 28,
            "size": ["small", "large", "medium"] * 10,
            "rating": [1.0, 2, 10] * 10,
            "weight": x + random.normal(size=n),
        }
    )


def test_pages_open_on_sensible_columns(raw):
    frame = prepare_table(raw)
    profile = profile_table(frame)
    assert [name for name in frame if kind_of(frame[name]) == "label"] == ["plot", "when", "remark", "customerID"]
    assert profile.sensible == ["noise", "x", "x again", "size", "rating", "weight"]
    assert (opening_response(profile), opening_target(profile)) == ("weight", "size")
    assert len({"x", "x again"} & set(regression_predictors(profile, "weight").chosen)) == 1
    assert profile.row_names in ("plot", "customerID")


@pytest.mark.parametrize(
    ("name", "chosen"), [("sale_price", True), ("SalePrice", True), ("Crop yield", True), ("sewage", False)]
)
def test_a_response_is_known_by_the_last_word_of_its_name(raw, name, chosen):
    profile = profile_table(prepare_table(raw.rename(columns={"x": name})))
    assert opening_response(profile) == (name if chosen else "weight")


def test_a_run_of_years_is_a_quantity(raw):
    assert kind_of(prepare_table(raw.rename(columns={"plot": "Year"}))["Year"]) == "numeric"


def test_kinds_orders_and_references(raw):
    frame = prepare_table(
        raw,
        kinds={"size": "ordered", "rating": "ordered", "when": "nominal", "plot": "numeric", "x": "label"},
        levels={"size": ["small", "medium", "large"], "when": ["2024-03-02"]},
    )
    assert [kind_of(frame[name]) for name in ("size", "when", "plot", "x")] == [
        "ordered",
        "nominal",
        "numeric",
        "label",
    ]
    assert list(frame["size"].cat.categories) == ["small", "medium", "large"]
    assert list(frame["rating"].cat.categories) == ["1", "2", "10"]
    assert frame["when"].cat.categories[0] == "2024-03-02"


def test_edits_come_before_filters_and_leave_the_original_alone(raw):
    edits = [(0, "rating", 5), (1, "size", "small"), (3, "rating", None), (1, "remark", "")]
    frame = prepare_table(raw, edits=edits, keep={"size": ["small"]}, ranges={"rating": (2, 5)})
    assert frame["rating"].to_dict() == {0: 5, 1: 2}
    assert frame["remark"].isna().tolist() == [False, True]
    assert raw["rating"][0] == 1


def test_an_edit_keeps_a_categoricals_order():
    frame = prepare_table(load_example("sleep"), edits=[(0, "Stress", "high")])
    assert list(frame["Stress"].cat.categories) == ["low", "medium", "high"]
    assert (frame["Stress"][0], kind_of(frame["Stress"])) == ("high", "ordered")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"kinds": {"size": "ordered"}}, "alphabet is no guide"),
        ({"kinds": {"size": "numeric"}}, "holds “small”"),
        ({"kinds": {"size": "colour"}}, "no kind"),
        ({"edits": [(0, "x", "tall")]}, "holds “tall”"),
        ({"edits": [(30, "x", 1)]}, "outside the table"),
        ({"keep": {"size": ["huge"]}}, "leaves no rows"),
        ({"ranges": {"size": (0, 1)}}, "not numeric"),
        ({"keep": {"absent": ["x"]}}, "no column"),
    ],
)
def test_changes_that_do_not_fit_are_refused(raw, changes, words):
    with pytest.raises(InputError, match=words):
        prepare_table(raw, **changes)


def test_the_examples_have_their_published_sizes():
    sizes = {name: load_example(name).shape for name in EXAMPLES}
    assert list(sizes.values()) == [(20, 4), (6, 4), (600, 8), (442, 11), (178, 14), (150, 5), (569, 31)]
    with pytest.raises(InputError, match="no example"):
        load_example("titanic")
