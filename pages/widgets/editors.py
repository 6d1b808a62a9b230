"""Editable grids. Their columns go by position, as Streamlit gives some names a meaning of its own."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from core.tables import prepare_table
from core.tables.columns import is_numeric

from .caching import digest
from .dataset import Dataset

MAX_EDITED_ROWS, MAX_GRID_COLUMNS = 1_000, 200


def grid(frame: pd.DataFrame) -> dict[str, Any]:
    """The `data` and `column_config` for a grid of `frame`."""
    config = {}
    for position, (name, column) in enumerate(frame.items()):
        if is_numeric(column):
            config[str(position)] = st.column_config.NumberColumn(str(name), format="%.12g")
        elif isinstance(column.dtype, pd.CategoricalDtype):
            config[str(position)] = st.column_config.SelectboxColumn(str(name), options=list(column.cat.categories))
        else:
            config[str(position)] = st.column_config.TextColumn(str(name))
    return {"data": frame.set_axis(list(config), axis=1), "column_config": config, "placeholder": ""}


def cell_editor(data: Dataset, columns: Sequence[str] | None = None, height: int = 400) -> None:
    """Edits flow into every analysis. The grid has all rows, whatever the filter keeps."""
    if len(data.raw) > MAX_EDITED_ROWS:
        st.caption(f"Cells can be edited in tables of up to {MAX_EDITED_ROWS:,} rows.")
        return
    names = list(
        data.raw.columns if columns is None else dict.fromkeys(filter(None, [data.profile.row_names, *columns]))
    )[:MAX_GRID_COLUMNS]
    shape = {part: data.changes[part] for part in ("kinds", "levels") if part in data.changes}
    key = "editor." + digest(data.scope, data.file and data.file.options, names, shape, st.session_state.get("resets"))
    # The grid reports its edits against the table that it first showed, so that table stays while it does.
    if key not in st.session_state or st.session_state.get("editor_start", [None])[0] != key:
        edits = data.changes.get("edits", [])
        st.session_state["editor_start"] = (key, edits, prepare_table(data.raw, edits=edits, **shape)[names])
    _, earlier, shown = st.session_state["editor_start"]

    def edited() -> None:
        cells = {(row, name): value for row, name, value in earlier}
        for row, changed in st.session_state[key]["edited_rows"].items():
            cells |= {(int(row), names[int(position)]): value for position, value in changed.items()}
        data.change(edits=[[row, name, value] for (row, name), value in cells.items()])

    def reset() -> None:
        st.session_state["resets"] = st.session_state.get("resets", 0) + 1
        data.change(edits=[])

    st.data_editor(
        **grid(shown), key=key, on_change=edited, hide_index=True, height=height if len(shown) > 9 else "content"
    )
    row = st.container(horizontal=True, vertical_alignment="center")
    row.caption("Double-click a cell to change it.")
    row.button("Reset the edits", on_click=reset, disabled="edits" not in data.changes)
