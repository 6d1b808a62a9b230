"""Each group's slope, against a separate line through each group."""

import numpy as np
import pandas as pd
import pytest

from core.problems import InputError
from core.regression import fit_regression
from core.regression.slopes import slopes_by


def groups(offset=0.0):
    random = np.random.default_rng(0)
    x, group = random.uniform(1, 5, 90), np.repeat(list("abc"), 30)
    return pd.DataFrame({"x": x + offset, "group": group, "y": x * (1 + (group == "b")) + random.normal(size=90)})


@pytest.mark.parametrize("offset", [0, 1e6])
def test_slopes_and_their_errors_are_those_of_separate_lines_with_one_variance(offset):
    frame = groups(offset)
    found = slopes_by(fit_regression(frame, "y", ["x", "group"], interactions=[("x", "group")]), "x", "group")
    centred = frame[["x", "y"]] - frame.groupby("group")[["x", "y"]].transform("mean")
    xx, xy = ((centred["x"] * centred[name]).groupby(frame["group"]).sum() for name in "xy")
    variance = ((centred["y"] ** 2).sum() - (xy**2 / xx).sum()) / (90 - 6)
    assert list(found.index) == list("abc")
    np.testing.assert_allclose(found["estimate"], xy / xx, rtol=1e-8)
    np.testing.assert_allclose(found["std_error"], np.sqrt(variance / xx), rtol=1e-8)


def test_a_group_with_one_value_has_no_slope():
    frame = groups()
    frame.loc[frame["group"] == "c", "x"] = 2.0
    found = slopes_by(fit_regression(frame, "y", ["x", "group"], interactions=[("x", "group")]), "x", "group")
    assert found["estimate"].isna().tolist() == [False, False, True]


def test_a_curve_is_refused():
    with pytest.raises(InputError, match="no one slope"):
        slopes_by(fit_regression(groups(), "y", ["x", "group"], squares=["x"]), "x", "group")
