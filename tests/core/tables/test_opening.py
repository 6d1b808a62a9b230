"""What the pages open with. All tables are simulated."""

import numpy as np
import pandas as pd
import pytest

from core.classification.task import MAX_PREDICTORS
from core.pca.fit import MAX_COMPONENTS
from core.regression import fit_regression
from core.tables import opening, opening_choices, prepare_table
from core.tables.opening import describe_selection
from core.tables.profile import profile_table
from core.tables.steps import AddFormula, ScaleMean
from tests.awkward import awkward_table


def noise(n_rows, width, seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(n_rows, width))).add_prefix("x")


def cycle(values, n_rows):
    return np.random.default_rng(len(values)).permutation(np.resize(values, n_rows))


def profiled(frame):
    return profile_table(prepare_table(frame))


def predictors(frame, response="y"):
    return opening.regression_predictors(profiled(frame), response)


def test_regression_finds_no_more_in_noise_than_chance_does():
    frames = [noise(60, 40, seed) for seed in range(100)]
    fits = [fit_regression(frame, **opening_choices(frame)["regression"]) for frame in frames]
    assert np.mean([(fit.coefficients["p_value"].iloc[1:] < 0.05).mean() for fit in fits]) < 0.08


@pytest.mark.parametrize(("n_rows", "count"), [(3, 1), (6, 2), (29, 2), (30, 3), (99, 9), (500, 10)])
def test_there_is_a_term_for_ten_rows_in_table_order(n_rows, count):
    frame = noise(n_rows, 15).assign(y=lambda frame: frame["x14"] + noise(n_rows, 1, seed=1)["x0"])
    found = predictors(frame)
    assert (found.chosen, found.offered) == (list(frame)[:count], 15)
    assert set(found.left_out.values()) == {"limit" if count == 10 else "few_rows"}


def test_few_groups_bear_few_terms():
    frame = noise(240, 9).assign(patient=np.arange(240) % 12)
    assert opening_choices(prepare_table(frame))["regression"] == {
        "response": "x8",
        "predictors": ["x0", "x1", "x2", "x3"],
        "groups": "patient",
    }


def test_two_numbers_are_among_them_and_levels_count_as_terms():
    words = {"many": cycle(list("abcdefgh"), 50), "three": cycle(list("abc"), 50), "two": cycle(list("ab"), 50)}
    frame = pd.DataFrame(words).join(noise(50, 4)).rename(columns={"x3": "y"})
    assert predictors(frame).chosen == ["three", "two", "x0", "x1"]
    assert predictors(frame[["many", "y"]]).chosen == ["many"]


def test_gaps_may_cost_a_fifth_of_the_rows_in_all():
    frame = noise(100, 5).rename(columns={"x4": "y"})
    frame.loc[:20, "x0"] = frame.loc[30:44, "x1"] = frame.loc[50:55, "x2"] = frame.loc[60:64, "x3"] = np.nan
    assert predictors(frame).left_out == {"x0": "gaps", "x2": "gaps"}
    assert predictors(frame[["x0", "y"]]).chosen == ["x0"]


@pytest.mark.parametrize("n_rows", [40, 400])
@pytest.mark.parametrize(
    "convert",
    [
        lambda y: (0.92 * y).round(),
        lambda y: (y / 30).round(),
        lambda y: (1.8 * y + 32).round(1).where(y.index % 9 > 0),
        lambda y: 1_000 - y,
        lambda y: np.log(y).round(3),
    ],
)
def test_a_copy_of_the_response_stays_out(convert, n_rows):
    frame = noise(n_rows, 2).assign(price=(200 + 40 * noise(n_rows, 1, seed=1)["x0"]).round(2))
    frame.insert(0, "other", convert(frame["price"]))
    for choose in (opening.regression_predictors, opening.classification_predictors):
        assert choose(profiled(frame), "price").left_out == {"other": "copy"}


