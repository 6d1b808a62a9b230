"""Keeping only some rows, by level or by range."""

import pandas as pd
import streamlit as st

from core.tables import prepare_table
from core.tables.columns import is_numeric
from core.tables.summaries import value_range
from pages.widgets.dataset import Dataset
from pages.widgets.page import Page


def render(page: Page) -> None:
    data = page.data
    if not data.profile.usable:
        st.info("There is no numeric or categorical column to filter by.")
        return
    left, right = st.columns([1, 2])
    with left:
        name = page.choices.one("filter", "Filter by", data.profile.usable)
    unfiltered = {part: value for part, value in data.changes.items() if part not in ("keep", "ranges")}
    column = data.remember("unfiltered", (), lambda: prepare_table(data.raw, **unfiltered))[name]
    with right:
        (_range if is_numeric(column) else _levels)(data, name, column)
    st.caption(
        "Filters on several columns all apply, in every analysis. A row with a gap in a filtered column is left out."
    )
    st.button(
        "Clear all filters", on_click=lambda: data.change(keep={}, ranges={}), disabled=unfiltered == data.changes
    )


def _levels(data: Dataset, name: str, column: pd.Series) -> None:
    key, keep = f"keep.{data.scope}.{name}", data.changes.get("keep", {})
    st.session_state[key] = [level for level in keep.get(name, []) if level in column.cat.categories]

    def chosen() -> None:
        data.change(keep={n: levels for n, levels in (keep | {name: st.session_state[key]}).items() if levels})

    st.multiselect("Keep these levels", column.cat.categories, key=key, on_change=chosen, placeholder="All")


def _range(data: Dataset, name: str, column: pd.Series) -> None:
    ranges, whole = data.changes.get("ranges", {}), list(value_range(column))
    keys = [f"{end}.{data.scope}.{name}" for end in ("from", "to")]

    def chosen() -> None:
        wanted, others = [st.session_state[key] for key in keys], {n: r for n, r in ranges.items() if n != name}
        data.change(ranges=others if wanted == whole else others | {name: wanted})

    for place, label, key, value in zip(st.columns(2), ("From", "To"), keys, ranges.get(name, whole), strict=True):
        st.session_state[key] = float(value)
        place.number_input(label, format="%g", step=1.0, key=key, on_change=chosen)
