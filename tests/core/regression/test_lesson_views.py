import numpy as np
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.problems import InputError
from core.regression import fit_regression
from core.regression.matrices import normal_equations, worked_table
from core.regression.surface import tilt, tilt_steps, view_fit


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
