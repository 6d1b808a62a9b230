"""Talking to the browser tab, which keeps the visitor's secret, a backup of their work, and the address bar."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import streamlit as st

from .component_state import sent_by

_SCRIPT = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("table_buttons.js", "browser_tab.js"))
_KEY = "browser_tab"

Event = TypeVar("Event")


class Hello(msgspec.Struct):
    """The tab's answer to a new session."""

    secret: str | None
    backup: str | None
    link: str


class Move(msgspec.Struct):
    """Where Back or Forward led."""

    page: str
    tab: str | None
    step: int | None
    move: int


class Undos(msgspec.Struct):
    """Presses of Ctrl+Z, less those of Ctrl+Y, since the tab's answer."""

    total: int


def mount_browser_tab(
    data: dict[str, Any],
    on_hello: Callable[[Hello], None],
    on_move: Callable[[Move], None],
    on_undos: Callable[[Undos], None],
) -> None:
    component = st.components.v2.component("browser_tab", js=_SCRIPT, isolate_styles=False)
    component(
        key=_KEY,
        data=data,
        on_hello_change=_hearing("hello", Hello, on_hello),
        on_moved_change=_hearing("moved", Move, on_move),
        on_undos_change=_hearing("undos", Undos, on_undos),
        on_woke_change=lambda: None,
    )


def _hearing(name: str, kind: type[Event], listener: Callable[[Event], None]) -> Callable[[], None]:
    def heard() -> None:
        if (sent := sent_by(_KEY, name)) is not None:
            listener(msgspec.convert(sent, kind))

    return heard
