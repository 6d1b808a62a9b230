"""Work on a thread of its own, so that a click neither restarts it nor waits for it."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, NoReturn, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState

from core.progress import Cancelled, listening

Value = TypeVar("Value")

_QUIET_SECONDS, _UPDATE_SECONDS, _DEAF_SECONDS = 0.5, 0.25, 0.75


class Job(Generic[Value]):
    """`key` says what is being worked out, and `page` for which page."""

    def __init__(self, key: str, page: str, work: Callable[[], Value]) -> None:
        self.key, self.page, self.began = key, page, time.monotonic()
        self.share_done, self.cancelled = 0.0, False
        self.future: Future[Value] = Future()
        Thread(target=self._run, args=(work,), name="job", daemon=True).start()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    def cancel(self) -> None:
        self.cancelled |= not self.future.done()

    def _run(self, work: Callable[[], Value]) -> None:
        try:
            with listening(self._hear):
                self.future.set_result(work())
        except Cancelled:
            self.future.cancel()
        except Exception as error:
            self.future.set_exception(error)

    def _hear(self, share_done: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.share_done = share_done or self.share_done


def await_result(job: Job[Value], restart: Callable[[], None], remark: str) -> Value:
    """With progress and a Cancel button, if it takes a while. `remark` explains a slow start."""
    if not job.cancelled and wait([job.future], max(_QUIET_SECONDS - job.seconds, 0)).not_done:
        _show_progress(job, remark)
    if job.cancelled:
        st.info("This was cancelled. Change an option, or start it again.")
        st.button("Start again", on_click=restart)
        st.stop()
    return job.future.result()


def _show_progress(job: Job[Value], remark: str) -> NoReturn:
    """It ends in a rerun, so that the results take the places that they always have."""
    row = st.container(horizontal=True, vertical_alignment="center")
    bar = row.container().empty()
    row.button("Cancel", on_click=job.cancel, key=f"cancel.{job.key}")
    # A click inside a tab does not interrupt a run, and is heard only when the next one starts.
    until = job.seconds + _DEAF_SECONDS if ThreadState.get().fragment_id else math.inf
    while job.seconds < until and not (job.future.done() or job.cancelled):
        said = f"Working: {job.share_done:.0%}" if job.share_done else f"Working: {job.seconds:.0f} s. {remark}"
        bar.progress(job.share_done, said)
        wait([job.future], _UPDATE_SECONDS)
    st.rerun()
