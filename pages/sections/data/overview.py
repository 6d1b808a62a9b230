"""A table at a glance: what is worth a look, and a small picture of every column."""

import math
from dataclasses import dataclass

import streamlit as st

from core.problems import quoted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.cards import column_cards
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, Option, Whole, Words, option

from .columns import descriptions
from .findings import finding_blocks, show_findings

CARDS_AT_ONCE = 30


def _matching(data: Dataset, search: str) -> list[str]:
    return [name for name in data.profile.names if search.strip().casefold() in name.casefold()]


def _search(data: Dataset, _: object) -> Option:
    return Words("Find a column") if len(data.profile.names) > CARDS_AT_ONCE else Fixed("")


def _card_page(data: Dataset, chosen: "OverviewOptions") -> Option:
    pages = math.ceil(len(_matching(data, chosen.find)) / CARDS_AT_ONCE)
    return Whole(f"Page, of {pages:,}", 1, pages, 1, style="box") if pages > 1 else Fixed(1)


@dataclass(frozen=True)
class OverviewOptions:
    find: str = option(_search)
    card_page: int = option(_card_page)


def _draw(page: Page, data: Dataset, form: Form[OverviewOptions]) -> None:
    show_findings(page)
    form.draw_row("find", "card_page", width=170)
    start = (form.values.card_page - 1) * CARDS_AT_ONCE
    names = _matching(data, form.values.find)[start : start + CARDS_AT_ONCE]
    if names:
        st.html(page.remember("cards", data, names, lambda: column_cards(data.frame, names, descriptions(data))))
    else:
        st.text(f"No column has {quoted(form.values.find)} in its name.")


OVERVIEW = Tab("overview", "Overview", OverviewOptions, build=lambda data, _: finding_blocks(data), draw=_draw)
