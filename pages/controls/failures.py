"""What stands in the place of work that failed or was cancelled."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.problems import InputError
from core.progress import Cancelled
from pages.render.display import show_error

from .session import current_visitor


@contextmanager
def showing_failures() -> Iterator[None]:
    """Work that cannot be done, or that was stopped, says so in its place and leaves the rest of the page."""
    try:
        yield
    except InputError as error:
        show_error(error)
    except Cancelled as stopped:
        if str(stopped):
            show_error(str(stopped))
        else:
            st.info("This was cancelled. Change an option, or start it again.")
        st.button("Start again", on_click=current_visitor().jobs.drop_unfinished)
