"""Titles of the Data page's charts, where a column's name may be a whole question."""

import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd

from core.tables.columns import is_numeric
from pages.document.formats import chart_text
from pages.document.names import cut, cut_in_view

from .style import Spec, axis

# Letters in a line: across a phone, and up the side of a projected chart.
_LINE_ACROSS, _LINE_UP = 50, 24
_LONGEST_BESIDE_LEGEND = 12


def axis_across(name: object, ticks: Sequence[object] | None = None, **more: Any) -> Spec:
    return axis("", ticks, zeroline=False, **more) | {"title": {"text": in_two_lines(str(name), _LINE_ACROSS)}}


def axis_up(name: object, ticks: Sequence[object] | None = None, **more: Any) -> Spec:
    return axis("", ticks, zeroline=False, **more) | {"title": {"text": in_two_lines(str(name), _LINE_UP)}}


def _cut_to(name: str, longest: int) -> str:
    """It keeps what tells it from the table's other columns, and as much of its start as there is room for."""
    return cut_in_view(name, longest, fill=True) or cut(name, longest)


def in_two_lines(name: str, width: int) -> str:
    for longest in range(2 * width, width - 1, -1):  # breaking between words wastes some of a line
        lines = textwrap.wrap(_cut_to(name, longest), width)
        if len(lines) <= 2:
            break
    return "<br>".join(map(chart_text, lines))


def legend_for(by: pd.Series | None, **look: Any) -> Spec:
    """Numbers have a colour bar instead, with its own title."""
    if by is None or is_numeric(by):
        return {"showlegend": by is not None}
    return {"showlegend": True, "legend": {"title": legend_title(str(by.name)), **look}}


def legend_title(name: str) -> Spec:
    return {
        "text": chart_text(_cut_to(name, _LINE_ACROSS)),
        "side": "left" if len(name) <= _LONGEST_BESIDE_LEGEND else "top",
    }
