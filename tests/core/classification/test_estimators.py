import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks
from statsmodels.miscmodels.ordinal_model import OrderedModel

from core.classification import CumulativeLogitClassifier, LogitBoostClassifier, OrdinalBoostClassifier


@parametrize_with_checks(
    [
        LogitBoostClassifier(10),
        LogitBoostClassifier(10, weak_learner="line"),
        OrdinalBoostClassifier(10, learning_rate=0.5),
        CumulativeLogitClassifier(),
    ]
)
def test_scikit_learn_conventions(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check skips itself
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "grid"),
    [
        (LogitBoostClassifier(), {"logitboostclassifier__n_estimators": [1, 8]}),
        (CumulativeLogitClassifier(), {"standardscaler__with_mean": [True, False]}),
    ],
)
def test_pipelines_and_grid_search(survey, estimator, grid):
    search = GridSearchCV(make_pipeline(StandardScaler(), estimator), grid, scoring="neg_log_loss", cv=3)
    assert search.fit(survey[["a", "b"]], survey["grade"]).score(survey[["a", "b"]], survey["grade"]) > -np.log(3)


def test_the_cumulative_logit_matches_statsmodels_in_a_categoricals_order(survey):
    X, y = survey[["a", "b", "c"]], survey["grade"]
    model, theirs = (
        CumulativeLogitClassifier().fit(X, y),
        OrderedModel(y, X, distr="logit").fit(method="newton", disp=0),
    )
    assert_allclose(model.coef_, theirs.params[:3], atol=1e-6)
    assert_allclose(model.thresholds_, theirs.model.transform_threshold_params(theirs.params)[1:-1], atol=1e-6)
    assert_allclose(np.sqrt(np.diag(model.covariance_))[2:], theirs.bse[:3], rtol=1e-4)
    assert list(model.classes_) == ["high", "low", "mid"]
    assert_allclose(model.predict_proba(X)[:, [1, 2, 0]], theirs.predict(X), atol=1e-6)


def test_two_classes_give_logistic_regression_whatever_the_units(survey):
    y = survey["grade"] == "high"
    theirs = sm.Logit(y, sm.add_constant(survey[["a", "b"]])).fit(disp=0)
    X = np.column_stack([survey["a"] * 1e12, survey["b"] + 1e9, survey["a"] * 2])
    model = CumulativeLogitClassifier().fit(X, y)
    assert_allclose(model.coef_ * [1e12, 1, 1], [*theirs.params[1:], 0], rtol=1e-5)
    assert not model.separated_
