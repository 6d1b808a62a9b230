"""One limit on the server's memory. It is set against the size of the process, so nothing that is held escapes it."""

from collections.abc import Callable
from threading import Lock

from core.progress import Cancelled

MEGABYTE = 2**20


class NoRoom(Cancelled):
    """Work was refused before it began. Unlike bad input, it may do later."""


class Budget:
    def __init__(self, limit: float, in_use: Callable[[], int]) -> None:
        self.limit, self._in_use = limit, in_use
        self.ways_to_free: list[Callable[[], None]] = []  # in the order in which they are tried
        self._promised: dict[object, float] = {}
        self._asking: set[object] = set()
        self._lock = Lock()

    def grant(self, owner: object, n_bytes: float) -> bool:
        """False if there will be room only once other work has ended: ask again. Raises `NoRoom` if there will not.

        An owner keeps the most that it was granted until `release`.
        """
        with self._lock:
            if n_bytes <= self._promised.get(owner, 0):
                return True
            others = {other: size for other, size in self._promised.items() if other is not owner}
            if n_bytes + sum(others.values()) > self._room:
                # Work that is itself waiting for more will not end.
                if n_bytes < self.limit and others.keys() - self._asking:
                    self._asking.add(owner)
                    return False
                self._make_room(n_bytes)
            self._asking.discard(owner)
            self._promised[owner] = n_bytes
            return True

    def release(self, owner: object) -> None:
        with self._lock:
            self._promised.pop(owner, None)
            self._asking.discard(owner)

    @property
    def _room(self) -> float:
        return self.limit - self._in_use()

    def _make_room(self, n_bytes: float) -> None:
        for free in self.ways_to_free:
            if self._room < n_bytes < self.limit:
                free()
        if n_bytes > (room := self._room):
            raise NoRoom(
                f"This needs about {n_bytes / MEGABYTE:,.0f} MB of memory, and the server has "
                f"{max(room, 0) / MEGABYTE:,.0f} MB free. Use fewer rows or columns, remove a table, or try later."
            )
