"""A 3D scene whose first camera does not see the fitted plane edge on."""

from collections.abc import Sequence

import numpy as np

from core.regression.surface import View

from .style import Spec, scene

# Of the angle between the plane and the line of sight. Under this, the plane looks like a line.
_MIN_SINE = 0.25


def facing_scene(view: View, titles: Sequence[object]) -> Spec:
    """The usual scene or, where that is nearly edge on, one that is turned by a quarter."""
    layout = scene(titles)
    eye, centre = layout["camera"]["eye"], layout["camera"]["center"]
    surface = view.curve["fit"].to_numpy().reshape(len(view.grid[1]), len(view.grid[0]))
    heights = np.append(surface, view.on_surface + view.residual)
    box_height = (np.nanmax(heights) - np.nanmin(heights)) / layout["aspectratio"]["z"]
    normal = np.array([np.mean(surface[:, 0] - surface[:, -1]), np.mean(surface[0] - surface[-1]), box_height])
    sight = np.array([eye[axis] - centre[axis] for axis in "xyz"])
    if abs(normal @ sight) < _MIN_SINE * np.linalg.norm(normal) * np.linalg.norm(sight):
        turned = [(eye["y"], -eye["x"]), (-eye["y"], eye["x"])]
        eye["x"], eye["y"] = max(turned, key=lambda place: normal[:2] @ place)
    return layout
