"""The top of the Data page: what this is, the uploader, and the way on."""

import streamlit as st

from core.problems import quoted
from pages.controls.page import Page
from pages.controls.reading_options import reading_options
from pages.controls.reading_paste import paste_button
from pages.controls.shell import link_to
from pages.controls.uploads import show_refused, table_uploader
from pages.document.blocks import Text, note
from pages.document.reading import describe_reading
from pages.render.display import show

_WELCOME = """Regression, principal components and classification, with the mathematics in view.
Upload a table, or go straight to an analysis: each opens on a worked example."""
_ANALYSES = {
    "regression": "**Regression** → fit a plane, and see its matrices",
    "pca": "**PCA** → find the main components",
    "classification": "**Classification** → tune LogitBoost against its rivals",
}


def draw(page: Page) -> None:
    data = page.data
    show([Text(_WELCOME, "welcome")])
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="bottom")
    with left:
        table_uploader("Upload a table (CSV, TXT, Excel, ODS, SPSS or Stata) or a saved project")
        paste_button()
    links = right.container(gap="xxsmall", key="analyses")
    for name, label in _ANALYSES.items():
        link_to(name, label, links)
    with st.container():
        show_refused("table")
        if data.work.file is not None:
            show([Text(f"{quoted(data.title)}. {describe_reading(data.loaded)}")])
        else:
            show([note(f"Showing the example {quoted(data.title)}.")])
        reading_options("table", data.work.id, data.work.file, data.loaded)
