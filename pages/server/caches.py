"""Results that every visitor shares. Only those of the unchanged examples are ever put here."""

from threading import Lock
from typing import Any

from cachetools import LRUCache


class SharedCache:
    def __init__(self, entries: int) -> None:
        self._values: LRUCache[str, Any] = LRUCache(entries)
        self._lock = Lock()

    def get(self, key: str) -> Any:
        """None if there is no such value."""
        with self._lock:
            return self._values.get(key)

    def put(self, key: str, value: object) -> None:
        with self._lock:
            self._values[key] = value


# A fit can be large even on an example, so few are kept.
FITS = SharedCache(36)
RESULTS = SharedCache(400)
