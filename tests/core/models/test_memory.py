"""What a fit asks a server for, against what it then allocates."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from core.classification import rivals
from core.classification.task import define_task
from core.models.terms import Terms
from core.numerics.threads import thread_limit
from core.pca import fit_pca
from core.progress import Host, listening
from core.regression import fit_regression

# Rows, numbers, factors, levels of each, and whether there are gaps.
SHAPES = {
    "long": (300_000, 8, 0, 0, False),
    "gaps": (100_000, 12, 2, 4, True),
    "levels": (60_000, 1, 8, 45, False),
    "wide": (4_000, 200, 0, 0, False),
}


class Ledger(Host):
    asked = 0

    def reserve(self, n_bytes):
        self.asked = max(self.asked, n_bytes)


def simulated(n_rows, n_numbers, n_factors, n_levels, gaps):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(n_rows, n_numbers))).add_prefix("x")
    y = frame["x0"] + random.logistic(size=n_rows)
    for j in range(n_factors):
        frame[f"f{j}"] = pd.Categorical(random.integers(0, n_levels, n_rows))
    if gaps:
        frame.loc[::50, "x1"] = np.nan
    grade = pd.qcut(y, 3, labels=list("abc"))
    return frame.assign(y=y, high=y > 0, grade=grade, kind=grade.cat.as_unordered()), list(frame)


def measured(work, threads=2):
    """The bytes asked for, and the most that were held."""
    ledger = Ledger()
    tracemalloc.start()
    try:
        with listening(lambda _: None, ledger), thread_limit(threads):
            work()
        return ledger.asked, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def most_of_several(work):
    """In a fit of a few milliseconds, the second thread may start too late to hold its block beside the first."""
    return max((measured(work) for _ in range(10)), key=lambda found: found[1])


def check(asked, held):
    assert held <= asked <= 2.2 * held + 12e6


@pytest.mark.parametrize("response", ["y", "high", "grade", "kind"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_regression_asks_for_what_it_needs(shape, response):
    frame, names = simulated(*SHAPES[shape])
    measure = most_of_several if (shape, response) == ("long", "y") else measured
    check(*measure(lambda: fit_regression(frame, response, names).coefficients))


@pytest.mark.parametrize(
    "shape", [SHAPES["long"], (100_000, 12, 0, 0, True), SHAPES["wide"], (100, 5_000, 0, 0, False)]
)
def test_a_pca_asks_for_what_it_needs(shape):
    frame, names = simulated(*shape)
    check(*measured(lambda: fit_pca(frame, names)))


@pytest.mark.parametrize("target", ["high", "grade", "kind"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_rivals_need_what_they_say(shape, target):
    frame, names = simulated(*SHAPES[shape])
    unset = dict.fromkeys(["order", "ordered", "grades", "positive", "groups"])
    task = define_task(frame, target=target, predictors=names, terms=Terms(), **unset)[0]
    held = measured(lambda: rivals.fit_rivals(task, np.arange(len(frame)) % 20 > 0, "shares"), threads=1)[1]
    check(rivals.bytes_needed(task), held)


def test_the_dummies_of_many_levels_are_never_written_out():
    frame, names = simulated(*SHAPES["levels"])
    assert measured(lambda: fit_regression(frame, "high", names).rows)[1] < 8 * 60_000 * 8 * 44 / 4
