"""Keeping a visitor's work while their tab is away, and freeing it once they have gone."""

import ipaddress
import os
import time
from dataclasses import dataclass, field
from threading import Lock, Thread

import streamlit as st

from .caches import SHARED
from .memory import return_memory
from .private import Session
from .visitor import Visitor
from .worker import BUDGET

# A reload takes less than this, and so does not restart a fit.
STOP_JOBS_SECONDS = 5
DROP_RESULTS_SECONDS = 120
_SWEEP_SECONDS = 1
# A workspace and its history, beside the files.
_BYTES_A_VISITOR = 200_000


@dataclass(frozen=True)
class Policy:
    keep_seconds: float  # after the tab has gone
    budget_bytes: float  # for all who are away


@dataclass(eq=False)
class _Stay:
    visitor: Visitor
    session: Session | None
    last_seen: float


@dataclass
class Keeper:
    policy: Policy
    _stays: dict[str, _Stay] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def claim(self, secret: object) -> Visitor | None:
        """The work of the tab that knows `secret`. If another tab is using it, a copy."""
        with self._lock:
            stay = self._stays.get(secret) if isinstance(secret, str) else None
            if stay is None:
                return None
            if stay.session is not None and stay.session.is_connected():
                return stay.visitor.twin()
            _close(self._stays.pop(stay.visitor.secret))
            return stay.visitor

    def admit(self, visitor: Visitor, session: Session, now: float) -> None:
        with self._lock:
            self._stays[visitor.secret] = _Stay(visitor, session, now)

    def sweep(self, now: float) -> bool:
        """Free what has been unused for long enough. Returns whether any file's memory was let go."""
        freed = False
        with self._lock:
            away = []
            for stay in self._stays.values():
                if stay.session is not None and stay.session.is_connected():
                    stay.last_seen = now
                else:
                    away.append(stay)
            room = self.policy.budget_bytes
            for stay in sorted(away, key=lambda stay: -stay.last_seen):
                visitor, seconds = stay.visitor, now - stay.last_seen
                if seconds > STOP_JOBS_SECONDS:
                    visitor.jobs.drop_unfinished()
                    room -= _BYTES_A_VISITOR + sum(map(len, visitor.files.values()))
                gone = seconds > self.policy.keep_seconds or room < 0
                if gone or (stay.session is not None and seconds > DROP_RESULTS_SECONDS):
                    freed |= bool(visitor.files)
                    _close(stay)
                    visitor.jobs.clear()
                if gone:
                    visitor.files = {}
                    del self._stays[visitor.secret]
        return freed

    def drop_idle_results(self, now: float) -> None:
        """For when memory is short. They are worked out again on the visitor's next click."""
        with self._lock:
            for jobs in (stay.visitor.jobs for stay in self._stays.values()):
                if now - jobs.last_used > DROP_RESULTS_SECONDS and not jobs.running:
                    jobs.clear()


def is_shared() -> bool:
    """Whether other computers can reach this server, directly or through a proxy."""
    names = [st.get_option("server.address"), *st.get_option("server.allowedHosts")]
    return not all(map(_is_this_computer, names))


@st.cache_resource(show_spinner=False)
def the_keeper() -> Keeper:
    keep_seconds = st.get_option("server.disconnectedSessionTTL") if is_shared() else float("inf")
    keep_bytes = float(os.environ.get("CHALKSTAT_KEEP_MB", min(1024, BUDGET.limit / 4 / 2**20))) * 2**20
    keeper = Keeper(Policy(keep_seconds, budget_bytes=keep_bytes))

    def drop_results() -> None:
        SHARED.clear()
        keeper.drop_idle_results(time.monotonic())
        return_memory()

    BUDGET.ways_to_free = [return_memory, drop_results]

    def sweep_forever() -> None:
        while True:
            freed = keeper.sweep(time.monotonic())
            # The pause also lets the server's loop close the sessions first.
            time.sleep(_SWEEP_SECONDS)
            if freed:
                return_memory()

    Thread(target=sweep_forever, name="keeper", daemon=True).start()
    return keeper


def _close(stay: _Stay) -> None:
    if stay.session is not None:
        stay.session.close()
        stay.session = None


def _is_this_computer(name: str | None) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name or "").is_loopback
    except ValueError:
        return False
