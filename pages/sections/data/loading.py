"""The top of the Data page: what this is, the uploader, and the way on."""

from dataclasses import replace
from typing import cast

import streamlit as st

from core.problems import quoted
from core.tables.reading.messages import ReadingNotice
from pages.controls.page import Page
from pages.controls.reading_options import reading_options
from pages.controls.reading_paste import paste_button
from pages.controls.session import current_visitor
from pages.controls.shell import link_to
from pages.controls.uploads import show_refused, table_uploader
from pages.document.blocks import Text, note
from pages.document.reading import describe_reading
from pages.render.display import show
from pages.workspace.dataset import Dataset

_WELCOME = """Regression, principal components and classification, with the mathematics in view.
Upload a table, explore {example} below, or go straight to an analysis."""
_UPLOAD = "Upload a table (CSV, TXT, Excel, ODS, SPSS or Stata) or a saved project"
_ANALYSES = {
    "regression": "**Regression** → fit a plane, and see its matrices",
    "pca": "**PCA** → find the main components",
    "classification": "**Classification** → tune LogitBoost against its rivals",
}


def draw(page: Page) -> None:
    data = page.data
    with st.container():
        if page.look.presenting:
            show([note(data.title)])  # the sidebar, which names the table, is hidden
        elif data.work.file is not None:
            _line(describe_reading(data.loaded))
        elif current_visitor().workspace.current is None:
            _welcome(data.title)
        else:
            _line(f"Showing the example {quoted(data.title)}.")
    with st.container():
        show_refused("table")
        standing = tuple(notice for notice in data.loaded.notices if not _mended(data, notice))
        reading_options("table", data.work.id, data.work.file, replace(data.loaded, notices=standing))


def _mended(data: Dataset, notice: ReadingNotice) -> bool:
    """Whether it tells of words among numbers that have all been edited away."""
    if notice.code != "strays":
        return False
    [remedy] = notice.answers.values()
    names = cast("list[str]", remedy["strays_as_missing"])
    return all(data.prepared.reads_as_numbers(name) for name in names if name in data.raw)


def _line(said: str) -> None:
    with st.container(key="uploader-line", horizontal=True, vertical_alignment="center"):
        show([note(said)])
        table_uploader(_UPLOAD, label_visibility="collapsed", width=240)
        paste_button()


def _welcome(example: str) -> None:
    show([Text(_WELCOME.format(example=quoted(example)), "welcome")])
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="bottom")
    with left, st.container(horizontal=True, vertical_alignment="bottom"):
        table_uploader(_UPLOAD)
        paste_button()
    links = right.container(gap="xxsmall", key="analyses")
    for name, label in _ANALYSES.items():
        link_to(name, label, links)
