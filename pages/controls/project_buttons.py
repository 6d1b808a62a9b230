"""Undo, Redo and Save project."""

from pathlib import PurePath

import streamlit as st

from pages.render.display import download
from pages.workspace.project import SUFFIX, save_project

from .session import current_visitor, undo


def project_buttons(page: str) -> None:
    visitor = current_visitor()
    history, workspace, files = visitor.history, visitor.workspace, visitor.files
    file = workspace.table_on(page).file

    def saved() -> None:
        visitor.saved = workspace

    row = st.container(key="project", horizontal=True, vertical_alignment="center", width="content")
    row.button("Undo", "undo", on_click=undo, args=(1,), disabled=not history.past, type="tertiary")
    row.button("Redo", "redo", on_click=undo, args=(-1,), disabled=not history.future, type="tertiary")
    download(
        "Save project",
        lambda: save_project(workspace, files),
        (PurePath(file.name).stem if file else "project") + SUFFIX,
        place=row,
        on_click=saved,
        type="tertiary",
    )
