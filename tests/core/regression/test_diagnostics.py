import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core.problems import InputError
from core.regression import diagnostics, fit_regression


@pytest.fixture
def fits(survey):
    return fit_regression(survey, "y", ["group", "a", "b"], interactions=[("a", "b")]), smf.ols(
        "y ~ group + a * b", survey
    ).fit()


def test_tests_match_statsmodels_and_scipy(fits, survey):
    fit, theirs = fits
    spread, normal = diagnostics.breusch_pagan(fit), diagnostics.shapiro_wilk(fit)
    assert_allclose([spread.statistic, spread.p_value], het_breuschpagan(theirs.resid, theirs.model.exog)[:2])
    assert_allclose([normal.statistic, normal.p_value], stats.shapiro(theirs.resid))
    assert_allclose(diagnostics.durbin_watson(fit), sm.stats.durbin_watson(theirs.resid))
    bent = smf.ols("y ~ group + a * b + bend", survey.assign(bend=theirs.fittedvalues**2)).fit()
    assert_allclose(diagnostics.curvature(fit).p_value, bent.pvalues["bend"])


def test_breusch_pagan_adds_a_constant_to_a_model_without_one(survey):
    fit = fit_regression(survey, "y", ["a", "b"], intercept=False)
    expected = het_breuschpagan(smf.ols("y ~ 0 + a + b", survey).fit().resid, sm.add_constant(survey[["a", "b"]]))
    assert_allclose(diagnostics.breusch_pagan(fit).p_value, expected[1])
    with pytest.raises(InputError, match="intercept"):
        diagnostics.variance_inflation(fit)


def test_variance_inflation_matches_its_definitions(fits):
    fit, X = fits[0], fits[1].model.exog
    by_column, by_effect = diagnostics.variance_inflation(fit)
    assert_allclose(by_column, [variance_inflation_factor(X, j) for j in range(1, 6)])
    R, det = np.corrcoef(X[:, 1:].T), np.linalg.det
    assert_allclose(by_effect["gvif"]["group"], det(R[:2, :2]) * det(R[2:, 2:]) / det(R))


def test_quantiles_keep_both_tails_when_thinned(fits):
    ordered = np.sort(fits[1].get_influence().resid_studentized_internal)
    thinned = diagnostics.normal_quantiles(fits[0], 30)
    assert len(thinned) < 40
    assert_allclose(thinned["observed"].iloc[[0, 1, 2, -3, -2, -1]], ordered[[0, 1, 2, -3, -2, -1]])
    assert_allclose(thinned["expected"].iloc[0], stats.norm.ppf(0.5 / 160))


def test_a_refit_without_the_most_influential_rows(fits, survey):
    fit, theirs = fits
    worst = diagnostics.most_influential(fit, 3)
    assert list(worst) == list(np.argsort(-theirs.get_influence().cooks_distance[0])[:3])
    after = fit_regression(survey, "y", ["group", "a", "b"], interactions=[("a", "b")], without=list(worst))
    moved = smf.ols("y ~ group + a * b", survey.drop(worst)).fit().params - theirs.params
    assert_allclose(diagnostics.compare_fits(fit, after)["change_in_errors"], moved / theirs.bse)


def test_fits_with_different_reference_levels_are_not_compared(survey):
    after = fit_regression(survey[survey["group"] != "south"], "y", ["group"])
    with pytest.raises(InputError, match="reference level"):
        diagnostics.compare_fits(fit_regression(survey, "y", ["group"]), after)
