"""A comparison is the same however it was reached, and fits only what is new."""

import numpy as np
import pandas as pd
import pytest

from core.classification import WarmStart, compare_classifiers, planning
from core.classification.logitboost.model import Stages
from core.classification.rival_fits import RivalFits
from core.progress import Cancelled, Host, listening


@pytest.fixture
def frame():
    random = np.random.default_rng(4)
    table = pd.DataFrame(random.normal(size=(1_500, 3)), columns=["a", "b", "c"])
    table["grade"] = pd.qcut(table.a**2 + table.b + random.logistic(size=1_500), 3, labels=["low", "mid", "high"])
    return table.assign(c=table.c.mask(random.random(1_500) < 0.1), yes=table.grade == "high")


@pytest.fixture
def work_done(monkeypatch):
    done, advance, fit = {"rounds": [], "rivals": []}, Stages.advance, RivalFits.fit
    monkeypatch.setattr(Stages, "advance", lambda *a: done["rounds"].append(a[2]) or advance(*a))
    monkeypatch.setattr(RivalFits, "fit", lambda *a: done["rivals"].append(a[1]) or fit(*a))
    return done


def compare(frame, target="yes", **options):
    return compare_classifiers(frame, target, ["a", "b", "c"], **{"rounds": 30} | options)


def assert_identical(found, expected, frame):
    assert found.scores.equals(expected.scores)
    for name, boosting in expected.boostings.items():
        assert found.boosting(name).curve.equals(boosting.curve)
        assert found.predict(frame, name, 30).equals(expected.predict(frame, name, 30))


class Watcher(Host):
    def __init__(self):
        self.seen = []

    def publish(self, unfinished):
        self.seen.append(unfinished)


@pytest.mark.parametrize("options", [{}, {"target": "grade"}, {"weak_learner": "line"}, {"search": True}], ids=str)
def test_every_way_of_reaching_a_result_gives_the_same_bits(frame, monkeypatch, options):
    at_once = compare(frame, **options)
    monkeypatch.setattr(planning, "CELLS_IN_A_PIECE", 3_000_000)
    warm_start = WarmStart()
    for rounds in (7, 19, 41):
        compare(frame, rounds=rounds, warm_start=warm_start, **options)
    assert_identical(compare(frame, warm_start=warm_start, **options), at_once, frame)

    monkeypatch.setattr(planning, "MAX_BYTES_TOGETHER", 0)
    warm_start = WarmStart()
    compare(frame, rounds=11, warm_start=warm_start, **options)
    assert_identical(compare(frame, warm_start=warm_start, **options), at_once, frame)


def test_more_rounds_fit_only_those_and_other_terms_fit_only_the_rivals(frame, work_done):
    warm_start = WarmStart()
    compare(frame, warm_start=warm_start)
    compare(frame, rounds=45, warm_start=warm_start)
    assert (sum(work_done["rounds"]), len(work_done["rivals"])) == (6 * 45, 6)
    squared = compare(frame, squares=["a"], warm_start=warm_start)
    assert (sum(work_done["rounds"]), len(work_done["rivals"])) == (6 * 45, 12)
    assert_identical(squared, compare(frame, squares=["a"]), frame)


@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"folds": 4}, {"learning_rate": 0.5}, {"priors": "equal"}, {}], ids=str
)
def test_nothing_is_reused_that_no_longer_applies(frame, change):
    warm_start = WarmStart()
    compare(frame, warm_start=warm_start)
    if not change:
        frame.loc[700, "b"] = 40.0
    assert_identical(compare(frame, warm_start=warm_start, **change), compare(frame, **change), frame)


def test_the_pieces_are_the_start_of_the_finished_curve_and_outlast_cancelling(frame, monkeypatch, work_done):
    monkeypatch.setattr(planning, "CELLS_IN_A_PIECE", 3_000_000)
    watcher, warm_start = Watcher(), WarmStart()

    def cancel_halfway(share):
        if share and share > 0.3:
            raise Cancelled

    with listening(cancel_halfway, watcher), pytest.raises(Cancelled):
        compare(frame, warm_start=warm_start)
    reached = [piece.rounds_done for piece in watcher.seen]
    assert reached == sorted(reached)
    assert 1 <= reached[0] < reached[-1] < 30
    finished = compare(frame, warm_start=warm_start)
    assert sum(work_done["rounds"]) == 6 * 30
    so_far = watcher.seen[-1].trials["LogitBoost"].curve
    assert so_far.equals(finished.boosting("LogitBoost").chosen.curve.head(reached[-1]))
