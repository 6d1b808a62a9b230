"""The uploaders, and what they say of a file that could not be read."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.problems import quoted
from core.tables import AmbiguityError
from pages.document.escaping import markdown
from pages.render.display import show_error
from pages.server.private import forget_upload
from pages.server.visitor import Role
from pages.workspace.state import SecondRole, TableWork, Workspace

from .arrivals import dismiss, receive, reread
from .binder import bind_afresh
from .session import change, change_table, current_visitor

_UPLOADS = "uploads"  # in the session: the id of each upload that Streamlit holds -> its digest
_LIMITS = "A table may have up to 200 MB. It stays in the server's memory, and is never written to its disk."


def table_uploader(label: str, **look: Any) -> None:
    """It takes a table or a project. Its × removes the table."""

    def removed(digest: str) -> None:
        def without(workspace: Workspace) -> Workspace:
            for table in workspace.uploads:
                if table.file is not None and table.file.digest == digest:
                    workspace = workspace.without_table(table.id)
            return workspace

        change("Removing the table", without)

    _uploader("table", None, label, removed, look)


def second_file_uploader(table: TableWork, role: SecondRole, label: str, **look: Any) -> None:
    def removed(digest: str) -> None:
        if (file := table.second_file(role)) is not None and file.digest == digest:
            remove_second_file(table, role)

    _uploader(role, table.id, label, removed, look)


def remove_second_file(table: TableWork, role: SecondRole) -> None:
    label = "Removing the test file" if role == "test" else "Removing the new cases"
    change_table(label, table, lambda work: work.with_second_file(role, None))


def free_unused_uploads() -> None:
    held = st.session_state.get(_UPLOADS, {})
    for file_id in [file_id for file_id, digest in held.items() if digest not in current_visitor().files]:
        forget_upload(file_id)
        del held[file_id]


def show_refused(role: Role) -> None:
    arrival = current_visitor().arrivals.get(role)
    if arrival is None or arrival.problem is None:
        return
    file = arrival.file
    if isinstance(arrival.problem, AmbiguityError):
        st.warning(markdown(f"A question about {quoted(file.name)}. {arrival.problem}"))
        answers = arrival.problem.answers
    else:
        show_error(f"{quoted(file.name)} cannot be read. {arrival.problem} Nothing else has changed.")
        answers = {}
    row = st.container(horizontal=True)
    for answer, options in answers.items():
        answered = partial(reread, role, file, arrival.table_id, file.reading.changed(**options))
        row.button(markdown(answer), on_click=answered, type="primary", key=f"answer.{role}.{answer}")
    row.button("Dismiss", on_click=dismiss, args=(role,), key=f"dismiss.{role}")


def _uploader(
    role: Role, table_id: str | None, label: str, on_remove: Callable[[str], None], look: dict[str, Any]
) -> None:
    """Several files may be listed, as a box for one could not tell its × from a file being replaced."""
    listed: dict[str, str] = {}  # the id of each upload in the box -> its digest

    def holds(token: dict[str, str]) -> bool:
        visitor = current_visitor()
        if set(token.values()) <= visitor.workspace.digests | visitor.arriving_digests:
            listed.update(token)
        return bool(listed)

    def changed(sent: list[Any] | None) -> dict[str, str] | None:
        now = {
            file.file_id: listed.get(file.file_id) or receive(role, file.name, file.getvalue(), table_id)
            for file in sent or []
        }
        st.session_state.setdefault(_UPLOADS, {}).update(now)
        for digest in set(listed.values()) - set(now.values()):
            if (refused := current_visitor().arrivals.get(role)) and refused.file.digest == digest:
                dismiss(role)
            on_remove(digest)
        return now or None

    tie = bind_afresh(f"uploader.{role}.{table_id}", holds, changed)
    st.file_uploader(markdown(label), accept_multiple_files=True, help=_LIMITS, **tie, **look)
