"""Verdicts and advice, on simulations whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.classification import compare_classifiers
from core.classification.shapes import by_importance, shapes, usual_outcome
from core.classification.stability import resample
from core.classification.suggestions import suggest_categories, suggest_terms
from core.examples import load_example
from core.problems import InputError


def simulate(log_odds, n_rows=500, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(-2, 2, (n_rows, 3)), columns=["a", "b", "c"])
    frame["code"] = random.integers(1, 6, n_rows)
    return frame.assign(y=np.where(random.logistic(size=n_rows) < log_odds(frame), "yes", "no"))


def compared(frame, **options):
    options = {"rounds": 12, "max_depth": 2, "learning_rate": 0.5, "folds": 3} | options
    return compare_classifiers(frame, "y", [name for name in frame if name != "y"], **options)


@pytest.mark.parametrize(
    ("log_odds", "finding"),
    [
        (lambda f: 0 * f["a"], "no_signal"),
        (lambda f: 1.2 * f["a"] - 2.8, "accuracy_blind"),
        (lambda f: 1.5 * f["a"], "no_difference"),
        (lambda f: 2 * f["a"] ** 2 - 2.5, "boosting_wins"),
        (lambda f: 30 * (f["a"] + f["b"] + f["c"]), "rival_wins"),
    ],
)
def test_each_finding(log_odds, finding):
    result = compared(simulate(log_odds))
    assert (result.verdict.finding, result.verdict.giveaway) == (finding, None)
    assert (result.recommended == "Baseline") == (finding == "no_signal")
    assert result.scores["auc"]["Baseline"] == 0.5


@pytest.mark.kernels_at_scale
@pytest.mark.parametrize("seed", range(4))
def test_a_rare_class_gets_true_probabilities_and_a_recommendation(seed):
    frame = simulate(lambda f: 1.3 * f["a"] - 4.3, 2_500, seed)
    result = compare_classifiers(frame, "y", ["a", "b", "c", "code"])
    assert result.predict(frame)["P(yes)"].mean() == pytest.approx((frame["y"] == "yes").mean(), rel=0.15)
    assert result.recommended == result.scores["log_loss"].idxmin()
    loss = result.scores["log_loss"]
    assert loss["Baseline"] - loss["LogitBoost"] > 0.35 * (loss["Baseline"] - loss["Logistic regression"])


@pytest.mark.kernels_at_scale
def test_noise_gets_no_recommendation_however_rare_the_class():
    tables = [simulate(lambda f, seed=seed: 0 * f["a"] - seed % 4, 200, seed) for seed in range(40)]
    assert sum(compared(frame).recommended != "Baseline" for frame in tables) <= 1


@pytest.mark.parametrize(
    "leak",
    [
        lambda f: f["y"].map({"yes": "closed", "no": "open"}),
        lambda f: f["c"].where(f["y"] == "yes"),
        lambda f: (f["y"] == "yes") * (3 + f["c"]),
    ],
)
def test_a_predictor_that_gives_the_class_away_is_named(leak):
    frame = simulate(lambda f: f["a"] - 1, 200)
    assert compared(frame.assign(status=leak(frame))).verdict.giveaway == "status"


@pytest.mark.parametrize(("errors", "giveaway"), [(4, "copy"), (5, None)])
def test_a_giveaway_errs_at_most_once_for_25_errors_of_guessing(errors, giveaway):
    y = np.arange(200) % 2
    verdict = compared(pd.DataFrame({"copy": np.where(np.arange(200) < errors, 1 - y, y), "y": y})).verdict
    assert (verdict.giveaway, verdict.finding) == (giveaway, "same_rows")


@pytest.mark.parametrize(("codes", "rival"), [([10, 30, 20], "Multinomial logit"), ([1, 2, 3], "Cumulative logit")])
def test_an_order_assumed_from_numbers_is_put_to_the_test(codes, rival):
    frame = simulate(lambda f: f["a"], 300)
    frame["y"] = np.take(codes, np.digitize(2 * frame["a"] + np.random.default_rng(1).logistic(size=300), [-1, 1]))
    result = compared(frame)
    assert {"Cumulative logit", "Multinomial logit"} < set(result.models)
    assert result.verdict.rival == rival
    assert result.verdict.finding != "boosting_wins"
    assert usual_outcome(result) == (None if rival == "Cumulative logit" else "30")
    assert "Multinomial logit" not in compared(frame, ordered=True).models


def test_one_sure_miss_does_not_make_the_wrong_logit_the_rival():
    a = np.repeat([0, 10, 20], 8) + np.tile(np.arange(8) / 10, 3)
    frame = pd.DataFrame({"a": [*a, -5], "y": [*np.repeat([1, 3, 2], 8), 2]})
    result = compared(frame, min_leaf_weight=0)
    multinomial, cumulative = result.scores.loc["Multinomial logit"], result.scores.loc["Cumulative logit"]
    assert multinomial["log_loss"] > cumulative["log_loss"]
    assert multinomial["accuracy"] > cumulative["accuracy"] + 0.2
    assert result.verdict.rival == "Multinomial logit"


def test_a_new_case_with_a_gap_is_judged_by_its_other_values():
    result = compared(simulate(lambda f: 3 * f["a"] + 2 * f["b"])[["a", "b", "y"]], rounds=20)
    new = pd.DataFrame({"a": [None, None, None, "18 h"], "b": [-1.9, 1.9, np.nan, np.nan]})
    found = result.predict(new)
    assert found["P(yes)"][1] - found["P(yes)"][0] > 0.5
    assert found["note"][:3].tolist() == ["“a” is missing", "“a” is missing", "the row has no values"]
    assert "“18 h” in “a”" in found["note"][3]
    assert found.iloc[2:, :3].isna().all(axis=None)


@pytest.mark.parametrize(
    ("log_odds", "terms", "categories"),
    [
        (lambda f: f["a"] - f["b"] + f["code"] / 3 - 1, [], []),
        (lambda f: f["a"] ** 2 - 1 + f["b"], [("square", {"a"})], []),
        (lambda f: f["a"] * f["b"] + f["a"], [("interaction", {"a", "b"})], []),
        (lambda f: f["a"] + np.take([0, 1, -2, 1, -1, 2], f["code"]) / 1.5, None, [("code",)]),
        (lambda f: 0 * f["a"], [], []),
    ],
)
def test_advice_names_what_the_logit_lacks_and_nothing_else(log_odds, terms, categories):
    result = compared(simulate(log_odds))
    assert terms is None or [(each.kind, set(each.predictors)) for each in suggest_terms(result)] == terms
    assert [each.predictors for each in suggest_categories(result)] == categories


@pytest.mark.parametrize(
    ("effect", "expected"),
    [(lambda f: f["a"] * f["b"], ("interaction", {"a", "b"})), (lambda f: f["a"] ** 2 - 1, ("square", {"a"}))],
)
def test_between_correlated_predictors_a_square_and_an_interaction_are_told_apart(effect, expected):
    frame = simulate(lambda f: f["a"], 600).assign(b=lambda f: f["a"] + f["b"])
    frame["y"] = np.random.default_rng(1).logistic(size=600) < effect(frame)
    assert [(each.kind, set(each.predictors)) for each in suggest_terms(compared(frame))] == [expected]


def test_codes_are_found_even_where_no_model_clearly_beats_the_baseline_without_them():
    result = compared(simulate(lambda f: 1.6 * (f["code"] % 2 == 0) - 2.4), rounds=1, weak_learner="line")
    assert result.recommended == "Baseline"
    assert [each.predictors for each in suggest_categories(result)] == [("code",)]


@pytest.mark.kernels_at_scale
def test_the_square_of_hours_is_the_whole_of_boostings_lead():
    sleep = load_example("sleep").rename(columns={"Sleep quality": "y"})
    options = {"rounds": 200, "learning_rate": 0.3, "folds": 5}
    assert [each.predictors for each in suggest_terms(compared(sleep, **options))] == [("Hours of sleep",)]
    mended = compared(sleep, squares=["Hours of sleep"], **options)
    assert (mended.recommended, suggest_terms(mended)) == ("Cumulative logit", [])


def test_a_shape_is_the_mean_prediction_with_one_predictor_set(survey):
    frame = survey.head(100)[["a", "group", "grade"]].rename(columns={"grade": "y"})
    result = compared(frame)
    assert by_importance(result) == ["a", "group"]
    numeric, levels = shapes(result, ["a", "group"], None, ["LogitBoost", "Ordinal LogitBoost"])
    lines = {model: by_round[4] for model, by_round in numeric.boosted.items()} | {result.logit: numeric.logit}
    assert len(lines) == 3
    for model, found in lines.items():
        expected = result.predict(frame.assign(a=numeric.ticks[3]), model, 5).iloc[:, 1:4].mean() @ [1, 2, 3]
        assert_allclose(found[3], expected, rtol=1e-5)
    (mid,) = shapes(result, ["group"], "mid", list(result.boostings))
    assert levels.ticks.tolist() == [0, 1, 2]
    for model, by_round in mid.boosted.items():
        expected = result.predict(frame.assign(group="north"), model, 12)["P(mid)"].mean()
        assert_allclose(by_round[-1, 1], expected, rtol=1e-5)
    with pytest.raises(InputError, match="no class"):
        shapes(result, ["a"], "top")


def test_a_shape_of_two_uneven_classes_is_the_mean_probability():
    frame = simulate(lambda f: f["a"] - 1.5, 100)
    result = compared(frame)
    (shape,) = shapes(result, ["a"], "yes")
    assert_allclose(
        shape.boosted["LogitBoost"][6, 0],
        result.predict(frame.assign(a=shape.ticks[0]), rounds=7)["P(yes)"].mean(),
        rtol=1e-5,
    )


def test_resampling_moves_a_logit_as_its_standard_errors_say_and_groups_count_once():
    frame = simulate(lambda f: 0 * f["a"], 200).assign(a=np.arange(200) % 2)[["a", "y"]]
    # The logit fits each half's share, whose standard error is 0.05.
    found = resample(compared(frame, rounds=3), "a", "yes")
    assert found.logit_spread == pytest.approx(0.05, rel=0.35)
    assert found.boosted_spread[-1] == pytest.approx(found.logit_spread, rel=0.2)
    copies = frame.loc[frame.index.repeat(4)].reset_index(names="person")
    grouped = compare_classifiers(copies, "y", ["a"], groups="person", rounds=1)
    assert resample(grouped, "a", "yes").logit_spread == pytest.approx(found.logit_spread)
