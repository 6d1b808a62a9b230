"""The rows of a file that were set aside: seeing them, restoring one, and leaving out another."""

from functools import partial

import streamlit as st

from core.problems import counted
from core.tables import LoadedTable
from core.tables.reading.table import Reason

from .reading_form import ReadingForm

MAX_ROWS_LISTED = 12
_MAX_CHARACTERS = 90
_REASONS: dict[Reason, str] = {
    "title_rows": "above the table",
    "units_row": "units",
    "header_rows": "part of the header",
    "repeated_header": "the header again",
    "comments": "a comment",
    "footnotes": "below the table",
    "totals": "a total or an average",
    "marks": "maximum marks",
    "dropped": "left out by you",
}


def rows_set_aside(form: ReadingForm, table: LoadedTable) -> None:
    def leave_out(row: int | None) -> None:
        if row is not None:
            form.change(**form.options.dropping([int(table.source_rows[row - 1])]))

    # A new widget for each size of table, so that it is empty again after a row has gone.
    tie = form.bind(f"leave_out.{len(table.frame)}", None, leave_out)
    hint = "For a row that is not a case. Give its number in the table below, not in the file."
    st.number_input("Leave out a row", 1, len(table.frame), None, placeholder="Its number", help=hint, width=200, **tie)
    if not table.set_aside:
        return
    # What the user left out comes first, so that it is always in reach.
    listed = sorted(table.set_aside, key=lambda row: (row.reason != "dropped", not row.restorable))[:MAX_ROWS_LISTED]
    with st.container(gap=None, key=f"reading-rows-{form.role}"):
        st.caption("Set aside")
        for row in sorted(listed, key=lambda row: row.row):
            line = st.container(horizontal=True, vertical_alignment="center")
            line.text(f"{table.reading.unit.capitalize()} {row.row:,}, {_REASONS[row.reason]}", width=260)
            cells = " · ".join(" ".join(cell.split()) for cell in row.cells if cell)
            line.text(cells if len(cells) <= _MAX_CHARACTERS else f"{cells[:_MAX_CHARACTERS]}…", width="stretch")
            if row.restorable:
                restore = partial(form.change, **form.options.restoring([row.row]))
                line.button("Restore", on_click=restore, type="tertiary", key=form.key("restore", row.row))
        if unlisted := len(table.set_aside) - len(listed):
            st.caption(f"And {counted(unlisted, 'other')}.")
