"""Waiting for a job."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import NoReturn, TypeVar

import streamlit as st

from core.progress import Cancelled
from pages.server.jobs import Job

Value = TypeVar("Value")

_QUIET_SECONDS, _UPDATE_SECONDS = 0.5, 0.25


def await_result(job: Job[Value], remark: str = "", before_waiting: Callable[[], None] = lambda: None) -> Value:
    """With progress and a Cancel button, if it takes a while. `remark` explains a slow start."""
    if not job.cancelled and wait([job.future], max(_QUIET_SECONDS - job.seconds, 0)).not_done:
        before_waiting()
        _show_progress(job, remark)
    if job.cancelled:
        raise Cancelled
    return job.future.result()


def _show_progress(job: Job[Value], remark: str) -> NoReturn:
    """It ends in a rerun, so that the results take the places that they always have."""
    row = st.container(horizontal=True, vertical_alignment="center")
    bar = row.container().empty()
    row.button("Cancel", on_click=job.cancel, key=f"cancel.{job.key}")
    while not (job.future.done() or job.cancelled):
        said = f"Working: {job.share_done:.0%}" if job.share_done else f"Working: {job.seconds:.0f} s. {remark}"
        bar.progress(job.share_done, said)
        wait([job.future], _UPDATE_SECONDS)
    st.rerun()
