"""Charts for exploring a table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats, Integers
from core.tables.columns import is_numeric
from core.tables.distributions import Boxes, Histogram, histogram
from pages.document.formats import chart_text, plain_number, told_apart

from .common import coloured_points
from .data_titles import axis_across, axis_up, in_two_lines, legend_for, legend_title
from .style import BLUE, GREEN, RED, Figure, Spec, axis, colours, faded, figure, line, points

HEIGHT, _HEIGHT_UNDER_TEXT = 400, 340
Curve = tuple[Floats, Floats]
ALL_ROWS = -1  # stands for a level's place, in a curve that is for no one level

_LINE_OF_MATRIX = 64  # letters, which its columns share
_LONGEST_IN_LEGEND = 28
_BOX_SPREAD, _BOX_WIDTH = 0.8, 0.6  # of the room that a level has on its axis
_MATRIX_MARGIN = 0.04  # of a panel, on each side
_NAME_SHARE = 0.45  # of a panel on the diagonal, above its histogram


def distribution(found: Histogram, name: str) -> Figure:
    return figure([_bars(found)], _HEIGHT_UNDER_TEXT, xaxis=axis_across(name), yaxis=axis("Rows"))


def level_bars(counts: pd.Series, name: str) -> Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": counts.tolist(),
        "marker": {"color": GREEN},
        "hovertext": [chart_text(level) for level in counts.index],
        "hovertemplate": "%{hovertext}: %{x:,}<extra></extra>",
    }
    height = min(max(120 + 28 * len(counts), 240), 900)
    return figure([bars], height, xaxis=axis("Rows"), yaxis=axis_up(name, list(counts.index), autorange="reversed"))


def scatter(
    x: pd.Series, y: pd.Series, rows: Integers, labels: Sequence[str], by: pd.Series | None, curves: dict[int, Curve]
) -> Figure:
    """Each point carries its entry in `rows`. `curves` are by the place of a level of `by`, or by ALL_ROWS."""
    traces = coloured_points([x, y], labels, by, rows=rows)
    for trace in traces:
        trace["customdata"] = trace["marker"].pop("rows").tolist()
    shades = colours(len(by.cat.categories)) if by is not None and not is_numeric(by) else []
    traces += [line(*curve, RED if place == ALL_ROWS else shades[place]) for place, curve in curves.items()]
    return figure(
        traces,
        HEIGHT,
        xaxis=axis_across(x.name),
        yaxis=axis_up(y.name),
        **legend_for(by),
        dragmode="select",
        clickmode="event+select",
    )


def scatter_matrix(frame: pd.DataFrame, shown: pd.DataFrame, labels: Sequence[str], by: pd.Series | None) -> Figure:
    """Names and histograms of `frame` down the diagonal, and each pair of `shown`, which is some of its rows, below."""
    count, traces, axes = frame.shape[1], [], {}
    size = 6 if len(shown) <= 200 else 4
    for row in range(count):
        for column in range(row + 1):
            if row == column:
                panel = [_bars(histogram(frame.iloc[:, row], bars=20))]
            else:
                panel = coloured_points([shown.iloc[:, column], shown.iloc[:, row]], labels, by, size=size)
            number = _panel_number(row, column, count)
            for trace in panel:
                if (row, column) != (1, 0):  # the first panel of points gives the key for all
                    trace["showlegend"] = False
                    trace["marker"].pop("colorbar", None)
                place = {"xaxis": f"x{number}", "yaxis": f"y{number}", "legendgroup": trace.get("name", "")}
                traces.append(trace | place)
            axes[f"xaxis{number}"], axes[f"yaxis{number}"] = _panel_axes(row, column, count)
    names = _diagonal_names(frame.columns.tolist())
    legend = legend_for(by, y=1.05)  # clear of the first name
    return figure(traces, max(HEIGHT + 40, 105 * count), **axes, annotations=names, **legend)


def _panel_number(row: int, column: int, count: int) -> str:
    """Plotly calls its axes x, x2, x3 and so on."""
    return str(row * count + column + 1) if row else ""


def _panel_axes(row: int, column: int, count: int) -> tuple[Spec, Spec]:
    """Only the outer panels have numbers on their axes."""
    number, on_diagonal = _panel_number(row, column, count), row == column
    left, right = (column + _MATRIX_MARGIN) / count, (column + 1 - _MATRIX_MARGIN) / count
    bottom = 1 - (row + 1 - _MATRIX_MARGIN) / count
    top = 1 - (row + (_NAME_SHARE if on_diagonal else _MATRIX_MARGIN)) / count
    look = axis(zeroline=False, nticks=4, tickfont={"size": 12}, showgrid=not on_diagonal)
    across = look | {"domain": [left, right], "anchor": f"y{number}", "showticklabels": row == count - 1}
    up = look | {"domain": [bottom, top], "anchor": f"x{number}", "showticklabels": column == 0 and not on_diagonal}
    if not on_diagonal:
        across["matches"] = f"x{_panel_number(column, column, count)}"
    return across, up


def _diagonal_names(names: list[str]) -> list[Spec]:
    """Each names its row and its column of panels. Up the side of a panel there would be room for ten letters."""
    count = len(names)
    return [
        {
            "text": in_two_lines(name, _LINE_OF_MATRIX // count),
            "x": (place + _MATRIX_MARGIN) / count,
            "y": 1 - (place + _NAME_SHARE) / count,
            "xref": "paper",
            "yref": "paper",
            "xanchor": "left",
            "yanchor": "bottom",
            "align": "left",
            "showarrow": False,
        }
        for place, name in enumerate(names)
    ]


def boxes(
    found: Boxes, groups: Sequence[pd.Series], values: pd.Series, outliers: Sequence[dict[int, str]], *, upright: bool
) -> Figure:
    """`groups` are the axis's and then the colour's, if there is one. `outliers` are each box's rows, with labels."""
    levels, keys = groups[0].cat.categories, found.summaries.index
    by = groups[1] if len(groups) > 1 else None
    colour_levels = pd.Index([""]) if by is None else by.cat.categories
    colour_codes = np.zeros(len(keys), int) if by is None else colour_levels.get_indexer(keys.get_level_values(1))
    # Colours stand side by side, unless each level has just one.
    side_by_side = len(colour_levels) if keys.get_level_values(0).has_duplicates else 1
    offsets = _BOX_SPREAD * ((colour_codes % side_by_side + 0.5) / side_by_side - 0.5)
    places = levels.get_indexer(keys.get_level_values(0)) + offsets
    level_axis, value_axis = ("x", "y") if upright else ("y", "x")
    traces = []
    for code in np.unique(colour_codes):
        own = np.flatnonzero(colour_codes == code).tolist()
        summaries = found.summaries.iloc[own]
        colour, name = colours(len(colour_levels))[code], chart_text(colour_levels[code], _LONGEST_IN_LEGEND)
        box = {
            "type": "box",
            "name": name,
            "orientation": "v" if upright else "h",
            level_axis: places[own].tolist(),
            "width": _BOX_WIDTH / side_by_side,
            "line": {"color": colour, "width": 2},
            "lowerfence": summaries["low"].tolist(),
            "q1": summaries["q1"].tolist(),
            "median": summaries["median"].tolist(),
            "q3": summaries["q3"].tolist(),
            "upperfence": summaries["high"].tolist(),
            "hoverinfo": value_axis,
        }
        labels = {row: label for i in own for row, label in outliers[i].items()}
        coordinates = {
            level_axis: np.repeat(places[own], [len(outliers[i]) for i in own]).tolist(),
            value_axis: values.to_numpy()[list(labels)],
        }
        dots = points([coordinates["x"], coordinates["y"]], labels.values(), colour, size=6)
        dots["hovertemplate"] = "%{hovertext}: %{" + value_axis + ":.5~g}<extra></extra>"
        traces += [box | {"legendgroup": name}, dots | {"legendgroup": name}]
    if upright:
        xaxis, yaxis = axis_across(groups[0].name, list(levels)), axis_up(values.name)
    else:
        xaxis, yaxis = axis_across(values.name), axis_up(groups[0].name, list(levels))
    return figure(traces, _HEIGHT_UNDER_TEXT, xaxis=xaxis, yaxis=yaxis, **legend_for(by))


