import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.multivariate.factor_rotation import rotate_factors

from core.examples import load_example
from core.pca import fit_pca, retention
from core.pca.rotation import varimax
from core.problems import InputError


@pytest.fixture
def wine():
    return load_example("wine").iloc[:, :13]


@pytest.mark.parametrize("shape", [(40, 6), (6, 15)])
def test_parallel_analysis_matches_plain_simulation(shape):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=shape)).add_prefix("x")
    fit = fit_pca(frame, list(frame))
    spectra = [np.linalg.eigvalsh(np.corrcoef(random.normal(size=shape).T))[::-1] for _ in range(2_000)]
    found = retention.parallel_analysis(fit)
    assert_allclose(found.thresholds, np.quantile(spectra, 0.95, axis=0)[: fit.rank], rtol=0.06)
    assert (found.thresholds == retention.parallel_analysis(fit).thresholds).all()
    assert (found.thresholds != retention.parallel_analysis(fit, seed=1).thresholds).all()


def test_the_rules_on_wine(wine):
    fit, spectrum = fit_pca(wine, list(wine)), np.linalg.eigvalsh(wine.corr())[::-1]
    assert retention.parallel_analysis(fit).keep == retention.kaiser_rule(fit) == (spectrum > 1).sum()
    for share in (0.5, 0.9, 1.0):
        assert retention.share_rule(fit, share) == np.argmax(spectrum.cumsum() / 13 >= share - 1e-12) + 1


@pytest.mark.parametrize("mode", ["correlation", "covariance"])
def test_kmo_and_bartlett_match_their_definitions(wine, mode):
    fit, R, apart = fit_pca(wine, list(wine), mode=mode), wine.corr().to_numpy(), 1 - np.eye(13)
    inverse = np.linalg.inv(R)
    plain, partial = R**2 * apart, inverse**2 / np.outer(np.diag(inverse), np.diag(inverse)) * apart
    overall, by_variable = retention.kaiser_meyer_olkin(fit)
    assert_allclose(overall, plain.sum() / (plain + partial).sum())
    assert_allclose(by_variable, plain.sum(axis=0) / (plain + partial).sum(axis=0))
    statistic, test = -(177 - 31 / 6) * np.log(np.linalg.det(R)), retention.bartlett_sphericity(fit)
    assert_allclose([test.statistic, test.p_value], [statistic, stats.chi2.sf(statistic, 78)], rtol=1e-6)


@pytest.mark.parametrize(
    ("rule", "rows", "mode", "words"),
    [
        (retention.parallel_analysis, 178, "covariance", "correlation matrix only"),
        (retention.kaiser_rule, 10, "correlation", "more rows than columns"),
        (retention.kaiser_meyer_olkin, 178, "uncentred", "centred data"),
        (retention.bartlett_sphericity, 10, "correlation", "invertible"),
        (lambda fit: varimax(fit, 1), 178, "correlation", "from 2"),
        (lambda fit: varimax(fit, 14), 178, "correlation", "from 1 to 13"),
    ],
)
def test_a_rule_is_refused_where_it_is_not_valid(wine, rule, rows, mode, words):
    with pytest.raises(InputError, match=words):
        rule(fit_pca(wine.head(rows), list(wine), mode=mode))


def test_varimax_matches_statsmodels(wine):
    fit = fit_pca(wine, list(wine))
    loadings = fit.loadings.to_numpy()[:, :3]
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    theirs = rotate_factors(loadings / lengths, "varimax", tol=1e-9, max_tries=5_000)[0] * lengths
    assert_allclose(varimax(fit, 3).abs(), np.abs(theirs[:, np.argsort(-(theirs**2).sum(axis=0))]), atol=1e-5)
