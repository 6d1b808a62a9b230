"""Following long work, stopping it, and sharing a server with other work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]


class Cancelled(Exception):  # noqa: N818 - a request, not a fault
    """Raised by a listener to stop the work that called it."""


class Host:
    """What work may ask of whoever runs it. A script gets this one, which grants everything."""

    def reserve(self, n_bytes: float) -> None:
        """May wait, or raise an error that the work must not catch."""

    def publish(self, unfinished: object) -> None:
        """Take what there is to show so far."""

    def borrow_core(self) -> bool:
        """Whether one more thread may work now. If so, `return_core` follows."""
        return True

    def return_core(self) -> None:
        """A borrowed core is free again."""


_LISTENER: ContextVar[Listener] = ContextVar("listener", default=lambda _: None)
_HOST: ContextVar[Host] = ContextVar("host")


@contextmanager
def listening(listener: Listener, host: Host | None = None) -> Iterator[None]:
    """Work inside calls `listener` often, from any thread, with the share done or else None."""
    listener_before, host_before = _LISTENER.set(listener), _HOST.set(host or current_host())
    try:
        yield
    finally:
        _LISTENER.reset(listener_before)
        _HOST.reset(host_before)


def checkpoint(share_done: float | None = None) -> None:
    _LISTENER.get()(share_done)


def current_host() -> Host:
    return _HOST.get(Host())


def reserve(n_bytes: float) -> None:
    """Call before a large allocation, with the most that the work will need beyond what it holds already."""
    current_host().reserve(n_bytes)
