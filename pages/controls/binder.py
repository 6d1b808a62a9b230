"""The one way in which a widget shows a value of the workspace, and reports a change of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.workspace.dataset import digest

_BINDINGS = "bindings"


@dataclass
class _Binding:
    value: object  # what the widget shows, as far as the server knows
    generation: int = 0
    delivered: bool = False


def bind(name: str, value: object, on_change: Callable[[Any], None], shape: object = None) -> dict[str, Any]:
    """The keyword arguments that tie a widget to `value`.

    `shape` is its limits and choices. When those change, or `value` does by other means such as Undo, the widget is
    replaced. The browser goes on reporting the old one for a moment, and that must not be taken for a new choice.
    """
    bindings, name = st.session_state.setdefault(_BINDINGS, {}), f"{name}.{digest(shape)}"
    binding = bindings.setdefault(name, _Binding(value))
    if binding.value != value:
        binding = bindings[name] = _Binding(value, binding.generation + 1)
    key = f"{name}.{binding.generation}"
    binding.delivered &= key in st.session_state
    # Setting a value that the browser has already would overrule a click that is still on its way from there.
    if not binding.delivered:
        st.session_state[key] = value

    def changed() -> None:
        # On leaving a page, the browser reports every widget, changed or not.
        if bindings[name] is binding and (new := st.session_state[key]) != binding.value:
            binding.value, binding.delivered = new, True
            on_change(new)

    return {"key": key, "on_change": changed}


def mark_delivered() -> None:
    """At the end of a run. One that was cut short may not have reached the browser."""
    for binding in st.session_state.get(_BINDINGS, {}).values():
        binding.delivered = True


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
