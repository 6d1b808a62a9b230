"""The offer that a revised copy of a file takes over the work on the old one."""

import msgspec
import streamlit as st

from core.problems import quoted
from pages.document.escaping import markdown
from pages.document.formats import choice_words
from pages.workspace.dataset import Dataset, digest, source_key, title_of
from pages.workspace.revision import likely_renamed, with_renamed_columns
from pages.workspace.state import TableWork

from .arrivals import take_over
from .computing import load_dataset, remember
from .session import change_table, current_visitor
from .table_picker import is_lost, upload_titles


def offer_takeover(data: Dataset) -> None:
    table, workspace = data.work, current_visitor().workspace
    old = workspace.table(table.revises)
    if old is None or old.file is None:
        return
    name = upload_titles(workspace).get(old.id, title_of(old))
    box = st.container(border=True)
    row = box.container(horizontal=True, vertical_alignment="center")
    with box:
        renamed = {} if is_lost(old) else _match_columns(data, old)
    row.text(f"This looks like a revised copy of {quoted(name)}.", width="stretch")
    matched = with_renamed_columns(old, renamed)
    row.button("Take over its steps and models", on_click=take_over, args=(table, matched), type="primary")
    declined = ("Starting afresh", table, lambda work: msgspec.structs.replace(work, revises=None))
    row.button("Start afresh", on_click=change_table, args=declined)


def _match_columns(new: Dataset, old: TableWork) -> dict[str, str]:
    """Asks what became of each old column that is missing, if there are new ones. Gives the old names by the new."""
    before, key = load_dataset(old), digest(source_key(new.work), source_key(old))
    likely, added = remember("renamed", key, lambda: likely_renamed(new, before), shared=False, page="table")
    if not likely:
        return {}
    row, words, renamed = st.container(horizontal=True), {"": "(it is gone)", **choice_words(added)}, dict[str, str]()
    for old_name, guess in likely.items():
        free = [name for name in words if name not in renamed]
        chosen = row.selectbox(
            markdown(f"{quoted(old_name, 40)} is now"),
            free,
            free.index(guess) if guess in free else 0,
            format_func=words.__getitem__,
            key=f"renamed.{digest(key, old_name)}",
            width=300,
        )
        if chosen:
            renamed[chosen] = old_name
    return renamed
