"""The table itself: to read, edit and download."""

import streamlit as st

from core.tables.export import to_csv
from pages.controls.editors import MAX_EDITED_ROWS, MAX_GRID_COLUMNS, cell_editor, grid
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.render.display import download
from pages.workspace.dataset import Dataset
from pages.workspace.options import NoOptions


def _draw(page: Page, data: Dataset, _: Form[NoOptions]) -> None:
    if len(data.raw) > MAX_EDITED_ROWS:
        preview = data.frame.iloc[:MAX_EDITED_ROWS, :MAX_GRID_COLUMNS]
        st.dataframe(**grid(preview), hide_index=True, height=340)
        st.caption(f"The first {len(preview):,} of {len(data.frame):,} rows.")
    cell_editor(page, height=340)
    if data.frame.shape[1] > MAX_GRID_COLUMNS:
        st.caption(f"The first {MAX_GRID_COLUMNS} of {data.frame.shape[1]:,} columns.")
    row = st.container(horizontal=True)
    download("Download the table as read", lambda: to_csv(data.raw), "table.csv", place=row)
    if data.work.steps:
        download("Download it with the changes", lambda: to_csv(data.frame), "changed table.csv", place=row)


TABLE = Tab("table", "Table", NoOptions, draw=_draw)
