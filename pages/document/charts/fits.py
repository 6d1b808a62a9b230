"""The main picture: a fitted plane, line or probability curve, among its points."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.numerics.arrays import Floats
from core.regression.surface import View
from pages.document.formats import chart_text, number

from .curves import dodge, jitter, mean_traces, within_reach
from .effects import chance_title
from .facing import facing_scene
from .style import (
    BLUE,
    GREEN,
    ORANGE,
    RED,
    SKY,
    Figure,
    Spec,
    axis,
    band,
    colours,
    faded,
    figure,
    line,
    points,
    scene,
    strokes,
)

_NO_AXIS = ["All rows"]


def fit_picture(view: View, response: str, labels: Sequence[str], height: int, *, rival: bool = False) -> Figure:
    """The surface, and each point joined to it by its vertical residual. A `rival` surface is the user's own."""
    names, heights = np.array(labels, object), view.on_surface + view.residual
    if _is_surface(view):
        marks = _residual_traces(view, [view.points[name].to_numpy() for name in view.axes], names)
        # The camera must not jump while the user tilts a plane.
        space = scene([*view.axes, response]) if rival else facing_scene(view, [*view.axes, response])
        return _in_space([*surface_traces(view, ORANGE if rival else SKY), *marks, *_origin(view)], space, height)
    if len(view.axes) == 2:
        return _flat(view, _lines_by_level(view, heights, names), axis(response, zeroline=False), height)
    fitted = _curve(view, ORANGE if rival else GREEN)
    traces = [*fitted, *_residual_traces(view, [_places(view)], names), *_origin(view)]
    return _flat(view, traces, axis(response, zeroline=False), height)


def logit_picture(
    view: View, response: str, class_colours: Mapping[str, str], labels: Sequence[str], height: int
) -> Figure:
    """With two classes the rows stand at 0 and 1. With more they stand in strips, one a class, under the curves."""
    classes = list(class_colours)
    names, codes = np.array(labels, object), np.rint(view.on_surface + view.residual)
    shades, title = list(class_colours.values()), chance_title(response, classes[1])
    spread = np.random.default_rng(1).uniform(-1, 1, len(names))
    place = [view.points[name].to_numpy() for name in view.axes] if _is_surface(view) else [_places(view)]

    def rows_at(heights: Floats, *, named: bool) -> list[Spec]:
        size = _marker_size(len(names), len(place))
        return [
            points(
                [values[codes == k] for values in (*place, heights)],
                names[codes == k],
                shades[k],
                chart_text(name, 28) if named else "",
                size=size,
                opacity=0.6,
            )
            for k, name in enumerate(classes)
        ]

    if _is_surface(view):
        traces = [*surface_traces(view, GREEN), *rows_at(codes, named=True)]
        return _in_space(traces, facing_scene(view, [*view.axes, title]), height)
    near_ends = codes + 0.02 * spread
    if len(classes) > 2:
        title, traces = "Probability", rows_at(-0.02 - 0.15 * (codes + 0.5 + 0.3 * spread) / len(classes), named=False)
        for k, name in enumerate(classes):
            curve = view.curve.reindex(columns=[f"P({name})", "ci_low", "ci_high"]).to_numpy()
            x = _ticks(view) + (dodge(k, len(classes)) if _levels(view) else 0)
            traces += mean_traces(x, curve, shades[k], chart_text(name, 28), levels=_levels(view))
    elif len(view.axes) == 2:
        traces = _lines_by_level(view, near_ends, names)
    else:
        traces = [*_curve(view, GREEN), *rows_at(near_ends, named=True)]
    return _flat(view, traces, axis(title, tickformat=".0%", tickvals=[0, 0.25, 0.5, 0.75, 1]), height, response)


def parallel_lines_plot(lines: pd.DataFrame, response: str) -> Figure:
    """`lines` has a row for each value of a predictor, and a column for each cut."""
    levels = list(lines.index) if isinstance(lines.index[0], str) else None
    x, shades = np.arange(len(lines)) if levels else lines.index.to_numpy(), colours(lines.shape[1])
    traces = [
        line(x, own.to_numpy(), colour, chart_text(cut, 40), mode="lines+markers" if levels else "lines")
        for (cut, own), colour in zip(lines.items(), shades, strict=True)
    ]
    xaxis, yaxis = axis(lines.index.name, levels, zeroline=False), axis(f"logit P({response} ≤ k)")
    return figure(traces, 340, xaxis=xaxis, yaxis=yaxis, showlegend=True)


def surface_traces(view: View, colour: str) -> list[Spec]:
    """Triangles and a grid of lines, which start and turn faster than Plotly's own surface."""
    x, y = np.meshgrid(*view.grid)
    z = view.curve["fit"].to_numpy().reshape(x.shape)
    corner, row = np.arange(x.size).reshape(x.shape)[:-1, :-1].ravel(), x.shape[1]
    sheet = {
        "type": "mesh3d",
        **dict(zip("xyz", (x.ravel(), y.ravel(), z.ravel()), strict=True)),
        "i": np.r_[corner, corner],
        "j": np.r_[corner + 1, corner + row + 1],
        "k": np.r_[corner + row + 1, corner + row],
        "color": colour,
        "opacity": 0.33,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }
    threads = [strokes(np.vstack([values[::2], values.T[::2]])) for values in (x, y, z)]
    return [sheet, line_through(threads, colour, 2) | {"opacity": 0.8}]


