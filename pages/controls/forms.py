"""Declared options -> widgets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, assert_never

import streamlit as st

from pages.document.escaping import markdown
from pages.document.formats import choice_words
from pages.workspace.options import (
    Columns,
    Each,
    Fixed,
    MultiSelect,
    Option,
    Real,
    Record,
    Resolved,
    Select,
    Switch,
    Values,
    Whole,
    Words,
    as_stored,
    as_text,
    stored_names,
)
from pages.workspace.state import Choices

from .binder import bind
from .folds import Opener, open_expander


@dataclass(frozen=True)
class Form(Generic[Values]):
    """Options as they stand, and their widgets. `save` takes a label for Undo and the changed choices."""

    scope: str
    resolved: Resolved[Values]
    stored: Choices
    save: Callable[[str, Choices], None]

    @property
    def values(self) -> Values:
        return self.resolved.values

    def applies(self, *fields: str) -> bool:
        """Whether any of these has a widget to draw."""
        options = [self.resolved.options[field] for field in fields]
        return any(not isinstance(option, Fixed | Record) and option != Each({}) for option in options)

    def draw(self, *fields: str, **look: Any) -> None:
        """`look` goes to Streamlit's widget."""
        names = stored_names(type(self.values))
        for field in fields:
            self._draw(names[field], self.resolved.options[field], look)

    def draw_row(self, *fields: str, **look: Any) -> None:
        if self.applies(*fields):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                self.draw(*fields, **look)

    def draw_folded(self, label: str, *fields: str, opener: Opener = open_expander) -> None:
        if self.applies(*fields) and (fold := opener(label)):
            with fold:
                self.draw(*fields)

    def choose(self, label: str, **changes: object) -> None:
        """For a button or a component. None puts an option back to its default."""
        names = stored_names(type(self.values))
        self.save(label, {names[field]: as_stored(value) for field, value in changes.items()})

    def _draw(self, name: str, option: Option, look: dict[str, Any]) -> None:
        match option:
            case Fixed() | Record():
                pass
            case Each(options):
                for key, part in options.items():
                    self._draw(f"{name}.{key}", part, look)
            case Columns():
                for key, part in option.parts(self.stored, name).items():
                    self._draw(key, part, look)
            case Select() | MultiSelect() | Switch() | Whole() | Real() | Words():
                value = option.read(self.stored, name)

                def bound(shape: object) -> dict[str, Any]:
                    tie = bind(
                        f"{self.scope}.{name}",
                        value,
                        lambda new: self.save(option.label, {name: as_stored(new)}),
                        shape,
                    )
                    return {"label": markdown(option.label), "help": option.help, **tie, **look}

                _widget(option, bound)
            case _:
                assert_never(option)


def _widget(
    option: Select | MultiSelect | Switch | Whole | Real | Words, bound: Callable[[object], dict[str, Any]]
) -> None:
    match option:
        case Select():
            _select(option, bound)
        case MultiSelect():
            words = _words(option.choices)
            st.multiselect(
                options=list(words), format_func=words.__getitem__, placeholder=option.placeholder, **bound(words)
            )
        case Switch():
            st.toggle(**bound(None))
        case Whole(_, low, high):
            limits: dict[str, Any] = {"min_value": low, "max_value": high, "step": option.step}
            if option.style == "box":
                st.number_input(**limits, **bound(limits))
            elif low < high:
                st.slider(format="%d" + option.unit.replace("%", "%%"), **limits, **bound(limits))
        case Real():
            limits = {"min_value": float(option.low), "max_value": float(option.high), "step": option.step}
            st.number_input(format="%g", **limits, **bound(limits))
        case Words():
            (st.text_area if option.long else st.text_input)(placeholder=option.placeholder, **bound(None))
        case _:
            assert_never(option)


def _select(option: Select, bound: Callable[[object], dict[str, Any]]) -> None:
    words = _words(option.choices)
    if option.style == "menu":
        st.selectbox(options=list(words), format_func=words.__getitem__, **bound(words))
    elif option.style == "slider":
        st.select_slider(options=list(words), format_func=words.__getitem__, **bound(words))
    else:
        st.radio(
            options=list(words),
            format_func=lambda choice: markdown(words[choice]),
            horizontal=option.style != "radio",
            label_visibility="collapsed" if option.style == "bare row" else "visible",
            **bound(words),
        )


def _words(choices: Any) -> Mapping[Any, str]:
    if not isinstance(choices, Mapping):
        choices = {choice: choice if isinstance(choice, str) else as_text(choice) for choice in choices}
    short = choice_words(choices.values())
    return {choice: short[words] for choice, words in choices.items()}
