"""The figures are those of Boris Mirkin's worked example."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.examples import load_example
from core.pca import fit_pca
from core.pca.formulations import cloud_at_right_angles, point_cloud, two_formulations
from core.pca.talent import scale_scores, shrinking_error, talent_model
from core.problems import InputError

MARKS = load_example("marks").iloc[:, 1:]


def fitted(mode, frame=MARKS):
    return fit_pca(frame, list(frame), mode=mode, divisor="n")


def test_the_uncentred_figures():
    fit = fitted("uncentred")
    assert_allclose([fit.scatter, fit.singular_values[0]], [86_092, 291.3911], atol=5e-5)
    assert_allclose(
        [*fit.directions["PC1"], fit.components["share"]["PC1"]], [0.4948, 0.5667, 0.6588, 0.9863], atol=5e-5
    )


def test_the_centred_figures():
    first = fitted("covariance").components.loc["PC1"]
    assert_allclose(first[:3], [np.sqrt(6 * 124.8447), 124.8447, 0.4331], atol=5e-5)


def test_talent_times_load_is_the_best_fit_of_its_rank():
    model, (z, mu, c) = talent_model(fitted("uncentred"), 1), np.linalg.svd(MARKS)
    assert_allclose(model.talent["PC1"], np.sqrt(mu[0]) * np.abs(z[:, 0]))
    assert_allclose(model.load["PC1"], np.sqrt(mu[0]) * np.abs(c[0]))
    assert_allclose(model.left_vectors["PC1"], np.abs(z[:, 0]))
    errors = MARKS - mu[0] * np.outer(z[:, 0], c[0])
    assert_allclose(model.residuals, errors)
    assert_allclose(model.scatter_split["sum_sq"], [mu[0] ** 2, (errors**2).sum(axis=None), 86_092])


def test_students_three_and_four_change_places():
    scores, c = scale_scores(fitted("uncentred")), np.abs(np.linalg.svd(MARKS)[2][0])
    assert_allclose(scores["score"], MARKS @ c / c.sum())
    assert scores["rank_change"].tolist() == [0, 0, 1, -1, 0, 0]


def test_there_is_no_scale_score_for_centred_data_or_mixed_signs():
    with pytest.raises(InputError, match="uncentred"):
        scale_scores(fitted("covariance"))
    with pytest.raises(InputError, match="differ in sign"):
        scale_scores(fitted("uncentred", MARKS * [1, -1, 1]))


@pytest.mark.parametrize("mode", ["uncentred", "covariance", "correlation"])
@pytest.mark.parametrize("frame", [MARKS, pd.DataFrame(MARKS.to_numpy().T).add_prefix("s")], ids=["tall", "wide"])
def test_both_formulations_give_the_eigenvalues(mode, frame):
    both = two_formulations(fitted(mode, frame))
    expected = np.linalg.eigvalsh(frame.corr() if mode == "correlation" else frame.cov(ddof=0))[::-1][
        : len(both.values)
    ]
    assert_allclose(both.values[["square_over_n", "eigenvalue"]].T, [expected, expected])
    centred = (frame - frame.mean()) / (frame.std(ddof=0) if mode == "correlation" else 1)
    assert_allclose(both.centred, centred, atol=1e-12)
    assert_allclose(both.matrix, centred.cov(ddof=0))
    equation = both.eigen_equation("PC2")
    assert_allclose(equation[["Ac", "λc"]].T, [centred.cov(ddof=0) @ equation["c"]] * 2)
    assert_allclose(both.singular_vectors, both.eigenvectors, atol=1e-9)
    assert_allclose(both.left_vectors.T @ both.left_vectors, np.eye(len(expected)), atol=1e-9)


def test_the_rayleigh_quotient_peaks_at_the_first_component():
    pair = list(MARKS)[:2]
    cloud = point_cloud(fitted("uncentred"), *pair)
    assert_allclose(cloud.rayleigh([0, 90]), MARKS[pair].var(ddof=0))
    assert_allclose(cloud.rayleigh([cloud.best_angle]), np.linalg.eigvalsh(MARKS[pair].cov(ddof=0))[-1])
    with pytest.raises(InputError, match="different"):
        point_cloud(fitted("uncentred"), pair[0], pair[0])


def test_a_plane_of_two_columns_falls_short_of_the_first_component_of_three():
    pair = list(MARKS)[:2]
    cloud = point_cloud(fitted("covariance"), *pair)
    assert cloud.falls_short_of(124.8447)
    assert not cloud.falls_short_of(fitted("covariance", MARKS[pair]).eigenvalues[0])


def test_the_second_component_has_the_most_variance_at_right_angles_to_the_first():
    fit = fitted("covariance")
    cloud = cloud_at_right_angles(fit, two_formulations(fit))
    assert_allclose(
        cloud.rayleigh([cloud.best_angle + 90, cloud.best_angle]), np.linalg.eigvalsh(MARKS.cov(ddof=0))[:2]
    )
    assert_allclose(cloud.points.T @ fit.scores["PC1"], 0, atol=1e-9)
    flat = fitted("covariance", MARKS.iloc[:, :2])
    with pytest.raises(InputError, match="fewer than three"):
        cloud_at_right_angles(flat, two_formulations(flat))


def test_the_error_shrinks_with_each_talent():
    z, mu, c = np.linalg.svd(MARKS, full_matrices=False)
    errors = np.array([MARKS - z[:, :k] * mu[:k] @ c[:k] for k in range(4)]) ** 2
    expected = [errors.sum(axis=(1, 2)), errors.sum(axis=(1, 2)) / 86_092, np.sqrt(errors.mean(axis=(1, 2)))]
    assert_allclose(shrinking_error(fitted("uncentred"), 5).T, expected, atol=1e-9)
