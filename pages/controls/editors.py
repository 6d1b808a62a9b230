"""Editable grids. Their columns go by position, as Streamlit gives some names a meaning of its own."""

from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from core.numerics.arrays import Integers
from core.problems import InputError
from core.tables.columns import is_numeric
from core.tables.steps import EditCells, Step, edit_cells
from pages.document.escaping import markdown
from pages.document.formats import told_apart
from pages.workspace.dataset import Dataset, digest, source_key

from .binder import bind_afresh
from .page import Page
from .session import refuse

MAX_EDITED_ROWS, MAX_GRID_COLUMNS = 1_000, 200
_LONGEST_HEADING = 32


def grid(frame: pd.DataFrame, *, any_text: bool = False, commas: Collection[str] = ()) -> dict[str, Any]:
    """The `data` and `column_config` for a grid of `frame`. With `any_text`, a level may be spelt anew.

    The numbers of `commas` are shown and typed as text with a decimal comma, which a number's cell would drop.
    """
    config, shown = {}, frame.set_axis([str(position) for position in range(frame.shape[1])], axis=1)
    names = [str(name) for name in frame.columns]
    for position, name, heading in zip(shown.columns, names, told_apart(names, _LONGEST_HEADING), strict=True):
        column, whole = shown[position], None if heading == name else markdown(name)
        if is_numeric(column) and name in commas:
            spelt = column.map(lambda value: f"{value:.12g}".replace(".", ","), na_action="ignore")
            shown[position] = spelt.astype("str")
            config[position] = st.column_config.TextColumn(heading, help=whole, alignment="right")
        elif is_numeric(column):
            config[position] = st.column_config.NumberColumn(heading, help=whole, format="%.12g")
        elif isinstance(column.dtype, pd.CategoricalDtype) and not any_text:
            config[position] = st.column_config.SelectboxColumn(
                heading, help=whole, options=list(column.cat.categories)
            )
        else:
            shown[position] = column.astype("str")
            config[position] = st.column_config.TextColumn(heading, help=whole)
    return {"data": shown, "column_config": config, "placeholder": ""}


def comma_columns(data: Dataset, names: Sequence[str]) -> list[str]:
    """Those that the file writes with a decimal comma."""
    return [name for name in names if data.loaded.notation.mark(data.prepared.origins.get(name, name)) == ","]


def cell_editor(
    page: Page, columns: Sequence[str] | None = None, height: int = 400, rows: Integers | None = None
) -> None:
    """Edits flow into every analysis. `rows` are positions in the file: by default, the first that the filters keep."""
    data = page.data
    table, kept = data.prepared.unfiltered, data.prepared.kept_rows
    positions = kept[:MAX_EDITED_ROWS] if rows is None else rows
    wanted = table.columns if columns is None else filter(None, [data.profile.row_names, *columns])
    names = list(dict.fromkeys(wanted))[:MAX_GRID_COLUMNS]
    frame = table[names].iloc[positions].set_axis(pd.Index(positions + 1))
    shown = grid(frame, any_text=True, commas=comma_columns(data, names))

    def edited(state: dict[str, Any]) -> object:
        """The grid reports all its edits each time. Returns the steps that it expects to stand."""
        cells = {
            (int(positions[int(row)]), names[int(position)]): value
            for row, changed in state["edited_rows"].items()
            for position, value in changed.items()
            if not _same(shown["data"].iat[int(row), int(position)], value)
        }
        try:
            steps = edit_cells(data.prepared, data.work.steps, cells)
        except InputError as error:
            refuse(error)
            return error
        page.change_steps("Editing a cell", lambda _: steps)
        return steps

    # A refused or undone edit must leave the grid too.
    tie = bind_afresh(
        f"editor.{data.work.id}.{digest(source_key(data.work), names, positions.tobytes())}",
        lambda expected: expected == data.work.steps,
        edited,
    )
    st.data_editor(
        **shown,
        disabled=["_index", *(str(place) for place, name in enumerate(names) if name not in data.prepared.origins)],
        hide_index=rows is None,
        height=height if len(frame) > 9 else "content",
        **tie,
    )
    row = st.container(horizontal=True, vertical_alignment="center")
    row.caption("Double-click a cell to change it.")
    if rows is None and len(positions) < len(kept):
        row.caption(f"These are the first {len(positions):,} rows. The Data page has the rest.")
    if any(isinstance(step, EditCells) for step in data.work.steps):
        row.button("Reset the edits", on_click=page.change_steps, args=("Resetting the edits", _without_edits))


def _without_edits(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple(step for step in steps if not isinstance(step, EditCells))


def _same(cell: Any, typed: object) -> bool:
    return bool(typed in (None, "") if pd.isna(cell) else cell == typed)
