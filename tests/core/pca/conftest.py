import pandas as pd
import pytest

from core.examples import load_example
from tests.questionnaire import AGREEMENT, simulated_ratings


@pytest.fixture
def wine():
    return load_example("wine").iloc[:, :13]


@pytest.fixture
def ratings():
    """Items a1 to c4, of which a1, b1 and c1 are reversed."""
    return simulated_ratings().set_axis([f"{letter}{number}" for letter in "abc" for number in range(1, 5)], axis=1)


@pytest.fixture
def worded(ratings):
    return ratings.apply(lambda x: pd.Categorical.from_codes(x.astype(int) - 1, AGREEMENT, ordered=True))
