"""Widgets whose values outlive them.

A choice is stored as the text that a link would carry, and read back through the options of the moment.
So a page switch loses nothing, and a value that no longer fits, from a link or from other data, falls back
to the default.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from core.tables.columns import level_name

Option = TypeVar("Option")
Stored = dict[str, list[str]]


class Choices:
    def __init__(self, scope: str) -> None:
        self.scope = scope
        self.stored: Stored = st.session_state.setdefault("choices", {}).setdefault(scope, {})

    def save(self, name: str, value: object) -> None:
        values = value if isinstance(value, list) else [value]
        self.stored[name] = [_as_text(item) for item in values] or [""]

    def forget(self, name: str) -> None:
        self.stored.pop(name, None)

    def value(self, name: str, options: Sequence[Option], default: Option | None = None) -> Option:
        """The stored option, without a widget."""
        found = self._matching(name, options)
        return found[0] if found else options[0] if default is None else default

    def flag(self, name: str, *, default: bool) -> bool:
        return self.value(name, (False, True), default)

    def one(
        self,
        name: str,
        label: str,
        options: Sequence[Option],
        default: Option | None = None,
        *,
        show: Callable[[Option], str] = str,
        widget: Callable[..., Any] = st.selectbox,
        **look: Any,
    ) -> Option:
        value = self.value(name, options, default)
        widget(label, options=options, format_func=show, **self._bind(name, value), **look)
        return value

    def switch(self, name: str, label: str, options: Mapping[Option, str], **look: Any) -> Option:
        """A row of radio buttons. `options` gives each one's words."""
        look = {"horizontal": True, "label_visibility": "collapsed"} | look
        chosen: Option = self.one(name, label, list(options), None, show=options.__getitem__, widget=st.radio, **look)
        return chosen

    def many(
        self,
        name: str,
        label: str,
        options: Sequence[Option],
        default: Iterable[Option] = (),
        *,
        show: Callable[[Option], str] = str,
        **look: Any,
    ) -> list[Option]:
        value = self._matching(name, options) or ([] if self.stored.get(name) == [""] else list(default))
        st.multiselect(label, options, format_func=show, **self._bind(name, value), **{"placeholder": "None", **look})
        return value

    def toggle(self, name: str, label: str, *, default: bool = False, **look: Any) -> bool:
        value = self.flag(name, default=default)
        st.toggle(label, **self._bind(name, value), **look)
        return value

    def whole(
        self,
        name: str,
        label: str,
        low: int,
        high: int,
        default: int,
        *,
        widget: Callable[..., Any] = st.slider,
        **look: Any,
    ) -> int:
        value = self.whole_value(name, low, high, default)
        if low < high:
            widget(label, low, high, **self._bind(name, value), **look)
        return value

    def whole_value(self, name: str, low: int, high: int, default: int) -> int:
        found = self._number(name)
        return int(found) if found.is_integer() and low <= found <= high else default

    def real(self, name: str, label: str, default: float, **look: Any) -> float:
        found = self._number(name)
        value = found if abs(found) < 1e50 else default
        st.number_input(label, format="%g", **self._bind(name, value), **look)
        return value

    def tabs(self, sections: Mapping[str, Callable[[], None]], default: str | None) -> None:
        names = list(sections)
        chosen = self.value("tab", names, default)
        with st.tabs(names, **self._bind("tab", chosen))[names.index(chosen)]:
            sections[chosen]()

    def _matching(self, name: str, options: Sequence[Option]) -> list[Option]:
        if name not in self.stored:
            return []
        by_text = {_as_text(option): option for option in options}
        return [by_text[text] for text in dict.fromkeys(self.stored[name]) if text in by_text]

    def _number(self, name: str) -> float:
        try:
            return float(self.stored[name][0])
        except (KeyError, ValueError):
            return math.nan

    def _bind(self, name: str, value: object) -> dict[str, Any]:
        key = f"{self.scope}.{name}"
        # Setting an unchanged value would overrule a click that is still on its way from the browser.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        return {"key": key, "on_change": lambda: self.save(name, st.session_state[key])}


def _as_text(option: object) -> str:
    if isinstance(option, tuple):
        return "*".join(str(part).replace("\\", "\\\\").replace("*", "\\*") for part in option)
    return level_name(int(option) if isinstance(option, bool) else option)
