"""Which table is in use: the picker, and a table that the server has lost."""

from collections import Counter
from contextlib import suppress

import streamlit as st

from core.examples import EXAMPLES
from core.problems import InputError, quoted
from core.tables import ReadingOptions
from pages.document.escaping import markdown
from pages.workspace.course import course_contents, course_files
from pages.workspace.dataset import title_of
from pages.workspace.state import TableWork, Workspace

from .arrivals import receive_from_course
from .binder import bind
from .session import change, current_visitor
from .uploads import show_refused, table_uploader

_EACH_PAGE = "teaching"


def pick_table() -> None:
    workspace = current_visitor().workspace
    unopened = {f"course:{name}": name for name in course_files() if workspace.named_in_link(name) is None}
    titles = upload_titles(workspace) | unopened | {_EACH_PAGE: "Each page's teaching example"}
    titles |= {name: example.title for name, example in EXAMPLES.items()}

    def picked(choice: str) -> None:
        if choice in unopened:
            receive_from_course(unopened[choice], ReadingOptions())
        elif choice == _EACH_PAGE or current_visitor().workspace.table(choice) is not None:
            change("Choosing a table", lambda latest: latest.using(None if choice == _EACH_PAGE else choice))

    tie = bind("picker", workspace.current or _EACH_PAGE, picked, titles)
    st.selectbox("Data", list(titles), format_func=titles.__getitem__, **tie)


def is_lost(table: TableWork) -> bool:
    """Whether the server lacks its file. One of the course is fetched again."""
    visitor = current_visitor()
    if table.file is None or table.file.digest in visitor.files:
        return False
    if table.course is not None:
        with suppress(InputError):
            visitor.files = {**visitor.files, **course_contents(table.course)}
    return table.file.digest not in visitor.files


def remove_button(table: TableWork) -> None:
    st.button(
        "Remove",
        on_click=change,
        args=("Removing the table", lambda workspace: workspace.without_table(table.id)),
        key="remove-table",
        type="tertiary",
    )


def ask_for_lost(table: TableWork) -> None:
    assert table.file is not None
    name = quoted(table.file.name)
    st.warning(
        markdown(
            f"The server no longer has {name}: it was restarted, or this tab was away for long. Upload the file "
            "again, and every step and choice comes back."
        )
    )
    table_uploader(f"Upload {name} again, or a saved project")
    show_refused("table")


def upload_titles(workspace: Workspace) -> dict[str, str]:
    """The latest first. Files of one name are numbered."""
    titles, seen = {}, Counter[str]()
    for table in workspace.uploads:
        title = title_of(table)
        seen[title] += 1
        titles[table.id] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return dict(reversed(titles.items()))
