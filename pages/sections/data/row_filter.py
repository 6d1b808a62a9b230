"""Keeping only some rows, by level or by range."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from core.tables.columns import as_levels, is_numeric
from core.tables.steps import Filter, KeepLevels, KeepRange, Step
from core.tables.summaries import round_step, value_range
from pages.controls.binder import bind
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.formats import choice_words
from pages.workspace.dataset import Dataset, after_steps
from pages.workspace.options import Select, option


@dataclass(frozen=True)
class FilterOptions:
    column: str | None = option(lambda data, _: Select("Filter by", data.profile.usable), name="filter")


def _draw(page: Page, data: Dataset, form: Form[FilterOptions]) -> None:
    name = form.values.column
    if name is None:
        st.info("There is no numeric or categorical column to filter by.")
        return
    left, right = st.columns([1, 2])
    with left:
        form.draw("column")
    with right:
        if is_numeric(data.frame[name]):
            _range(page, name)
        else:
            _levels(page, name)
    st.caption(
        "Filters on several columns all apply, in every analysis. A row with a gap in a filtered column is left out. "
        "Under Steps, rows can also be kept by a formula."
    )
    if any(isinstance(step, Filter) for step in data.work.steps):
        st.button("Clear all filters", on_click=page.change_steps, args=("Clearing the filters", _without_filters))


def _without_filters(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple(step for step in steps if not isinstance(step, Filter))


def _own_filter(page: Page, name: str) -> KeepLevels | KeepRange | None:
    filters = (step for step in page.data.work.steps if isinstance(step, KeepLevels | KeepRange))
    return next((step for step in filters if step.column == name and step.enabled), None)


def _set_filter(page: Page, name: str, step: KeepLevels | KeepRange | None) -> None:
    old = _own_filter(page, name)
    if step is None:
        page.change_steps("Clearing the filter", lambda steps: tuple(other for other in steps if other != old))
    else:
        page.add_step(step)


def _levels(page: Page, name: str) -> None:
    own, levels = _own_filter(page, name), list(as_levels(page.data.prepared.unfiltered[name])[0])
    kept = [level for level in own.levels if level in levels] if isinstance(own, KeepLevels) else []

    def chosen(wanted: list[str]) -> None:
        _set_filter(page, name, KeepLevels(column=name, levels=tuple(wanted)) if wanted else None)

    tie = bind("keep", kept, chosen, (name, levels))
    st.multiselect("Keep these levels", levels, format_func=choice_words(levels).__getitem__, placeholder="All", **tie)


def _without_own_filter(page: Page, name: str) -> pd.Series:
    """The column, in the rows that every other step keeps."""
    data, own = page.data, _own_filter(page, name)
    if own is None:
        return data.frame[name]
    others = tuple(step for step in data.work.steps if step != own)
    rows = page.remember("rows to filter", data, name, lambda: after_steps(data.loaded, others).prepared.kept_rows)
    return data.prepared.unfiltered[name].iloc[rows]


def _range(page: Page, name: str) -> None:
    own, column = _own_filter(page, name), _without_own_filter(page, name)
    lowest, highest = value_range(column)
    low, high = lowest, highest
    if isinstance(own, KeepRange):
        low = lowest if own.low is None else float(own.low)
        high = highest if own.high is None else float(own.high)

    def chosen(low: float, high: float) -> None:
        # An end that is left alone stays open, so that it shuts out no row that comes back later.
        step = KeepRange(column=name, low=None if low == lowest else low, high=None if high == highest else high)
        _set_filter(page, name, None if (low, high) == (lowest, highest) else step)

    left, right = st.columns(2)
    look: dict[str, Any] = {"format": "%.12g", "step": round_step(column)}
    left.number_input("From", **look, **bind("from", low, lambda new: chosen(new, high), name))
    right.number_input("To", **look, **bind("to", high, lambda new: chosen(low, new), name))


FILTER = Tab("filter", "Filter", FilterOptions, draw=_draw)
