import numpy as np
import pandas as pd
import pytest

from core.regression import fit_regression
from core.regression.surface import view_fit
from pages.document.charts.facing import facing_scene


@pytest.mark.parametrize(("slopes", "sides"), [((1, 0), [-1, -1]), ((0, -1), [1, 1]), ((0, 1), [1, -1])])
def test_a_plane_that_rises_towards_the_usual_camera_is_seen_from_its_low_side(slopes, sides):
    frame = pd.DataFrame(np.random.default_rng(0).uniform(size=(200, 3)), columns=["a", "b", "noise"])
    frame["y"] = frame[["a", "b"]] @ slopes + frame["noise"]
    view = view_fit(fit_regression(frame, "y", ["a", "b"]), ("a", "b"), {})
    eye = facing_scene(view, ["a", "b", "y"])["camera"]["eye"]
    assert list(np.sign([eye["x"], eye["y"]])) == sides
