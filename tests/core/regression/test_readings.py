import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import signal

from core.models.effects import average_predictions
from core.numerics import factoring
from core.regression import diagnostics, fit_regression, partial, readings


def series(seed, n_rows, carry=0.0, **options):
    random = np.random.default_rng(seed)
    errors = signal.lfilter([1], [1, -carry], random.normal(size=n_rows))
    frame = pd.DataFrame({"x": np.arange(n_rows), "y": errors, "block": np.arange(n_rows) // 20})
    return fit_regression(frame, "y", ["x"], **options)


def test_durbin_watson_is_read_by_its_p_value():
    long = readings.check_serial(series(0, 2_440, 0.15))
    assert (long.finding, 1.5 < long.test.statistic < 2) == ("positive", True)
    short = readings.check_serial(series(5, 12, 0.5))
    assert (short.finding, short.test.statistic < 1.5) == ("none", True)
    assert readings.check_serial(series(0, 500, -0.3)).finding == "negative"
    assert readings.check_serial(series(0, 500, 0.3, groups="block")).finding == "allowed_for"
    assert "Too few" in readings.result_or_reason(readings.check_serial, series(0, 4))


def test_durbin_watsons_p_value_matches_a_simulation(survey, monkeypatch):
    monkeypatch.setattr(factoring, "_BLOCK_CELLS", 1)
    rows = survey.head(40).sort_values("a")
    fit, X = fit_regression(rows, "y", ["a", "b"]), np.c_[np.ones(40), rows[["a", "b"]]]
    errors = np.random.default_rng(0).normal(size=(50_000, 40)) @ (np.eye(40) - X @ np.linalg.pinv(X))
    null, found = (np.diff(errors) ** 2).sum(axis=1) / (errors**2).sum(axis=1), diagnostics.durbin_watson_test(fit)
    assert_allclose(diagnostics.durbin_watson_moments(fit), [null.mean(), null.var()], rtol=0.015)
    assert_allclose(found.p_value, 2 * min((null < found.statistic).mean(), (null > found.statistic).mean()), atol=0.01)


def test_uneven_spread_needs_no_remedy_once_it_is_allowed_for(survey):
    survey["person"], survey["precision"] = survey.index % 40, survey["b"] ** -2
    options = [{}, {"robust": True}, {"groups": "person"}, {"weights": "precision"}]
    findings = [
        readings.check_spread(fit_regression(survey, "y", ["a", "b", "group"], **own)).finding for own in options
    ]
    assert findings == ["uneven", "allowed_for", "allowed_for", "even"]


def test_a_bend_is_not_found_in_the_noise_of_groups():
    def finding(seed, bend):
        random, own = np.random.default_rng(seed), np.arange(300) // 10
        x, y = random.normal(size=(2, 30))[:, own] + random.normal(size=(2, 300)) / 5
        frame = pd.DataFrame({"x": x, "y": x + y + bend * x**2, "person": own})
        return readings.check_bend(fit_regression(frame, "y", ["x"], groups="person")).finding

    assert sum(finding(seed, 0) == "bent" for seed in range(60)) <= 6
    assert sum(finding(seed, 2) == "bent" for seed in range(20)) >= 10


def test_a_logarithm_is_advised_for_a_skewed_positive_response(survey):
    def fit(y, **options):
        return fit_regression(survey.assign(y=y), "y", ["a"], **options)

    skewed, widening = np.exp(survey["c"]), (survey["a"] + 3) ** 2 * (1 + np.sign(survey["c"]) / 3)
    assert [readings.logarithm_may_help(fit(y)) for y in (skewed, widening)] == [True, True]
    assert not any(readings.logarithm_may_help(fit(y)) for y in (skewed - 1, skewed + 100, survey["b"]))
    assert not readings.logarithm_may_help(fit(skewed, log_response=True))
    assert [readings.check_normality(fit(y)).finding for y in (skewed, survey["c"])] == ["not_normal", "normal"]


@pytest.mark.parametrize(
    ("leverage", "distance", "finding"), [(0.9, 0.5, "none"), (0.9, 0.501, "far"), (1, np.nan, "pinned")]
)
def test_the_boundaries_of_influence(leverage, distance, finding):
    rows = pd.DataFrame({"leverage": [0.1, leverage], "cooks_distance": [0.1, distance]})
    assert readings.influence_finding(rows) == finding


@pytest.mark.parametrize("response", ["y", "grade"])
@pytest.mark.parametrize(("vif", "high"), [(4.999, []), (5.001, ["a", "b"])])
def test_the_boundary_of_overlap(survey, response, vif, high):
    _, u, v = np.linalg.qr(np.c_[np.ones(160), survey[["a", "b"]]])[0].T
    found = readings.check_overlap(fit_regression(survey.assign(a=u, b=np.sqrt(vif - 1) * u + v), response, ["a", "b"]))
    assert (found.high, found.finding) == (high, "high" if high else "none")


def test_overlap_is_excused_only_where_products_explain_all_of_it(survey):
    survey["near"] = survey["b"] + survey["c"] / 10
    assert readings.check_overlap(fit_regression(survey, "y", ["a", "b"], squares=["a"])).finding == "products"
    found = readings.check_overlap(fit_regression(survey, "y", ["a", "b", "near"], squares=["a"]))
    assert (found.finding, found.most_redundant in ("b", "near")) == ("high", True)


def test_terms_that_cross_five_percent():
    change = pd.DataFrame(
        {"p_before": [0.049, 0.05, 0.01, 0.01], "p_after": [0.05, 0.049, 0.049, np.nan]}, list("abcd")
    )
    assert readings.crossing_terms(change) == ["a", "b"]


def test_one_term_apart_from_the_rest(survey):
    fit, theirs = fit_regression(survey, "y", ["group", "a", "b"]), smf.ols("y ~ group + a + b", survey).fit()
    a_left, y_left = (smf.ols(f"{name} ~ group + b", survey).fit().resid for name in "ay")
    x, y = partial.added_variables(fit, np.arange(160))
    assert_allclose([x["a"], y["a"]], [a_left, y_left])
    assert_allclose(partial.correlations(fit).loc["a"], [a_left.corr(y_left), a_left.corr(survey["y"])])
    assert_allclose(partial.dfbetas(fit), theirs.get_influence().dfbetas, atol=1e-10)


def test_weighted_dfbetas_are_those_of_a_refit(survey):
    whole, without = (smf.wls("y ~ a", rows, weights=rows["b"]).fit() for rows in (survey, survey.drop(7)))
    expected = (whole.params - without.params) / whole.bse * np.sqrt(whole.scale / without.scale)
    assert_allclose(partial.dfbetas(fit_regression(survey, "y", ["a"], weights="b"), np.array([7])).iloc[0], expected)


def test_partial_residuals_stand_on_their_own_line(survey):
    fit = fit_regression(survey, "y", ["a", "group"], interactions=[("a", "group")])
    found = partial.partial_residuals(fit, average_predictions(fit, "a", by="group"), np.arange(160))
    assert_allclose(found.T, [survey["a"], survey["group"].cat.codes, survey["y"]])
    fit = fit_regression(
        survey.assign(flag=(survey["c"] > 0) * 5), "y", ["group", "flag"], interactions=[("flag", "group")]
    )
    assert_allclose(
        partial.partial_residuals(fit, average_predictions(fit, "group", by="flag"), np.arange(160))["height"],
        survey["y"],
    )
