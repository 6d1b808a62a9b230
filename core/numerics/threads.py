"""Threads for work that releases the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from ..progress import checkpoint
from .lazy import lazy

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 8

_LIMIT: ContextVar[int | None] = ContextVar("thread limit", default=None)


@contextmanager
def thread_limit(count: int | None) -> Iterator[None]:
    """Work inside uses `count` threads unless it asks for a number itself. None changes nothing."""
    token = _LIMIT.set(count if count is not None and count > 0 else _LIMIT.get())
    try:
        with _ONE_BLAS_THREAD if count == 1 else nullcontext():
            yield
    finally:
        _LIMIT.reset(token)


def threads_for(n_rows: int, requested: int | None = None) -> int | None:
    """Work on short columns is over before a thread could start."""
    return requested if n_rows >= 20_000 else 1


def thread_count(requested: int | None = None) -> int:
    """The count asked for; with None or a negative count, the `thread_limit` or else this process's cores."""
    if requested is not None and requested > 0:
        return requested
    if limit := _LIMIT.get():
        return limit
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def map_on_threads(work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None) -> list[Result]:
    """Results in the order of `items`. Each call has its own pool, so no visitor queues behind another."""
    tasks, context = list(items), copy_context()

    def run(task: Item) -> Result:
        checkpoint()
        return work(task)

    workers = min(thread_count(threads), len(tasks))
    if workers <= 1:
        return list(map(run, tasks))
    context.run(_LIMIT.set, 1)  # so that pools do not nest
    with _ONE_BLAS_THREAD, ThreadPoolExecutor(workers) as pool:
        return list(pool.map(lambda task: context.copy().run(run, task), tasks))


class _OneBlasThread:
    """While any pool of ours runs, BLAS threads would only fight it for the cores.

    The limit is process-wide, so the first pool in sets it and the last one out lifts it.
    """

    def __init__(self) -> None:
        self.lock, self.pools = Lock(), 0

    @lazy
    def libraries(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self.lock:
            self.pools += 1
            if self.pools == 1:
                self.limit = self.libraries.limit(limits=1)

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.pools -= 1
            if self.pools == 0:
                self.limit.restore_original_limits()


_ONE_BLAS_THREAD = _OneBlasThread()
