import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core.pca import fit_pca, retention
from core.problems import InputError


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
    ],
)
def test_a_rule_is_refused_where_it_is_not_valid(wine, rule, rows, mode, words):
    with pytest.raises(InputError, match=words):
        rule(fit_pca(wine.head(rows), list(wine), mode=mode))


@pytest.mark.parametrize("shape", [(300, 110), (15, 800)])
def test_the_quick_simulation_of_large_tables_matches_a_plain_one(shape):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=shape)).add_prefix("x")
    spectra = [np.linalg.svd(stats.zscore(random.normal(size=shape)), compute_uv=False)[:5] for _ in range(200)]
    expected = np.quantile(spectra, 0.95, axis=0) ** 2 / shape[0]
    assert_allclose(retention.parallel_analysis(fit_pca(frame, list(frame))).thresholds[:5], expected, rtol=0.02)


@pytest.mark.parametrize(("n_rows", "width", "traits"), [(300, 40, 4), (60, 900, 3), (200, 12, 0)])
def test_the_page_opens_on_the_number_of_traits(n_rows, width, traits):
    random = np.random.default_rng(1)
    signal = random.normal(size=(n_rows, traits)) @ random.normal(0, 0.5, (traits, width))
    frame = pd.DataFrame(signal + random.normal(size=(n_rows, width))).add_prefix("x")
    assert retention.suggested_keep(fit_pca(frame, list(frame))) == max(traits, 1)


def test_without_correlations_it_opens_on_most_of_the_scatter_and_at_most_eight(wine):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(99, 30))).add_prefix("x")
    assert [retention.suggested_keep(fit_pca(f, list(f), mode="covariance")) for f in (wine, noise)] == [1, 8]


@pytest.mark.parametrize(
    ("kmo", "grade"), [(0.8, "good"), (0.799, "fair"), (0.6, "fair"), (0.599, "weak"), (0.5, "weak"), (0.499, "poor")]
)
def test_the_grades_of_adequacy(kmo, grade):
    found = retention.Adequacy(overall=kmo, by_variable=pd.Series({"x": kmo}))
    assert (found.grade, found.poor_variables) == (grade, ["x"] if grade == "poor" else [])


def test_two_columns_are_never_poor(wine):
    for name in wine.columns[1:]:
        found = retention.sampling_adequacy(fit_pca(wine, ["alcohol", name]))
        assert (found.grade, found.poor_variables) == ("weak", [])
