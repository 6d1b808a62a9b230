"""Predictors that say nearly the same thing have one shape, and one suggestion. The tables are simulated."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from core.classification import compare_classifiers
from core.classification.shapes import shapes
from core.classification.suggestions import suggest_terms
from core.examples import load_example


def simulate(log_odds, n_rows=1_500, seed=0):
    random = np.random.default_rng(seed)
    size, other = random.uniform(-2, 2, (2, n_rows))
    first, second = size + random.normal(0, 0.1, (2, n_rows))
    frame = pd.DataFrame({"a": first, "a again": -10 * second, "other": other})
    return frame.assign(y=random.logistic(size=n_rows) < log_odds(size))


def compared(frame):
    return compare_classifiers(frame, "y", list(frame.drop(columns="y")), rounds=30, max_depth=1, learning_rate=0.5)


def test_a_shape_has_the_whole_effect_that_near_copies_share():
    result = compared(simulate(lambda size: 1.5 * size))
    assert result.importances()[["a", "a again"]].min() > 0.15
    (shape,) = shapes(result, ["a"], "True")
    assert shape.copies == ["a again"]
    boosted = shape.boosted["LogitBoost"][result.best_round() - 1]
    assert_allclose(boosted[[0, -1]], expit(1.5 * shape.ticks[[0, -1]]), atol=0.05)
    assert_allclose(shape.logit, expit(1.5 * shape.ticks), atol=0.05)


@pytest.mark.parametrize("seed", range(4))
def test_a_bend_in_near_copies_is_one_square_and_no_interaction(seed):
    (advice,) = suggest_terms(compared(simulate(lambda size: 1.5 * size**2 - 2, seed=seed)))
    assert (advice.kind, advice.predictors[0][0]) == ("square", "a")


def test_near_copies_are_found_by_rank_in_the_rows_that_have_both():
    frame = simulate(lambda size: 2 * size, 400).drop(columns="a again")
    frame["curved, with gaps"] = np.exp(3 * frame["a"]).mask(frame.index % 3 == 0)
    frame["too few rows"] = frame["a"].where(frame.index < 29)
    frame["only related"] = frame["a"] + frame["other"] / 2
    frame["unordered"] = pd.cut(frame["a"], 8, labels=list("ABCDEFGH")).astype(str)
    assert frame["a"].corr(frame["only related"], method="spearman") == pytest.approx(0.9, abs=0.03)
    groups = [set(group) for group in compared(frame).predictor_groups]
    assert sorted(groups, key=len)[-1] == {"a", "curved, with gaps"}
    assert len(groups) == 5


def test_copies_of_one_predictor_need_not_be_recorded_together():
    frame = simulate(lambda size: 2 * size, 400).drop(columns="a again")
    frame["early"], frame["late"] = frame["a"].where(frame.index < 60), frame["a"].where(frame.index >= 340)
    (shape,) = shapes(compared(frame), ["early"], "True")
    assert set(shape.copies) == {"a", "late"}
    assert shape.logit[0] < 0.2 < 0.8 < shape.logit[-1]


@pytest.mark.kernels_at_scale
def test_the_sizes_of_a_tumour_are_one_group_and_a_logit_that_separates_gets_no_advice():
    cancer = load_example("breast_cancer")
    measures = list(cancer.select_dtypes("number"))
    (target,) = set(cancer) - set(measures)
    result = compare_classifiers(cancer, target, measures)
    assert {"worst radius", "worst perimeter", "worst area"} <= set(result.predictor_groups[0])
    assert "separation" in {notice.code for notice in result.notices}
    assert suggest_terms(result) == []