def stacked_shares(shares: pd.DataFrame, levels: Sequence[str]) -> Figure:
    """A bar for each row. `levels` are all of the colouring column's, so that each has its usual colour."""
    shade = dict(zip(levels, colours(len(levels)), strict=True))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": chart_text(name),
            "x": shares[level].tolist(),
            "marker": {"color": shade[level]},
            "hovertemplate": "%{x:.1%}",
        }
        for level, name in zip(shares.columns, told_apart(shares.columns.tolist(), _LONGEST_IN_LEGEND), strict=True)
    ]
    return figure(
        traces,
        min(max(140 + 36 * len(shares), 300), 900),
        xaxis=axis("Share of rows", tickformat=".0%", range=[0, 1]),
        yaxis=axis_up(shares.index.name, list(shares.index), autorange="reversed"),
        barmode="stack",
        showlegend=True,
        legend={"traceorder": "normal", "title": legend_title(str(shares.columns.name))},
    )


def _span(start: float, end: float) -> str:
    holds_one_whole_number = start % 1 == 0.5 and end - start == 1
    return (
        plain_number(start + 0.5) if holds_one_whole_number else f"{plain_number(start, 8)} to {plain_number(end, 8)}"
    )


def _bars(found: Histogram) -> Spec:
    starts, ends = found.edges[:-1], found.edges[1:]
    return {
        "type": "bar",
        "x": (starts + ends) / 2,
        "y": found.counts.tolist(),
        "width": 0.96 * (ends - starts),
        # The outline keeps a bar of one row among thousands in sight.
        "marker": {"color": faded(BLUE, 0.75), "line": {"color": BLUE, "width": np.minimum(found.counts, 1).tolist()}},
        "hovertext": list(map(_span, starts, ends)),
        "hovertemplate": "%{hovertext}: %{y:,} rows<extra></extra>",
    }
