"""Work that every visitor shares. Only that of the unchanged examples is ever put here."""

from collections.abc import Callable
from threading import RLock
from typing import Any, TypeVar

from cachetools import LRUCache

from .worker import BUDGET, Worker

Value = TypeVar("Value")

MAX_BYTES = min(BUDGET.limit / 8, 400 * 2**20)
# What a result that asked for no memory is taken to hold.
_LEAST_BYTES = 2**18


class SharedWork:
    def __init__(self, max_bytes: float) -> None:
        self._running: dict[str, Worker[Any]] = {}
        self._finished: LRUCache[str, Worker[Any]] = LRUCache(max_bytes, _size)
        self._lock = RLock()

    def find_or_start(self, key: str, work: Callable[[], Value]) -> Worker[Value]:
        with self._lock:
            worker = self._finished.get(key) or self._running.get(key)
            if worker is None or not worker.join():
                worker = self._running[key] = Worker(work)
                worker.future.add_done_callback(lambda _: self._keep(key, worker))
            return worker

    def finished(self, key: str) -> Any:
        """The result, or None if it is not kept. It never waits, so other work may ask."""
        with self._lock:
            worker = self._finished.get(key)
        return None if worker is None else worker.future.result()

    def clear(self) -> None:
        with self._lock:
            self._finished.clear()

    def _keep(self, key: str, worker: Worker[Any]) -> None:
        with self._lock:
            if self._running.get(key) is worker:
                del self._running[key]
            succeeded = not worker.future.cancelled() and worker.future.exception() is None
            if succeeded and _size(worker) <= self._finished.maxsize:
                self._finished[key] = worker


def _size(worker: Worker[Any]) -> float:
    return max(worker.bytes_asked, _LEAST_BYTES)


SHARED = SharedWork(MAX_BYTES)
