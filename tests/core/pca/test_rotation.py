import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.multivariate.factor_rotation import rotate_factors

from core.model_columns import prepare_table
from core.pca import fit_pca, turning
from core.pca.rotation import can_rotate, rotate, varimax
from core.problems import InputError
from core.tables.steps import model_columns


def test_varimax_matches_statsmodels(wine):
    fit = fit_pca(wine, list(wine))
    loadings = fit.loadings.to_numpy()[:, :3]
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    theirs = rotate_factors(loadings / lengths, "varimax", tol=1e-9, max_tries=5_000)[0] * lengths
    ours = varimax(fit, 3)
    assert_allclose(ours.abs(), np.abs(theirs[:, np.argsort(-(theirs**2).sum(axis=0))]), atol=1e-5)
    assert (ours.max() == ours.abs().max()).all()


def test_oblimin_matches_r(wine):
    """GPArotation::GPFoblq(method = "oblimin", normalize = TRUE), with the signs of its first two columns turned."""
    found = rotate(fit_pca(wine, list(wine)), 3, "oblimin")
    pattern = [
        [-0.016116, 0.871224, -0.100851],
        [-0.191771, -0.394404, 0.786056],
        [0.912006, 0.144010, 0.071772],
        [0.749816, -0.297387, -0.078711],
    ]
    assert_allclose(found.loadings.iloc[[0, 3, 6, 10]], pattern, atol=1e-6)
    assert_allclose(found.correlations.to_numpy()[np.triu_indices(3, 1)], [0.142171, -0.174163, 0.117192], atol=1e-6)
    assert_allclose(found.variance["variance"], [4.4005808, 2.6085522, 1.6397630], atol=1e-6)


@pytest.mark.parametrize("mode", ["correlation", "covariance"])
@pytest.mark.parametrize("method", ["none", "varimax", "oblimin"])
def test_every_table_follows_from_the_scores(ratings, mode, method):
    fit = fit_pca(ratings, list(ratings), mode=mode)
    found = rotate(fit, 3, method)
    data = (ratings - ratings.mean()) / (ratings.std() if mode == "correlation" else 1)
    scores = found.scores / found.scores.std()
    pattern, errors = np.linalg.lstsq(scores, data)[:2]
    assert_allclose(found.scores.var(), fit.eigenvalues[:3] if method == "none" else 1)
    assert_allclose(found.loadings, pattern.T, atol=1e-10)
    assert_allclose(found.standard_loadings, pattern.T / data.std().to_numpy()[:, None], atol=1e-10)
    assert_allclose(found.structure, data.T @ scores / 399, atol=1e-10)
    assert_allclose(found.correlations, scores.corr(), atol=1e-10)
    assert_allclose(found.communalities, 1 - errors / (data**2).sum())
    assert_allclose(found.variance["cumulative"].iloc[-1], 1 - errors.sum() / (data**2).sum(axis=None))
    assert (found.small_loadings == (np.abs(pattern.T) < 0.3 * data.std().to_numpy()[:, None])).all()
    assert_allclose(found.contributions, (pattern**2).T / (pattern**2).sum(axis=1), atol=1e-10)
    if method != "oblimin":
        assert_allclose(found.cos2, np.corrcoef(data.T, scores.T)[:12, 12:] ** 2, atol=1e-10)
    assert found.variance["share"].is_monotonic_decreasing
    assert_allclose(data @ found.weights, found.scores, atol=1e-10)
    assert_allclose(found.transform(ratings.tail(3)), found.scores_of(np.arange(397, 400)))


def test_a_step_adds_the_rotated_scores(ratings):
    step = model_columns(["p", "q", "r"], "pca", "scores", {"columns": list(ratings)}, option="oblimin")
    added = prepare_table(ratings, steps=[step])[["p", "q", "r"]]
    assert_allclose(added, rotate(fit_pca(ratings, list(ratings)), 3, "oblimin").scores)


def test_variables_are_sorted_by_component_and_size(ratings):
    found = rotate(fit_pca(ratings, list(ratings.sample(frac=1, axis=1, random_state=0))), 3, "oblimin")
    order = found.loadings.index[found.sorted_variables]
    assert [len({name[0] for name in order[start : start + 4]}) for start in (0, 4, 8)] == [1, 1, 1]
    assert found.loadings.loc[order[:4], "RC1"].abs().is_monotonic_decreasing
    assert set(found.loadings.index[found.leading_variables(["RC1"], 4)]) == set(order[:4])


def test_components_take_the_users_names(ratings):
    found = rotate(fit_pca(ratings, list(ratings)), 3, "varimax")
    named = found.named({"RC2": " Worry ", "RC3": "", "RC9": "Gone"})
    assert list(named.scores) == list(named.loadings) == list(named.variance.index) == ["RC1", "Worry", "RC3"]
    assert found.named({"RC1": "RC3", "RC2": "A", "RC3": "A"}).names == ("RC3 (RC1)", "A", "A (RC3)")


def test_oblimin_leaves_a_symmetric_start():
    correlations = np.array([[1, 0.8, 0.2, 0.2], [0.8, 1, 0.2, 0.2], [0.2, 0.2, 1, 0.8], [0.2, 0.2, 0.8, 1]])
    root = np.linalg.cholesky(correlations).T
    frame = pd.DataFrame(np.vstack([root, -root]), columns=list("abcd"))
    found = rotate(fit_pca(frame, list(frame)), 2, "oblimin")
    assert_allclose(np.sort(found.loadings, axis=1), [[0, np.sqrt(0.9)]] * 4, atol=1e-7)


def test_what_cannot_be_rotated_is_refused(wine, monkeypatch):
    fit = fit_pca(wine, list(wine))
    assert [can_rotate(keep) for keep in (1, 2, 30, 31)] == [False, True, True, False]
    for keep, method, words in [
        (1, "varimax", "from 2"),
        (14, "oblimin", "from 1 to 13"),
        (2, "promax", "no rotation"),
    ]:
        with pytest.raises(InputError, match=words):
            rotate(fit, keep, method)
    monkeypatch.setattr(turning, "_MAX_STEPS", 1)
    with pytest.raises(InputError, match="no stable rotation"):
        rotate(fit, 5, "oblimin")
