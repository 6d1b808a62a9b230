import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from core.classification import compare_classifiers
from core.classification.holdout import marked_rows
from core.problems import InputError


def compared(frame, target="grade", **options):
    return compare_classifiers(frame, target, ["a", "b", "group"], rounds=4, folds=2, **options)


@pytest.mark.parametrize("options", [{}, {"target": "y", "grades": 3}])
@pytest.mark.parametrize("way", ["share", "column", "table"])
def test_test_rows_choose_nothing(survey, way, options):
    survey["split"] = np.where(survey.index % 4 == 0, "Test", "train")
    if way == "table":
        result = compared(survey[survey["split"] == "train"], test=survey[::4], **options)
    else:
        result = compared(survey, test=0.25 if way == "share" else "split", **options)
    tested = survey.loc[result.holdout.index]
    alone = compared(survey.drop(tested.index), **options)
    assert (len(tested), result.notices, result.classes) == (40, alone.notices, alone.classes)
    assert result.scores[list(alone.scores)].equals(alone.scores)
    y = np.digitize(tested["y"], alone.task.cuts, right=True) if options else tested["grade"].cat.codes
    for model in result.models:
        p = alone.predict(tested, model).iloc[:, 1:4].to_numpy()
        expected = [
            np.mean(y == p.argmax(axis=1)),
            metrics.log_loss(y, p),
            metrics.roc_auc_score(y, p, multi_class="ovr"),
        ]
        assert_allclose(result.scores.loc[model, ["test_accuracy", "test_log_loss", "test_auc"]], expected)
        assert_allclose(result.tested(model).probabilities, p)


def test_a_share_keeps_the_class_shares_and_whole_groups(survey):
    assert np.ptp(np.bincount(compared(survey, test=0.3).holdout.classes)) <= 1
    survey["person"] = survey.index // 4
    tested = survey.loc[compared(survey, test=0.3, groups="person").holdout.index]
    assert tested["person"].value_counts().tolist() == [4] * 12


@pytest.mark.parametrize(
    ("cells", "marked"),
    [
        ([0, 1, 1, np.nan], [1, 2]),
        ([True, True, False], [0, 1]),
        (["train", "validation", "test"], [2]),
        (["training", "valid", "valid"], [1, 2]),
        ([1, 1, 2], [2]),
        ([None, "holdout"], [1]),
    ],
)
def test_a_column_marks_the_test_rows(cells, marked):
    assert np.flatnonzero(marked_rows(pd.DataFrame({"part": cells}), "part")).tolist() == marked


def test_awkward_test_rows_are_counted(survey):
    tested = survey.tail(30).astype({"grade": object, "group": object})
    tested.loc[[130, 131], "grade"], tested.loc[132, "group"] = [None, "top"], "west"
    result = compared(survey.head(130), test=tested)
    assert len(result.holdout.classes) == 28
    assert ["2 test rows" in result.notices[0].text, "“west”" in result.notices[1].text] == [True, True]


def test_a_test_set_that_overlaps_the_training_rows_is_called_out(survey):
    assert "predictors as 50 test rows" in compared(survey, test=survey.head(50)).notices[-1].text
    survey["person"], survey["late"] = survey.index // 4, survey.index % 4 == 3
    assert "“person” as 40 test rows" in compared(survey, test="late", groups="person").notices[-1].text


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (lambda _: 0.9, "a share above 0"),
        (lambda _: "c", "does not part"),
        (lambda _: "a", "does not part|one role"),
        (lambda f: f.drop(columns="grade"), "true classes are unknown"),
        (lambda f: f.assign(grade="other"), "No test row"),
    ],
)
def test_an_unusable_test_set_is_explained(survey, test, words):
    with pytest.raises(InputError, match=words):
        compared(survey, test=test(survey))
