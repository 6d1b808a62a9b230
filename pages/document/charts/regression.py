"""The diagnostic plots."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.numerics.smoothing import smooth
from pages.document.formats import chart_text, shortened

from .common import name_tags
from .style import BLUE, GREY, ORANGE, RED, Figure, axis, figure, line, points

_HEIGHT = 280
_LONGEST_TAG = 12  # letters, which span half of so small a plot


def smoothed_plot(x: Floats, y: Floats, labels: Sequence[str], titles: tuple[str, str]) -> Figure:
    traces = [points([x, y], labels, BLUE, size=_size(len(x))), line(*smooth(x, y), ORANGE, width=3)]
    return figure(traces, _HEIGHT, xaxis=axis(titles[0], zeroline=False), yaxis=axis(titles[1], zerolinewidth=2))


def added_variable_plot(x: pd.Series, y: pd.Series, slope: float, labels: Sequence[str], response: str) -> Figure:
    ends = np.array([x.min(), x.max()])
    traces = [
        points([x.to_numpy(), y.to_numpy()], labels, BLUE, size=_size(len(x))),
        line(ends, slope * ends, ORANGE, width=3),
    ]
    return figure(
        traces,
        _HEIGHT,
        xaxis=axis(f"{shortened(x.name, 26)} | others"),
        yaxis=axis(f"{shortened(response, 20)} | others"),
    )


def calibration_plot(bins: Mapping[str, pd.DataFrame], class_colours: Mapping[str, str]) -> Figure:
    top = max(own[["predicted", "observed"]].to_numpy().max() for own in bins.values())
    traces = [line([0, top], [0, top], GREY, dash="dash", width=1.5)]
    for name, own in bins.items():
        place, counts = (
            [own["predicted"].to_numpy(), own["observed"].to_numpy()],
            [f"{n:,} rows" for n in own["n_rows"]],
        )
        traces.append(points(place, counts, class_colours[name], chart_text(name, 28)))
    xaxis, yaxis = (axis(title, tickformat=".0%") for title in ("Predicted probability", "Observed share"))
    if len(bins) == 1:
        return figure(traces, _HEIGHT, xaxis=xaxis, yaxis=yaxis)
    return figure(traces, _HEIGHT + 40, xaxis=xaxis, yaxis=yaxis, showlegend=True)


def quantile_plot(quantiles: pd.DataFrame, labels: Sequence[str]) -> Figure:
    expected = quantiles["expected"].to_numpy()
    ends = expected[[0, -1]]
    traces = [
        line(ends, ends, GREY, dash="dash", width=1.5),
        points([expected, quantiles["observed"].to_numpy()], labels, BLUE, size=_size(len(labels))),
    ]
    return figure(
        traces,
        _HEIGHT,
        xaxis=axis("Normal quantile", zeroline=False),
        yaxis=axis("Standardised residual", zeroline=False),
    )


def influence_plot(rows: pd.DataFrame, labels: Sequence[str], named: pd.DataFrame, names: Sequence[str]) -> Figure:
    x, y = named["leverage"].to_numpy(), named["cooks_distance"].to_numpy()
    traces = [
        points([rows["leverage"].to_numpy(), rows["cooks_distance"].to_numpy()], labels, BLUE, size=_size(len(labels))),
        points([x, y], names, RED),
    ]
    rightwards = x < 0.6 * rows["leverage"].max()
    tags = name_tags(x, y, names, 0.08 * np.fmax.reduce(y), rightwards=rightwards, longest=_LONGEST_TAG)
    xaxis, yaxis = (axis(title, rangemode="tozero") for title in ("Leverage", "Cook's distance"))
    return figure(traces, _HEIGHT, xaxis=xaxis, yaxis=yaxis, annotations=tags)


def _size(count: int) -> int:
    return 7 if count <= 100 else 4
