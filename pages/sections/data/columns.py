"""A summary of each column, and the setting of its kind and levels."""

from dataclasses import dataclass
from typing import Any, get_args

import pandas as pd
import streamlit as st

from core.problems import counted
from core.tables import Kind, kind_of
from core.tables.columns import as_levels
from core.tables.steps import OrderLevels, SetKind
from core.tables.steps.kinds import with_same_answers
from core.tables.summaries import summarise_columns
from pages.controls.binder import bind
from pages.controls.forms import Form
from pages.controls.level_order import order_editor, reference_picker
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Table, note
from pages.document.formats import plain_number, told_apart
from pages.document.glossary import GLOSSARY
from pages.document.glossary.data import as_column_statistic
from pages.render.display import show
from pages.workspace.dataset import Dataset
from pages.workspace.options import Select, option

_KINDS = (
    "Numeric: a quantity. Nominal: levels in no order. Ordered: levels from low to high. Label: an ID, date or "
    "free text, which names rows and joins no model."
)
_MAX_LISTED_LEVELS, _MAX_SUMMARISED = 255, 1_000
_LONGEST_NAME = 44
_MEASURES = ("mean", "sd", "min", "median", "max")


@dataclass(frozen=True)
class ColumnOptions:
    column: str = option(lambda data, _: Select("Change a column", list(data.frame.columns)))
    ordering: str = option(lambda data, _: Select("", ["", *data.frame.columns]))  # a column that awaits its order


def descriptions(data: Dataset) -> dict[str, str]:
    """The questions or labels that the file gives, by the names that their columns have now."""
    given = data.loaded.descriptions
    return {name: given[origin] for name, origin in data.prepared.origins.items() if origin in given}


def _draw(page: Page, data: Dataset, form: Form[ColumnOptions]) -> None:
    left, middle, right = st.columns([2, 2, 3])
    with left:
        form.draw("column")
    with middle:
        kind = _choose_kind(page, form)
    with right:
        _choose_levels(page, form.values.column, kind)
    name = form.values.column
    if about := descriptions(data).get(name):
        show([note(about)])
    elif len(name) > _LONGEST_NAME:
        show([note(name)])
    _offer_same_order(page, name)
    _summary(page)


def _offer_same_order(page: Page, name: str) -> None:
    levels = page.data.profile.ordered.get(name, ())
    if others := with_same_answers(page.data.frame, levels):
        st.button(
            f"Give this order to the {counted(len(others), 'other column')} with the same answers",
            on_click=page.add_step,
            args=(OrderLevels(columns=(name, *others), levels=levels),),
        )


def _choose_kind(page: Page, form: Form[ColumnOptions]) -> Kind:
    """Text chosen to be ordered is nominal until its order is given."""
    name = form.values.column
    actual = kind_of(page.data.frame[name])
    shown: Kind = "ordered" if form.values.ordering == name and actual == "nominal" else actual

    def chosen(kind: Kind) -> None:
        needs_order = kind == "ordered" and actual != "numeric"
        form.choose("Kind", ordering=name if needs_order else None)
        if kind == "ordered" and not needs_order and page.data.profile.distinct[name] <= _MAX_LISTED_LEVELS:
            # With its levels named, a missing code that is later cleared cannot join them unseen.
            page.add_step(OrderLevels(columns=(name,), levels=as_levels(page.data.prepared.unfiltered[name])[0]))
        elif not (needs_order and actual == "nominal"):
            page.add_step(SetKind(columns=(name,), kind="nominal" if needs_order else kind))

    st.selectbox("Kind", get_args(Kind), format_func=str.capitalize, help=_KINDS, **bind("kind", shown, chosen, name))
    return shown


def _choose_levels(page: Page, name: str, kind: Kind) -> None:
    if kind not in ("nominal", "ordered"):
        return
    levels = list(page.data.frame[name].cat.categories)
    if len(levels) > _MAX_LISTED_LEVELS:
        st.caption(f"With {len(levels):,} levels, this column is better kept as a label or a number.")
    elif kind == "ordered":
        order_editor(page, name, "Order, from low to high", "To change the order, clear the box and pick again.")
    else:
        reference_picker(page, name, "Reference level")


def _summary(page: Page) -> None:
    data = page.data
    shown = data.frame.iloc[:, :_MAX_SUMMARISED]
    summary = page.remember("summary", data, (), lambda: summarise_columns(shown))
    formatted = summary.dropna(axis=1, how="all")  # such as Commonest, in a table of numbers
    for key in formatted.columns.intersection(list(_MEASURES)):
        formatted[key] = formatted[key].map(_number_or_blank)
    if described := descriptions(data):
        formatted["about"] = [described.get(name) for name in summary.index]
    formatted.index = pd.Index(told_apart(summary.index.tolist(), _LONGEST_NAME), name="column")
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
            "missing": column.NumberColumn(**_from_glossary("missing")),
            "distinct": column.NumberColumn(**_from_glossary("distinct")),
            "about": column.TextColumn("Description", help="The question or label that the file gives."),
            "commonest": column.TextColumn("Commonest", help="The most frequent level, unless several tie."),
            **{key: column.TextColumn(**_from_glossary(key), alignment="right") for key in _MEASURES},
        },
    )
    if shown.shape[1] < data.frame.shape[1]:
        st.caption(f"The first {shown.shape[1]:,} of {data.frame.shape[1]:,} columns.")


def _number_or_blank(value: float) -> str:
    return "" if pd.isna(value) else plain_number(value)


def _from_glossary(statistic: str) -> dict[str, Any]:
    entry = GLOSSARY[as_column_statistic(statistic)]
    return {"label": entry.heading, "help": entry.meaning}


def _blocks(data: Dataset, _: ColumnOptions) -> list[Block]:
    summary = summarise_columns(data.frame.iloc[:, :_MAX_SUMMARISED])
    return [Table("Columns", summary[["kind", "missing", "distinct", *_MEASURES]].rename(columns=as_column_statistic))]


COLUMNS = Tab("columns", "Columns", ColumnOptions, build=_blocks, draw=_draw)
