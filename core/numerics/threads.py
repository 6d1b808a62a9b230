"""Threads for work that releases the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from ..progress import checkpoint, current_host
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
    """Results in the order of `items`. The caller works too, and others join it while the host has cores to spare."""
    waiting, host, context = deque(enumerate(items)), current_host(), copy_context()
    results: dict[int, Result] = {}

    def work_on_next() -> None:
        try:
            position, item = waiting.popleft()
        except IndexError:  # another thread took the last
            return
        try:
            checkpoint()
            results[position] = work(item)
        except BaseException:
            waiting.clear()
            raise

    def help_out() -> None:
        while waiting and host.borrow_core():
            try:
                context.copy().run(work_on_next)
            finally:
                host.return_core()

    n_helpers = min(thread_count(threads), len(waiting)) - 1
    if n_helpers < 1:
        while waiting:
            work_on_next()
    else:
        context.run(_LIMIT.set, 1)  # so that pools do not nest
        helpers: list[Future[None]] = []
        with _ONE_BLAS_THREAD, ThreadPoolExecutor(n_helpers) as pool:
            while waiting:
                helpers = [helper for helper in helpers if not helper.done() or helper.exception()]
                helpers += [pool.submit(help_out) for _ in range(n_helpers - len(helpers))]
                context.copy().run(work_on_next)
        for helper in helpers:
            helper.result()
    return [results[position] for position in range(len(results))]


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
