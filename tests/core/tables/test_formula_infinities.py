import operator

import numpy as np
import pandas as pd
import pytest

from core.tables import evaluate

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def gaps(x):
    return np.where(np.isfinite(x), x, np.nan)


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("odd", [np.inf, -np.inf, np.nan, 0, 1e308, 1e-320])
@pytest.mark.parametrize("row", [0, 9_999, 10_000, 25_002])
def test_one_odd_cell_anywhere_in_a_long_column_gives_what_plain_arithmetic_does(sign, odd, row):
    a, b = np.random.default_rng(0).uniform(2, 3, (2, 25_003))
    b[row] = odd
    frame = pd.DataFrame({"a": a, "b": b})
    values = {"a": a, "b": gaps(b), "(-b)": -gaps(b), "7": 7.0, "1e999": np.nan}
    for left, right in [("a", "b"), ("b", "a"), ("7", "b"), ("b", "7"), ("(-b)", "b"), ("a", "1e999")]:
        with np.errstate(all="ignore"):
            expected = gaps(SIGNS[sign](values[left], values[right]))
        np.testing.assert_array_equal(evaluate(frame, f"{left} {sign} {right}"), expected)
    np.testing.assert_array_equal(frame["b"], b)
