import numpy as np
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.problems import InputError
from core.regression import fit_regression, sampling


def test_each_sample_is_the_fit_to_its_own_responses(survey):
    fit = fit_regression(survey, "y", ["a", "c"], weights="b", level=0.5)
    samples = sampling.draw_samples(fit, np.arange(160))
    for n in range(6):
        drawn = survey.assign(y=fit.rows["fitted"] + samples.errors[n])
        theirs = smf.wls("y ~ a + c", drawn, weights=survey["b"]).fit()
        low, high = theirs.conf_int(0.5).loc["a"]
        assert_allclose([samples.estimates(1)[n], samples.margins(1)[n]], [theirs.params["a"], (high - low) / 2])
        assert_allclose(samples.predictions(survey)[n], theirs.fittedvalues)
        assert samples.covers(1)[n] == (low <= fit.coefficients["estimate"]["a"] <= high)


def test_the_slopes_spread_and_the_intervals_cover_as_predicted(survey):
    samples = sampling.draw_samples(fit_regression(survey, "y", ["a", "b"]), np.arange(5))
    assert_allclose(samples.true_error(1), smf.ols("y ~ a + b", survey).fit().bse["a"])
    assert_allclose(samples.estimates(1).std(), samples.true_error(1), rtol=0.2)
    assert 90 <= samples.covers(1).sum() <= 99


def test_where_no_samples_are_drawn(survey, monkeypatch):
    with pytest.raises(InputError, match="perfect"):
        sampling.draw_samples(fit_regression(survey.assign(y=survey["a"]), "y", ["a"]), np.arange(5))
    monkeypatch.setattr(sampling, "MAX_ROWS", 159)
    with pytest.raises(InputError, match="up to 159 rows"):
        sampling.draw_samples(fit_regression(survey, "y", ["a"]), np.arange(5))
