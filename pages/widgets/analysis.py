"""A fitted model on its page, and the showing of the sections built from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import streamlit as st

from core.numerics.lazy import lazy
from core.problems import Notice

from .belongings import belongings
from .blocks import Block, attempt
from .caching import digest, remember_fit
from .choices import Choices
from .dataset import Dataset
from .display import show
from .page import Page


class Fit(Protocol):
    @property
    def n_rows(self) -> int: ...

    @property
    def notices(self) -> Sequence[Notice]: ...


Result = TypeVar("Result", bound=Fit)
Value = TypeVar("Value")
Section = Callable[..., Sequence[Block]]


@dataclass(frozen=True)
class Call(Generic[Result]):
    """A call of `core` on the page's table. The page runs it, and the report and the script spell it out."""

    function: Callable[..., Result]
    arguments: dict[str, Any]

    @lazy
    def key(self) -> str:
        return digest(self.function.__name__, self.arguments)

    def run(self, data: Dataset, **more: Any) -> Result:
        return self.function(data.frame, **self.arguments, **more)


@dataclass(frozen=True)
class Analysis(Generic[Result]):
    page: str
    data: Dataset
    choices: Choices
    call: Call[Result]
    result: Result
    last_options: dict[str, dict[str, Any]]

    def show(self, section: Section, *shared: Any, **own: Any) -> None:
        """`shared` holds choices of the whole page. `own` holds a tab's, which the report will repeat."""
        self.last_options[section.__name__] = own
        slot = f"{section.__module__}.{section.__name__}"
        show(self.remember(slot, (shared, own), lambda: self.build(section, *shared)))

    def build(self, section: Section, *shared: Any) -> list[Block]:
        """A section's blocks, with the options that it was last shown with."""
        return attempt(lambda: section(self, *shared, **self.last_options.get(section.__name__, {})))

    def remember(self, slot: str, options: object, compute: Callable[[], Value]) -> Value:
        return self.data.remember(slot, (self.call.key, options), compute, self.page)


def analyse(page: Page, call: Call[Result], remark: str = "") -> Analysis[Result]:
    """Run the call, and stop whatever was running for the one before. `remark` explains a slow start."""
    data, key, slot = page.data, digest(page.data.key, call.key), f"last_options.{page.name}"
    if st.session_state.get(slot, (None,))[0] != key:
        belongings().drop_unfinished(page.name)
        st.session_state[slot] = (key, {})
    result = remember_fit(page.name, key, lambda: call.run(data), shared=data.shared, remark=remark)
    return Analysis(page.name, data, page.choices, call, result, st.session_state[slot][1])
