"""A 3D chart drawn on a plane, as its first camera sees it. It stands in where a browser has no WebGL."""

import math

import numpy as np

from core.numerics.arrays import Floats
from pages.document.formats import chart_text, plain_number

from .style import GRID, Figure, Spec, figure, line, strokes

_SIDES = "xyz"
_MAX_TICKS = 5
_MARKER_GROWTH = 1.5  # a scene draws a marker larger than a flat chart does
_TICK_GAP, _TITLE_GAP = 0.06, 0.15  # from an edge of the box, whose sides are about 1 long


def flat_picture(chart: Figure) -> Figure:
    layout = chart.to_dict()["layout"]
    traces = [trace.to_plotly_json() for trace in chart.data]
    box = _Box(layout["scene"], np.vstack([_coordinates(trace) for trace in traces]))
    labels = [label for side in range(3) for label in _axis_labels(box, side, layout["scene"])]
    # Plotly makes room for traces, but not for the annotations around them.
    room = {"type": "scatter", "mode": "markers", "marker": {"opacity": 0}, "showlegend": False}
    room |= {"x": [label["x"] for label in labels], "y": [label["y"] for label in labels]}
    return figure(
        [_far_walls(box), *(_flat_trace(trace, box) for trace in traces), room],
        layout["height"],
        xaxis={"visible": False},
        yaxis={"visible": False, "scaleanchor": "x"},
        annotations=labels,
        showlegend=layout["showlegend"],
    )


class _Box:
    """The scene's box. A place in it runs from 0 to 1 along each side."""

    def __init__(self, scene: Spec, points: Floats) -> None:
        self.low, self.high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
        camera = scene["camera"]
        towards_eye = np.array([camera["eye"][side] - camera["center"][side] for side in _SIDES])
        right = np.cross([0, 0, 1], towards_eye)
        up = np.cross(towards_eye, right)
        lengths = np.array([scene["aspectratio"][side] for side in _SIDES])
        self._to_paper = np.column_stack([right / np.linalg.norm(right), up / np.linalg.norm(up)]) * lengths[:, None]
        self.near_corner = (towards_eye > 0).astype(float)

    def places(self, points: Floats) -> Floats:
        return np.asarray((points - self.low) / np.where(self.high > self.low, self.high - self.low, 1))

    def on_paper(self, places: Floats) -> Floats:
        """Across and up, from the middle of the box."""
        return np.asarray((places - 0.5) @ self._to_paper)


def _coordinates(trace: Spec) -> Floats:
    return np.column_stack([np.asarray(trace[side], float) for side in _SIDES])


def _flat_trace(trace: Spec, box: _Box) -> Spec:
    across, up = box.on_paper(box.places(_coordinates(trace))).T
    if trace["type"] == "mesh3d":
        triangles = np.column_stack([trace["i"], trace["j"], trace["k"]])
        filled = {"fill": "toself", "fillcolor": trace["color"], "opacity": trace["opacity"]}
        return line(strokes(across[triangles]), strokes(up[triangles]), trace["color"], width=0) | filled
    kept: Spec = {key: trace[key] for key in ("mode", "name", "showlegend", "opacity") if key in trace}
    if "marker" in trace:
        kept["marker"] = trace["marker"] | {"size": trace["marker"]["size"] * _MARKER_GROWTH}
    if "line" in trace:
        kept["line"] = trace["line"] | {"width": trace["line"]["width"] / 2}
    return {"type": "scatter", "x": across, "y": up, **kept}


def _far_walls(box: _Box) -> Spec:
    """The outlines of the floor and of the two walls behind the data."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], float)
    walls = np.array([np.insert(square, side, 1 - box.near_corner[side], axis=1) for side in range(3)])
    corners = box.on_paper(walls)
    return line(strokes(corners[..., 0]), strokes(corners[..., 1]), GRID, width=2)


def _axis_labels(box: _Box, side: int, scene: Spec) -> list[Spec]:
    """The ticks and the title of one side, along an edge on the outline of the picture."""
    start = _start_of_edge(box, side)
    along = np.eye(3)[side]
    middle = box.on_paper(start + along / 2)
    outwards = np.array([-1.0, 0.0]) if side == 2 else middle / np.linalg.norm(middle)
    labels = []
    for tick in _round_numbers(box.low[side], box.high[side]):
        place = start + along * box.places(np.full(3, tick))
        labels.append(_label(plain_number(tick), box.on_paper(place) + _TICK_GAP * outwards, font={"size": 12}))
    title = chart_text(scene[f"{_SIDES[side]}axis"]["title"]["text"])
    if side == 2:
        return [*labels, _label(title, middle + _TITLE_GAP * outwards, textangle=-90)]
    away = "left" if outwards[0] > 0 else "right"
    return [*labels, _label(title, middle + _TITLE_GAP * outwards, xanchor=away)]


def _start_of_edge(box: _Box, side: int) -> Floats:
    """The floor's two near edges carry x and y, and the leftmost upright edge carries z."""
    if side == 2:
        floor = np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]], float)
        return np.asarray(floor[box.on_paper(floor)[:, 0].argmin()])
    start = box.near_corner.copy()
    start[[side, 2]] = 0
    return start


def _round_numbers(low: float, high: float) -> Floats:
    if high <= low:
        return np.array([low])
    least_step = (high - low) / _MAX_TICKS
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least_step)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)


def _label(text: str, place: Floats, **style: object) -> Spec:
    return {"x": float(place[0]), "y": float(place[1]), "text": text, "showarrow": False, "xanchor": "center", **style}
