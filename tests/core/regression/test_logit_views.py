import numpy as np
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.models.odds import readable_odds
from core.problems import InputError
from core.regression import fit_regression
from core.regression.logit_views import calibration, newton_steps, parallel_lines


@pytest.fixture
def fits(survey):
    survey = survey.assign(top=(survey["grade"] == "high") * 1, income=survey["a"] * 10_000)
    ours = fit_regression(survey.astype({"top": bool}), "top", ["group", "income", "b"])
    return ours, smf.logit("top ~ group + income + b", survey).fit(disp=0)


def test_odds_ratios_are_per_a_readable_step(fits):
    found, steps = readable_odds(fits[0]), [np.nan, 1, 1, 10_000, 1]
    assert_allclose(found[["per", "odds_ratio"]].T, [steps, np.exp(fits[1].params * steps)], rtol=1e-6)


def test_newtons_steps_climb_to_the_estimates(fits):
    found, theirs = newton_steps(fits[0]), fits[1]
    assert_allclose(found.path["Log-likelihood"].iloc[[0, -1]], [theirs.llnull, theirs.llf])
    start = found.path.iloc[0, 1:].to_numpy()
    assert_allclose(
        found.path.iloc[1, 1:], start - np.linalg.solve(theirs.model.hessian(start), theirs.model.score(start))
    )
    assert_allclose(found.information, -theirs.model.hessian(theirs.params), rtol=1e-6, atol=1e-6)
    assert_allclose(found.covariance, theirs.cov_params(), rtol=1e-6)


def test_calibration_bins_the_rows_by_their_probability(fits):
    order = np.argsort(fits[1].predict())
    expected = [values[order].reshape(10, 16).mean(axis=1) for values in (fits[1].predict(), fits[1].model.endog)]
    assert_allclose(calibration(fits[0])["True"][["predicted", "observed"]].T, expected)


def test_the_parallel_lines_start_at_the_thresholds(survey, fits):
    fit = fit_regression(survey, "grade", ["a", "b"])
    lines, (a, b) = parallel_lines(fit, "a", {"b": 4.0}), fit.coefficients["estimate"]
    assert_allclose(lines, fit.thresholds["estimate"].to_numpy() - a * lines.index.to_numpy()[:, None] - 4 * b)
    with pytest.raises(InputError, match="cumulative"):
        parallel_lines(fits[0], "b")
