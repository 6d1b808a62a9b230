"""Waiting for a job."""

from concurrent.futures import wait
from dataclasses import dataclass
from typing import NoReturn, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.server.jobs import Job
from pages.server.worker import CORES

Value = TypeVar("Value")

_QUIET_SECONDS, _UPDATE_SECONDS, _GLANCE_SECONDS = 0.4, 0.25, 0.025
_UPDATE_SECONDS_IN_A_CROWD = 1.0
_HELD_UP = {
    "memory": "Waiting for other work on the server to end, as there is not the memory for both.",
    "cores": "The server is busy, so this takes turns with other work.",
}


@dataclass
class Meanwhile:
    """What a page shows while it waits. This one shows nothing beside the progress bar."""

    remark: str = ""  # why the start may be slow

    def begin(self, buttons: DeltaGenerator) -> None:
        """Once, before Cancel is drawn among the `buttons`."""

    def update(self, unfinished: object) -> str | None:
        """Show what the work has published, and say how far it has got."""


def await_result(job: Job[Value], meanwhile: Meanwhile) -> Value:
    """With progress and a Cancel button, if it takes a while."""
    if not (job.future.done() or job.cancelled) and wait([job.future], max(_QUIET_SECONDS - job.seconds, 0)).not_done:
        _show_progress(job, meanwhile)
    return job.result()


def _show_progress(job: Job[Value], meanwhile: Meanwhile) -> NoReturn:
    """It ends in a rerun, so that the results take the places that they always have."""
    row = st.container(horizontal=True, vertical_alignment="center")
    bar = row.container().empty()
    meanwhile.begin(row)
    row.button("Cancel", on_click=job.cancel, key=f"cancel.{job.key}")
    while not (job.future.done() or job.cancelled):
        worker = job.worker
        said = meanwhile.update(worker.unfinished) if worker.unfinished is not None else None
        if said is None and worker.share_done:
            said = f"Working: {worker.share_done:.0%}."
        elif said is None:
            said = f"Working: {job.seconds:.0f} s. {meanwhile.remark}"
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
