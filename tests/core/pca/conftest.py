import numpy as np
import pandas as pd
import pytest

from core.examples import load_example

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


@pytest.fixture
def wine():
    return load_example("wine").iloc[:, :13]


@pytest.fixture
def ratings():
    """Simulated: three correlated traits with four items each, from 1 to 5. Each first item is the best, reversed."""
    random, n = np.random.default_rng(3), 400
    traits = random.normal(size=(n, 3)) + 0.6 * random.normal(size=(n, 1))
    items = {}
    for trait, letter in zip(traits.T, "abc", strict=True):
        for number, load in enumerate([-1.6, 1, 1, 1], 1):
            items[f"{letter}{number}"] = 1.0 + np.digitize(
                load * trait + 0.7 * random.normal(size=n), [-2, -0.6, 0.6, 2]
            )
    return pd.DataFrame(items)


@pytest.fixture
def worded(ratings):
    return ratings.apply(lambda x: pd.Categorical.from_codes(x.astype(int) - 1, AGREEMENT, ordered=True))
