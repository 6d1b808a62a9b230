"""The large things that a visitor has on the server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from .background import Job


@dataclass
class Belongings:
    uploads: dict[str, Any] = field(default_factory=dict)
    jobs: dict[str, Job[Any]] = field(default_factory=dict)
    cancel_release: Callable[[], None] = lambda: None

    def drop_results(self) -> None:
        self.drop_unfinished()
        self.jobs.clear()

    def drop_unfinished(self, page: str | None = None) -> None:
        for slot, job in list(self.jobs.items()):
            if page in (None, job.page) and (job.cancelled or not job.future.done()):
                job.cancel()
                self.jobs.pop(slot, None)


def belongings() -> Belongings:
    if "belongings" not in st.session_state:
        st.session_state["belongings"] = Belongings()
    own: Belongings = st.session_state["belongings"]
    return own
