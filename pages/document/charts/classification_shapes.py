"""Small charts of each predictor's effect, on one scale."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.classification.names import LOGITBOOST, ORDINAL_BOOST
from core.classification.shapes import Shape
from core.classification.stability import Stability
from core.numerics.arrays import Floats

from ..formats import chart_text, number, percent, shortened
from .classification_rounds import PERCENT_TICKS
from .style import BLUE, GREEN, RED, Figure, Spec, axis, faded, figure, line, strokes

_MAX_COLUMNS = 4
_ROW_HEIGHT, _LONE_ROW_HEIGHT, _FRAME = 180, 250, 90
_ROOM_BETWEEN_COLUMNS = 0.024  # of the width
_ROOM_BETWEEN_ROWS = 80  # in pixels, for ticks and a title
_LETTERS_BESIDE_A_ROW = 13
_LETTERS_IN_HALF_A_PHONE = 20
_MARGIN = {"l": 78, "r": 10, "t": 30, "b": 54}  # with room on the left for a projector's larger type
_BOOSTER_LINES = {LOGITBOOST: (BLUE, 3), ORDINAL_BOOST: (GREEN, 2)}  # colour and width


class _Cell(NamedTuple):
    """Where one shape stands, in shares of the chart."""

    left: float
    right: float
    bottom: float
    top: float


def shape_grid(
    shapes: Sequence[Shape], importances: pd.Series, at: int, *, logit: str, outcome: str | None, height: int = 0
) -> Figure:
    """The last traces are the boosters', shape by shape, so that the live chart can move them."""
    n_rows = math.ceil(len(shapes) / _MAX_COLUMNS)
    height = height or _FRAME + (_ROW_HEIGHT * n_rows if n_rows > 1 else _LONE_ROW_HEIGHT)
    title, scale = _shared_scale(shapes, outcome)
    if n_rows > 1 and len(title) > _LETTERS_BESIDE_A_ROW:
        title = "Probability"
    axes: Spec = {}
    fixed_lines, moving = [], []
    for n, (shape, cell) in enumerate(zip(shapes, _cells(len(shapes), n_rows, height), strict=True)):
        x, named = _places(shape)
        suffix = str(n + 1) if n else ""  # Plotly's axes are x, x2, x3…
        x_id, y_id = f"x{suffix}", f"y{suffix}"
        in_first_column, in_last_row = cell.left == 0, cell.bottom == 0
        across = axis(shape.variable.name, named, fixedrange=True, zeroline=False)
        if len(shapes) > 1:
            small_title = axis(_title(shape, importances))["title"] | {"font": {"size": 14}}
            across |= {"title": small_title, "tickfont": {"size": 11}}
        # Each axis that may widen a margin costs Plotly a pass, and only the lowest names of levels need to.
        across["automargin"] = bool(named) and in_last_row
        up = axis(title if in_first_column else "", showticklabels=in_first_column, automargin=False, **scale)
        axes[f"xaxis{suffix}"] = across | {"domain": [cell.left, cell.right], "anchor": y_id}
        axes[f"yaxis{suffix}"] = up | {"domain": [cell.bottom, cell.top], "anchor": x_id}
        own: Spec = {"xaxis": x_id, "yaxis": y_id, "showlegend": n == 0, "mode": "lines+markers" if named else "lines"}
        if shape.logit is not None:
            fixed_lines.append(line(x, shape.logit, RED, chart_text(logit), width=2, legendgroup="logit", **own))
        for booster, by_round in shape.boosted.items():
            colour, width = _BOOSTER_LINES[booster]
            moving.append(
                line(x, by_round[at - 1], colour, booster, width=width, legendgroup=booster, legendrank=1, **own)
            )
    return figure([*fixed_lines, *moving], height, showlegend=True, margin=_MARGIN, **axes)


def _title(shape: Shape, importances: pd.Series) -> str:
    name = shape.variable.name
    share = percent(importances[[name, *shape.copies]].sum(), 0)
    if shape.copies:
        return f"{shortened(name, 18)} + {len(shape.copies):,} alike ({share})"
    return f"{shortened(name, 24)} ({share})"


def _cells(count: int, n_rows: int, height: int) -> list[_Cell]:
    """Row by row, from the top."""

    def spans(n_spans: int, gap: float) -> list[tuple[float, float]]:
        step = (1 + gap) / n_spans
        return [(k * step, min((k + 1) * step - gap, 1)) for k in range(n_spans)]

    columns = spans(math.ceil(count / n_rows), _ROOM_BETWEEN_COLUMNS)
    rows = spans(n_rows, _ROOM_BETWEEN_ROWS / (height - _FRAME))[::-1]
    return [_Cell(*column, *row) for row, column in product(rows, columns)][:count]


def resampled_shapes(found: Stability, at: int, *, logit: str, outcome: str | None, height: int) -> Figure:
    """The logit's lines on the left, and LogitBoost's, in the last trace, on the right."""
    x, named = _places(found.shapes[0])
    name = shortened(found.shapes[0].variable.name, _LETTERS_IN_HALF_A_PHONE)
    title, scale = _shared_scale(found.shapes, outcome)
    by_logit = np.array([shape.logit for shape in found.shapes if shape.logit is not None]).reshape(-1, len(x))
    logit_x, boosted_x = strokes(np.tile(x, (len(by_logit), 1))), strokes(np.tile(x, (len(found.shapes), 1)))
    traces = [
        line(logit_x, strokes(by_logit), faded(RED, 0.6), chart_text(logit), width=1.5),
        line(boosted_x, resampled_lines(found, at), faded(BLUE, 0.6), LOGITBOOST, width=1.5, xaxis="x2", yaxis="y2"),
    ]
    return figure(
        traces,
        height,
        showlegend=True,
        xaxis=axis(name, named, domain=[0, 0.47], zeroline=False),
        xaxis2=axis(name, named, domain=[0.53, 1], zeroline=False, anchor="y2"),
        yaxis=axis(title, **scale),
        yaxis2=axis("", anchor="x2", showticklabels=False, **scale),
    )


def resampled_lines(found: Stability, at: int) -> Floats:
    return strokes(np.array([shape.boosted[LOGITBOOST][at - 1] for shape in found.shapes]))


def _places(shape: Shape) -> tuple[Floats, list[str] | None]:
    """Where a shape's ticks stand, and their names if they are levels or only two."""
    if levels := shape.variable.levels:
        return np.arange(float(len(shape.ticks))), [shortened(levels[int(tick)], 12) for tick in shape.ticks]
    if len(shape.ticks) == 2:  # as with a 0/1 column, which has nothing between
        return np.arange(2.0), [number(tick, trimmed=True) for tick in shape.ticks]
    return shape.ticks, None


def _shared_scale(shapes: Sequence[Shape], outcome: str | None) -> tuple[str, Spec]:
    """An axis's title and options. It holds every round, so that it stays still under a drag."""
    lines = [shape.logit for shape in shapes if shape.logit is not None]
    for shape in shapes:
        lines += [by_round.ravel() for by_round in shape.boosted.values()]
    drawn = np.concatenate(lines)
    room = 0.05 * float(np.ptp(drawn)) or 0.05
    scale = {"range": [drawn.min() - room, drawn.max() + room], "zeroline": False, "fixedrange": True, "nticks": 6}
    return ("Mean grade", scale) if outcome is None else (f"P({shortened(outcome, 16)})", scale | PERCENT_TICKS)
