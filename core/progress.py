"""Following long work, and stopping it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

_LISTENER: ContextVar[Listener] = ContextVar("listener", default=lambda _: None)


class Cancelled(Exception):  # noqa: N818 - a request, not a fault
    """Raised by a listener to stop the work that called it."""


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Work inside calls `listener` often, from any thread, with the share done or else None."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def checkpoint(share_done: float | None = None) -> None:
    _LISTENER.get()(share_done)
