"""Factors whose dummies are looked up, against dummies that pandas writes out."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

from core.classification.discriminant import class_moments, fit_quadratic
from core.models import coding
from core.models.features import independent_features, learn_features
from core.models.proportional_odds import brant_test, free_slopes_test
from core.models.terms import Terms
from core.regression import compare_models, fit_regression
from core.tables.columns import read_columns

N_ROWS = 1_500
NAMES = ["x", "town", "sex", "band"]
PAIRS = [("x", "band"), ("sex", "band"), ("town", "x")]


@pytest.fixture(autouse=True)
def look_up_in_short_tables(monkeypatch):
    monkeypatch.setattr(coding, "_FEW_CELLS", 0)


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    x, town, sex, band = random.normal(9, 2, N_ROWS), *(random.integers(0, k, N_ROWS) for k in (14, 2, 4))
    y = 0.3 * x + np.sin(town) + sex + random.logistic(size=N_ROWS)
    levels = {"town": town, "sex": sex, "band": band, "region": town // 5, "high": y > 3, "kind": pd.qcut(y, 3, False)}
    table = pd.DataFrame({name: pd.Categorical(codes) for name, codes in levels.items()})
    return table.assign(x=x, y=y, grade=table["kind"].cat.as_ordered())


def features_of(frame, names, terms=None, learn=independent_features):
    columns = read_columns(frame, names)[0]
    return learn(columns.variables, columns.values, terms)


def test_gaps_take_their_shares_in_every_kind_of_term(frame):
    frame = frame.mask(np.random.default_rng(1).random(frame.shape) < 0.1)
    features, matrix = features_of(frame, NAMES, Terms(interactions=PAIRS))
    assert len(matrix.plain) == 2
    parts = {"x": frame[["x"]]}
    for name in NAMES[1:]:
        parts[name] = pd.get_dummies(frame[name], drop_first=True, dtype=float).mask(frame[name].isna())
    filled = {name: part.fillna(part.mean()).to_numpy().T for name, part in parts.items()}
    products = [a * b for first, second in PAIRS for b in filled[second] for a in filled[first]]
    expected = np.vstack([np.ones(N_ROWS), *filled.values(), *products])
    assert_allclose(features.raw_terms.T @ matrix.array(), expected, atol=1e-10)


def test_every_product_is_that_of_the_matrix_written_out(frame):
    random = np.random.default_rng(2)
    whole = features_of(frame, NAMES, Terms(interactions=PAIRS), learn_features)[1]
    kept, cases = np.r_[True, random.random(whole.width - 1) < 0.8], random.integers(0, N_ROWS, 700)
    matrix, X = whole.select(kept).take(cases), whole.array()[kept][:, cases]
    weights, values = random.normal(size=(5, len(X))), random.random((3, 700))
    assert_allclose(matrix.combine(weights), weights @ X, atol=1e-10)
    assert_allclose(matrix.totals(values), values @ X.T, atol=1e-10)
    assert_allclose(matrix.products(values[0]), (X * values[0]) @ X.T, atol=1e-9)
    assert_allclose(matrix.squared_lengths(weights), ((weights @ X) ** 2).sum(axis=0))


def test_a_factor_that_follows_from_another_is_set_aside(frame):
    assert features_of(frame, ["town", "region", "x"])[0].set_aside == ["region: 1", "region: 2"]
    assert features_of(frame, ["region", "town", "x"])[0].set_aside == ["town: 9", "town: 13"]


def test_the_quadratic_discriminant_is_bayes_rule(frame):
    features, matrix = features_of(frame, NAMES)
    classes, X = frame["kind"].to_numpy(int), pd.get_dummies(frame[NAMES], drop_first=True).to_numpy(float)
    model = fit_quadratic(class_moments(matrix, classes, 3), np.full(3, 1 / 3), features.labels, "abc")
    normals = [stats.multivariate_normal(X[classes == k].mean(axis=0), np.cov(X[classes == k].T)) for k in range(3)]
    expected = special.softmax([normal.logpdf(X) for normal in normals], axis=0)
    assert_allclose(model.probabilities(matrix), expected.T, atol=1e-10)


@pytest.mark.parametrize("response", ["y", "high", "grade", "kind"])
def test_a_fit_is_that_of_dummies_given_as_numbers(frame, response):
    dummies = pd.get_dummies(frame[NAMES], drop_first=True, dtype=float)
    names, dummies[response] = list(dummies), frame[response]
    ours, theirs = fit_regression(frame, response, NAMES), fit_regression(dummies, response, names)
    assert_allclose(ours.coefficients, theirs.coefficients, rtol=1e-6, atol=1e-9)
    assert_allclose(ours.rows.select_dtypes(float), theirs.rows.select_dtypes(float), atol=1e-8)
    assert_allclose(compare_models([ours])["cv_error"], compare_models([theirs])["cv_error"])
    assert_allclose(ours.effect("x"), theirs.effect("x"), atol=1e-8)
    if response == "grade":
        assert brant_test(ours).overall.statistic == pytest.approx(brant_test(theirs).overall.statistic)
        assert free_slopes_test(ours).log_likelihood == pytest.approx(free_slopes_test(theirs).log_likelihood)
