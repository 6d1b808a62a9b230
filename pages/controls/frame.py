"""What every run does before its page: find the visitor, settle what they sent, and offer Undo and Save."""

from collections.abc import Callable
from importlib import import_module

import streamlit as st

from pages.render.styles import show_presenting_styles
from pages.server.worker import CORES
from pages.workspace.link import named_table

from .arrivals import receive_from_course, settle_arrivals
from .binder import mark_delivered
from .failures import showing_failures
from .preferences import preferences
from .project_buttons import project_buttons
from .proposals import settle_proposal
from .session import arrive, claim_linked_file, current_visitor, follow_own_link, tell_browser, unfollowed_link
from .uploads import free_unused_uploads


def run_in_frame(name: str, run_page: Callable[[], None]) -> None:
    CORES.note_click()
    # These containers are always there, so that what follows keeps its place, and charts are not remounted.
    unseen, waiting = st.container(key="unseen"), st.container(key="messages-waiting")
    with unseen:
        known = arrive(name)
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
    free_unused_uploads()
    if preferences().values.presenting:  # which the link may just have said
        show_presenting_styles()
    with unseen:
        tell_browser(name)
    project_buttons(name)
    with showing_failures():
        run_page()
    mark_delivered()


def _fetch_linked_file() -> None:
    visitor, (name, reading) = current_visitor(), named_table(unfollowed_link())
    # No example has a suffix.
    if "." in name and visitor.workspace.named_in_link(name) is None and claim_linked_file():
        receive_from_course(name, reading)
