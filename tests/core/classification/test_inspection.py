import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logit, softmax

from core.classification import compare_classifiers, inspection


def followed(learner, case):
    """What a weak learner, read as it is described, gives one case."""
    if isinstance(learner, inspection.Line):
        name, _, level = learner.term.partition(": ")
        return learner.intercept + learner.slope * (case[name] == level if level else case[name])
    if not isinstance(learner, inspection.Split):
        return learner
    value = case[learner.predictor]
    if value != value and learner.missing is None:
        share = learner.left_share
        return share * followed(learner.left, case) + (1 - share) * followed(learner.right, case)
    if value != value:
        return followed(learner.missing, case)
    goes_left = value in learner.levels if learner.levels else value <= learner.threshold
    return followed(learner.left if goes_left else learner.right, case)


@pytest.mark.parametrize("learner", ["tree", "line"])
def test_the_described_learners_add_up_to_the_predictions(survey, learner):
    if learner == "tree":
        survey.loc[::5, "a"] = np.nan
    survey["band"] = survey["grade"].sample(frac=1, random_state=0).where(lambda s: s.index % 2 == 0, "mid")
    result = compare_classifiers(
        survey, "grade", ["a", "group", "band"], rounds=4, weak_learner=learner, learning_rate=1, start="equal"
    )
    rounds = [inspection.weak_learners(result, r) for r in range(1, 5)]
    scores = [
        [sum(followed(r[name], case) for r in rounds) for name in result.classes] for _, case in survey.iterrows()
    ]
    assert_allclose(result.predict(survey, rounds=4).iloc[:, 1:4], softmax(scores, axis=1))
    assert result.importances(4).sum() == pytest.approx(1)


@pytest.mark.parametrize("learner", ["tree", "line"])
@pytest.mark.parametrize("positive", [True, False])
def test_two_classes_learners_raise_the_positive_class(survey, positive, learner):
    survey["top"] = survey["grade"] == "high"
    result = compare_classifiers(survey, "top", ["a", "b"], rounds=1, positive=positive, weak_learner=learner)
    added = [followed(inspection.weak_learners(result, 1)[str(positive)], case) for _, case in survey.iterrows()]
    assert_allclose(logit(result.predict(survey)[f"P({positive})"]), logit((survey["top"] == positive).mean()) + added)


def test_an_ordinal_round_has_one_learner(survey):
    result = compare_classifiers(survey, "grade", ["a", "b"], rounds=1)
    (learner,) = inspection.weak_learners(result, 1, model="Ordinal LogitBoost").values()
    lowest = logit(result.predict(survey, "Ordinal LogitBoost")["P(low)"])
    assert np.ptp(lowest + [followed(learner, case) for _, case in survey.iterrows()]) < 1e-12 < np.ptp(lowest)


def test_weights_come_from_the_round_before(survey):
    survey["top"] = survey["grade"] == "high"
    result = compare_classifiers(survey, "top", ["a", "b"], rounds=3, start="equal")
    p = result.predict(survey, rounds=2)["P(True)"]
    z = np.where(survey["top"], 1 / p, -1 / (1 - p)).clip(-3, 3)
    assert_allclose(inspection.weighted_points(result, 3)[2], (survey["top"] - p) / z)
    assert_allclose(inspection.weighted_points(result, 1)[2], 0.25)


def test_a_slice_holds_the_other_predictors_where_asked(survey):
    result = compare_classifiers(survey, "grade", ["a", "b", "group"], rounds=2)
    cut = inspection.slice_model(result, ["a", "group"], {"b": 9.0}, model=result.logit)
    last = survey.head(1).assign(a=survey["a"].max(), b=9.0, group="east")
    assert_allclose(cut.predictions.iloc[-1:, 1:4], result.predict(last, result.logit).iloc[:, 1:4])
