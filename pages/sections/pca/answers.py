"""The offer to use a questionnaire's text answers as 1…K."""

from dataclasses import dataclass

import streamlit as st

from core.problems import listed, quoted
from core.tables.answers import Items, unordered_items
from core.tables.steps import LevelsToGaps, OrderLevels, Step
from pages.controls.page import Page
from pages.render.display import show_notices
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, MultiSelect, Option, option

from .sidebar import offered_columns


def _order(data: Dataset, _: object) -> Option:
    items = unordered_items(data.frame, data.profile)
    if items is None or items.order_known:
        return Fixed(list(items.answers) if items else [])
    return MultiSelect("The answers, from low to high", items.answers, placeholder="Pick the lowest first")


@dataclass(frozen=True)
class AnswerOptions:
    order: list[str] = option(_order, name="answers")


def offer_to_order(page: Page) -> None:
    """Shown while such columns outnumber those that a PCA can already use."""
    data = page.data
    items = page.remember("items", data, (), lambda: unordered_items(data.frame, data.profile))
    if items is None or len(items.columns) < len(offered_columns(data)):
        return
    form = page.form(AnswerOptions, data)
    order = form.values.order
    said = [f"{len(items.columns):,} columns share their answers, as a questionnaire's items do."]
    if items.order_known:
        said.append(f"Their order is {' < '.join(map(quoted, order))}.")
    if items.non_answers:
        said.append(f"{listed(items.non_answers)} will count as missing.")
    with st.container(border=True):
        show_notices([" ".join(said)])
        form.draw("order")
        st.button(
            f"Use the answers as 1 to {len(items.answers)}",
            on_click=lambda: page.change_steps("Ordering the answers", lambda steps: (*steps, *_steps(items, order))),
            disabled=len(order) < len(items.answers),
            type="primary",
        )
    if len(offered_columns(data)) < 2:
        st.stop()


def _steps(items: Items, order: list[str]) -> list[Step]:
    ordering = OrderLevels(columns=items.columns, levels=tuple(order))
    if items.non_answers:
        return [LevelsToGaps(columns=items.columns, levels=items.non_answers), ordering]
    return [ordering]
