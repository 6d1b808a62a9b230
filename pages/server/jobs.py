"""What each visitor is waiting for, or has had worked out."""

import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from core.progress import Cancelled

from .caches import SHARED
from .worker import Worker

Value = TypeVar("Value")


class Job(Generic[Value]):
    """One visitor's claim on a worker. `key` says what is being worked out, and `page` for which page."""

    def __init__(self, key: str, page: str, worker: Worker[Value]) -> None:
        self.key, self.page, self.worker, self.future = key, page, worker, worker.future
        self._withdrawn = False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.worker.began

    @property
    def cancelled(self) -> bool:
        return self._withdrawn or self.future.cancelled()

    def cancel(self) -> None:
        if not (self._withdrawn or self.future.done()):
            self._withdrawn = True
            self.worker.leave()

    def result(self) -> Value:
        """Raises `Cancelled`, with the reason if it was the server that refused."""
        if self.cancelled:
            raise Cancelled(self.worker.refusal or "")
        return self.future.result()


class Jobs:
    """A visitor's jobs, finished or not: one in each slot, and one running for each page."""

    def __init__(self) -> None:
        self.by_slot: dict[str, Job[Any]] = {}
        self.last_used = time.monotonic()
        self._left_over: dict[Callable[[], Any], Any] = {}

    @property
    def running(self) -> bool:
        return any(not job.future.done() for job in list(self.by_slot.values()))

    def find_or_start(
        self, slot: str, key: str, page: str, work: Callable[[], Value], *, shared: bool = False
    ) -> Job[Value]:
        """Work that is `shared` is done once for all visitors."""
        job, self.last_used = self.by_slot.get(slot), time.monotonic()
        if job is None or job.key != key:
            self.drop_unfinished(page)
            self.by_slot.pop(slot, None)
            job = self.by_slot[slot] = Job(
                key, page, SHARED.find_or_start(slot + key, work) if shared else Worker(work)
            )
        return job

    def left_over(self, kind: Callable[[], Value]) -> Value:
        """The one object of this kind, in which a job leaves what the next may use."""
        return cast("Value", self._left_over.setdefault(kind, kind()))

    def change_key(self, slot: str, key: str) -> None:
        """For a result that is known to be the same under another key."""
        if job := self.by_slot.get(slot):
            job.key = key

    def drop_unfinished(self, page: str | None = None) -> None:
        for slot, job in list(self.by_slot.items()):
            if page in (None, job.page) and (job.cancelled or not job.future.done()):
                job.cancel()
                self.by_slot.pop(slot, None)

    def clear(self) -> None:
        self.drop_unfinished()
        self.by_slot.clear()
        self._left_over.clear()
