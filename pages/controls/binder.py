"""The one way in which a widget shows a value of the workspace, and reports a change of it."""

import math
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.workspace.dataset import digest

# A run that is interrupted sooner than this may not have reached the browser.
_DELIVERY_SECONDS = 1.0
_UNSENT = "unsent"


def bind(name: str, value: object, on_change: Callable[[Any], None], shape: object = None) -> dict[str, Any]:
    """The keyword arguments that tie a widget to `value`.

    `shape` is its limits and choices. When those change, the browser makes a new widget, which must be given its value.
    """
    key, unsent = f"{name}.{digest(shape)}", st.session_state.setdefault(_UNSENT, {})
    if key not in st.session_state or st.session_state[key] != value:
        unsent[key] = (time.monotonic(), st.session_state.get(key, value))
    # Setting a value that the browser has already would overrule a click that is still on its way from there.
    if key in unsent:
        st.session_state[key] = value

    def changed() -> None:
        new = st.session_state[key]
        set_at, before = st.session_state.get(_UNSENT, {}).pop(key, (-math.inf, None))
        # After a quick second Undo, the browser still reports what the first one replaced.
        if new != before or time.monotonic() - set_at > _DELIVERY_SECONDS:
            on_change(new)

    return {"key": key, "on_change": changed}


def mark_delivered() -> None:
    """At the end of a run."""
    st.session_state.pop(_UNSENT, None)


def bind_afresh(name: str, holds: Callable[[Any], bool], on_change: Callable[[Any], Any]) -> dict[str, Any]:
    """The same for a grid or an uploader, whose value cannot be set: it is replaced once it shows something untrue.

    `on_change` returns a token for what the widget now shows, and `holds` says whether a token is still true.
    """
    generation, token = st.session_state.get(f"shown.{name}", (0, None))
    # A widget that was out of view for a run has forgotten what it showed.
    if token is not None and not (f"{name}.{generation}" in st.session_state and holds(token)):
        generation += 1
        st.session_state[f"shown.{name}"] = (generation, None)
    key = f"{name}.{generation}"

    def changed() -> None:
        st.session_state[f"shown.{name}"] = (generation, on_change(st.session_state[key]))

    return {"key": key, "on_change": changed}
