"""What a step would do, shown while it is typed."""

import pandas as pd
import streamlit as st

from core.tables.steps import EditCells, Filter, ModelColumns, Prepared, RepeatRows, Step
from pages.controls.page import Page
from pages.document.blocks import Block, Table, Text, note, notice_blocks
from pages.document.cards import column_cards
from pages.document.formats import told_apart
from pages.render.display import show

_ROWS, _COLUMNS, _CARDS = 5, 4, 3


def show_preview(page: Page, before: Prepared, step: Step, position: int | None) -> None:
    if isinstance(step, EditCells):
        return
    said, cards, rows = page.remember("preview", page.data, (position, step), lambda: _preview(before, step))
    show(said)
    if rows:
        left, right = st.columns([3, 2])
        right.html(cards)
        with left:
            show(rows)
    elif cards:
        st.html(cards)


def _preview(before: Prepared, step: Step) -> tuple[list[Block], str, list[Block]]:
    """What is to be said, the cards of the columns that the step makes or changes, and a new column's first rows."""
    after = before.preview(step)
    if after.problems:
        return notice_blocks(after.problems.values()), "", []
    notices = notice_blocks(after.notices)
    if isinstance(step, ModelColumns):
        return [note(f"{step.describe()}."), *notices], column_cards(after.frame, list(step.names[:_CARDS])), []
    if isinstance(step, Filter | RepeatRows):
        return [Text(f"The table goes from {len(before.frame):,} to {len(after.frame):,} rows."), *notices], "", []
    used = [name for name in dict.fromkeys(step.uses()) if name in after.frame]
    added = [name for name in used if name not in before.frame]
    if len(added) != 1 or len(used) == 1:
        return notices, column_cards(after.frame, used[-_CARDS:]), []
    # The new column leads, as the last ones may be out of sight.
    names = [*added, *(name for name in used if name not in added)][:_COLUMNS]
    rows = after.frame[names].iloc[:_ROWS].set_axis(told_apart(names, 20), axis=1)
    rows = rows.set_axis(pd.Index(after.rows[:_ROWS] + 1, name="row"))
    return notices, column_cards(after.frame, added), [Table("Preview", rows, statistics=False, downloads=False)]
