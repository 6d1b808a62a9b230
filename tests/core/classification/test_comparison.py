import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from core.classification import LogitBoostClassifier, OrdinalBoostClassifier, compare_classifiers
from core.classification.rivals import OTHER_RIVALS
from core.examples import load_example
from core.problems import InputError
from core.progress import listening
from tests.core.classification.peers import unpenalised_logit

NUMERIC = ["a", "b", "c"]


def compared(frame, target="grade", predictors=NUMERIC, **options):
    return compare_classifiers(frame, target, predictors, **{"rounds": 6, "max_depth": 2} | options)


def held_out(estimator, frame, result):
    y, folds = frame["grade"].cat.codes, PredefinedSplit(result.fold_of)
    return cross_val_predict(estimator, frame[NUMERIC], y, cv=folds, method="predict_proba")


@pytest.mark.parametrize("learner", ["tree", "line"])
@pytest.mark.parametrize("shares", [[0, 0.3, 0.7, 1], [0, 0.75, 1], [0, 0.3, 1]])
def test_the_curve_matches_refits_scored_by_scikit_learn(survey, learner, shares):
    survey["grade"] = pd.qcut(survey["y"], shares)
    # With few distinct values every fold sees them all, so shared bins and a fold's own bins agree.
    survey[NUMERIC] = survey[NUMERIC].rank(pct=True).mul(5).round()
    result, y = compared(survey, weak_learner=learner, learning_rate=0.5), survey["grade"].cat.codes
    for rounds in (1, 6):
        model = LogitBoostClassifier(rounds, 2, 0.5, weak_learner=learner, min_leaf_weight=20, start="shares")
        p, row = held_out(model, survey, result), result.curve.loc[rounds]
        assert_allclose(result.held_out(rounds=rounds).probabilities, p, atol=1e-12)
        assert_array_equal(result.confusion(rounds), metrics.confusion_matrix(y, p.argmax(axis=1)))
        expected = [metrics.log_loss(y, p), metrics.balanced_accuracy_score(y, p.argmax(axis=1))]
        assert_allclose(row[["log_loss", "balanced_accuracy"]], expected, rtol=1e-10)
        assert_allclose(row["accuracy_low"], (y == p.argmax(axis=1)).groupby(result.fold_of).mean().min())
        assert_allclose(row["training_accuracy"], model.fit(survey[NUMERIC], y).score(survey[NUMERIC], y))
        precision, recall, *_ = metrics.precision_recall_fscore_support(
            y, p.argmax(axis=1), average=None, zero_division=np.nan
        )
        assert_allclose(result.held_out(rounds=rounds).by_class()[["precision", "recall"]].T, [precision, recall])


@pytest.mark.parametrize("learner", ["tree", "line"])
def test_the_ordinal_curve_matches_refits_scored_by_scikit_learn(survey, learner):
    survey[NUMERIC] = survey[NUMERIC].rank(pct=True).mul(5).round()
    result, y = compared(survey, weak_learner=learner, learning_rate=0.5), survey["grade"].cat.codes
    p = held_out(OrdinalBoostClassifier(4, 2, 0.5, weak_learner=learner), survey, result)
    assert_allclose(result.held_out("Ordinal LogitBoost", 4).probabilities, p, atol=1e-12)
    row = result.boosting("Ordinal LogitBoost").curve.loc[4]
    assert_allclose(row[["log_loss", "accuracy"]], [metrics.log_loss(y, p), np.mean(y == p.argmax(axis=1))], rtol=1e-10)
    assert "Ordinal LogitBoost" not in compared(survey, ordered=False).models


def test_ordinal_boosting_tries_simpler_learners_too_unless_the_settings_were_changed(survey):
    def learners(**options):
        tried = [trial.settings for trial in compared(survey, **options).boosting("Ordinal LogitBoost").trials]
        return [each.depth if each.weak_learner == "tree" else "line" for each in tried]

    assert learners(max_depth=None) == [3, 2, "line"]
    assert (learners(max_depth=4), learners(max_depth=3, learning_rate=1)) == ([4], [3])


def test_only_the_logit_takes_terms(survey):
    result, plain = compared(survey, ordered=False, squares=["a"], logs=["b"]), compared(survey, ordered=False)
    made = survey.assign(b=np.log(survey["b"]), square=survey["a"] ** 2)
    logit = unpenalised_logit()
    expected = logit.fit(made[[*NUMERIC, "square"]], made["grade"].cat.codes).predict_proba(made[[*NUMERIC, "square"]])
    assert_allclose(result.predict(survey, result.logit).iloc[:, 1:4], expected, atol=1e-7)
    assert result.scores.loc["Linear discriminant"].equals(plain.scores.loc["Linear discriminant"])
    new = survey.head(1).assign(b=-1)
    assert result.predict(new, result.logit)["predicted"].isna().all()
    assert result.predict(new)["predicted"].notna().all()


