import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from statsmodels.miscmodels.ordinal_model import OrderedModel

from core.classification import OrdinalBoostClassifier

from .slow_twins import simulated, slow_ordinal_boost


@pytest.mark.parametrize(("n_classes", "depth", "rate", "leaf"), [(2, 1, 1.0, 0), (5, 2, 1.0, 0), (4, 3, 0.3, 7.5)])
def test_every_round_matches_a_slow_twin(n_classes, depth, rate, leaf):
    X, y = simulated(120, n_classes)
    X = X.round(1)
    X[::7, 0] = X[::5, 1] = np.nan
    model = OrdinalBoostClassifier(5, depth, rate, categorical_features=[1], min_leaf_weight=leaf).fit(X, y)
    expected = list(slow_ordinal_boost(X, y, 5, depth, rate, [1], leaf))
    assert_allclose(list(model.staged_predict_proba(X)), expected, atol=1e-9)
    assert_allclose(expit(model.thresholds_[0] - model.latent_score(X)), expected[-1][:, 0], atol=1e-9)


def test_lines_tend_to_the_cumulative_logit_in_a_categoricals_order(survey):
    X, y = survey[["a", "b", "c"]], survey["grade"]
    model = OrdinalBoostClassifier(120, learning_rate=1.0, weak_learner="line").fit(X, y)
    theirs = OrderedModel(y, X, distr="logit").fit(method="newton", disp=0)
    assert list(model.classes_) == ["high", "low", "mid"]
    assert_allclose(model.predict_proba(X)[:, [1, 2, 0]], theirs.predict(X), atol=1e-6)


@pytest.mark.kernels_at_scale
def test_the_thread_count_changes_nothing():
    X, y = simulated(21_000, 5)
    X = np.hstack([X, np.random.default_rng(0).normal(size=(21_000, 35))])
    alone, shared = (OrdinalBoostClassifier(4, n_jobs=n).fit(X, y).predict_proba(X) for n in (1, 3))
    assert_array_equal(shared, alone)


@pytest.mark.kernels_at_scale
@pytest.mark.parametrize("n_classes", [3, 30])
@pytest.mark.parametrize("learner", ["tree", "line"])
def test_thousands_of_rounds_on_separable_data_stay_finite(learner, n_classes):
    X, y = np.arange(120.0)[:, None], np.arange(120) * n_classes // 120
    model = OrdinalBoostClassifier(3_000, 4, 1.0, weak_learner=learner, min_leaf_weight=0).fit(X, y)
    assert np.isfinite(model.predict_proba(X * 50)).all()
    assert (np.diff(model.thresholds_) > 0).all()
    assert_array_equal(model.predict(X), y)
