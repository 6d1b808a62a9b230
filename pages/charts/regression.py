"""The fitted plane or line, and the diagnostic plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.regression.surface import View

from .style import BLUE, GREEN, GREY, ORANGE, RED, SKY, Figure, Spec, axis, band, faded, figure, line, points, scene
from .text import chart_text, number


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
            [_surface(view, colour), *marks, *_origin(view)],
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
    traces = [
        points([rows["leverage"].to_numpy(), rows["cooks_distance"].to_numpy()], labels, BLUE),
        points([named["leverage"].to_numpy(), named["cooks_distance"].to_numpy()], names, RED)
        | {
            "mode": "markers+text",
            "text": [chart_text(name, 18) for name in names],
            "textposition": "top left",
            "cliponaxis": False,
        },
    ]
    return figure(
        traces, 320, xaxis=axis("Leverage", rangemode="tozero"), yaxis=axis("Cook's distance", rangemode="tozero")
    )


def _surface(view: View, colour: str) -> Spec:
    x, y = view.grid
    mesh = {
        name: {
            "show": True,
            "color": faded(colour, 0.9),
            "width": 1,
            "highlight": False,
            "start": along[0],
            "end": along[-1],
            "size": np.ptp(along) / 8,
        }
        for name, along in (("x", x), ("y", y))
    }
    return {
        "type": "surface",
        "x": x,
        "y": y,
        "z": view.curve["fit"].to_numpy().reshape(len(y), len(x)),
        "colorscale": [[0, colour], [1, colour]],
        "opacity": 0.45,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.95, "diffuse": 0.2, "specular": 0},
        "contours": mesh | {"z": {"highlight": False}},
    }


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
        # One trace draws every stem: foot, head, then a gap.
        stems = [np.repeat(values, 3) for values in own]
        stems.append(np.column_stack([view.on_surface[rows], height[rows], np.full(len(own[0]), np.nan)]).ravel())
        few = len(labels) <= 200
        stem = line(
            stems[0], stems[1], colour if few else faded(colour, 0.3), width=(4 if few else 1) / (3 - len(place))
        )
        traces.append(stem | {"type": "scatter3d", "z": stems[2]} if len(place) == 2 else stem)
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
