"""Waiting for a job."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import Any, NoReturn, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.server.jobs import Job
from pages.server.worker import CORES

Value = TypeVar("Value")
OnWait = Callable[[DeltaGenerator], None]  # called once as the wait begins, with the row that holds the progress bar
OnPublished = Callable[[Any], str]  # shows what the work has published so far, and says how far it has got

_QUIET_SECONDS, _UPDATE_SECONDS, _GLANCE_SECONDS = 0.4, 0.25, 0.025
_UPDATE_SECONDS_IN_A_CROWD = 1.0
_HELD_UP = {
    "memory": "Waiting for other work on the server to end, as there is not the memory for both.",
    "cores": "The server is busy, so this takes turns with other work.",
}


def await_result(
    job: Job[Value], remark: str = "", on_wait: OnWait | None = None, on_published: OnPublished | None = None
) -> Value:
    """With progress and a Cancel button, if it takes a while. The `remark` says why the start may be slow."""
    if not (job.future.done() or job.cancelled) and wait([job.future], max(_QUIET_SECONDS - job.seconds, 0)).not_done:
        _show_progress(job, remark, on_wait, on_published)
    return job.result()


def _show_progress(job: Job[Value], remark: str, on_wait: OnWait | None, on_published: OnPublished | None) -> NoReturn:
    """It ends in a rerun, so that the results take the places that they always have."""
    row = st.container(horizontal=True, vertical_alignment="center")
    bar = row.container().empty()
    if on_wait:
        on_wait(row)
    row.button("Cancel", on_click=job.cancel, key=f"cancel.{job.key}")
    while not (job.future.done() or job.cancelled):
        worker = job.worker
        if on_published and worker.unfinished is not None:
            said = on_published(worker.unfinished)
        elif worker.share_done:
            said = f"Working: {worker.share_done:.0%}."
        else:
            said = f"Working: {job.seconds:.0f} s. {remark}"
        bar.progress(worker.share_done, f"{said} {_HELD_UP[reason]}" if (reason := worker.held_up_by) else said)
        _pause(job)
    st.rerun()


def _pause(job: Job[Value]) -> None:
    """The first thing that the work publishes cuts it short."""
    if job.worker.unfinished is not None:
        wait([job.future], _UPDATE_SECONDS_IN_A_CROWD if CORES.crowded else _UPDATE_SECONDS)
        return
    for _ in range(round(_UPDATE_SECONDS / _GLANCE_SECONDS)):
        if wait([job.future], _GLANCE_SECONDS).done or job.worker.unfinished is not None:
            return