def test_a_very_good_predictor_is_no_copy():
    frame = noise(100, 3).assign(step=np.arange(100) % 5, year=np.arange(1900, 2000))
    for name, y in [
        ("x0", frame["x0"] + 0.02 * frame["x2"]),
        ("step", frame["step"] + 0.05 * frame["x2"]),
        ("year", np.exp(frame["year"] / 50)),
    ]:
        assert name in predictors(frame.drop(columns="x2").assign(y=y)).chosen


def test_renamed_classes_are_a_copy_but_a_perfect_split_is_not():
    frame = noise(60, 2).assign(
        said=lambda f: np.where(f["x0"] > 0, "left", "stayed"), churn=lambda f: 1 * (f["x0"] > 0)
    )
    assert opening.classification_predictors(profiled(frame), "churn").left_out == {"said": "copy"}


def test_a_pass_mark_is_a_copy_but_a_treatment_that_parts_two_groups_is_not():
    frame = noise(80, 2).assign(y=np.linspace(20, 90, 80))
    for passed in (1 * (frame["y"] >= 40), np.where(frame["y"] >= 40, "pass", "fail")):
        assert predictors(frame.assign(passed=passed)).left_out == {"passed": "copy"}
    treated = np.arange(80) % 2
    assert predictors(frame.assign(treated=treated, y=frame["y"] + 100 * treated)).left_out == {}


def test_a_predictor_that_repeats_another_stays_out():
    frame = noise(60, 3).assign(again=lambda f: 2 * f["x0"], code=cycle([1, 2, 3], 60))
    assert predictors(frame.assign(word=frame["code"].map("-abc".__getitem__)), "x2").left_out == {
        "again": "repeat",
        "word": "repeat",
    }


@pytest.mark.parametrize(
    ("names", "response", "target"),
    [
        ("sex x churn", "x", "churn"),
        ("sex region x flag", "x", "flag"),
        ("flag x is_test", "x", "flag"),
        ("region x split", "x", "region"),
        ("churn region x", "x", "churn"),
        ("region x sex year", "x", "region"),
        ("sex flag x", "x", "flag"),
        ("SalePrice sex x", "SalePrice", "SalePrice"),
        ("sewage x", "x", "x"),
        ("region rating", "rating", "rating"),
        ("sex region", "region", "region"),
    ],
)
def test_the_response_and_the_target(names, response, target):
    values = {
        "sex": ["f", "m"],
        "region": list("NESW"),
        "split": ["train", "test"],
        "year": range(2_000, 2_020),
        "rating": range(1, 6),
        **dict.fromkeys(["churn", "flag", "is_test"], (0, 1)),
    }
    random = np.random.default_rng(0)
    frame = pd.DataFrame({n: random.choice(values[n], 90) if n in values else random.random(90) for n in names.split()})
    choices = opening_choices(prepare_table(frame))
    assert (choices["regression"]["response"], choices["classification"]["target"]) == (response, target)
    assert choices["classification"].get("grades") == (None if target in values else 3)
    assert not {"is_test", "split"} & {*choices["regression"]["predictors"], *choices["classification"]["predictors"]}


def test_what_a_step_made_from_the_response_does_not_predict_it():
    steps = [AddFormula("share", "x3 / x0"), AddFormula("sum", "x0 + x1")]
    profile = profile_table(prepare_table(noise(90, 4), steps=steps))
    assert (opening.opening_response(profile), opening.opening_target(profile)) == ("x3", "x3")
    for choose in (opening.regression_predictors, opening.classification_predictors):
        assert choose(profile, "x3").left_out == {"share": "circular"}
    assert opening.pca_columns(profile).left_out == {"share": "combined", "sum": "combined"}


def test_a_scale_is_predicted_from_other_scales_and_from_no_items():
    steps = [ScaleMean("a", ("x0", "x1", "x2")), ScaleMean("b", ("x3", "x4", "x5"))]
    found = opening.regression_predictors(profile_table(prepare_table(noise(90, 7), steps=steps)), "a")
    assert (found.chosen, found.left_out["x0"], found.left_out["x3"]) == (["x6", "b"], "circular", "summarised")


