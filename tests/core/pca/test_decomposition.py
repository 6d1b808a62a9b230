import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from core.pca import fit_pca
from core.problems import InputError

NAMES = ["a", "b", "c", "y"]


@pytest.mark.parametrize("mode", ["correlation", "covariance"])
@pytest.mark.parametrize("copies", [1, 500])
def test_matches_scikit_learn(survey, mode, copies):
    X = pd.concat([survey[NAMES]] * copies)
    data = (X - X.mean()) / (X.std() if mode == "correlation" else 1)
    fit, theirs = fit_pca(X, NAMES, mode=mode), PCA(svd_solver="full").fit(data)
    expected = [theirs.singular_values_, theirs.explained_variance_, theirs.explained_variance_ratio_]
    assert_allclose(fit.components.iloc[:, :3].T, expected)
    assert_allclose(fit.directions, theirs.components_.T)
    assert_allclose(fit.loadings, theirs.components_.T * np.sqrt(theirs.explained_variance_))
    assert_allclose(fit.scores, theirs.transform(data), atol=1e-10)
    assert_allclose(fit.transform(X.head(3)), theirs.transform(data.head(3)))
    assert_allclose(fit.cos2, np.corrcoef(X.T, theirs.transform(data).T)[:4, 4:] ** 2, atol=1e-12)
    assert_allclose(fit.contributions, theirs.components_.T**2)


def test_the_divisor_changes_variances_but_not_correlation_eigenvalues(survey):
    by_n = fit_pca(survey, NAMES, mode="covariance", divisor="n")
    assert_allclose(by_n.eigenvalues, np.linalg.eigvalsh(survey[NAMES].cov(ddof=0))[::-1])
    assert_allclose(fit_pca(survey, NAMES, divisor="n").eigenvalues, np.linalg.eigvalsh(survey[NAMES].corr())[::-1])


def test_huge_means_and_tiny_units_cost_no_variance(survey):
    expected = np.linalg.eigvalsh(survey[NAMES].cov())[::-1]
    assert_allclose(fit_pca(survey[NAMES] + 1e9, NAMES, mode="covariance").eigenvalues, expected, rtol=1e-6)
    mixed = fit_pca(survey.assign(a=survey["a"] * 1e-9, b=survey["b"] * 1e9), ["a", "b"], mode="covariance")
    left_by_b = survey["a"].var() * (1 - survey["a"].corr(survey["b"]) ** 2)
    assert_allclose(mixed.eigenvalues, [survey["b"].var() * 1e18, left_by_b * 1e-18])


@pytest.mark.parametrize("mode", ["correlation", "covariance", "uncentred"])
def test_dependent_columns_lower_the_rank(survey, mode):
    fit = fit_pca(survey.assign(total=survey["a"] + survey["b"]), ["a", "b", "total"], mode=mode)
    assert fit.rank == 2
    assert "rank 2" in fit.notices[0].text


def test_a_constant_is_set_aside_only_where_it_cannot_be_scaled(survey):
    survey["flat"] = 0.1
    scaled, unscaled = (fit_pca(survey, ["a", "flat", "b"], mode=mode) for mode in ("correlation", "covariance"))
    assert list(scaled.loadings.index) == ["a", "b"]
    assert "“flat”" in scaled.notices[0].text
    assert (unscaled.loadings.loc["flat"] == 0).all()


def test_gaps_drop_rows_or_take_the_mean(survey):
    survey.loc[:9, "a"] = np.nan
    dropped, filled = (fit_pca(survey, NAMES, missing=missing) for missing in ("drop", "mean"))
    assert_allclose(dropped.eigenvalues, np.linalg.eigvalsh(survey[NAMES].dropna().corr())[::-1])
    assert_allclose(filled.eigenvalues, np.linalg.eigvalsh(survey[NAMES].fillna(survey["a"].mean()).corr())[::-1])
    assert dropped.transform(survey.head(1)).isna().all(axis=None)
    assert dropped.explain_gaps(survey.head(1)).item() == "“a” is missing"
    assert_allclose(filled.transform(survey.head(1)), filled.scores.head(1))


def test_a_wide_table_never_forms_a_square_matrix():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4_000))).add_prefix("g")
    tracemalloc.start()
    fit = fit_pca(frame, list(frame), mode="covariance")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000**2 * 8 / 4
    assert_allclose(fit.eigenvalues, PCA(19, svd_solver="full").fit(frame).explained_variance_)


@pytest.mark.parametrize("powers", [0, 2.9, 3.1, 9])
def test_a_wide_table_keeps_its_digits_however_it_is_conditioned(powers):
    random, values = np.random.default_rng(0), np.logspace(0, -powers, 12) * np.linspace(1.1, 1, 12)
    left, right = (np.linalg.qr(random.normal(size=(size, 12)))[0] for size in (12, 300))
    frame = pd.DataFrame(left * values @ right.T).add_prefix("g")
    fit = fit_pca(frame, list(frame), mode="uncentred")
    assert_allclose(fit.singular_values, values, rtol=1e-9, atol=1e-15)
    assert_allclose(fit.vectors.T @ fit.vectors, np.eye(12), atol=1e-9)
    assert fit_pca(pd.concat([frame, frame.head(1)]), list(frame), mode="uncentred").rank == 12


@pytest.mark.parametrize(("gaps", "many"), [(16, False), (17, True)])
def test_losing_over_a_tenth_of_the_rows_is_many(survey, gaps, many):
    survey.iloc[:gaps, 0] = np.nan
    assert fit_pca(survey, NAMES).lost_many_rows == many


def test_a_tie_for_the_largest_entry_has_one_sign_in_any_row_order(survey):
    for seed in range(10):
        assert (fit_pca(survey.sample(frac=1, random_state=seed), ["a", "b"]).directions.loc["a"] > 0).all()


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda f: f[["a"]], {}, "at least two"),
        (lambda f: f[["a", "group"]], {}, "not numeric"),
        (lambda f: f[NAMES].head(1), {}, "Only one row"),
        (lambda f: f[["a"]].assign(b=1.0), {}, "Too few columns vary"),
        (lambda f: f[["a"]].assign(b=np.nan), {"missing": "mean"}, "no values"),
        (lambda f: f[NAMES], {"mode": "scaled"}, "mode is"),
        (lambda f: pd.DataFrame(np.zeros((2_001, 2_001))), {}, "at most 2,000"),
    ],
)
def test_hard_cases_are_explained(survey, change, options, words):
    frame = change(survey)
    with pytest.raises(InputError, match=words):
        fit_pca(frame, list(frame), **options)
