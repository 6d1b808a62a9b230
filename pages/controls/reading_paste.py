"""A block of cells from a spreadsheet, pasted as a table."""

from itertools import count

import streamlit as st

from .arrivals import receive
from .session import current_visitor

_CELLS = "pasted-cells"


def paste_button() -> None:
    popover = st.popover("Paste cells", icon=":material/content_paste:", key="paste", on_change="rerun")
    with popover.form("paste-form", clear_on_submit=True, border=False):
        hint = "Copy a block of cells from a spreadsheet, with the column names, and paste it here."
        st.text_area("Cells", height=180, width=460, placeholder=hint, label_visibility="collapsed", key=_CELLS)
        st.form_submit_button("Use as a table", on_click=_use_cells, type="primary")


def _use_cells() -> None:
    if not (cells := st.session_state[_CELLS]).strip():
        return
    taken = {table.file.name for table in current_visitor().workspace.uploads if table.file}
    name = next(name for number in count(1) if (name := f"Pasted table {number}.tsv") not in taken)
    receive("table", name, cells.encode(errors="replace"))
    st.session_state["paste"] = False
