import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, special, stats

from core.models.proportional_odds import brant_test, free_slopes_test
from core.numerics import inference
from core.problems import InputError
from core.regression import fit_regression


def graded(seed, n_rows, n_columns, *, n_groups=None, spread=0.0):
    """Simulated: four grades. The odds are proportional unless the `spread` of the errors follows the first column."""
    random = np.random.default_rng(seed)
    own = np.arange(n_rows) % (n_groups or n_rows)
    X, z = np.hsplit(
        0.8 * random.normal(size=(n_rows, n_columns + 1))[own] + 0.6 * random.normal(size=(n_rows, n_columns + 1)), [-1]
    )
    score = X[:, :2].sum(axis=1) / 2 + special.logit(special.ndtr(z[:, 0])) * np.exp(spread * X[:, 0])
    frame = pd.DataFrame(X).add_prefix("x")
    table = frame.assign(y=pd.Categorical(np.digitize(score, [-1.2, 0, 1.2]), ordered=True), person=own)
    return fit_regression(table, "y", list(frame), groups="person" if n_groups else None)


def test_brants_test_by_predictor_matches_a_slow_twin(survey):
    X = sm.add_constant(pd.get_dummies(survey[["a", "group"]], drop_first=True, dtype=float)).to_numpy()
    first, second = (sm.Logit(survey["grade"].cat.codes > k, X).fit(disp=0) for k in (0, 1))
    A, B = first.cov_params().to_numpy(), second.cov_params().to_numpy()
    between = A @ (X.T * (second.predict() * (1 - first.predict()))) @ X @ B
    spread, difference = A + B - between - between.T, (first.params - second.params).to_numpy()
    parts = [slice(1, 4), slice(1, 2), slice(2, 4)]
    expected = [difference[own] @ np.linalg.solve(spread[own, own], difference[own]) for own in parts]
    found = brant_test(fit_regression(survey, "grade", ["a", "group"]))
    assert_allclose([found.overall.statistic, *found.by_term["statistic"]], expected, rtol=1e-6)
    assert found.by_term["df"].to_dict() == {"a": 1, "group": 2}
    assert_allclose(found.overall.p_value, stats.chi2.sf(expected[0], 3), rtol=1e-6)


def test_free_slopes_match_a_general_optimiser(survey):
    X, y = sm.add_constant(survey[["a"]]).to_numpy(), survey["grade"].cat.codes.to_numpy()

    def loss(parameters):
        chances = np.diff(special.expit(X @ parameters.reshape(2, 2).T), prepend=0, append=1)
        return -np.log(np.maximum(chances[np.arange(160), y], 1e-12)).sum()

    best = optimize.minimize(loss, [2.0, -0.5, 4.0, -0.5])
    assert_allclose(free_slopes_test(fit_regression(survey, "grade", ["a"])).log_likelihood, -best.fun)


@pytest.mark.parametrize("shape", [{"n_rows": 100, "n_columns": 8}, {"n_rows": 300, "n_columns": 2, "n_groups": 25}])
def test_a_true_null_is_seldom_rejected(shape):
    """Taken at face value, the first table's tests reject 20% and 30% of the time."""
    fits = [graded(seed, **shape) for seed in range(100)]
    findings = pd.DataFrame([[brant_test(fit).finding, free_slopes_test(fit).finding] for fit in fits])
    assert (findings == "fails").mean().max() <= 0.09
    assert (findings == "holds").mean().min() >= 0.6


@pytest.mark.parametrize("n_groups", [None, 100])
def test_unequal_slopes_are_found_and_named(n_groups):
    fit = graded(0, 1_000, 3, n_groups=n_groups, spread=0.5)
    assert brant_test(fit).finding == free_slopes_test(fit).finding == "fails"
    assert brant_test(fit).by_term["p_adjusted"].idxmin() == "x0"


@pytest.mark.parametrize(("own", "score", "shown"), [(0.049, 0.049, 0.049), (0.049, 0.05, np.nan), (0.05, 0.5, 0.05)])
def test_a_rejection_needs_the_score_test(own, score, shown):
    assert_allclose(inference.confirmed(*(inference.TestResult(1.0, 1, p) for p in (own, score))).p_value, shown)


def test_too_few_groups_give_no_verdict():
    assert brant_test(graded(0, 300, 3, n_groups=5)).finding == "thin"


def test_where_the_tests_do_not_exist(survey):
    survey["flag"] = (survey["grade"] != "low") & (survey.index % 2 == 0)
    fit = fit_regression(survey, "grade", ["flag"])
    assert free_slopes_test(fit).on_boundary
    with pytest.raises(InputError, match="separate the cut above “low”"):
        brant_test(fit)
    with pytest.raises(InputError, match="ordered classes"):
        brant_test(fit_regression(survey, "group", ["a"]))
    with pytest.raises(InputError, match="separate the classes"):
        brant_test(fit_regression(survey.assign(copy=survey["grade"].cat.codes), "grade", ["copy"]))
