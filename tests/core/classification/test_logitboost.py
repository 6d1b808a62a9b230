import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from sklearn.datasets import load_iris
from sklearn.metrics import log_loss

from core.classification import LogitBoostClassifier
from core.classification.logitboost.binning import MISSING, learn_bins
from core.classification.logitboost.packing import pack_columns
from core.problems import InputError
from core.tables.columns import Variable
from tests.core.classification.peers import unpenalised_logit

from .slow_twins import simulated, slow_logitboost


@pytest.mark.parametrize(
    ("n_classes", "depth", "rate", "leaf"), [(2, 1, 1.0, 0), (4, 1, 1.0, 0), (3, 2, 0.5, 0), (2, 4, 0.3, 7.5)]
)
def test_every_round_matches_a_slow_twin(n_classes, depth, rate, leaf):
    X, y = simulated(120, n_classes)
    X = X.round(1)
    X[::7, 0] = X[::5, 1] = np.nan
    model = LogitBoostClassifier(6, depth, rate, categorical_features=[1], min_leaf_weight=leaf).fit(X, y)
    expected = list(slow_logitboost(X, y, 6, depth, rate, [1], leaf))
    assert_allclose(list(model.staged_predict_proba(X)), expected, atol=1e-10)
    assert_allclose(model.predict_proba(X), expected[-1], atol=1e-10)
    assert_array_equal(list(model.staged_predict(X))[-1], model.predict(X))


def test_iris_matches_weka():
    # Mean log loss after 1, 2 and 5 rounds in Weka 3.6.14, with decision stumps and no shrinkage.
    X, y = load_iris(return_X_y=True)
    losses = [log_loss(y, p) for p in LogitBoostClassifier(5).fit(X, y).staged_predict_proba(X)]
    assert_allclose(np.array(losses)[[0, 1, 4]], [0.3085, 0.1383, 0.0575], atol=5e-5)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_line_converges_to_logistic_regression(n_classes):
    X, y = simulated(150, n_classes)
    model = LogitBoostClassifier(250, weak_learner="line").fit(X * 100 + 1e6, y)
    expected = unpenalised_logit().fit(X, y).predict_proba(X)
    assert_allclose(model.predict_proba(X * 100 + 1e6), expected, atol=1e-5)
    assert model.feature_importances_.argmax() == 0


@pytest.mark.kernels_at_scale
@pytest.mark.parametrize(("n_rows", "n_classes"), [(21_000, 3), (21_000, 4), (9_000, 5)])
def test_the_thread_count_changes_nothing(n_rows, n_classes):
    X, y = simulated(n_rows, n_classes)
    X = np.hstack([X, np.random.default_rng(0).normal(size=(n_rows, 35))])
    X[::9, 0] = np.nan
    alone, *shared = (LogitBoostClassifier(4, 3, n_jobs=n).fit(X, y).predict_proba(X) for n in (1, 2, 3))
    for found in shared:
        assert_array_equal(found, alone)


@pytest.mark.kernels_at_scale
def test_a_table_scanned_in_parts_matches_the_slow_twin():
    X, y = simulated(21_000, 2)
    X = X.round()
    *_, expected = slow_logitboost(X, y, 2, 2, 1.0, [], 0)
    assert_allclose(LogitBoostClassifier(2, 2).fit(X, y).predict_proba(X), expected, atol=1e-10)


