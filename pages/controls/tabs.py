"""A page's tabs. Only the open one is computed, and the report has them all whether or not they were opened."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

import streamlit as st

from pages.document.blocks import Block, or_notice
from pages.document.names import put_names_in_view
from pages.workspace.dataset import Dataset
from pages.workspace.options import Values, resolve, stored_names

from .binder import bind
from .failures import showing_failures
from .forms import Form
from .page import Context, Page
from .session import change, current_visitor


@dataclass(frozen=True)
class Tab(Generic[Context, Values]):
    """`build` gives its blocks. Without a `draw` of its own, they stand under a row of its options' widgets."""

    id: str  # links and projects hold it, so it outlasts the title
    title: str
    options: type[Values]
    _: KW_ONLY
    build: Callable[[Context, Values], Sequence[Block]] | None = None
    draw: Callable[[Page, Context, Form[Values]], None] | None = None
    in_report: Callable[[Context], bool] = lambda _: True
    applies: Callable[[Context], bool] = lambda _: True

    def blocks(self, page: str, context: Context) -> list[Block]:
        """What a report has of it. This needs no session."""
        data = context if isinstance(context, Dataset) else context.data
        if (build := self.build) is None or not self.applies(context):
            return []
        put_names_in_view(data)
        return or_notice(lambda: build(context, resolve(self.options, data.choices(page), context).values))


def show_tabs(page: Page, context: Context, tabs: Sequence[Tab[Context, Any]]) -> None:
    by_title = {tab.title: tab for tab in tabs if tab.applies(context)}
    chosen_id = current_visitor().workspace.view.tabs.get(page.name)
    chosen = next((tab for tab in by_title.values() if tab.id == chosen_id), next(iter(by_title.values())))
    titles = list(by_title)

    def opened(title: str) -> None:
        change("", lambda workspace: workspace.at_tab(page.name, by_title[title].id))

    panels = st.tabs(titles, **bind(f"{page.name}.tab", chosen.title, opened, titles))
    with panels[titles.index(chosen.title)], showing_failures():
        form = page.form(chosen.options, context)
        if chosen.draw is not None:
            chosen.draw(page, context, form)
        elif chosen.build is not None:
            form.draw_row(*stored_names(chosen.options))
            page.show(chosen.build, context, form.values)
