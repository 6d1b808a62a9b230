"""The large things that a visitor has on the server, and their release once the visitor has gone."""

import asyncio
import ctypes
import gc
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .background import Job

# Arrow's own allocator keeps freed memory for threads that have ended.
pa.set_memory_pool(pa.system_memory_pool())


@dataclass
class Belongings:
    uploads: dict[str, Any] = field(default_factory=dict)
    jobs: dict[str, Job[Any]] = field(default_factory=dict)
    cancel_release: Callable[[], None] = lambda: None

    def drop_results(self) -> None:
        self.drop_unfinished()
        self.jobs.clear()

    def drop_unfinished(self, page: str | None = None) -> None:
        for slot, job in list(self.jobs.items()):
            if page in (None, job.page) and (job.cancelled or not job.future.done()):
                job.cancel()
                self.jobs.pop(slot, None)


def belongings() -> Belongings:
    if "belongings" not in st.session_state:
        st.session_state["belongings"] = Belongings()
    own: Belongings = st.session_state["belongings"]
    return own


def note_presence() -> None:
    if context := get_script_run_ctx():
        _while_connected(belongings(), context.session_id)


def _disconnected(visit: tuple[Belongings, str]) -> None:
    """Streamlit lets a dropped connection resume for a while, but would end the session only when another ends."""
    own, session_id = visit
    own.drop_unfinished()
    if any(upload.file or upload.refused for upload in own.uploads.values()):
        with suppress(RuntimeError):  # off the server's loop, this is a cleared cache and no disconnection
            wait = st.get_option("server.disconnectedSessionTTL") - 1
            own.cancel_release = asyncio.get_running_loop().call_later(wait, _release, own, session_id).cancel


@st.cache_resource(scope="session", on_release=_disconnected, show_spinner=False)
def _while_connected(_own: Belongings, session_id: str) -> tuple[Belongings, str]:
    _own.cancel_release()
    return _own, session_id


def _release(own: Belongings, session_id: str) -> None:
    if get_instance().is_active_session(session_id):
        return
    get_instance().close_session(session_id)
    own.uploads.clear()
    own.drop_results()
    asyncio.get_running_loop().call_soon(_return_memory, weakref.ref(own), 2)


def _return_memory(own: weakref.ref[Belongings], retry_in: int) -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # An idle Streamlit holds on to its last session until another visitor comes.
    if own() is not None:
        asyncio.get_running_loop().call_later(retry_in, _return_memory, own, min(2 * retry_in, 300))
    # glibc keeps what threads have freed until it is asked.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)
