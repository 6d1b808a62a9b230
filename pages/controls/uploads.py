"""The uploaders, and what they say of a file that could not be read."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
import streamlit as st

from core.problems import quoted
from core.tables import AmbiguityError
from pages.document.escaping import markdown
from pages.render.display import show_error
from pages.server.visitor import Role
from pages.workspace.state import TableWork, Workspace

from .arrivals import dismiss, receive, reread
from .binder import bind_afresh
from .session import change, change_table, current_visitor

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


def cases_uploader(table: TableWork, label: str, **look: Any) -> None:
    _uploader("cases", table.id, label, lambda _: remove_second_file(table), look)


def remove_second_file(table: TableWork) -> None:
    update = msgspec.structs.replace
    change_table("Removing the new cases", table, lambda work: update(work, cases=update(work.cases, file=None)))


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
    shown: list[tuple[str, str]] = []

    def holds(token: tuple[str, str]) -> bool:
        visitor = current_visitor()
        waiting = visitor.arrivals.get(role)
        if token[1] in visitor.workspace.digests or (waiting is not None and waiting.file.digest == token[1]):
            shown.append(token)
        return bool(shown)

    def changed(sent: Any) -> tuple[str, str] | None:
        """Returns the id of the upload that the widget shows, and its digest."""
        if sent is None:
            dismiss(role)
            for _, digest in shown:
                on_remove(digest)
            return None
        if shown and shown[0][0] == sent.file_id:
            return shown[0]
        return sent.file_id, receive(role, sent.name, sent.getvalue(), table_id)

    st.file_uploader(
        markdown(label), help=_LIMITS, **bind_afresh(f"uploader.{role}.{table_id}", holds, changed), **look
    )
