from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.decomposition import PCA

from core.examples import load_example
from core.pca import fit_pca
from core.pca.misfit import case_distances, residual_correlations
from core.pca.overlays import group_ellipses, supplementary
from core.pca.rotation import rotate
from core.problems import InputError


def two_traits(seed, n_rows, width=8):
    random = np.random.default_rng(seed)
    values = random.normal(size=(n_rows, 2)) @ random.normal(size=(2, width)) + random.normal(0, 0.4, (n_rows, width))
    return pd.DataFrame(values).add_prefix("x")


def test_residual_correlations_are_observed_minus_reproduced(wine):
    values, vectors = np.linalg.eigh(wine.corr())
    expected = wine.corr().to_numpy() - vectors[:, -3:] * values[-3:] @ vectors[:, -3:].T
    pairs, found = expected[np.triu_indices(13, 1)], residual_correlations(fit_pca(wine, list(wine)), 3)
    assert_allclose(found.matrix, expected, atol=1e-12)
    assert_allclose(
        [found.root_mean_square, found.large_share], [np.sqrt((pairs**2).mean()), (abs(pairs) > 0.05).mean()]
    )
    assert [replace(found, large_share=share).many_large for share in (0.5, 0.51)] == [False, True]


def test_distances_match_scikit_learn(wine):
    data = (wine - wine.mean()) / wine.std()
    theirs, found = PCA(3, whiten=True).fit(data), case_distances(fit_pca(wine, list(wine)), 3).table
    scores = theirs.transform(data)
    assert_allclose(found["score_distance"], np.linalg.norm(scores, axis=1))
    assert_allclose(found["residual_distance"], np.linalg.norm(data - theirs.inverse_transform(scores), axis=1))


@pytest.mark.parametrize("shape", [(20, 8), (1_000, 8), (25, 60)])
def test_normal_data_seldom_have_a_case_marked(shape):
    frames = [two_traits(seed, *shape) for seed in range(100)]
    tables = [case_distances(fit_pca(frame, list(frame)), 2).table for frame in frames]
    assert np.mean([table[["extreme", "badly_fitted"]].any(axis=None) for table in tables]) <= 0.1


def test_an_extreme_case_and_a_misfit_are_told_apart():
    frame = two_traits(0, 300)
    plane = fit_pca(frame, list(frame), mode="covariance")
    frame.iloc[0], frame.iloc[1] = 7 * plane.loadings["PC1"], 4 * plane.directions["PC8"]
    fit = fit_pca(frame, list(frame), mode="covariance")
    table = case_distances(fit, 2).table
    assert (list(table.index[table["extreme"]]), list(table.index[table["badly_fitted"]])) == ([0], [1])
    assert not case_distances(fit, 8).table["badly_fitted"].any()


def test_as_many_components_as_cases_allow_mark_none():
    frame = two_traits(0, 5)
    assert not case_distances(fit_pca(frame, list(frame)), 4).table["extreme"].any()


def test_misfit_needs_centred_data_and_not_too_many_columns():
    frame = two_traits(0, 5, 501)
    with pytest.raises(InputError, match="centred"):
        case_distances(fit_pca(frame, list(frame), mode="uncentred"), 1)
    with pytest.raises(InputError, match="at most 500"):
        residual_correlations(fit_pca(frame, list(frame)), 1)


def test_supplementary_columns_are_placed_from_the_fitted_rows():
    frame = load_example("wine").set_axis([0] * 178).assign(copy=lambda frame: frame["ash"], flat=0.1, none=np.nan)
    frame.iloc[:5, 0] = frame.iloc[5:9, 12] = np.nan
    solution = rotate(fit_pca(frame, list(frame)[:12]), 3, "oblimin")
    found = supplementary(solution, frame, ["proline", "copy", "cultivar", "flat", "none"])
    used, scores = frame.iloc[5:].reset_index(), solution.scores.reset_index(drop=True)
    assert_allclose(found.correlations.loc["proline"], scores.corrwith(used["proline"]))
    assert_allclose(found.loadings.loc["copy"], solution.loadings.loc["ash"])
    assert_allclose(found.centres, scores.groupby(used["cultivar"]).mean())
    assert found.centres.index[0] == "cultivar: class_0"
    assert found.correlations.loc[["flat", "none"]].isna().all(axis=None)
    for table, columns, words in [(frame, ["ash"], "shapes"), (frame.head(9), ["copy"], "was fitted")]:
        with pytest.raises(InputError, match=words):
            supplementary(solution, table, columns)


def test_without_centring_a_supplementary_column_has_cosines(wine):
    fit = fit_pca(wine, list(wine), mode="uncentred")
    found = supplementary(rotate(fit, 2, "none"), wine.assign(copy=wine["ash"]), ["copy"])
    assert_allclose(found.correlations.loc["copy"], fit.correlations.loc["ash"][:2])


def test_an_ellipse_lies_at_one_mahalanobis_distance(wine):
    points, groups = wine.iloc[:, :2], pd.Series(["few"] * 3 + [None] + ["many"] * 174)
    outlines, own = group_ellipses(points, groups), points[4:]
    offsets = outlines["many"] - own.mean().to_numpy()
    assert list(outlines) == ["many"]
    assert_allclose((offsets @ np.linalg.inv(own.cov()) * offsets).sum(axis=1), 2 * stats.f.ppf(0.95, 2, 173))