@pytest.mark.kernels_at_scale
def test_one_thread_holds_for_the_classical_models_too():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 12))).add_prefix("x")
    heard = set()
    with listening(lambda _: heard.add(threading.get_ident())):
        compared(frame.assign(grade=[0, 1] * 15_000), predictors=list(frame), rounds=1, folds=2, threads=1)
    assert heard == {threading.get_ident()}


def test_rivals_fill_gaps_inside_each_fold(survey):
    survey.loc[::6, "a"] = np.nan
    result = compared(survey, ordered=False)
    logit = make_pipeline(SimpleImputer(), unpenalised_logit())
    assert_allclose(result.rival_probabilities["Multinomial logit"], held_out(logit, survey, result), atol=1e-7)
    theirs = held_out(make_pipeline(SimpleImputer(), LinearDiscriminantAnalysis()), survey, result)
    assert_allclose(result.rival_probabilities["Linear discriminant"], theirs, atol=0.01)  # its divisor is n
    assert [notice.code for notice in result.notices] == ["gaps_kept"]


def test_scores_match_scikit_learn(survey):
    result, y = compared(survey), survey["grade"].cat.codes
    p = (result.rival_probabilities["Cumulative logit"] + result.fair_probabilities["LogitBoost"]) / 2
    guess = p.argmax(axis=1)
    expected = [
        metrics.accuracy_score(y, guess),
        metrics.balanced_accuracy_score(y, guess),
        metrics.log_loss(y, p),
        metrics.mean_absolute_error(y, guess),
        metrics.cohen_kappa_score(y, guess, weights="quadratic"),
        metrics.roc_auc_score(y, p, multi_class="ovr"),
    ]
    assert_allclose(result.scores.loc["LogitBoost + logit"][:6], expected)
    assert_allclose(result.scores["training_accuracy"]["Baseline"], y.value_counts(normalize=True).max())


@pytest.mark.kernels_at_scale
def test_noise_is_reported_as_chance():
    fair, peaks, clear = [], [], 0
    for seed in range(60):
        frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(80, 3)), columns=NUMERIC).assign(
            grade=["x", "y"] * 40
        )
        result = compared(frame, rounds=100, seed=seed)
        fair.append(result.scores["accuracy"]["LogitBoost"])
        peaks.append(result.curve["accuracy"].max())
        clear += result.verdict.lead.clear
    assert abs(np.mean(fair) - 0.5) < 0.025 < np.mean(peaks) - 0.5
    assert clear <= 3


@pytest.mark.kernels_at_scale
def test_the_sleep_example_underfits_peaks_and_overfits():
    frame = load_example("sleep")
    result = compared(frame, "Sleep quality", list(frame)[:-1], rounds=200, learning_rate=0.3)
    curve = result.curve["accuracy"]
    assert max(curve[1], curve[200]) < curve[result.best_round()] - 0.02
    assert result.curve["log_loss"][[1, 200]].min() > result.curve["log_loss"].min() + 0.2
    assert result.verdict.lead.size > result.verdict.lead.margin


@pytest.mark.parametrize(
    "option",
    [
        {"seed": 1},
        {"folds": 3},
        {"rounds": 3},
        {"max_depth": 1},
        {"learning_rate": 1.0},
        {"weak_learner": "line"},
        {"min_leaf_weight": 0},
        {"priors": "equal"},
        {"start": "equal"},
        {"squares": ["a"]},
        {"powers": {"a": 3}},
        {"logs": ["b"]},
        {"interactions": [("a", "b")]},
        {"order": ["mid", "low", "high"]},
    ],
)
def test_every_option_changes_the_scores(survey, option):
    frame = survey.drop(survey.index[survey["grade"] == "low"][:20])
    assert not np.allclose(compared(frame).scores["log_loss"], compared(frame, **option).scores["log_loss"])


def test_threads_change_nothing_and_folds_are_stratified(survey):
    one, three = compared(survey, threads=1), compared(survey, threads=3)
    pd.testing.assert_frame_equal(one.curve, three.curve, check_exact=True)
    counts = pd.crosstab(one.fold_of, survey["grade"])
    assert (counts.max() - counts.min() <= 1).all()


def test_text_classes_are_unordered_until_an_order_is_given(survey):
    survey["grade"] = survey["grade"].astype(str)
    assert compared(survey).logit == "Multinomial logit"
    result = compared(survey, order=["low", "mid", "high", "unused"])
    assert result.logit == "Cumulative logit"
    assert list(result.confusion(1)) == list(result.held_out().by_class().index) == ["low", "mid", "high"]
    assert list(result.predict(survey)) == ["predicted", "P(low)", "P(mid)", "P(high)", "note"]


def test_a_blank_target_drops_its_row_and_adds_no_class(survey):
    survey.loc[:4, "grade"] = np.nan
    result = compared(survey)
    assert result.classes == ("low", "mid", "high")
    assert "5 of 160 rows" in result.notices[0].text


