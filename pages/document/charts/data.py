"""Charts for exploring a table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats, Integers
from core.tables.columns import is_numeric
from core.tables.distributions import Boxes, Histogram, histogram
from pages.document.formats import chart_text, plain_number, told_apart

from .common import coloured_points
from .style import BLUE, GREEN, RED, Figure, Spec, axis, colours, faded, figure, line, points

HEIGHT = 360
Curve = tuple[Floats, Floats]


def distribution(found: Histogram, name: str) -> Figure:
    return figure([_bars(found)], HEIGHT, xaxis=axis(name, zeroline=False), yaxis=axis("Rows"))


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
    return figure([bars], height, xaxis=axis("Rows"), yaxis=axis(name, list(counts.index), autorange="reversed"))


def scatter(
    x: pd.Series, y: pd.Series, rows: Integers, labels: Sequence[str], by: pd.Series | None, curves: dict[int, Curve]
) -> Figure:
    """Each point carries its entry in `rows`. `curves` are by the place of a level of `by`, or by -1 for all rows."""
    traces = coloured_points([x, y], labels, by, rows=rows)
    for trace in traces:
        trace["customdata"] = trace["marker"].pop("rows").tolist()
    shades = colours(len(by.cat.categories)) if by is not None and not is_numeric(by) else []
    traces += [line(*curve, RED if place < 0 else shades[place]) for place, curve in curves.items()]
    axes = {"xaxis": axis(x.name, zeroline=False), "yaxis": axis(y.name, zeroline=False)}
    return figure(traces, HEIGHT, **axes, showlegend=True, dragmode="select", clickmode="event+select")


def scatter_matrix(frame: pd.DataFrame, shown: pd.DataFrame, labels: Sequence[str], by: pd.Series | None) -> Figure:
    """Histograms of `frame` down the diagonal, and each pair of `shown`, which is some of its rows, below."""
    count, traces, axes = frame.shape[1], [], {}
    titles = told_apart(frame.columns.tolist(), 90 // count)
    for row, column in np.transpose(np.tril_indices(count)).tolist():
        number = str(row * count + column + 1) if row else ""
        panel: list[Spec]
        if row == column:
            panel = [_bars(histogram(frame.iloc[:, row], 20)) | {"showlegend": False}]
        else:
            size = 6 if len(shown) <= 200 else 4
            panel = coloured_points([shown.iloc[:, column], shown.iloc[:, row]], labels, by, size=size)
        for trace in panel:
            if (row, column) != (1, 0):
                trace["showlegend"] = False
                trace["marker"].pop("colorbar", None)
            traces.append(trace | {"xaxis": f"x{number}", "yaxis": f"y{number}", "legendgroup": trace.get("name", "")})
        across = _panel_axis(titles[column] if row == count - 1 else "", column / count, count)
        up = _panel_axis(titles[row] if row > column == 0 else "", 1 - (row + 1) / count, count)
        same_scale = {"matches": f"x{column * count + column + 1 if column else ''}"} if row > column else {}
        axes[f"xaxis{number}"] = across | {"anchor": f"y{number}"} | same_scale
        axes[f"yaxis{number}"] = up | {"anchor": f"x{number}"}
    return figure(traces, max(HEIGHT, 105 * count), **axes, showlegend=True)


def boxes(
    found: Boxes, groups: Sequence[pd.Series], values: pd.Series, outliers: Sequence[dict[int, str]], *, upright: bool
) -> Figure:
    """`groups` are the axis's and then the colour's, if there is one. `outliers` are each box's rows, with labels."""
    levels = groups[0].cat.categories
    inner = groups[1].cat.categories if len(groups) > 1 else pd.Index([""])
    keys = found.summaries.index
    slots = inner.get_indexer(keys.get_level_values(1)) if len(groups) > 1 else np.zeros(len(keys), int)
    # Colours stand side by side, unless each level has just one.
    side_by_side = len(inner) if keys.get_level_values(0).has_duplicates else 1
    places = levels.get_indexer(keys.get_level_values(0)) + 0.8 * ((slots % side_by_side + 0.5) / side_by_side - 0.5)
    traces = []
    for slot in np.unique(slots):
        part, colour, name = found.summaries[slots == slot], colours(len(inner))[slot], chart_text(inner[slot], 28)
        box = {
            "type": "box",
            "name": name,
            "orientation": "v" if upright else "h",
            "x" if upright else "y": places[slots == slot].tolist(),
            "width": 0.6 / side_by_side,
            "line": {"color": colour, "width": 2},
            "lowerfence": part["low"].tolist(),
            "upperfence": part["high"].tolist(),
            "hoverinfo": "y" if upright else "x",
        } | {key: part[key].tolist() for key in ("q1", "median", "q3")}
        own = [
            (places[i], row, label)
            for i in np.flatnonzero(slots == slot).tolist()
            for row, label in outliers[i].items()
        ]
        along, measured = [place for place, _, _ in own], values.to_numpy()[[row for _, row, _ in own]]
        dots = points([along, measured] if upright else [measured, along], [label for *_, label in own], colour, size=6)
        dots["hovertemplate"] = f"%{{hovertext}}: %{{{'y' if upright else 'x'}:.5~g}}<extra></extra>"
        traces += [box | {"legendgroup": name}, dots | {"legendgroup": name}]
    across, up = axis(groups[0].name, list(levels)), axis(values.name, zeroline=False)
    xaxis, yaxis = (across, up) if upright else (up, across)
    return figure(traces, HEIGHT, xaxis=xaxis, yaxis=yaxis, showlegend=len(groups) > 1)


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
        for level, name in zip(shares.columns, told_apart(shares.columns.tolist(), 28), strict=True)
    ]
    return figure(
        traces,
        min(max(140 + 36 * len(shares), 280), 900),
        xaxis=axis(shares.columns.name, tickformat=".0%", range=[0, 1]),
        yaxis=axis(shares.index.name, list(shares.index), autorange="reversed"),
        barmode="stack",
        showlegend=True,
        legend={"traceorder": "normal"},
    )


def _bars(found: Histogram) -> Spec:
    starts, ends = found.edges[:-1], found.edges[1:]
    spans = [
        plain_number(start + 0.5)
        if (start % 1, end - start) == (0.5, 1)
        else f"{plain_number(start, 8)} to {plain_number(end, 8)}"
        for start, end in zip(starts, ends, strict=True)
    ]
    return {
        "type": "bar",
        "x": (starts + ends) / 2,
        "y": found.counts.tolist(),
        "width": 0.96 * (ends - starts),
        # The outline keeps a bar of one row among thousands in sight.
        "marker": {"color": faded(BLUE, 0.75), "line": {"color": BLUE, "width": np.minimum(found.counts, 1).tolist()}},
        "hovertext": spans,
        "hovertemplate": "%{hovertext}: %{y:,} rows<extra></extra>",
    }


def _panel_axis(title: str, start: float, count: int) -> Spec:
    domain = [start + 0.04 / count, start + 0.96 / count]
    return axis(title, domain=domain, showticklabels=bool(title), zeroline=False, nticks=4, tickfont={"size": 12})
