"""The drawing that stands in for a 3D chart."""

import numpy as np
import plotly.graph_objects as go
from numpy.testing import assert_allclose

from pages.document.charts.flat import flat_picture
from pages.document.charts.style import BLUE, figure, points, scene


def test_points_are_where_the_camera_sees_them_and_the_axes_are_named():
    # Seen from far along −y, x runs to the right and z upwards.
    camera = {"eye": {"x": 0, "y": -2, "z": 0}, "center": {"x": 0, "y": 0, "z": 0}}
    cloud = points([np.array([0, 10, 5.0]), np.array([1, 2, 3.0]), np.array([100, 300, 150.0])], "abc", BLUE)
    flat = flat_picture(figure([cloud], 400, scene=scene(["Hours", "<b>Age", "Mark"], camera=camera)))
    assert {trace.type for trace in go.Figure(flat.to_dict()).data} == {"scatter"}
    assert_allclose(flat.data[1].x, [-0.5, 0.5, 0], atol=1e-12)
    assert_allclose(flat.data[1].y, 0.85 * np.array([-0.5, 0.5, -0.25]))
    labels = {label["text"]: label for label in flat.to_dict()["layout"]["annotations"]}
    assert {"Hours", "Mark", "&lt;\u200bb&gt;Age"} <= set(labels)
    assert_allclose(labels["150"]["y"], flat.data[1].y[2])
