"""The folds, the choice of round and the interval, in cases small enough to work out by hand."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core.classification import compare_classifiers
from core.classification.comparison import try_settings
from core.classification.validation import choices_from_other_folds, least_loss
from core.numerics.differences import Difference, paired_difference


def noise(seed, n_rows, n_columns=4):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(size=(n_rows, n_columns))).add_prefix("x")
    return frame.assign(y=random.permutation(np.arange(n_rows) % 2))


def compared(frame, **options):
    return compare_classifiers(frame, "y", [name for name in frame if name.startswith("x")], **{"rounds": 1} | options)


def test_a_paired_difference_is_a_widened_paired_t_interval():
    # The differences 1, 1, 0, -1, 1 have mean 2/5 and variance 4/5; five folds multiply that by 9/4.
    found = paired_difference(np.array([1, 1, 1, 0, 1], bool), np.array([0, 0, 1, 1, 0], bool), 5)
    assert_allclose([found.size, found.margin], [0.4, stats.t.ppf(0.975, 4) * 0.6])


def test_copies_of_a_row_add_no_certainty():
    first, second = np.random.default_rng(0).normal(size=(2, 9))
    copied = paired_difference(first.repeat(4), second.repeat(4), 3, np.arange(9).repeat(4))
    assert_allclose(list(vars(copied).values()), list(vars(paired_difference(first, second, 3)).values()))


def test_groups_of_unequal_size_count_once_each():
    # The mean is 1, the groups' deviations total 2, 0 and -2, and so the variance is 8 · 3/2 / 36 · 3.
    found = paired_difference(np.array([3.0, 1, 1, 0, 0, 1]), np.zeros(6), 2, np.array([0, 1, 1, 2, 2, 2]))
    assert_allclose([found.size, found.margin], [1, stats.t.ppf(0.975, 2)])


def test_a_difference_is_clear_only_beyond_its_margin():
    assert [Difference(size, 0.1).clear for size in (-0.11, -0.1, 0.1, 0.11)] == [True, False, False, True]
    assert [Difference(size, 0.1).clear_gain for size in (-0.11, 0.1, 0.11)] == [False, False, True]


def test_each_fold_is_scored_at_the_choice_of_the_others():
    loss = np.array([[[1.0, 5, 5], [6, 3, 5], [6, 5, 4]]])
    assert least_loss(loss) == (0, 1)  # a tie with round 2
    assert choices_from_other_folds(loss) == [(0, 2), (0, 1), (0, 1)]
    second = [[[9.0, 9, 9], [9, 9, 1], [9, 9, 1]]]
    assert least_loss(np.concatenate([loss, second])) == (1, 3)
    assert choices_from_other_folds(np.concatenate([loss, second])) == [(1, 3), (0, 1), (0, 1)]


def test_the_star_predict_and_the_table_share_the_round_of_least_log_loss(survey):
    result = compare_classifiers(survey, "grade", ["a", "b"], rounds=25, learning_rate=0.3)
    best = result.curve["log_loss"].idxmin()
    assert 1 < best == result.best_round() < 25
    assert result.predict(survey).equals(result.predict(survey, rounds=best))
    assert result.scores.loc["LogitBoost", "training_log_loss"] == pytest.approx(
        result.curve["training_log_loss"][best]
    )


def test_a_group_shares_a_fold_and_rare_groups_are_spread():
    random = np.random.default_rng(1)
    ward = np.arange(60).repeat(random.integers(1, 9, 60))
    frame = noise(0, len(ward)).assign(y=(ward < 10) & (np.diff(ward, prepend=-1) == 1), ward=ward.astype(float))
    frame.loc[frame.index[-3:], "ward"] = np.nan
    result = compared(frame, groups="ward")
    assert (frame.assign(fold=result.fold_of).groupby("ward")["fold"].nunique() == 1).all()
    assert np.bincount(result.fold_of[frame["y"]]).tolist() == [2] * 5
    assert len(set(result.folds.units[-3:])) == 3


def test_few_groups_mean_fewer_folds():
    result = compared(noise(0, 60).assign(site=np.arange(60) // 20), groups="site")
    assert "only 3 groups, so there are 3 folds" in result.notices[0].text


@pytest.mark.kernels_at_scale
def test_visits_of_one_subject_do_not_leak():
    accuracies, recommended = [], 0
    for seed in range(8):
        visits = noise(seed, 40).rename_axis("subject").reset_index().loc[np.arange(40).repeat(8)]
        visits[["x0", "x1", "x2", "x3"]] += np.random.default_rng(seed).normal(0, 0.01, (320, 4))
        result = compared(visits, groups="subject", rounds=60)
        accuracies.append(result.scores["accuracy"]["LogitBoost"])
        recommended += result.recommended != "Baseline"
    assert np.mean(accuracies) < 0.58 < 0.8 < compared(visits, rounds=60).scores["accuracy"]["LogitBoost"]
    assert recommended == 0


def oversampled(frame):
    return pd.concat([frame, *[frame[frame["y"] == 1].head(15)] * 3])


def likert_twice(frame):
    return pd.concat([frame.mul([5, 5, 5, 5, 1]).astype(int)] * 2)


@pytest.mark.parametrize("copy", [oversampled, likert_twice, lambda f: pd.concat([f.mask(f.round(1) == 0.5)] * 3)])
def test_improbable_repeats_share_a_fold(copy):
    frame = copy(noise(0, 200))
    result = compared(frame)
    assert "repeats" in [notice.code for notice in result.notices]
    assert (pd.Series(result.fold_of, frame.index).groupby(level=0).nunique() == 1).all()


def test_natural_repeats_are_separate_cases():
    few_categories = noise(0, 900).mul([3, 3, 2, 2, 1]).astype(int)
    towns = noise(0, 40).loc[np.arange(40).repeat(10)].assign(y=noise(1, 400)["y"].to_numpy())
    assert compared(few_categories).folds.units is None
    assert compared(few_categories.assign(y=few_categories["x0"] == few_categories["x1"])).folds.units is None
    assert compared(towns).folds.units is None


def test_copies_join_the_groups_that_they_cross():
    twice = pd.concat([noise(0, 60)] * 2, ignore_index=True)
    assert compared(twice.assign(pair=twice.index // 2), groups="pair").folds.units.max() + 1 == 30
    assert compared(twice.assign(pair=twice.index % 60), groups="pair").notices == ()


def test_a_search_keeps_the_best_trial_and_any_trial_can_be_had_alone(survey):
    result = compare_classifiers(survey, "grade", ["a", "b"], rounds=4, folds=2, search=True)
    trials = result.boosting("LogitBoost").trials
    assert result.curve["log_loss"].min() == min(trial.curve["log_loss"].min() for trial in trials)
    assert try_settings(result, depth=1, learning_rate=0.1).curve.equals(trials[0].curve)
    depth, rate = result.settings.depth, result.settings.learning_rate
    alone = compare_classifiers(survey, "grade", ["a", "b"], rounds=4, folds=2, max_depth=depth, learning_rate=rate)
    assert result.predict(survey).equals(alone.predict(survey))
    lines = compare_classifiers(survey, "grade", ["a"], rounds=2, weak_learner="line", search=True)
    assert lines.settings.learning_rate == 1


@pytest.mark.kernels_at_scale
def test_a_search_stays_at_chance_on_noise():
    results = [compared(noise(seed, 100), rounds=40, search=True, seed=seed) for seed in range(40)]
    peaks = [max(trial.curve["accuracy"].max() for trial in r.boosting("LogitBoost").trials) for r in results]
    assert abs(np.mean([r.scores["accuracy"]["LogitBoost"] for r in results]) - 0.5) < 0.03 < np.mean(peaks) - 0.53
