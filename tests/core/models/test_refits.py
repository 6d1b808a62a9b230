"""On a long table, refits start from the fit and take cheap steps. Models fitted from nothing must agree."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.models.improvements import bends
from core.models.newton import Guess, maximise
from core.regression import fit_regression

NAMES = list("abcde")


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(42_000, 5)), columns=NAMES)
    y = table["a"] + 0.1 * table["b"] + 0.3 * table["c"] ** 2 + random.logistic(size=len(table))
    grade = pd.qcut(y, 3, labels=["low", "middle", "high"])
    return table.assign(high=y > 0, grade=grade, kind=grade.cat.as_unordered())


@pytest.mark.parametrize("response", ["high", "grade", "kind"])
def test_refits_give_what_fresh_fits_do(frame, response):
    def deviance(names, **terms):
        return -2 * fit_regression(frame, response, names, **terms).log_likelihood

    fit, whole = fit_regression(frame, response, NAMES), deviance(NAMES)
    without = [deviance([other for other in NAMES if other != name]) - whole for name in NAMES]
    assert_allclose(fit.term_tests["statistic"], without, atol=1e-4)
    assert_allclose(bends(fit)["statistic"], [whole - deviance(NAMES, squares=[name]) for name in NAMES], atol=1e-4)

    held_out = np.arange(len(frame)) % 10 == 0
    other = fit_regression(frame[~held_out], response, NAMES)
    chances = other.model.probabilities(other.features.matrix([frame[name].to_numpy()[held_out] for name in NAMES]))
    expected = -np.log(chances[np.arange(len(chances)), fit.codes[held_out]])
    assert_allclose(fit.held_out_loss(held_out), expected, atol=1e-4)


def test_a_misleading_guess_ends_at_the_true_maximum():
    def objective(x):
        return -1 - float(np.cosh(x[0] - 2)), -np.sinh(x - 2), lambda: np.cosh(x - 2)[None]

    found = maximise(objective, Guess(np.zeros(1), np.full((1, 1), 0.05)), n_rows=10**6)
    assert (found.parameters[0], found.information[0, 0]) == pytest.approx((2, 1))
