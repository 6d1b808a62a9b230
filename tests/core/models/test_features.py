import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.models.features import independent_features, learn_features
from core.models.terms import Terms
from core.problems import InputError
from core.tables.columns import Variable

VARIABLES = [Variable("x"), Variable("colour", ("red", "green", "blue")), Variable("z")]


@pytest.fixture
def columns():
    random = np.random.default_rng(0)
    return [random.normal(50, 4, 200), random.integers(0, 3, 200).astype(float), random.uniform(1, 9, 200)]


def test_features_lead_back_to_the_raw_terms(columns):
    x, colour, z = columns
    terms = Terms(powers={"x": 3}, interactions=[("z", "colour")], logs=["z"])
    features, matrix = independent_features(VARIABLES, columns, terms)
    encoded = matrix.array()[1:]
    green, blue = colour == 1, colour == 2
    raw = [np.ones(200), x, green, blue, np.log(z), x**2, x**3, np.log(z) * green, np.log(z) * blue]
    assert features.labels[3:7] == ["ln(z)", "x²", "x³", "ln(z) × colour: green"]
    assert list(features.column) == [0, 1, 1, 2, 0, 0, 2, 2]
    assert_allclose(features.raw_terms.T @ np.vstack([np.ones(200), encoded]), raw, atol=1e-9)
    assert_allclose([encoded[:6].mean(axis=1), encoded[:6].std(axis=1) - 1], 0, atol=1e-12)
    assert_allclose(features.encode(columns), encoded, atol=1e-12)


def test_a_gap_takes_the_training_mean_or_share_and_leaves_its_partner(columns):
    columns[0][:40] = np.nan
    x, colour, _ = columns
    features, _ = independent_features(VARIABLES, columns, Terms(squares=["x"], interactions=[("colour", "z")]))
    new = features.encode([np.array([np.nan]), np.array([np.nan]), np.array([7.0])])
    green, blue = np.mean(colour == 1), np.mean(colour == 2)
    expected = [1, np.nanmean(x), green, blue, 7, np.nanmean(x**2), 7 * green, 7 * blue]
    assert_allclose(np.append(1, new) @ features.raw_terms, expected)


def test_an_unseen_level_a_constant_and_a_copy_are_set_aside(columns):
    x, colour, _ = columns
    variables = [*VARIABLES, Variable("copy"), Variable("empty")]
    own = [x, colour % 2, np.full(200, 0.1), 2 * x + 1, np.full(200, np.nan)]
    features, matrix = independent_features(variables, own, Terms(squares=["z"]))
    assert features.set_aside == ["colour: blue", "z", "copy", "empty", "z²"]
    assert matrix.width == 3


def test_a_level_that_first_occurs_late_in_a_long_table_is_kept():
    flag = (np.arange(5_000) > 4_990).astype(float)
    assert independent_features([Variable("flag")], [flag])[0].labels == ["flag"]


def test_every_level_has_no_reference(columns):
    features, matrix = learn_features(VARIABLES, columns, every_level=True)
    encoded = matrix.array()[1:]
    assert features.labels[1:4] == ["colour: red", "colour: green", "colour: blue"]
    assert_allclose(
        encoded[:2] * features.scale[:2, None] + features.mean[:2, None], [columns[0], columns[1] == 0], atol=1e-12
    )


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (Terms(powers={"x": 6}), "from 1 to 5"),
        (Terms(powers={"x": 2.5}), "whole number"),
        (Terms(powers={"colour": 2}), "no powers"),
        (Terms(interactions=[("colour", "colour")]), "no square"),
        (Terms(powers={"z": 5}), "too extreme"),
    ],
)
def test_impossible_terms_are_explained(columns, terms, words):
    with pytest.raises(InputError, match=words):
        independent_features(VARIABLES, [*columns[:2], columns[2] * 1e40], terms)