@pytest.mark.parametrize(("size", "folds", "words"), [(3, 3, "3 folds, not 5"), (1, 5, "no model can get it right")])
def test_a_small_class_adapts_the_folds(survey, size, folds, words):
    survey["grade"] = survey["grade"].cat.add_categories("top")
    survey.loc[: size - 1, "grade"] = "top"
    survey["rare"] = np.where(survey.index == 50, "once", "usual")
    result = compared(survey, predictors=[*NUMERIC, "rare"])
    assert result.fold_of.max() + 1 == folds
    assert words in result.notices[0].text
    assert np.isfinite(result.scores).all(axis=None)


def test_a_predictor_constant_within_a_class_takes_out_the_quadratic_discriminant_alone(survey):
    survey.loc[survey["grade"] == "mid", "c"] = 0.3
    result = compared(survey)
    assert list(result.failures) == ["Quadratic discriminant"]
    assert "“mid”, “c” is constant" in result.notices[0].text


def test_boosting_stands_when_every_rival_fails():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 20))).add_prefix("x")
    result = compared(frame.assign(grade=[0, 1] * 6, flat=1.0), predictors=[*frame, "flat"])
    assert list(result.scores.index) == ["LogitBoost", "Baseline"]
    assert [notice.code for notice in result.notices] == ["constant", "model_failed"]


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        (np.arange(160.0), ("0 to 53", "54 to 106", "107 to 159")),
        (np.r_[np.arange(10.0), [99] * 150], ("0 to 9", "99")),
    ],
)
def test_a_numeric_target_is_cut_into_grades(survey, values, classes):
    assert compared(survey.assign(y=values), "y", grades=3).classes == classes


def test_predictions_keep_gaps_and_refuse_unseen_levels(survey):
    result = compared(survey, predictors=["a", "group"])
    new = pd.DataFrame({"a": [5, np.nan, 5], "group": ["east", "east", "west"]})
    for model in result.models:
        found = result.predict(new, model)
        assert_allclose(found.iloc[:2, 1:4].sum(axis=1), 1)
        assert found["predicted"].isna().tolist() == [False, False, True]
    with pytest.raises(InputError, match="no model"):
        result.predict(new, "Oracle")
    with pytest.raises(InputError, match="from 1 to 6"):
        result.predict(new, rounds=7)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda f: f.assign(grade="same"), {}, "only one class"),
        (lambda f: f.assign(grade=np.nan), {}, "is empty"),
        (lambda f: f.assign(grade=f["y"]), {}, "Cut it into grades"),
        (lambda f: f.assign(grade=f["group"]), {"ordered": True}, "Give the order"),
        (lambda f: f.assign(a=1, b=2, c=np.nan), {}, "No chosen predictor varies"),
        (lambda f: pd.concat([f, f]).assign(a=[f"n{i}" for i in range(320)]), {}, "320 levels"),
        (lambda f: f.groupby("grade").head(1), {}, "at least four rows"),
        (lambda f: f, {"order": ["low", "high"]}, "“mid”"),
        (lambda f: f, {"grades": 3}, "Only a numeric target"),
        (lambda f: f, {"predictors": []}, "at least one predictor"),
        (lambda f: f, {"rounds": 2_001}, "2,000 rounds"),
        (lambda f: f, {"folds": 1}, "from 2 to 20 folds"),
        (lambda f: f, {"priors": "flat"}, "priors"),
        (lambda f: f, {"seed": -1}, "seed"),
        (lambda f: f, {"logs": ["c"]}, "only positive values"),
        (lambda f: f, {"squares": ["y"]}, "not in this model"),
        (lambda f: f, {"groups": "a"}, "one role"),
        (lambda f: f.assign(same=f["grade"]), {"groups": "same"}, "within one group"),
        (lambda f: f, {"positive": "low"}, "two classes"),
        (lambda f: f.assign(grade=f["a"] > 5), {"positive": "yes"}, "no class “yes”"),
        (lambda f: f.assign(grade=f["y"]), {"grades": 3, "order": [1]}, "take no order"),
    ],
)
def test_hard_cases_are_explained(survey, change, options, words):
    with pytest.raises(InputError, match=words):
        compared(change(survey), **options)


def test_one_entry_adds_a_rival_to_the_whole_comparison(survey, monkeypatch):
    class Even:
        def probabilities(self, matrix):
            return np.full((matrix.n_cases, 3), 1 / 3)

    monkeypatch.setitem(OTHER_RIVALS, "Even odds", lambda training: Even())
    result = compare_classifiers(survey, "grade", ["a", "b"], rounds=3, test=0.2)
    assert result.scores.loc["Even odds", ["log_loss", "test_log_loss"]].tolist() == pytest.approx([np.log(3)] * 2)
    assert result.predict(survey, "Even odds")["P(low)"].unique().tolist() == [1 / 3]


def test_a_new_case_beyond_the_data_is_scored_with_a_note(survey):
    result = compare_classifiers(survey, "grade", ["a", "b"], rounds=5)
    found = result.predict(pd.DataFrame({"a": [5, 600], "b": [5, 5]}))
    assert found["note"].tolist() == ["", "“a” is outside the range of the data"]
    assert found["predicted"].notna().all()
