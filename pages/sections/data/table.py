"""The table as the analyses see it: to read, correct and download, a page of rows at a time."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.numerics.arrays import Integers
from core.tables.export import to_csv
from pages.controls.editors import MAX_EDITED_ROWS, MAX_GRID_COLUMNS, cell_editor
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.render.display import download
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, MultiSelect, Option, Record, Whole, option

MAX_PICKED_ROWS = 1_000


def _rows_in_view(data: Dataset, picked: list[int]) -> Integers:
    """Positions in the file: the picked rows that the filters keep, or else all that they keep."""
    kept = data.prepared.kept_rows
    wanted = np.intersect1d(kept, [row for row in picked if 0 <= row < len(data.raw)]) if picked else kept
    return wanted if len(wanted) else kept


def _first_row(data: Dataset, chosen: "TableOptions") -> Option:
    if len(_rows_in_view(data, chosen.rows)) <= MAX_EDITED_ROWS:
        return Fixed(1)
    return Whole("Start at row", 1, len(data.raw), 1, style="box", step=MAX_EDITED_ROWS)


def _columns(data: Dataset, _: object) -> Option:
    if len(data.profile.names) <= MAX_GRID_COLUMNS:
        return Fixed([])
    return MultiSelect("Columns", data.profile.names, placeholder=f"The first {MAX_GRID_COLUMNS}")


@dataclass(frozen=True)
class TableOptions:
    rows: list[int] = option(Record(list[int], []))  # those that a finding or a selection led to
    first_row: int = option(_first_row)
    shown_columns: list[str] = option(_columns)


def _draw(page: Page, data: Dataset, form: Form[TableOptions]) -> None:
    chosen = form.values
    rows = _rows_in_view(data, chosen.rows)
    start = min(int(np.searchsorted(rows, chosen.first_row - 1)), len(rows) - 1)
    shown = rows[start : start + MAX_EDITED_ROWS]
    form.draw_row("first_row", "shown_columns", width=260)
    if len(rows) < len(data.prepared.kept_rows):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Showing {len(rows):,} of the {len(data.frame):,} rows.")
            st.button("Show all rows", on_click=lambda: form.choose("Showing all rows", rows=None))
    cell_editor(page, chosen.shown_columns or None, height=360, rows=shown)
    if data.prepared.repeats_rows:
        st.caption("A row that a step repeats stands here once.")
    row = st.container(horizontal=True)
    download("Download the table", lambda: to_csv(data.frame), "table.csv", place=row)
    if data.work.steps:
        download("Download it as it was read", lambda: to_csv(data.raw), "as read.csv", place=row)


TABLE = Tab("table", "Table", TableOptions, draw=_draw)