@pytest.mark.kernels_at_scale
@pytest.mark.parametrize("options", [{}, {"max_depth": 4}, {"weak_learner": "line"}])
def test_thousands_of_rounds_on_separable_data_stay_finite(options):
    X = np.arange(60.0)[:, None]
    model = LogitBoostClassifier(3_000, **options).fit(X, np.arange(60) // 20)
    assert np.isfinite(model.predict_proba(X * 50)).all()
    assert_array_equal(model.predict(X), np.arange(60) // 20)


def test_ties_go_to_the_first_column_and_the_lowest_threshold():
    x = np.array([0.0, 1, 2, 3])
    model = LogitBoostClassifier(1).fit(np.column_stack([x, x]), [0, 1, 1, 0])
    assert_array_equal(model.feature_importances_, [1, 0])
    assert model.predict([[0.5, 9], [0.51, -9]]).tolist() == [0, 1]


def test_a_gap_or_level_never_seen_gets_the_mean_of_all_rows():
    model = LogitBoostClassifier(1, categorical_features=[0]).fit([[0], [0], [0], [5]], [0, 0, 0, 1])
    assert_allclose(model.predict_proba([[np.nan], [3]]), [softmax([1, 0])] * 2)


@pytest.mark.parametrize(("n_classes", "depth"), [(2, 4), (3, 2)])
def test_a_gap_never_seen_goes_down_both_branches_by_weight(n_classes, depth):
    X, y = simulated(120, n_classes)
    X = X.round(1)
    new = np.where(np.random.default_rng(0).random(X.shape) < 0.4, np.nan, X)
    model = LogitBoostClassifier(3, depth, 0.5, categorical_features=[1], min_leaf_weight=7.5).fit(X, y)
    *_, expected = slow_logitboost(X, y, 3, depth, 0.5, [1], 7.5, new=new)
    assert_allclose(model.predict_proba(new), expected, atol=1e-10)


def test_a_lone_gap_in_training_gives_no_stock_answer():
    X, y = simulated(300, 2)
    X[np.flatnonzero(y == 0)[0], 0] = np.nan
    model = LogitBoostClassifier(40, 2, 0.3, min_leaf_weight=20, categorical_features=[1]).fit(X, y)
    assert model.predict_proba(np.column_stack([np.full(300, np.nan), X[:, 1:]]))[:, 1].mean() == pytest.approx(
        0.5, abs=0.1
    )


def test_starting_from_the_shares_matches_the_slow_twin():
    X, y = simulated(120, 4)
    X, y = X.round(1), np.minimum(y, 2)
    *_, expected = slow_logitboost(X, y, 3, 2, 0.5, [], 0, from_shares=True)
    assert_allclose(LogitBoostClassifier(3, 2, 0.5, start="shares").fit(X, y).predict_proba(X), expected, atol=1e-10)


def test_bins_are_exact_up_to_255_values_and_even_beyond():
    exact, many = (
        np.repeat(np.arange(255.0) ** 3, np.r_[500, [1] * 254]),
        np.random.default_rng(0).exponential(size=2_550),
    )
    assert_array_equal(
        learn_bins([exact], [Variable("x")]).encode([exact])[0], np.unique(exact, return_inverse=True)[1]
    )
    assert_array_equal(np.bincount(learn_bins([many], [Variable("x")]).encode([many])[0]), [10] * 255)
    neighbours = np.array([1 + 2**-52, 1 + 2**-51, np.nan])
    assert learn_bins([neighbours], [Variable("x")]).encode([neighbours])[0].tolist() == [0, 1, MISSING]


@pytest.mark.parametrize(
    "options",
    [
        {"n_estimators": 0},
        {"max_depth": 5},
        {"learning_rate": 0},
        {"weak_learner": "forest"},
        {"min_leaf_weight": -1},
        {"start": "zero"},
        {"categorical_features": [9]},
        {"categorical_features": [0]},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        LogitBoostClassifier(**options).fit(*simulated(300, 2))


@pytest.mark.parametrize("n_rows", [1_003, pytest.param(13_001, marks=pytest.mark.kernels_at_scale)])
def test_columns_that_share_a_byte_match_the_slow_twin(n_rows):
    random = np.random.default_rng(0)
    X = np.column_stack([random.integers(0, values, n_rows) for values in (5, 2, 20, 3, 1, 2, 4, 5, 3, 7)]) * 1.0
    y = X[:, 0] / 2 + X[:, 1] * (X[:, 3] == 1) - X[:, 5] + X[:, 8] / 2 + random.normal(size=n_rows) > 1
    X[y & (random.random(n_rows) < 0.3), 1] = X[::6, 3] = X[::9, 2] = np.nan
    X[:, 9] = np.nan
    model = LogitBoostClassifier(2, 3, categorical_features=[3], min_leaf_weight=5).fit(X, y)
    bins = model.booster_.encoder
    assert len(pack_columns(bins.encode(list(X.T)), bins.counts).codes) < 8
    *_, expected = slow_logitboost(X, y * 1, 2, 3, 1.0, [3], 5)
    assert_allclose(model.predict_proba(X), expected, atol=1e-10)
