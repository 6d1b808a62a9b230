"""Work on a thread of its own, so that a click neither restarts it nor waits for it."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any, Generic, TypeVar

from core.progress import Cancelled, listening

Value = TypeVar("Value")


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


class Jobs:
    """A visitor's jobs, finished or not: one in each slot, and one running for each page."""

    def __init__(self) -> None:
        self.by_slot: dict[str, Job[Any]] = {}

    def find_or_start(self, slot: str, key: str, page: str, work: Callable[[], Value]) -> Job[Value]:
        job = self.by_slot.get(slot)
        if job is None or job.key != key:
            self.drop_unfinished(page)
            self.by_slot.pop(slot, None)
            job = self.by_slot[slot] = Job(key, page, work)
        return job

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
