"""A long fit on a thread of its own, so that a click neither restarts it nor waits for it."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from core.problems import Cancelled

from .belongings import belongings

Value = TypeVar("Value")
Progress = Callable[[float], None]

_SHARED_RESULTS = 12
_shared: OrderedDict[str, Any] = OrderedDict()
_shared_lock = Lock()


class Job(Generic[Value]):
    def __init__(self, key: str, work: Callable[[Progress], Value]) -> None:
        self.key, self.done, self.cancelled = key, 0.0, False
        self.future: Future[Value] = Future()
        Thread(target=self._run, args=(work,), name="fit", daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = not self.future.done()

    def _run(self, work: Callable[[Progress], Value]) -> None:
        try:
            self.future.set_result(work(self._hear))
        except Exception as error:
            self.future.set_exception(error)

    def _hear(self, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = done


def in_background(key: str, work: Callable[[Progress], Value], *, shared: bool) -> Value | None:
    """The result of `work`, with a progress bar meanwhile; None if the visitor cancelled it.

    A visitor has one job, so a new key cancels the fit that it replaces.
    """
    own, place = belongings(), st.empty()
    if own.job and own.job.key != key:
        own.drop_job()
    with _shared_lock:
        if shared and key in _shared:
            _shared.move_to_end(key)
            return cast("Value", _shared[key])
    job = own.job = own.job or Job(key, work)
    if job.cancelled:
        box = place.container()
        box.info("The fit was cancelled. Change an option, or start it again.")
        box.button("Start again", on_click=own.drop_job)
        return None
    if wait([job.future], timeout=0.4).not_done:
        box = place.container()
        bar = box.empty()
        box.button("Cancel", on_click=job.cancel)
        while wait([job.future], timeout=0.1).not_done:
            starting = "Starting. The first fit after installing also compiles, which takes some seconds."
            bar.progress(job.done, f"Fitting and cross-validating: {job.done:.0%}" if job.done else starting)
        place.empty()
    result = cast("Value", job.future.result())
    if shared:
        with _shared_lock:
            _shared[key] = result
            if len(_shared) > _SHARED_RESULTS:
                _shared.popitem(last=False)
    return result
