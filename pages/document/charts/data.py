"""Charts for exploring a table."""

from collections.abc import Sequence

import pandas as pd

from pages.document.formats import chart_text

from .common import coloured_points
from .style import BLUE, Figure, axis, colours, figure


def scatter(x: pd.Series, y: pd.Series, labels: Sequence[str], by: pd.Series | None) -> Figure:
    traces = coloured_points([x, y], labels, by)
    return figure(traces, 460, xaxis=axis(x.name, zeroline=False), yaxis=axis(y.name, zeroline=False), showlegend=True)


def boxes(summaries: pd.DataFrame, groups: Sequence[pd.Series], measured: str, *, upright: bool) -> Figure:
    """`summaries` is indexed by the levels of `groups`: the axis's, then the colour's if there is one."""
    levels = groups[0].cat.categories
    if len(groups) == 1:
        parts = [("", BLUE, summaries)]
    else:
        shade = dict(zip(groups[1].cat.categories, colours(len(groups[1].cat.categories)), strict=True))
        found = summaries.index.get_level_values(1)
        parts = [
            (chart_text(level, 28), colour, summaries[found == level])
            for level, colour in shade.items()
            if level in found
        ]
    traces = [
        {
            "type": "box",
            "name": name,
            "orientation": "v" if upright else "h",
            "x" if upright else "y": levels.get_indexer(part.index.get_level_values(0)).tolist(),
            "lowerfence": part["low"].tolist(),
            "q1": part["q1"].tolist(),
            "median": part["median"].tolist(),
            "q3": part["q3"].tolist(),
            "upperfence": part["high"].tolist(),
            "line": {"color": colour, "width": 2},
        }
        for name, colour, part in parts
    ]
    across, along = axis(groups[0].name, list(levels)), axis(measured, zeroline=False)
    xaxis, yaxis = (across, along) if upright else (along, across)
    return figure(traces, 460, xaxis=xaxis, yaxis=yaxis, boxmode="group", showlegend=len(groups) > 1)
