"""The top of the Data page: what this is, the uploader, and the way on."""

import streamlit as st

from core.problems import quoted
from pages.widgets.blocks import Text, note
from pages.widgets.dataset import main_upload
from pages.widgets.display import show, show_notices
from pages.widgets.page import Page, link_to
from pages.widgets.reading_options import describe_reading, reading_options

_WELCOME = """Regression, principal components and classification, with the mathematics in view.
Upload a table, or go straight to an analysis: each opens on a worked example."""
_ANALYSES = {
    "regression": "**Regression** → fit a plane, and see its matrices",
    "pca": "**PCA** → find the main components",
    "classification": "**Classification** → tune LogitBoost against its rivals",
}


def render(page: Page) -> None:
    show([Text(_WELCOME, "welcome")])
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="bottom")
    upload = main_upload()
    with left:
        upload.uploader("Upload a table: CSV, TSV, TXT, XLSX, XLS or ODS")
    links = right.container(gap="xxsmall", key="analyses")
    for name, label in _ANALYSES.items():
        link_to(name, label, links)
    with st.container():
        upload.show_problem()
        if page.data.file and upload.table:
            show([Text(f"{quoted(page.data.title)}. {describe_reading(upload.table)}")])
            show_notices(upload.table.notices[:12])
        else:
            show([note(f"Showing the example {quoted(page.data.title)}.")])
        if page.data.file or upload.refused:
            reading_options(upload)
