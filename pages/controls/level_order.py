"""Setting the order of a column's levels, which then holds on every page."""

import streamlit as st

from core.problems import quoted
from core.tables import kind_of
from core.tables.answers import known_order
from core.tables.steps import OrderLevels, with_step
from pages.document.escaping import markdown
from pages.document.formats import choice_words
from pages.workspace.state import TableWork

from .binder import bind
from .page import Page
from .proposals import propose

_LONGEST_LEVEL = 20


def order_editor(page: Page, name: str, label: str, hint: str) -> None:
    """The order takes effect once every level is picked. Until then, the picks are kept among the page's choices."""
    column, draft_name = page.data.frame[name], f"order.{name}"
    levels = list(column.cat.categories)
    draft = page.data.choices(page.name).get(draft_name)
    if draft is None:
        shown = levels if kind_of(column) == "ordered" else []
    else:
        shown = [level for level in (draft if isinstance(draft, list) else [draft]) if level in levels]

    def picked(order: list[str]) -> None:
        def update(work: TableWork) -> TableWork:
            if len(order) < len(levels):
                return work.choosing(page.name, {draft_name: order})
            step = OrderLevels(columns=(name,), levels=tuple(order), ordered=True)
            return work.choosing(page.name, {draft_name: None}).with_steps(with_step(work.steps, step))

        propose(label, page.data, update)

    tie = bind(f"{page.name}.{page.data.work.id}.{draft_name}", shown, picked, sorted(levels))
    st.multiselect(
        markdown(label),
        sorted(levels),
        format_func=choice_words(levels).__getitem__,
        help=hint,
        placeholder="Pick the lowest first",
        select_all=False,
        wrap=True,
        **tie,
    )
    if 0 < len(shown) < len(levels):
        st.caption(f"Pick the other {len(levels) - len(shown)} to set the order.")
    elif not shown and len(levels) > 2 and (usual := known_order(levels)):
        offer = f"Order them from {quoted(usual[0], _LONGEST_LEVEL)} to {quoted(usual[-1], _LONGEST_LEVEL)}"
        st.button(markdown(offer), f"{page.name}.usual.{draft_name}", on_click=picked, args=(usual,))


def reference_picker(page: Page, name: str, label: str) -> None:
    """For a nominal column, whose first level is its reference."""
    levels = list(page.data.frame[name].cat.categories)
    if not levels:
        return

    def picked(level: str) -> None:
        page.add_step(OrderLevels(columns=(name,), levels=(level,), ordered=False))

    st.selectbox(
        markdown(label),
        levels,
        format_func=choice_words(levels).__getitem__,
        help="The level that the others are compared with.",
        **bind(f"{page.name}.{page.data.work.id}.reference.{name}", levels[0], picked, levels),
    )
