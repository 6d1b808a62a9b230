"""The fitted plane or line, and the diagnostic plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.regression.surface import View
from pages.document.formats import number

from .common import name_tags
from .style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    SKY,
    Figure,
    Spec,
    axis,
    band,
    faded,
    figure,
    line,
    points,
    scene,
    strokes,
)


def fit_picture(view: View, response: str, labels: Sequence[str], height: int, *, rival: bool = False) -> Figure:
    """The surface, and each point joined to it by its vertical residual. A `rival` surface is the user's own."""
    colour = ORANGE if rival else SKY
    categorical = isinstance(view.grid[0], list)
    place = [view.points[name].to_numpy() for name in view.axes]
    if categorical:
        place = [
            pd.Index(view.grid[0]).get_indexer(pd.Index(place[0]))
            + np.random.default_rng(0).uniform(-0.2, 0.2, len(labels))
        ]
    marks = _residual_traces(view, place, labels)
    if len(view.axes) == 2:
        return figure(
            [*_surface(view, colour), *marks, *_origin(view)],
            height,
            scene=scene([*view.axes, response]),
            showlegend=True,
            margin={"l": 0, "r": 0, "t": 0, "b": 0},
            legend={"y": 1, "yanchor": "top"},
        )
    fitted = _level_means(view) if categorical else _curve(view, ORANGE if rival else GREEN)
    xaxis = axis(view.axes[0], list(view.grid[0]) if categorical else None, zeroline=False)
    return figure(
        [*fitted, *marks, *_origin(view)], height, xaxis=xaxis, yaxis=axis(response, zeroline=False), showlegend=True
    )


def residual_plot(rows: pd.DataFrame, labels: Sequence[str]) -> Figure:
    trace = points([rows["fitted"].to_numpy(), rows["residual"].to_numpy()], labels, BLUE)
    return figure([trace], 320, xaxis=axis("Fitted value", zeroline=False), yaxis=axis("Residual", zerolinewidth=2))


def quantile_plot(quantiles: pd.DataFrame, labels: Sequence[str]) -> Figure:
    expected = quantiles["expected"].to_numpy()
    ends = expected[[0, -1]]
    traces = [
        line(ends, ends, GREY, dash="dash", width=1.5),
        points([expected, quantiles["observed"].to_numpy()], labels, BLUE),
    ]
    return figure(
        traces, 320, xaxis=axis("Normal quantile", zeroline=False), yaxis=axis("Standardised residual", zeroline=False)
    )


def influence_plot(rows: pd.DataFrame, labels: Sequence[str], named: pd.DataFrame, names: Sequence[str]) -> Figure:
    x, y = named["leverage"].to_numpy(), named["cooks_distance"].to_numpy()
    traces = [
        points([rows["leverage"].to_numpy(), rows["cooks_distance"].to_numpy()], labels, BLUE),
        points([x, y], names, RED),
    ]
    tags = name_tags(x, y, names, 0.08 * np.fmax.reduce(y), rightwards=x < rows["leverage"].max() / 2)
    xaxis, yaxis = (axis(title, rangemode="tozero") for title in ("Leverage", "Cook's distance"))
    return figure(traces, 320, xaxis=xaxis, yaxis=yaxis, annotations=tags)


def _surface(view: View, colour: str) -> list[Spec]:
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
    return [sheet, _line_through(threads, colour, 2) | {"opacity": 0.8}]


def _line_through(coordinates: Sequence[Floats], colour: str, width: float) -> Spec:
    x, y, *z = coordinates
    return line(x, y, colour, width=width) | ({"type": "scatter3d", "z": z[0]} if z else {})


def _curve(view: View, colour: str) -> list[Spec]:
    x, curve = list(view.grid[0]), view.curve
    bands = [
        band(x, curve[f"{kind}_low"], curve[f"{kind}_high"], faded(colour, opacity), name)
        for kind, opacity, name in (("pi", 0.1, "Prediction band"), ("ci", 0.25, "Confidence band"))
        if f"{kind}_low" in curve and curve[f"{kind}_low"].notna().any()
    ]
    return [*bands, line(x, curve["fit"].to_numpy(), colour, width=3)]


def _level_means(view: View) -> list[Spec]:
    margin = (view.curve["ci_high"] - view.curve["fit"]).to_numpy()
    trace = points(
        [np.arange(len(margin)), view.curve["fit"].to_numpy()],
        view.grid[0],
        GREEN,
        "Fit and its interval",
        size=13,
        symbol="diamond",
    )
    return [trace | {"error_y": {"array": margin, "color": GREEN, "thickness": 2.5}, "zorder": 1}]


def _residual_traces(view: View, place: list[Any], labels: Sequence[str]) -> list[Spec]:
    height, traces = view.on_surface + view.residual, []
    for rows, colour, name in ((view.residual >= 0, BLUE, "Above the fit"), (view.residual < 0, RED, "Below the fit")):
        own = [values[rows].astype(float) for values in place]
        ends = [*((values, values) for values in own), (view.on_surface[rows], height[rows])]
        stems, count = [strokes(np.column_stack(pair)) for pair in ends], len(labels)
        width = len(place) * (2 if count <= 50 else 1 if count <= 200 else 0.5)
        traces.append(_line_through(stems, colour, width) | {"opacity": 1 if count <= 200 else 0.3})
        traces.append(
            points(
                [*own, height[rows]],
                np.array(labels, object)[rows],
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
