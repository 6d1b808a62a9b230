import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.classification import OrdinalBoostClassifier, compare_classifiers


def linear_grades(n_rows, n_columns):
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(n_rows, n_columns))).add_prefix("x")
    return X, np.digitize(2 * X.iloc[:, :4].sum(axis=1) + random.logistic(size=n_rows), [-2, 2])


def test_lines_win_where_the_cumulative_logit_is_true_and_then_make_the_predictions():
    X, y = linear_grades(200, 4)
    result = compare_classifiers(X.assign(y=y), "y", list(X), rounds=40)
    alone = OrdinalBoostClassifier(result.best_round("Ordinal LogitBoost"), learning_rate=0.3, weak_learner="line")
    assert_allclose(result.predict(X, "Ordinal LogitBoost").iloc[:, 1:4], alone.fit(X, y).predict_proba(X), atol=1e-12)
    assert result.scores.loc["Ordinal LogitBoost", "log_loss"] < result.scores.loc["LogitBoost", "log_loss"]


@pytest.mark.kernels_at_scale
@pytest.mark.parametrize(("n_rows", "n_columns", "trials"), [(5_000, 50, 3), (5_000, 51, 2), (5_001, 4, 1)])
def test_a_large_table_is_spared_the_simpler_learners(n_rows, n_columns, trials):
    X, y = linear_grades(n_rows, n_columns)
    result = compare_classifiers(X.assign(y=y), "y", list(X), rounds=1, folds=2)
    assert len(result.boosting("Ordinal LogitBoost").trials) == trials
