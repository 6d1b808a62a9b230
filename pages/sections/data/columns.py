"""A summary of each column, and the setting of its kind and levels."""

from typing import get_args

import streamlit as st

from core.tables import Kind, kind_of
from core.tables.summaries import summarise_columns
from pages.charts.text import number
from pages.widgets.dataset import Dataset
from pages.widgets.editors import MAX_GRID_COLUMNS
from pages.widgets.level_order import order_editor
from pages.widgets.page import Page

_KINDS = (
    "Numeric: a quantity. Nominal: levels in no order. Ordered: levels from low to high. Label: an ID, date or "
    "free text, which names rows and joins no model."
)
_MAX_LISTED_LEVELS = 255
_MEASURES = {
    "mean": ("Mean", "The average of the values."),
    "sd": ("SD", "The standard deviation, with divisor n − 1."),
    "min": ("Min", "The smallest value."),
    "median": ("Median", "The middle value."),
    "max": ("Max", "The largest value."),
}


def render(page: Page) -> None:
    data = page.data
    left, middle, right = st.columns([2, 2, 3])
    with left:
        name = page.choices.one("column", "Change a column", list(data.frame.columns))
    with middle:
        kind = _choose_kind(data, name)
    with right:
        _choose_levels(data, name, kind)
    _summary(data)


def _choose_kind(data: Dataset, name: str) -> Kind:
    """Text chosen to be ordered is nominal until its order is given."""
    key, actual = f"kind.{data.key}.{name}", kind_of(data.frame[name])
    waiting = st.session_state.get("awaiting_order") == (data.scope, name) and actual == "nominal"

    def chosen() -> None:
        kind = st.session_state[key]
        needs_order = kind == "ordered" and kind_of(data.raw[name]) not in ("numeric", "ordered")
        st.session_state["awaiting_order"] = (data.scope, name) if needs_order else None
        others = {
            part: {n: v for n, v in data.changes.get(part, {}).items() if n != name}
            for part in ("levels", "keep", "ranges")
        }
        data.change(kinds=data.changes.get("kinds", {}) | {name: "nominal" if needs_order else kind}, **others)

    st.session_state[key] = "ordered" if waiting else actual
    kind: Kind = st.selectbox(
        "Kind", get_args(Kind), format_func=str.capitalize, key=key, on_change=chosen, help=_KINDS
    )
    return kind


def _choose_levels(data: Dataset, name: str, kind: Kind) -> None:
    if kind not in ("nominal", "ordered"):
        return
    levels = list(data.frame[name].cat.categories)
    if len(levels) > _MAX_LISTED_LEVELS:
        st.caption(f"With {len(levels):,} levels, this column is better kept as a label or a number.")
    elif kind == "ordered":
        order_editor(data, name, "Order, from low to high", "To change the order, clear the box and pick again.")
    elif levels:
        key = f"reference.{data.key}.{name}"

        def chosen() -> None:
            data.change(levels=data.changes.get("levels", {}) | {name: [st.session_state[key]]})

        st.selectbox(
            "Reference level", levels, key=key, on_change=chosen, help="The level that the others are compared with."
        )


def _summary(data: Dataset) -> None:
    shown = data.frame.iloc[:, : 5 * MAX_GRID_COLUMNS]
    summary = data.remember("summary", (), lambda: summarise_columns(shown))
    formatted = summary.assign(**{key: [number(v) if v == v else "" for v in summary[key]] for key in _MEASURES})
    column = st.column_config
    st.dataframe(
        formatted.reset_index(),
        hide_index=True,
        placeholder="",
        column_config={
            "column": column.TextColumn("Column", pinned=True),
            "kind": column.TextColumn("Kind", help=_KINDS),
            "distribution": column.BarChartColumn(
                "Distribution", help="A histogram, or the count of each level.", y_min=0, color="#0B7FC4"
            ),
            "missing": column.NumberColumn("Missing", help="The number of empty cells."),
            "distinct": column.NumberColumn("Distinct", help="The number of different values."),
            "commonest": column.TextColumn("Commonest", help="The most frequent level."),
            **{
                key: column.TextColumn(label, help=meaning, alignment="right")
                for key, (label, meaning) in _MEASURES.items()
            },
        },
    )
    if shown.shape[1] < data.frame.shape[1]:
        st.caption(f"The first {shown.shape[1]:,} of {data.frame.shape[1]:,} columns.")
