"""The scree plot, and a direction that turns through the data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.pca.formulations import Cloud, unit_vector
from pages.document.formats import percent

from .style import BLUE, GREEN, GREY, ORANGE, RED, Figure, axis, faded, figure, line, points, strokes

MAX_BARS = 20
_HEADROOM = 1.06
_MAX_DROPS = 200  # lines from a point to its projection


def scree(components: pd.DataFrame, keep: int, noise: Floats | None, measure: str, height: int) -> Figure:
    """The bars are the last trace. They are eigenvalues where there is `noise` to hold them against, else shares."""
    x = np.arange(1, len(components) + 1)
    heights = components["share" if noise is None else "eigenvalue"].to_numpy()
    bars = {
        "type": "bar",
        "x": x,
        "y": heights,
        "showlegend": False,
        "marker": {"color": bar_colours(len(x), keep)},
        "hovertext": [percent(share, 2) for share in components["share"]],
        "hovertemplate": "PC%{x}: %{hovertext}<extra></extra>",
        "zorder": -1,
    }
    traces, top = [], heights[0]
    if noise is not None:
        noise, top = noise[: len(x)], max(top, noise[0])
        traces.append(line(x, noise, ORANGE, "Noise (parallel analysis)", dash="dash", mode="lines+markers"))
    return figure(
        [*traces, bars],
        height,
        xaxis=axis("Component", dtick=1 if len(x) <= MAX_BARS else None, showgrid=False, range=[0.4, len(x) + 0.6]),
        yaxis=axis(measure, range=[0, _HEADROOM * top]) | ({"tickformat": ".0%"} if noise is None else {}),
        showlegend=True,
    )


def bar_colours(count: int, keep: int) -> list[str]:
    return [BLUE if k < keep else faded(GREY, 0.45) for k in range(count)]


def turning_direction(
    cloud: Cloud, degrees: float, labels: Sequence[str], titles: Sequence[str], height: int
) -> Figure:
    """The direction c through the cloud, and each point's projection on it."""
    xy = cloud.points.to_numpy()
    c, best = unit_vector(degrees), unit_vector(cloud.best_angle)
    reach = 1.1 * float(np.hypot(*xy.T).max()) or 1.0
    ends, feet = np.array([-reach, reach]), np.outer(xy[:_MAX_DROPS] @ c, c)
    drops = [strokes(np.column_stack(pair)) for pair in zip(xy[:_MAX_DROPS].T, feet.T, strict=True)]
    traces = [
        line(drops[0], drops[1], faded(GREY, 0.6), width=1),
        line(best[0] * ends, best[1] * ends, GREEN, "Most variance", dash="dot", width=1.5),
        line(c[0] * ends, c[1] * ends, RED, "Direction c", width=3),
        points(list(xy.T), labels, BLUE),
    ]
    xaxis, yaxis = (axis(title, range=[-reach, reach]) for title in titles)
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis | {"scaleanchor": "x"}, showlegend=True)


def rayleigh_curve(cloud: Cloud, degrees: float, eigenvalue: float, symbol: str, height: int) -> Figure:
    """A level line marks the `eigenvalue`, which the curve reaches only if its component lies in this plane."""
    angles = np.arange(181.0)
    traces = [
        line([0, 180], [eigenvalue] * 2, GREY, symbol, dash="dash", width=1.5),
        line(angles, cloud.rayleigh(angles), BLUE),
        points([[cloud.best_angle], [cloud.peak]], ["Peak"], GREEN, "Peak", size=12, symbol="diamond"),
        points([[degrees], cloud.rayleigh([degrees])], ["Direction c"], RED, "Direction c", size=14),
    ]
    xaxis = axis("Angle of c", dtick=30, ticksuffix="°")
    return figure(traces, height, xaxis=xaxis, yaxis=axis("q(c)", rangemode="tozero"), showlegend=True)
