"""The turns in which long work has the server's cores."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from threading import Condition

# Work that has had less than this passes work that has had more, but by no longer than this.
LONG_SECONDS = 3.0
CLICKS_OF_A_CROWD, _CROWD_SECONDS = 24, 3.0


@dataclass(eq=False)
class _Place:
    seconds_had: float
    since: float = field(default_factory=time.monotonic)

    @property
    def due(self) -> float:
        return self.since + min(self.seconds_had, LONG_SECONDS)


class Cores:
    def __init__(self, count: int) -> None:
        self._free, self._changed = count, Condition()
        self._queue: list[_Place] = []
        # Clicks are answered by one interpreter, and a crowd needs a core for it, if there is another.
        self._kept_for_a_crowd, self._clicks = min(count - 1, 1), deque([-inf] * CLICKS_OF_A_CROWD, CLICKS_OF_A_CROWD)

    def note_click(self) -> None:
        self._clicks.append(time.monotonic())

    @property
    def crowded(self) -> bool:
        return time.monotonic() - self._clicks[0] < _CROWD_SECONDS

    def take(self, seconds_had: float, given_up: Callable[[], bool], *, in_exchange: bool = False) -> bool:
        """Wait for a turn, `in_exchange` for the one that has just ended. Returns False if it was `given_up` first."""
        place = _Place(seconds_had)
        with self._changed:
            self._free += in_exchange
            self._queue.append(place)
            self._changed.notify_all()
            self._changed.wait_for(lambda: given_up() or self._is_next(place))
            self._queue.remove(place)
            self._changed.notify_all()
            if given_up():
                return False
            self._free -= 1
            return True

    def borrow(self) -> bool:
        """Take a core only if nobody wants it."""
        with self._changed:
            spare = self._has_a_core() and not self._queue
            self._free -= spare
            return spare

    def give_back(self) -> None:
        with self._changed:
            self._free += 1
            self._changed.notify_all()

    def wake(self) -> None:
        """Someone in the queue may have given up."""
        with self._changed:
            self._changed.notify_all()

    def _has_a_core(self) -> bool:
        return self._free > (self._kept_for_a_crowd if self.crowded else 0)

    def _is_next(self, place: _Place) -> bool:
        return self._has_a_core() and place is min(self._queue, key=lambda other: other.due)
