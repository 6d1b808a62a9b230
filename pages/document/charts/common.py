"""Charts that more than one page draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats, Mask
from core.tables.columns import is_numeric
from pages.document.formats import chart_text, hover_text, told_apart

from .style import BLUE, DIVERGING, GREY, Figure, Spec, axis, colours, figure, points

_MAX_WITH_FIGURES = 16  # rows or columns of a heatmap
_MAX_IN_FULL_TYPE = 8  # columns
_LONGEST_FACING = 16  # letters of a name, where names stand on both sides of their points


def coloured_points(
    coordinates: Sequence[Any], labels: Sequence[str], by: pd.Series | None, **marker: Any
) -> list[Spec]:
    """A trace for each level of `by`, or a colour scale if it is numeric. Array-valued `marker` entries go by row."""
    arrays, names = [np.asarray(values, float) for values in coordinates], np.array(labels, object)

    def trace(rows: Any, colour: Any, name: str = "", **more: Any) -> Spec:
        own = {key: value[rows] if isinstance(value, np.ndarray) else value for key, value in marker.items()}
        sized = points(arrays, (), colour)["marker"] | more | own
        return points([values[rows] for values in arrays], names[rows], colour, name) | {"marker": sized}

    if by is None:
        return [trace(slice(None), BLUE)]
    missing = by.isna().to_numpy()
    if is_numeric(by):
        bar = {"title": {"text": chart_text(by.name, 24)}, "thickness": 12, "outlinewidth": 0}
        traces = [trace(~missing, by.to_numpy(float)[~missing], colorscale="Viridis", colorbar=bar)]
    else:
        levels, codes = by.cat.categories, by.cat.codes.to_numpy()
        shades, short = colours(len(levels)), told_apart(levels.tolist(), 28)
        traces = [trace(codes == i, shades[i], chart_text(short[i])) for i in np.unique(codes[~missing])]
    return [*traces, trace(missing, GREY, "missing")] if missing.any() else traces


def heatmap(
    table: pd.DataFrame,
    height: int,
    text_format: str,
    titles: tuple[str, str] = ("", ""),
    wrap_at: int = 28,
    heading: str = "",
    **trace: Any,
) -> Figure:
    """A table as coloured cells, by default on a scale that diverges from zero."""
    across = list(map(hover_text, table.columns))
    hover = [[f"{row} · {column}" for column in across] for row in map(hover_text, table.index)]
    has_figures = max(table.shape) <= _MAX_WITH_FIGURES
    cells = {
        "type": "heatmap",
        "z": table.to_numpy().tolist(),
        "colorscale": DIVERGING,
        "zmid": 0,
        "showscale": not has_figures,
        "colorbar": {"thickness": 12, "outlinewidth": 0},
        "xgap": 2,
        "ygap": 2,
        "texttemplate": f"%{{z:{text_format}}}" if has_figures else "",
        "textfont": {"size": 14 if table.shape[1] <= _MAX_IN_FULL_TYPE else 11, "color": "#1F2933"},
        "hovertext": hover,
        "hovertemplate": f"%{{hovertext}}: %{{z:{text_format}}}<extra></extra>",
        "hoverongaps": False,
    }
    return figure(
        [cells | trace],
        height,
        xaxis=axis(titles[0], list(table.columns), wrap_at, fixedrange=True),
        yaxis=axis(titles[1], list(table.index), wrap_at, autorange="reversed", fixedrange=True),
        title={"text": chart_text(heading), "font": {"size": 14}, "xref": "paper", "x": 0.5},
    )


def name_tags(
    x: Floats, y: Floats, names: Sequence[object], gap: float, *, rightwards: Mask, longest: int = 26
) -> list[Spec]:
    """Annotations that name points, `gap` or more apart on each side. Plotly widens the axes to fit them."""
    heights, known = y.copy(), np.isfinite(y)
    # In a small plot, names from the two sides would meet in the middle.
    for side in (known,) if longest < _LONGEST_FACING else (known & rightwards, known & ~rightwards):
        order = np.flatnonzero(side)[np.argsort(y[side])]
        steps = gap * np.arange(len(order))
        pushed_up = np.maximum.accumulate(y[order] - steps)
        pushed_down = np.minimum.accumulate((y[order] - steps)[::-1])[::-1]
        heights[order] = (pushed_up + pushed_down) / 2 + steps
    # Names on both sides take twice the room.
    short = told_apart(names, min(longest, _LONGEST_FACING) if 0 < rightwards.sum() < len(names) else longest)
    leader = {"ayref": "y", "arrowhead": 0, "arrowwidth": 0.6, "arrowcolor": GREY, "standoff": 2, "borderpad": 0}
    tags = []
    for i in np.flatnonzero(known).tolist():
        words = {"text": chart_text(short[i]), "hovertext": hover_text(names[i])}
        beside = {"ax": 8, "xanchor": "left"} if rightwards[i] else {"ax": -8, "xanchor": "right"}
        tags.append({"x": x[i], "y": y[i], "ay": heights[i]} | words | leader | beside)
    return tags
