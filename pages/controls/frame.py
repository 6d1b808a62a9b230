"""What every run does before its page: find the visitor, settle what they sent, and offer Undo and Save."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import PurePath

import streamlit as st

from core.problems import InputError
from core.progress import Cancelled
from pages.document.escaping import markdown
from pages.document.look import Look
from pages.render.copying import mount_copying
from pages.render.display import download, show_error
from pages.render.styles import show_presenting_styles, show_styles
from pages.workspace.link import named_table
from pages.workspace.options import resolve
from pages.workspace.project import SUFFIX, save_project
from pages.workspace.state import Choices, merged

from .arrivals import receive_from_course, settle_arrivals
from .binder import mark_delivered
from .forms import Form
from .proposals import settle_proposal
from .session import arrive, change, claim_linked_file, current_visitor, follow_own_link, tell_browser, unfollowed_link


def run_in_frame(name: str, run_page: Callable[[], None]) -> None:
    # These containers are always there, so that what follows keeps its place, and charts are not remounted.
    unseen, waiting = st.container(key="unseen"), st.container(key="messages-waiting")
    with unseen:
        known = arrive(name)
    show_styles()
    if not known:
        import_module(f"pages.{name}")  # while the browser answers
        return
    with waiting:
        _fetch_linked_file()
        settle_arrivals()
        # A link waits for its file, which may need an answer first.
        if not any(arrival.course for arrival in current_visitor().arrivals.values()):
            follow_own_link(name)
        settle_proposal()
    if preferences().values.presenting:  # which the link may just have said
        show_presenting_styles()
    with unseen:
        tell_browser(name)
        mount_copying()
    _project_buttons(name)
    with showing_failures():
        run_page()
    mark_delivered()


def preferences() -> Form[Look]:
    def save(label: str, changes: Choices) -> None:
        change(label, lambda workspace: workspace.looking(preferences=merged(workspace.view.preferences, changes)))

    stored = current_visitor().workspace.view.preferences
    return Form("preferences", resolve(Look, stored), stored, save)


@contextmanager
def showing_failures() -> Iterator[None]:
    """Work that cannot be done, or that the user stopped, says so in its place and leaves the rest of the page."""
    try:
        yield
    except InputError as error:
        show_error(error)
    except Cancelled:
        st.info("This was cancelled. Change an option, or start it again.")
        st.button("Start again", on_click=current_visitor().jobs.drop_unfinished)


def _fetch_linked_file() -> None:
    visitor, (name, reading) = current_visitor(), named_table(unfollowed_link())
    # No example has a suffix.
    if "." in name and visitor.workspace.named_in_link(name) is None and claim_linked_file():
        receive_from_course(name, reading)


def _project_buttons(page: str) -> None:
    visitor = current_visitor()
    history, workspace, files = visitor.history, visitor.workspace, visitor.files
    file = workspace.table_on(page).file

    def step(*, back: bool) -> None:
        latest = current_visitor().history
        if changes := latest.past if back else latest.future:
            visitor.move_to(latest.undone() if back else latest.redone())
            st.toast(markdown(f"{'Undone' if back else 'Redone'}: {changes[-1].label}"), duration=2)

    def saved() -> None:
        visitor.saved = workspace

    row = st.container(key="project", horizontal=True, vertical_alignment="center", width="content")
    row.button("Undo", "undo", on_click=step, kwargs={"back": True}, disabled=not history.past, type="tertiary")
    row.button("Redo", "redo", on_click=step, kwargs={"back": False}, disabled=not history.future, type="tertiary")
    download(
        "Save project",
        lambda: save_project(workspace, files),
        (PurePath(file.name).stem if file else "project") + SUFFIX,
        place=row,
        on_click=saved,
        type="tertiary",
    )
