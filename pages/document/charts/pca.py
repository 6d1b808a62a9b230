"""The scree plot, the maps of variables and cases, and the turning direction."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.pca.formulations import Cloud
from pages.document.formats import percent

from .common import coloured_points, name_tags
from .style import BLUE, GREEN, GREY, ORANGE, RED, Figure, Spec, axis, faded, figure, line, points, scene, strokes

MAX_BARS = 20


def scree(components: pd.DataFrame, keep: int, measure: str, height: int) -> Figure:
    shown = components.iloc[: max(MAX_BARS, min(keep + 1, 100))]
    x, share = np.arange(1, len(shown) + 1), shown["share"].to_numpy()

    def bars(rows: slice, colour: str, name: str, text_at: str) -> Spec:
        text = [percent(value) for value in share[rows]] if len(shown) <= 8 else None
        hover = "PC%{x}: %{y:.1%}<extra></extra>"
        return {
            "type": "bar",
            "x": x[rows],
            "y": share[rows],
            "name": name,
            "marker": {"color": colour},
            "text": text,
            "textposition": text_at,
            "hovertemplate": hover,
        }

    cumulative = line(x, shown["cumulative"].to_numpy(), ORANGE, "Cumulative", mode="lines+markers", marker={"size": 7})
    return figure(
        [
            bars(slice(keep), BLUE, "Kept", "auto"),
            bars(slice(keep, None), faded(GREY, 0.55), "Left out", "outside"),
            cumulative,
        ],
        height,
        xaxis=axis(
            "Component", dtick=1 if len(shown) <= MAX_BARS else 10, showgrid=False, range=[0.4, len(shown) + 0.6]
        ),
        yaxis=axis(measure, tickformat=".0%", range=[0, 1.05]),
        barmode="overlay",
        showlegend=True,
    )


def against_noise(eigenvalues: Floats, thresholds: Floats) -> Figure:
    x, marked = np.arange(1, min(len(eigenvalues), MAX_BARS) + 1), {"mode": "lines+markers", "marker": {"size": 7}}
    traces = [
        line(x, eigenvalues[: len(x)], BLUE, "These data") | marked,
        line(x, thresholds[: len(x)], GREY, "Noise, 95th percentile", dash="dash") | marked,
    ]
    return figure(
        traces, 320, xaxis=axis("Component", dtick=1), yaxis=axis("Eigenvalue", rangemode="tozero"), showlegend=True
    )


def correlation_circle(correlations: pd.DataFrame, titles: Sequence[str]) -> Figure:
    turn = np.linspace(0, 2 * np.pi, 121)
    traces = [line(np.cos(turn), np.sin(turn), GREY, width=1.5), _arrows(correlations, BLUE)]
    axes = {"xaxis": axis(titles[0], dtick=1), "yaxis": axis(titles[1], dtick=1, scaleanchor="x")}
    return figure(traces, 440, annotations=_arrow_names(correlations, 0.19), **axes)


def biplot(
    scores: pd.DataFrame, loadings: pd.DataFrame, labels: Sequence[str], by: pd.Series | None, titles: Sequence[str]
) -> Figure:
    """Arrows are the loadings, stretched by one factor to the size of the cloud."""
    cases = coloured_points(list(scores.to_numpy().T), labels, by)
    stretch = 0.85 * scores.abs().to_numpy().max() / loadings.abs().to_numpy().max()
    tips = loadings * stretch
    # Angles read truly only at equal scales, which would flatten a component that is far smaller than the other.
    reach = scores.abs().max()
    equal = reach.max() < 4 * reach.min()
    yaxis = axis(titles[1]) | ({"scaleanchor": "x"} if equal else {})
    names = _arrow_names(tips, 0.1 * (reach.max() if equal else max(reach.iloc[1], tips.iloc[:, 1].abs().max())))
    traces = [*cases, _arrows(tips, GREY)]
    return figure(traces, 520, xaxis=axis(titles[0]), yaxis=yaxis, annotations=names, showlegend=True)


def score_cloud(scores: pd.DataFrame, labels: Sequence[str], by: pd.Series | None, titles: Sequence[str]) -> Figure:
    traces = coloured_points(list(scores.to_numpy().T), labels, by)
    return figure(traces, 520, scene=scene(titles), showlegend=True, margin={"l": 0, "r": 0, "t": 30, "b": 0})


def turning_direction(cloud: Cloud, degrees: float, labels: Sequence[str], height: int) -> Figure:
    """The direction c through the cloud, and each point's projection on it."""
    xy = cloud.points.to_numpy()
    c, best = (np.array([np.cos(np.radians(a)), np.sin(np.radians(a))]) for a in (degrees, cloud.best_angle))
    reach = 1.1 * float(np.hypot(*xy.T).max()) or 1.0
    ends, feet = np.array([-reach, reach]), np.outer(xy[:200] @ c, c)
    drops = [strokes(np.column_stack(pair)) for pair in zip(xy[:200].T, feet.T, strict=True)]
    traces = [
        line(drops[0], drops[1], faded(GREY, 0.6), width=1),
        line(best[0] * ends, best[1] * ends, GREEN, "First component", dash="dot", width=1.5),
        line(c[0] * ends, c[1] * ends, RED, "Direction c", width=3),
        points(list(xy.T), labels, BLUE),
    ]
    xaxis, yaxis = (axis(f"{name}, centred", range=[-reach, reach]) for name in cloud.points)
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis | {"scaleanchor": "x"}, showlegend=True)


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


def _arrows(tips: pd.DataFrame, colour: str) -> Spec:
    shafts = [strokes(np.column_stack([np.zeros(len(tips)), end])) for end in tips.to_numpy().T]
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 11, 0] * len(tips), "line": {"width": 0}}
    return line(shafts[0], shafts[1], colour, width=1.8, mode="lines+markers", marker=heads | {"opacity": 1})


def _arrow_names(tips: pd.DataFrame, gap: float) -> list[Spec]:
    x, y = tips.to_numpy().T
    return name_tags(x, y, list(tips.index), gap, rightwards=x >= 0)
