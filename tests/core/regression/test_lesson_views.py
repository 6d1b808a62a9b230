import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.problems import InputError
from core.regression import fit_regression
from core.regression.matrices import normal_equations, worked_table
from core.regression.surface import opening_axes, tilt, tilt_steps, view_fit


@pytest.mark.parametrize("centred", [False, True])
def test_matrices_match_the_textbook_formulas(survey, centred):
    steps = normal_equations(fit_regression(survey, "y", ["a", "b"]), centred=centred)
    columns, y = survey[["a", "b"]].to_numpy(), survey["y"].to_numpy()
    X = np.column_stack([np.ones(160), columns - centred * columns.mean(axis=0)])
    inverse = np.linalg.inv(X.T @ X)
    b = inverse @ X.T @ y
    expected = [X[[0, 1, 2, 3, -2, -1]], X.T @ X, inverse, X.T @ y, b, inverse * ((y - X @ b) ** 2).sum() / 157]
    for ours, theirs in zip(
        [steps.x, steps.xtx, steps.inverse, steps.xty, steps.estimates, steps.covariance], expected, strict=True
    ):
        assert_allclose(ours, theirs, atol=1e-10)


def test_the_centred_form_needs_an_intercept(survey):
    with pytest.raises(InputError, match="intercept"):
        normal_equations(fit_regression(survey, "y", ["a"], intercept=False), centred=True)


def test_the_worked_table_has_the_means_of_all_rows(survey):
    rows, means = worked_table(fit_regression(survey, "y", ["a"]), 5)
    assert_allclose(rows.iloc[:, -1], smf.ols("y ~ a", survey).fit().resid[:5])
    assert_allclose(means, [*survey[["y", "a", "y"]].mean(), 0])


def test_adjusted_points_keep_their_true_residuals(survey):
    fit = fit_regression(survey, "y", ["a", "b", "c", "group"], interactions=[("a", "c")])
    theirs = smf.ols("y ~ a * c + b + group", survey).fit()
    view = view_fit(fit, ["a", "b"], {"c": 2.0, "group": "east"}, to_origin=True, max_points=50)
    shown = survey.loc[view.points.index].assign(c=2.0, group="east")
    assert len(shown) == 50
    assert_allclose(view.on_surface, theirs.predict(shown))
    assert_allclose(view.residual, theirs.resid[shown.index])
    assert_allclose(view.height_at_origin, theirs.predict(shown.head(1).assign(a=0, b=0)).item())
    assert_allclose(view.curve["fit"].iloc[1], theirs.predict(shown.head(1).assign(a=view.grid[0][1], b=0)).item())


def test_a_tilted_plane_has_the_sse_of_its_own_residuals(survey):
    fit = fit_regression(survey, "y", ["a", "b"])
    rival, sse = tilt(fit, view_fit(fit, ["a", "b"]), 0.5, [0.2, 0])
    residual = smf.ols("y ~ a + b", survey).fit().resid - 0.5 - 0.2 * (survey["a"] - survey["a"].mean())
    assert_allclose(sse, (residual**2).sum())
    assert_allclose(rival.on_surface + rival.residual, survey["y"])
    assert_allclose(tilt_steps(fit, ["a"])[1], survey["y"].std() / survey["a"].std() / 15, rtol=0.3)


@pytest.mark.parametrize("options", [{"intercept": False}, {"logs": ["b"]}, {"weights": "b"}])
def test_no_tilted_plane_beats_the_least_sse(survey, options):
    fit = fit_regression(survey.assign(y=survey["y"] + 30), "y", ["a", "b"], **options)
    view, steps = view_fit(fit, ["a", "b"]), np.array(tilt_steps(fit, ["a", "b"]))
    moves = np.random.default_rng(0).uniform(-1, 1, (200, 3)) * steps / 20
    assert min(tilt(fit, view, lift, tilts)[1] for lift, *tilts in moves) > fit.sse
    assert_allclose(tilt(fit, view, 0, [0, 0])[1], fit.sse)


@pytest.mark.parametrize(
    ("response", "model", "axes"),
    [
        ("y", {"predictors": ["c", "b", "group", "a"]}, ("b", "a")),
        ("y", {"predictors": ["flag", "c", "b"]}, ("c", "b")),
        ("y", {"predictors": ["group", "a", "b"], "interactions": [("b", "group")]}, ("b", "group")),
        ("y", {"predictors": ["group", "c"]}, ("c", "group")),
        ("y", {"predictors": ["group", "grade"]}, ("grade",)),
        ("y", {"predictors": []}, ()),
        ("grade", {"predictors": ["c", "a", "b"]}, ("a",)),
    ],
)
def test_the_opening_axes(survey, response, model, axes):
    assert opening_axes(fit_regression(survey.assign(flag=(survey["y"] > 3) * 1), response, **model)) == axes


def test_a_category_gives_a_line_for_each_level(survey):
    survey["top"] = (survey["grade"] == "high") * 1
    fit = fit_regression(survey.astype({"top": bool}), "top", ["a", "group"], interactions=[("a", "group")])
    view, theirs = view_fit(fit, ["a", "group"], to_origin=True), smf.logit("top ~ a * group", survey).fit(disp=0)
    east = pd.DataFrame({"a": view.grid[0], "group": "east"})
    assert_allclose(view.curve["fit"].to_numpy().reshape(3, -1)[2], theirs.predict(east))
    assert_allclose(view.on_surface + view.residual, survey["top"], atol=1e-12)
    assert view.height_at_origin is None
