"""The views of one classifier."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.classification.inspection import Slice
from core.classification.performance import RocCurve
from core.numerics.arrays import Floats

from ..formats import chart_text, fixed, percent, shortened
from .classification_rounds import PERCENT_TICKS
from .common import coloured_points, heatmap
from .style import BLUE, GREEN, GREY, ORANGE, SEQUENTIAL, Figure, Spec, axis, colours, faded, figure, line, points

_MAX_IN_LEGEND = 12
_LETTERS_UNDER_A_CELL = {2: 15, 3: 11, 4: 9, 5: 9}  # by the number of classes
_LETTERS_OF_A_SLANTED_NAME = 28
_LETTERS_UP_THE_SIDE = 24


def confusion_map(confusion: pd.DataFrame, model: str, predicted: str, height: int) -> Figure:
    """Of held-out rows. `predicted` is the title of the columns."""
    wrap_at = _LETTERS_UNDER_A_CELL.get(len(confusion), _LETTERS_OF_A_SLANTED_NAME)
    shading: Spec = {"colorscale": SEQUENTIAL, "zmin": 0, "zmax": int(confusion.sum(axis=1).max())}
    return heatmap(confusion, height, ",d", (predicted, "True class"), wrap_at, model, **shading)


def roc_plot(curves: Sequence[RocCurve], classes: Sequence[str]) -> Figure:
    shade = dict(zip(classes, colours(len(classes)), strict=True))
    traces = [
        line(c.false_positives, c.true_positives, shade[c.name], f"{chart_text(c.name, 20)}: AUC {fixed(c.area, 2)}")
        for c in curves
    ]
    return figure(
        [line([0, 1], [0, 1], GREY, dash="dash", width=1), *traces],
        360,
        xaxis=axis("False positive rate", range=[0, 1]),
        yaxis=axis("True positive rate", range=[0, 1.02]),
        showlegend=len(curves) <= _MAX_IN_LEGEND,
        legend={"orientation": "v", "x": 1, "xanchor": "right", "y": 0.02},
    )


def calibration_plot(tables: Mapping[str, pd.DataFrame], classes: Sequence[str]) -> Figure:
    shade = dict(zip(classes, colours(len(classes)), strict=True))
    highest = max((table[["predicted", "observed"]].to_numpy().max() for table in tables.values()), default=1)
    top = min(1.05 * highest, 1.02)
    traces = [
        line(table["predicted"].to_numpy(), table["observed"].to_numpy(), shade[name], chart_text(name, 20), width=2)
        | {"mode": "lines+markers"}
        for name, table in tables.items()
    ]
    return figure(
        [line([0, 1], [0, 1], GREY, dash="dash", width=1), *traces],
        360,
        xaxis=axis("Predicted probability", range=[0, top], **PERCENT_TICKS),
        yaxis=axis("Share that had the class", range=[-0.02 * top, top], **PERCENT_TICKS),
        showlegend=len(tables) <= _MAX_IN_LEGEND,
    )


def cutoff_curves(table: pd.DataFrame, cutoff: float, height: int) -> Figure:
    """The last trace marks the cut-off, so that the live chart can move it."""
    x, here = table.index.to_numpy(), table[["recall", "precision"]].to_numpy()[table.index == cutoff][0]
    ring: Spec = {"size": 15, "line": {"color": BLUE, "width": 2}}
    traces = [
        line(x, table["recall"].to_numpy(), GREEN, "Recall"),
        line(x, table["precision"].to_numpy(), ORANGE, "Precision"),
        points([[cutoff] * 2, here], ["Recall", "Precision"], faded(BLUE, 0.25), **ring) | {"cliponaxis": False},
    ]
    xaxis, yaxis = axis("Cut-off", range=[0, 1], **PERCENT_TICKS), axis("", range=[0, 1.02], **PERCENT_TICKS)
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True)


def decision_regions(
    cut: Slice, cases: pd.DataFrame, classes: pd.Series, labels: Sequence[str], weights: Floats | None, height: int
) -> Figure:
    """With `weights`, a point's area follows its weight."""
    names = classes.cat.categories
    steps = []  # a colour scale with one flat band for each class
    for k, colour in enumerate(colours(len(names))):
        steps += [[k / len(names), colour], [(k + 1) / len(names), colour]]
    (x, xaxis), (y, yaxis) = (_grid_axis(cut, n, showgrid=False) for n in range(2))
    regions = {
        "type": "heatmap",
        "x": x,
        "y": y,
        "z": cut.predictions["predicted"].cat.codes.to_numpy().reshape(len(y), -1),
        "zmin": -0.5,
        "zmax": len(names) - 0.5,
        "colorscale": steps,
        "opacity": 0.22,
        "showscale": False,
        "hoverinfo": "skip",
    }
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, (2, len(cases)))
    place = [
        cases[name].to_numpy() + (shake if isinstance(ticks, list) else 0)
        for name, ticks, shake in zip(cut.grid.axes, cut.grid.ticks, jitter, strict=True)
    ]
    sized = {} if weights is None else {"size": 2 + 10 * np.sqrt(weights / weights.max())}
    return figure(
        [regions, *coloured_points(place, labels, classes, **sized)], height, xaxis=xaxis, yaxis=yaxis, showlegend=True
    )


def probability_curves(cut: Slice, classes: Sequence[str], height: int) -> Figure:
    x, xaxis = _grid_axis(cut, 0)
    marked = {"mode": "lines+markers", "marker": {"size": 9}} if "ticktext" in xaxis else {}
    traces = [
        line(x, cut.predictions.iloc[:, k + 1].to_numpy(), colour, chart_text(name, 28), width=3) | marked
        for k, (name, colour) in enumerate(zip(classes, colours(len(classes)), strict=True))
    ]
    return figure(
        traces, height, xaxis=xaxis, yaxis=axis("Probability", range=[0, 1.02], **PERCENT_TICKS), showlegend=True
    )


def _grid_axis(cut: Slice, n: int, **more: Any) -> tuple[Floats, Spec]:
    """Where a grid's ticks stand, levels at 0, 1, 2…, and their axis."""
    name, ticks = cut.grid.axes[n], cut.grid.ticks[n]
    if n == 1:
        name = shortened(name, _LETTERS_UP_THE_SIDE)
    if isinstance(ticks, list):
        return np.arange(float(len(ticks))), axis(name, ticks, **more)
    return ticks, axis(name, zeroline=False, **more)


def fisher_plot(scores: pd.DataFrame, shares: Sequence[float], classes: pd.Series, labels: Sequence[str]) -> Figure:
    """With a single axis, each class gets a strip of its own."""
    titles = list(scores.columns)
    if len(titles) > 1:
        titles = [f"{name} ({percent(share)})" for name, share in zip(titles, shares, strict=True)]
        y, yaxis = scores.iloc[:, 1].to_numpy(), axis(titles[1])
    else:
        y = classes.cat.codes.to_numpy() + np.random.default_rng(0).uniform(-0.3, 0.3, len(scores))
        yaxis = axis("", list(classes.cat.categories))
    return figure(
        coloured_points([scores.iloc[:, 0], y], labels, classes),
        400,
        xaxis=axis(titles[0]),
        yaxis=yaxis,
        showlegend=len(titles) > 1,
    )
