"""The one way in which a widget shows a value of the workspace, and reports a change of it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.workspace.dataset import digest


def bind(name: str, value: object, on_change: Callable[[Any], None], shape: object = None) -> dict[str, Any]:
    """The keyword arguments that tie a widget to `value`.

    `shape` is its limits and choices. When those change, the browser makes a new widget, which must be given its value.
    """
    key = f"{name}.{digest(shape)}"
    # Setting an unchanged value would overrule a click that is still on its way from the browser.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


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
