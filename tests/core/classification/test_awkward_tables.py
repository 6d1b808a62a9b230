"""Whatever the table, a comparison is refused with a reason or is finite, and so is every view of it."""

from contextlib import suppress

import numpy as np
from numpy.testing import assert_allclose

from core.classification import compare_classifiers, inspection, proportional_odds, shapes, suggestions, summaries
from core.problems import InputError
from tests.awkward import awkward_table

SEEDS = range(90)
MAY_NOT_EXIST = [
    summaries.summarise_logit,
    summaries.summarise_discriminant,
    proportional_odds.brant_test,
    proportional_odds.free_slopes_test,
]


def compared(seed):
    random = np.random.default_rng(seed)
    frame = next(table for n in range(99) if len(table := awkward_table(100 * seed + n)) >= 8)
    predictors = list(frame)
    frame["class"] = random.choice(random.integers(2, 5), len(frame))
    frame["subject"] = random.integers(0, len(frame) // 2, len(frame))
    options = {
        "weak_learner": random.choice(["tree", "line"]),
        "groups": random.choice([None, "subject"]),
        "test": random.choice([None, 0.2]),
    }
    target = predictors.pop() if seed % 5 == 0 else "class"
    grades = 3 if frame[target].dtype == float else None
    return frame, compare_classifiers(frame, target, predictors, rounds=3, max_depth=2, grades=grades, **options)


def check(frame, result):
    assert np.isfinite(result.scores.drop(columns="test_auc", errors="ignore")).all(axis=None)
    assert np.isfinite(result.verdict.lead.margin)
    for model in result.models:
        assert_allclose(result.predict(frame, model).dropna().iloc[:, 1:-1].sum(axis=1), 1)
    for model, boosting in result.boostings.items():
        assert np.isfinite(boosting.curve).all(axis=None)
        assert inspection.weak_learners(result, 3, model=model)
    assert all(0 <= curve.area <= 1 for curve in inspection.roc_curves(result, 3))
    assert all(table["rows"].sum() == result.n_rows for table in result.held_out().calibration().values())
    assert np.isfinite(inspection.weighted_points(result, 3)[2]).all()
    for shape in shapes.shapes(
        result, shapes.by_importance(result), shapes.usual_outcome(result), list(result.boostings)
    ):
        assert np.isfinite(list(shape.boosted.values())).all()
    advice = suggestions.suggest_terms(result) + suggestions.suggest_categories(result)
    assert all(set(each.predictors) <= set(frame) for each in advice)
    for view in MAY_NOT_EXIST:
        with suppress(InputError):
            view(result)


def test_classification_on_awkward_tables():
    checked = 0
    for seed in SEEDS:
        try:
            frame, result = compared(seed)
        except InputError:
            continue
        check(frame, result)
        checked += 1
    assert checked >= 0.7 * len(SEEDS)
