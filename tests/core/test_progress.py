import itertools
import threading

import pytest

from core.classification import compare_classifiers
from core.numerics.lazy import lazy
from core.pca import fit_pca, retention
from core.progress import Cancelled, listening
from core.regression import fit_regression

NEW_SEEDS = itertools.count(1_000)  # the noise of a seed that was seen before is not simulated again
WORK = {
    "regression": lambda frame: fit_regression(frame, "y", ["a", "b"]).rows,
    "pca": lambda frame: retention.parallel_analysis(fit_pca(frame, ["a", "b", "c"]), seed=next(NEW_SEEDS)),
    "classification": lambda frame: compare_classifiers(frame, "grade", ["a", "b"], rounds=3, threads=1),
}


def test_the_share_done_rises_to_one(survey):
    heard = []
    with listening(heard.append):
        WORK["classification"](survey)
    shares = [share for share in heard if share is not None]
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize("name", WORK)
def test_a_listener_stops_the_work_halfway_and_no_later_work(survey, name):
    whole, heard = [], []
    with listening(whole.append):
        WORK[name](survey)

    def cancel_halfway(share):
        heard.append(share)
        if len(heard) > len(whole) / 2:
            raise Cancelled

    with listening(cancel_halfway), pytest.raises(Cancelled):
        WORK[name](survey)
    assert len(heard) < len(whole)
    assert WORK[name](survey) is not None


def test_one_results_costly_part_does_not_hold_up_anothers():
    both_inside = threading.Barrier(2, timeout=30)

    class Result:
        @lazy
        def part(self):
            return both_inside.wait()

    first, second = Result(), Result()
    other = threading.Thread(target=lambda: first.part)
    other.start()
    assert second.part in (0, 1)
    other.join()
    assert first.part + second.part == 1
