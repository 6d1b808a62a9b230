"""The scree plot, the maps of variables and cases, and the turning direction."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.pca.formulations import Cloud

from .common import coloured_points
from .style import BLUE, GREEN, GREY, ORANGE, RED, Figure, Spec, axis, faded, figure, line, points, scene
from .text import chart_text, percent

MOST_BARS = 20


def scree(components: pd.DataFrame, keep: int, measure: str, height: int) -> Figure:
    shown = components.iloc[: max(MOST_BARS, min(keep + 1, 100))]
    x, share = np.arange(1, len(shown) + 1), shown["share"].to_numpy()

    def bars(rows: slice, colour: str, name: str) -> Spec:
        text = [percent(value) for value in share[rows]] if len(shown) <= 8 else None
        hover = "PC%{x}: %{y:.1%}<extra></extra>"
        return {
            "type": "bar",
            "x": x[rows],
            "y": share[rows],
            "name": name,
            "marker": {"color": colour},
            "text": text,
            "textposition": "auto",
            "hovertemplate": hover,
        }

    cumulative = line(x, shown["cumulative"].to_numpy(), ORANGE, "Cumulative", mode="lines+markers", marker={"size": 7})
    return figure(
        [bars(slice(keep), BLUE, "Kept"), bars(slice(keep, None), faded(GREY, 0.55), "Left out"), cumulative],
        height,
        xaxis=axis(
            "Component", dtick=1 if len(shown) <= MOST_BARS else 10, showgrid=False, range=[0.4, len(shown) + 0.6]
        ),
        yaxis=axis(measure, tickformat=".0%", range=[0, 1.05]),
        barmode="overlay",
        showlegend=True,
    )


def against_noise(eigenvalues: Floats, thresholds: Floats) -> Figure:
    x, marked = np.arange(1, min(len(eigenvalues), MOST_BARS) + 1), {"mode": "lines+markers", "marker": {"size": 7}}
    traces = [
        line(x, eigenvalues[: len(x)], BLUE, "These data") | marked,
        line(x, thresholds[: len(x)], GREY, "Noise, 95th percentile", dash="dash") | marked,
    ]
    return figure(
        traces, 320, xaxis=axis("Component", dtick=1), yaxis=axis("Eigenvalue", rangemode="tozero"), showlegend=True
    )


def correlation_circle(correlations: pd.DataFrame, titles: Sequence[str]) -> Figure:
    turn = np.linspace(0, 2 * np.pi, 121)
    traces = [line(np.cos(turn), np.sin(turn), GREY, width=1.5), *_arrows(correlations, BLUE)]
    return figure(traces, 460, **_equal_axes(titles, 1.35))


def biplot(
    scores: pd.DataFrame, loadings: pd.DataFrame, labels: Sequence[str], by: pd.Series | None, titles: Sequence[str]
) -> Figure:
    """Arrows are the loadings, stretched by one factor to the size of the cloud."""
    cases = coloured_points(list(scores.to_numpy().T), labels, by)
    stretch = 0.85 * scores.abs().to_numpy().max() / loadings.abs().to_numpy().max()
    traces = [*cases, *_arrows(loadings * stretch, GREY)]
    # Angles read truly only at equal scales, which would flatten a component that is far smaller than the other.
    reach = scores.abs().max()
    yaxis = axis(titles[1], **({"scaleanchor": "x"} if reach.max() < 4 * reach.min() else {}))
    return figure(traces, 560, xaxis=axis(titles[0]), yaxis=yaxis, showlegend=True)


def score_cloud(scores: pd.DataFrame, labels: Sequence[str], by: pd.Series | None, titles: Sequence[str]) -> Figure:
    traces = coloured_points(list(scores.to_numpy().T), labels, by)
    return figure(traces, 520, scene=scene(titles), showlegend=True, margin={"l": 0, "r": 0, "t": 30, "b": 0})


def turning_direction(cloud: Cloud, degrees: float, labels: Sequence[str], height: int) -> Figure:
    """The direction c through the cloud, and each point's projection on it."""
    xy = cloud.points.to_numpy()
    c, best = (np.array([np.cos(np.radians(a)), np.sin(np.radians(a))]) for a in (degrees, cloud.best_angle))
    reach = 1.1 * float(np.hypot(*xy.T).max()) or 1.0
    ends, feet = np.array([-reach, reach]), np.outer(xy[:200] @ c, c)
    drops = np.stack([xy[:200], feet, np.full_like(feet, np.nan)], axis=1).reshape(-1, 2).T
    traces = [
        line(drops[0], drops[1], faded(GREY, 0.6), width=1),
        line(best[0] * ends, best[1] * ends, GREEN, "First component", dash="dot", width=1.5),
        line(c[0] * ends, c[1] * ends, RED, "Direction c", width=3),
        points(list(xy.T), labels, BLUE),
    ]
    return figure(traces, height, showlegend=True, **_equal_axes([f"{name}, centred" for name in cloud.points], reach))


def rayleigh_curve(cloud: Cloud, degrees: float, height: int) -> Figure:
    angles = np.arange(181.0)
    traces = [
        line(angles, cloud.rayleigh(angles), BLUE),
        points(
            [[cloud.best_angle], cloud.rayleigh([cloud.best_angle])],
            ["Peak"],
            GREEN,
            "Peak: λ₁",
            size=12,
            symbol="diamond",
        ),
        points([[degrees], cloud.rayleigh([degrees])], ["Direction c"], RED, "Direction c", size=14),
    ]
    xaxis = axis("Angle of c", dtick=30, ticksuffix="°")
    return figure(traces, height, xaxis=xaxis, yaxis=axis("q(c)", rangemode="tozero"), showlegend=True)


def _equal_axes(titles: Sequence[str], reach: float) -> dict[str, Any]:
    return {
        "xaxis": axis(titles[0], range=[-reach, reach]),
        "yaxis": axis(titles[1], range=[-reach, reach], scaleanchor="x"),
    }


def _arrows(tips: pd.DataFrame, colour: str) -> list[Spec]:
    x, y = tips.to_numpy().T
    shafts = [np.column_stack([np.zeros(len(x)), end, np.full(len(x), np.nan)]).ravel() for end in (x, y)]
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 11, 0] * len(x), "opacity": 1, "line": {"width": 0}}
    names = {
        "mode": "text",
        "x": x,
        "y": _spread_apart(x, y),
        "text": [chart_text(name, 20) for name in tips.index],
        "textposition": ["middle right" if right else "middle left" for right in x >= 0],
        "textfont": {"size": 13},
        "cliponaxis": False,
    }
    return [
        line(shafts[0], shafts[1], colour, width=1.8, mode="lines+markers", marker=heads),
        line(x, y, colour) | names,
    ]


def _spread_apart(x: Floats, y: Floats) -> Floats:
    """Heights for labels, moved just enough that neighbours on one side do not print over each other."""
    gap, heights = 0.09 * max(float(np.nanmax(np.abs(y), initial=0)), 1e-300), y.copy()
    for side in (x >= 0, x < 0):
        order = np.flatnonzero(side)[np.argsort(y[side])]
        steps = gap * np.arange(len(order))
        pushed_up = np.maximum.accumulate(y[order] - steps)
        pushed_down = np.minimum.accumulate((y[order] - steps)[::-1])[::-1]
        heights[order] = (pushed_up + pushed_down) / 2 + steps
    return heights