def line_through(coordinates: Sequence[Floats], colour: str, width: float) -> Spec:
    x, y, *z = coordinates
    return line(x, y, colour, width=width) | ({"type": "scatter3d", "z": z[0]} if z else {})


def _is_surface(view: View) -> bool:
    return len(view.axes) == 2 and not isinstance(view.grid[1], list)


def _in_space(traces: list[Spec], space: Spec, height: int) -> Figure:
    layout = {"margin": {"l": 0, "r": 0, "t": 0, "b": 0}, "legend": {"y": 1, "yanchor": "top"}}
    return figure(traces, height, scene=space, showlegend=True, **layout)


def _flat(view: View, traces: list[Spec], yaxis: Spec, height: int, coloured_by: str = "") -> Figure:
    """A second axis takes over the colours."""
    xaxis = axis(view.axes[0] if view.axes else "", _levels(view), zeroline=False)
    legend = {"title": {"text": chart_text(view.axes[1] if len(view.axes) == 2 else coloured_by, 24)}}
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, legend=legend)


def _levels(view: View) -> list[str] | None:
    """Of the first axis, if it has any."""
    if not view.axes:
        return _NO_AXIS
    return view.grid[0] if isinstance(view.grid[0], list) else None


def _ticks(view: View) -> Floats:
    levels = _levels(view)
    return np.arange(len(levels), dtype=float) if levels else np.array(view.grid[0], float)


def _places(view: View, n_groups: int = 1) -> Floats:
    """Of the points along the first axis."""
    if (levels := _levels(view)) is None:
        return view.points[view.axes[0]].to_numpy(float)
    positions = pd.Index(levels).get_indexer(pd.Index(view.points[view.axes[0]])) if view.axes else 0
    return np.asarray(positions + jitter(len(view.points), n_groups))


def _means(view: View) -> Floats:
    return view.curve.reindex(columns=["fit", "ci_low", "ci_high"]).to_numpy()


def _curve(view: View, colour: str) -> list[Spec]:
    x, curve = _ticks(view), view.curve
    if levels := _levels(view):
        return mean_traces(x, _means(view), colour, "Fit and its interval", levels=levels)
    bands = [
        band(list(x), curve[f"{kind}_low"], curve[f"{kind}_high"], faded(colour, opacity), name)
        for kind, opacity, name in (("pi", 0.1, "Prediction band"), ("ci", 0.25, "Confidence band"))
        if f"{kind}_low" in curve and curve[f"{kind}_low"].notna().any()
    ]
    return [*bands, line(x, curve["fit"].to_numpy(), colour, width=3)]


def _lines_by_level(view: View, heights: Floats, names: NDArray[np.object_]) -> list[Spec]:
    """A line, or a row of means, for each level of the second axis, and its points in the same colour."""
    groups, levels, traces = view.grid[1], _levels(view), []
    curves, places = _means(view).reshape(len(groups), -1, 3), _places(view, len(groups))
    for n, (group, curve, colour) in enumerate(zip(groups, curves, colours(len(groups)), strict=True)):
        own, shift = (view.points[view.axes[1]] == group).to_numpy(), dodge(n, len(groups)) if levels else 0.0
        size = _marker_size(len(names), 1)
        traces.append(points([places[own] + shift, heights[own]], names[own], colour, size=size, opacity=0.55))
        x = _ticks(view) + shift
        drawn = slice(None) if levels else within_reach(x, places[own])
        traces += mean_traces(x[drawn], curve[drawn], colour, chart_text(group, 28), levels=levels, joined=True)
    return traces


def _residual_traces(view: View, place: list[Floats], labels: NDArray[np.object_]) -> list[Spec]:
    height, traces = view.on_surface + view.residual, []
    for rows, colour, name in ((view.residual >= 0, BLUE, "Above the fit"), (view.residual < 0, RED, "Below the fit")):
        own = [values[rows].astype(float) for values in place]
        ends = [*((values, values) for values in own), (view.on_surface[rows], height[rows])]
        stems, count = [strokes(np.column_stack(pair)) for pair in ends], len(labels)
        width = len(place) * (2 if count <= 50 else 1 if count <= 200 else 0.5)
        traces.append(line_through(stems, colour, width) | {"opacity": 1 if count <= 200 else 0.3})
        traces.append(
            points(
                [*own, height[rows]],
                labels[rows],
                colour,
                name,
                size=_marker_size(len(labels), len(place)),
            )
        )
    return traces


def _marker_size(count: int, n_axes: int) -> float:
    return (9 if count <= 100 else 5 if count <= 1_000 else 3) * (0.6 if n_axes == 2 else 1)


def _origin(view: View) -> list[Spec]:
    if view.height_at_origin is None:
        return []
    name = f"{'Height at the origin' if view.held else 'Intercept'}: {number(view.height_at_origin)}"
    return [
        points([*([0.0] for _ in view.axes), [view.height_at_origin]], [name], GREEN, name, symbol="diamond", size=9)
    ]