def test_nothing_stays_out_unsaid():
    frame = noise(120, 13).assign(
        patient=np.arange(120) // 3,
        day=["6-Jan", "7-Jan"] * 60,
        flat=1,
        rare=[1, 2] + [None] * 118,
        fold=[1, 2, 3] * 40,
    )
    assert describe_selection(predictors(frame, "x12")) == (
        "10 of 17 columns are used. Left out: “patient” (a repeating identifier); “day” (dates or times); "
        "“fold” (bookkeeping); “flat” (constant); “rare” (mostly empty); “x10” and “x11” (only the first are taken)."
    )
    assert describe_selection(predictors(noise(120, 3), "x2")) == ""


def test_another_choice_keeps_only_the_reasons_that_still_hold():
    found = predictors(noise(30, 6).assign(flat=1), "x5")
    assert found.for_choice(["x2", "x1", "x0"]).left_out == {"x3": "few_rows", "x4": "few_rows", "flat": "constant"}
    assert describe_selection(found.for_choice(["x0", "x1", "x4"])) == (
        "3 of 6 columns are used. Left out: “flat” (constant); “x2” and “x3” (not chosen)."
    )
    assert describe_selection(found.for_choice(["x0", "x1", "x4"]), with_names=False) == (
        "3 of 6 columns are used. Left out: 1 (constant); 2 (not chosen)."
    )


def test_columns_past_a_limit_are_named():
    assert opening.MAX_COLUMNS == MAX_PREDICTORS == MAX_COMPONENTS
    wide = profile_table(noise(2_001, 2_003))
    assert opening.classification_predictors(wide, "x0").left_out == {"x2001": "limit", "x2002": "limit"}
    assert describe_selection(opening.pca_columns(wide)).startswith("2,000 of 2,003 columns")
    assert opening.pca_columns(profile_table(noise(20, 2_003))).left_out == {}


def test_pca_opens_on_a_questionnaires_items():
    def ordered(levels):
        return pd.Categorical(cycle(levels, 40), levels, ordered=True)

    frame = noise(40, 3).assign(school=ordered(["primary", "upper"]), **dict.fromkeys("pqr", ordered(list("LMH"))))
    assert opening.pca_columns(profile_table(frame)).left_out == {"school": "category"}
    assert opening.pca_columns(profile_table(frame.drop(columns="x2"))).chosen == list("pqr")


@pytest.mark.parametrize(("n_items", "alone"), [(5, False), (6, True)])
def test_pca_opens_on_items_that_are_given_as_numbers(n_items, alone):
    items = (3 + noise(80, n_items)).round().clip(1, 5).add_prefix("item ")
    items.iloc[:4, 0], items.iloc[:4, 1] = np.nan, 3.1
    frame = items.assign(gender=cycle([1, 2], 80), education=cycle([1, 2, 3, 4], 80), age=cycle(range(18, 60), 80))
    assert opening.pca_columns(profiled(frame)).chosen == list(items if alone else frame)
    assert opening.pca_columns(profiled(frame.join(noise(80, 1)))).left_out == {}


def test_a_page_that_cannot_open_has_no_choices():
    for frame in (
        pd.DataFrame(),
        noise(0, 3),
        noise(1, 3),
        noise(9, 1),
        pd.DataFrame({"name": list("abcdef"), "k": 1}),
    ):
        assert opening_choices(frame) == {"regression": {}, "pca": {}, "classification": {}}


def test_every_column_of_an_awkward_table_is_used_or_has_a_reason():
    opened = 0
    for seed in range(150):
        frame = prepare_table(awkward_table(seed))
        profile, choices = profile_table(frame), opening_choices(frame)
        assert sorted([*profile.sensible, *profile.set_aside]) == sorted(frame)
        if choices["regression"]:
            found = opening.regression_predictors(profile, choices["regression"]["response"])
            assert sorted([*found.chosen, *found.left_out, choices["regression"]["response"]]) == sorted(frame)
            assert set(found.chosen) <= set(profile.sensible)
            opened += 1
    assert opened > 75
