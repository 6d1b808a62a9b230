"""One look for every chart. Backgrounds are clear and greys are halfway, so it suits light and dark alike."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from core.numerics.arrays import Floats
from pages.document.formats import LONGEST_TICK, chart_text, hover_text, scene_text, title_text, told_apart, wrapped

Spec = dict[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart, with a darker yellow for white pages.
PALETTE = ("#0B7FC4", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#A89B00", "#8A929B")
BLUE, RED, GREEN, PINK, ORANGE, SKY, _, GREY = PALETTE
CLEAR, GRID = "rgba(0,0,0,0)", "rgba(138,146,155,0.22)"
DIVERGING = [[0, "rgba(213,94,0,0.65)"], [0.5, "rgba(150,150,150,0.06)"], [1, "rgba(11,127,196,0.65)"]]
SEQUENTIAL = [[0, "rgba(11,127,196,0.05)"], [1, "rgba(11,127,196,0.7)"]]
MAX_POINTS = 5_000
_LONGEST_IN_SCENE = 20  # letters of a title; more would run into the next axis's
_LARGER_TYPE, _THICKER_LINES = 1.35, 1.7  # for a projector

_AXIS = {
    "gridcolor": GRID,
    "zerolinecolor": "rgba(138,146,155,0.55)",
    "automargin": True,
    "ticklabelstandoff": 4,
    "title": {"standoff": 8},
}
_SCENE_AXIS = {"gridcolor": "#9AA3AC", "zerolinecolor": GREY, "showbackground": False, "showspikes": False, "nticks": 6}
_TEMPLATE = {
    "layout": {
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "scene": dict.fromkeys(("xaxis", "yaxis", "zaxis"), _SCENE_AXIS),
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "bgcolor": CLEAR,
            "itemsizing": "constant",
        },
        "hoverlabel": {"bgcolor": "#1F2933", "bordercolor": GREY, "font": {"color": "white"}, "namelength": -1},
        "modebar": {"bgcolor": CLEAR, "color": GREY, "activecolor": BLUE},
    }
}


class Figure(go.Figure):  # type: ignore[misc]
    """A figure that is never changed once built, so that every rerun and visitor can share one copy of it."""

    def __init__(self, spec: Spec) -> None:
        # Plotly's validation takes longer than the statistics. The tests validate every figure instead.
        super().__init__(spec, _validate=False)
        self._finished: Spec = super().to_dict()

    def to_dict(self) -> Spec:
        return self._finished

    @property
    def is_3d(self) -> bool:
        return "scene" in self._finished["layout"]

    def enlarged(self) -> "Figure":
        """For a projector: larger type, thicker lines and bigger markers."""
        return Figure(_grown(self._finished))


def figure(traces: Iterable[Spec], height: int, **layout: Any) -> Figure:
    base = {
        "template": _TEMPLATE,
        "height": height,
        "font": {"family": '"Source Sans", system-ui, sans-serif', "size": 14},
        "margin": {"l": _room_for(layout, "yaxis", 64), "r": 10, "t": 30, "b": _room_for(layout, "xaxis", 54)},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "hovermode": "closest",
        "showlegend": False,
    }
    return Figure({"data": list(traces), "layout": base | layout})


def axis(title: object = "", ticks: Sequence[object] | None = None, wrap_at: int = LONGEST_TICK, **more: Any) -> Spec:
    """With `ticks`, an axis of categories at 0, 1, 2…, so that Plotly never takes a name for a number or a date."""
    spec: Spec = {"title": {"text": title_text(title)}}
    if ticks is not None:
        names = [chart_text(wrapped(name, wrap_at)) for name in told_apart(ticks, LONGEST_TICK)]
        spec |= {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False, "showgrid": False}
        spec["ticklabeloverflow"] = "allow"
    return spec | more


def scene(titles: Sequence[object], **more: Any) -> Spec:
    axes = {
        f"{name}axis": {"title": {"text": scene_text(t)}, "tickfont": {"size": 12}}
        for name, t in zip("xyz", told_apart(titles, _LONGEST_IN_SCENE), strict=True)
    }
    camera = {"eye": {"x": 1.35, "y": -1.45, "z": 0.5}, "center": {"x": 0, "y": 0, "z": -0.13}}
    return axes | {"aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.85}, "camera": camera} | more


def line(x: Any, y: Any, colour: str, name: str = "", *, dash: str = "solid", width: float = 2.5, **more: Any) -> Spec:
    style = {"color": colour, "width": width, "dash": dash}
    named = {"name": name, "showlegend": bool(name), "hoverinfo": "x+y+name" if name else "skip"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style} | named | more


def strokes(paths: Floats) -> Floats:
    """One coordinate of many paths, a row each, with gaps between so that a single line draws them all."""
    return np.column_stack([paths, np.full(len(paths), np.nan)]).ravel()


def band(x: Sequence[Any], low: Iterable[float], high: Iterable[float], fill: str, name: str) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [*x, *x[::-1]],
        "y": [*low, *list(high)[::-1]],
        "line": {"width": 0},
        "fill": "toself",
        "fillcolor": fill,
        "name": name,
        "hoverinfo": "skip",
    }


def points(coordinates: Sequence[Any], labels: Iterable[str], colour: Any, name: str = "", **marker: Any) -> Spec:
    """Markers in two or three dimensions, named on hover. `labels` is users' text."""
    count, sides = len(coordinates[0]), "xyz"[: len(coordinates)]
    in_3d = len(sides) == 3
    size, opacity = _marker_look(count)
    usual = {"color": colour, "size": size * 0.6 if in_3d else size, "opacity": opacity, "line": {"width": 0}}
    numbers = ", ".join(f"%{{{side}:.5~g}}" for side in sides)
    return dict(zip(sides, coordinates, strict=True)) | {
        "type": "scatter3d" if in_3d else "scatter",
        "mode": "markers",
        "marker": usual | marker,
        "name": name,
        "showlegend": bool(name),
        "hovertext": [hover_text(label) for label in labels],
        "hovertemplate": f"%{{hovertext}}<br>{numbers}<extra></extra>",
    }


def _marker_look(count: int) -> tuple[float, float]:
    """The size and the opacity: the more points, the less ink for each."""
    if count <= 100:
        return 9, 0.9
    if count <= 1_000:
        return 6, 0.9
    return 4, 0.55


def colours(count: int) -> list[str]:
    """A colour for each level, by its place in the level order."""
    return list(PALETTE[:count] if count <= len(PALETTE) else sample_colorscale("Viridis", count, 0.1, 0.95))


def faded(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def _grown(spec: Any, key: str = "", parent: str = "") -> Any:
    if isinstance(spec, dict):
        return {name: _grown(value, name, key) for name, value in spec.items()}
    if key == "data":
        return [_grown(trace) for trace in spec]
    if key == "size" and isinstance(spec, int | float):
        return spec * _LARGER_TYPE
    # The width of a box or a bar is in its axis's units, and must stay.
    if key == "width" and parent in ("line", "error_x", "error_y") and isinstance(spec, int | float):
        return spec * _THICKER_LINES
    return spec


def _room_for(layout: Spec, side: str, usual: int) -> int:
    """Plotly draws a chart twice if its axis turns out to need more room, so a titled axis is given the usual."""
    return usual if layout.get(side, {}).get("title", {}).get("text") else 10
