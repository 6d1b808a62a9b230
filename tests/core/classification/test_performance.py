import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.calibration import calibration_curve

from core.classification import compare_classifiers, inspection
from core.classification.performance import CUTOFFS, disagreements, suggested_cutoff
from core.problems import InputError


def two_classes(survey, share=0.3, **options):
    survey["top"] = survey["y"].rank(ascending=False) <= share * len(survey)
    return compare_classifiers(survey, "top", ["a", "b"], rounds=4, **options)


@pytest.mark.parametrize("positive", [True, False])
@pytest.mark.parametrize("model", ["LogitBoost", "Logistic regression", "LogitBoost + logit"])
def test_every_view_of_a_model_matches_scikit_learn(survey, model, positive):
    result = two_classes(survey, positive=positive)
    scored, y = result.held_out(model, 2), survey["top"] == positive
    p = scored.probabilities[:, int(positive)]
    (curve,) = inspection.roc_curves(result, 2, model=model)
    assert curve.name == str(positive)
    areas = [curve.area, np.trapezoid(curve.true_positives, curve.false_positives)]
    assert_allclose(areas, metrics.roc_auc_score(y, p), atol=1e-3)
    cutoff = 0.3 if positive else 0.7
    guess = p > cutoff
    expected = [metrics.recall_score(y, guess), metrics.precision_score(y, guess), metrics.recall_score(~y, ~guess)]
    assert_allclose(scored.by_cutoff().loc[cutoff], [*expected, np.mean(y == guess)])
    confusion = metrics.confusion_matrix(survey["top"], guess == positive)
    assert_array_equal([scored.confusion(cutoff), scored.cutoff_confusions()[CUTOFFS.index(cutoff)]], [confusion] * 2)
    found = result.predict(survey, model, cutoff=cutoff)
    assert_array_equal(found["predicted"] == str(positive), found[f"P({positive})"] > cutoff)


@pytest.mark.parametrize(("share", "positive", "cutoff"), [(0.2, True, 0.5), (0.195, True, 0.19), (0.05, False, 0.95)])
def test_a_rare_class_opens_on_its_share_as_the_cutoff(survey, share, positive, cutoff):
    assert suggested_cutoff(two_classes(survey, share, positive=positive).task) == cutoff


def test_calibration_matches_scikit_learn(survey):
    scored = two_classes(survey.head(110).copy()).held_out("Logistic regression")
    expected = calibration_curve(scored.classes, scored.probabilities[:, 1], n_bins=4, strategy="quantile")
    assert_allclose(scored.calibration()["True"][["observed", "predicted"]].T, expected)


def test_the_cases_on_which_two_models_differ(survey):
    result = compare_classifiers(survey.set_axis(survey.index + 500), "grade", ["a", "b"], rounds=2)
    first, second = result.held_out(), result.held_out("Baseline")
    found = disagreements(first, second)
    differ = first.probabilities.argmax(axis=1) != second.probabilities.argmax(axis=1)
    assert sorted(found.index) == list(np.flatnonzero(differ) + 500)
    assert found["true"].tolist() == survey["grade"][found.index - 500].tolist()
    assert len(first.roc_curves()) == len(first.calibration()) == 3


def test_a_cutoff_needs_two_classes_and_a_probability(survey):
    with pytest.raises(InputError, match="between 0 and 1"):
        two_classes(survey).predict(survey, cutoff=30)
    result = compare_classifiers(survey, "grade", ["a"], rounds=1)
    with pytest.raises(InputError, match="for two classes"):
        result.predict(survey, cutoff=0.3)
    with pytest.raises(InputError, match="has no rounds"):
        result.best_round("Baseline")
    with pytest.raises(InputError, match="no test set"):
        result.tested()
