"""Ending the session of a visitor who has gone, and handing their memory back to the system."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .belongings import Belongings, belongings

_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3

# Arrow's allocator keeps freed memory, and glibc up to 64 MB of it in each thread's pool.
pa.set_memory_pool(pa.system_memory_pool())
if _LIBC:
    _LIBC.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
    _LIBC.mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)


@dataclass(frozen=True)
class _Visit:
    session_id: str
    own: Belongings
    clearers: tuple[Callable[[], None], ...]


def note_presence() -> None:
    if context := get_script_run_ctx():
        # An idle Streamlit holds on to its last session, so that must be emptied as well as closed.
        state = context.session_state._state
        clearers = (
            state.clear,
            state._new_widget_state.widget_metadata.clear,
            context.fragment_storage.clear,
        )
        _while_connected(_Visit(context.session_id, belongings(), clearers))


def _disconnected(visit: _Visit) -> None:
    """Streamlit lets a dropped connection resume for a while, but would end the session only when another ends."""
    visit.own.drop_unfinished()
    with suppress(RuntimeError):  # off the server's loop, this is a cleared cache and no disconnection
        wait = st.get_option("server.disconnectedSessionTTL") - 1
        visit.own.cancel_release = asyncio.get_running_loop().call_later(wait, _release, visit).cancel


@st.cache_resource(scope="session", on_release=_disconnected, show_spinner=False)
def _while_connected(_visit: _Visit) -> _Visit:
    _visit.own.cancel_release()
    return _visit


def _release(visit: _Visit) -> None:
    if get_instance().is_active_session(visit.session_id):
        return
    get_instance().close_session(visit.session_id)
    had_files = any(upload.file or upload.refused for upload in visit.own.uploads.values())
    for clear in (*visit.clearers, visit.own.uploads.clear, visit.own.drop_results):
        clear()
    # A full collection stalls everyone for a moment, which only a file's memory is worth.
    if had_files:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        if _LIBC:
            _LIBC.malloc_trim(0)
