"""Work on a thread of its own, so that a click neither restarts it nor waits for it."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from threading import Lock, Thread, current_thread, get_native_id
from typing import Generic, Literal, TypeVar

from core.numerics.threads import thread_count
from core.progress import Cancelled, Host, listening

from .budget import Budget, NoRoom
from .cores import LONG_SECONDS, Cores
from .memory import memory_in_use, memory_limit, trim_allocator

Value = TypeVar("Value")

CORES = Cores(thread_count())
BUDGET = Budget(memory_limit(), memory_in_use)

# Work has this much of a core at once. After that it is long, and takes turns of this length.
TURN_SECONDS = 0.25
# Less than this is within the budget's margin, and is never refused: the examples go on working on a full server.
SMALL_BYTES = 32 * 2**20
_ASK_AGAIN_SECONDS = 0.2
_NOTICED_SECONDS = 0.1
_NICENESS = 10


class Worker(Host, Generic[Value]):
    """It goes on for as long as anyone wants its result."""

    def __init__(self, work: Callable[[], Value], cores: Cores = CORES, budget: Budget = BUDGET) -> None:
        self.future: Future[Value] = Future()
        self.began, self.share_done, self.bytes_asked = time.monotonic(), 0.0, 0.0
        self.unfinished: object = None  # what the work has published
        self.refusal: str | None = None
        self._cores, self._budget, self._lock = cores, budget, Lock()
        self._wanted_by, self._abandoned = 1, False
        self._is_long, self._has_turn, self._turn_ends = False, False, TURN_SECONDS
        self._lacks_memory, self._queued_since, self._last_queued = False, inf, -inf
        self._thread = Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    @property
    def held_up_by(self) -> Literal["memory", "cores"] | None:
        if self._lacks_memory:
            return "memory"
        now = time.monotonic()
        if now - self._queued_since > _NOTICED_SECONDS:
            self._last_queued = now
        # It is said for a while, or the words would come and go with each turn.
        return "cores" if now - self._last_queued < LONG_SECONDS else None

    def join(self) -> bool:
        """One more visitor wants it. False if it has been stopped."""
        with self._lock:
            self._wanted_by += 1
            return not (self._abandoned or self.refusal)

    def leave(self) -> None:
        with self._lock:
            self._wanted_by -= 1
            self._abandoned |= self._wanted_by == 0 and not self.future.done()
        self._cores.wake()

    def reserve(self, n_bytes: float) -> None:
        self.bytes_asked = max(self.bytes_asked, n_bytes)
        while n_bytes > SMALL_BYTES and not self._budget.grant(self, n_bytes):
            self._lacks_memory = True
            self._end_turn()
            time.sleep(_ASK_AGAIN_SECONDS)
            self._stop_if_abandoned()
        self._lacks_memory = False
        self._hear(None)

    def publish(self, unfinished: object) -> None:
        self.unfinished = unfinished

    def borrow_core(self) -> bool:
        if self._is_long:
            _give_way_to_clicks()
        return self._cores.borrow()

    def return_core(self) -> None:
        self._cores.give_back()

    def _run(self, work: Callable[[], Value]) -> None:
        try:
            try:
                with listening(self._hear, self):
                    result = work()
            finally:
                self._end_turn()
                if self.bytes_asked > SMALL_BYTES:
                    trim_allocator()
                self._budget.release(self)
                self.unfinished = None
        except Cancelled as stopped:
            self.refusal = str(stopped) if isinstance(stopped, NoRoom) else None
            self.future.cancel()
            self.future.set_running_or_notify_cancel()
        except Exception as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(result)

    def _hear(self, share_done: float | None) -> None:
        self._stop_if_abandoned()
        self.share_done = max(share_done or 0, self.share_done)
        # A thread that helps has borrowed its core, and gives it back after each task.
        if current_thread() is self._thread and (seconds_had := time.thread_time()) >= self._turn_ends:
            self._next_turn(seconds_had)

    def _next_turn(self, seconds_had: float) -> None:
        _give_way_to_clicks()
        self._is_long, self._queued_since = True, time.monotonic()
        self._has_turn = self._cores.take(seconds_had, lambda: self._abandoned, in_exchange=self._has_turn)
        self._queued_since = inf
        self._turn_ends = seconds_had + TURN_SECONDS
        self._stop_if_abandoned()

    def _end_turn(self) -> None:
        if self._has_turn and current_thread() is self._thread:
            self._has_turn, self._turn_ends = False, 0
            self._cores.give_back()

    def _stop_if_abandoned(self) -> None:
        if self._abandoned:
            raise Cancelled


def _give_way_to_clicks() -> None:
    """Lower this thread's priority. Only Linux has one for each thread."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, get_native_id(), max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
