"""Declared options. They exist whether or not their widgets are drawn.

A class of options is a frozen dataclass whose fields are made with `option`. `resolve` reads the stored choices
through it, and a choice that does not fit, from a link or from other data, gives way to the default.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from types import SimpleNamespace
from typing import Any, Generic, Literal, TypeVar

import msgspec

from core.tables.columns import level_name

from .state import Choices

Values = TypeVar("Values")

MAX_TAGS = 15
_LARGEST_NUMBER = 1e50


@dataclass(frozen=True)
class Select:
    """`choices` may map each value to its words. The default is the first, unless it is among them."""

    label: str
    choices: Sequence[Any] | Mapping[Any, str]
    default: Any = None
    _: KW_ONLY
    help: str | None = None
    style: Literal["menu", "radio", "row", "bare row", "slider"] = "menu"

    def read(self, stored: Choices, name: str) -> Any:
        found = _matching(stored.get(name), self.choices) or _matching(self.default, self.choices)
        return next(iter(found or self.choices), None)


@dataclass(frozen=True)
class MultiSelect:
    label: str
    choices: Sequence[Any] | Mapping[Any, str]
    default: Sequence[Any] = ()
    _: KW_ONLY
    help: str | None = None
    placeholder: str = "None"

    def read(self, stored: Choices, name: str) -> list[Any]:
        if stored.get(name) in ([], ""):
            return []
        return _matching(stored.get(name), self.choices) or _matching(list(self.default), self.choices)


@dataclass(frozen=True)
class Columns:
    """Columns to use. Where a tag for each would fill the screen, it asks for the exceptions instead."""

    label: str
    choices: Sequence[str]
    default: Sequence[str]

    def parts(self, stored: Choices, name: str) -> dict[str, "Switch | MultiSelect"]:
        """The widgets that it consists of, by the names that they are stored under."""
        usual = _matching(list(self.default), self.choices)
        if len(usual) <= MAX_TAGS:
            return {name: MultiSelect(self.label, self.choices, usual, placeholder="Choose columns")}
        label = f"Use all {len(usual):,} columns"
        if len(usual) < len(self.choices):
            label = f"Use the usual {len(usual):,} columns"
        use_all = Switch(label, default=name not in stored)
        if use_all.read(stored, "all"):
            return {"all": use_all, "except": MultiSelect("Except", usual)}
        return {"all": use_all, name: MultiSelect(self.label, self.choices, usual[:5], placeholder="Choose columns")}

    def read(self, stored: Choices, name: str) -> Any:
        parts = self.parts(stored, name)
        if isinstance(exceptions := parts.get("except"), MultiSelect):
            left_out = set(exceptions.read(stored, "except"))
            return [column for column in exceptions.choices if column not in left_out]
        return parts[name].read(stored, name)


@dataclass(frozen=True)
class Switch:
    label: str
    default: bool = False
    _: KW_ONLY
    help: str | None = None

    def read(self, stored: Choices, name: str) -> bool:
        return bool(_converted(stored.get(name), bool, self.default))


@dataclass(frozen=True)
class Whole:
    label: str
    low: int
    high: int
    default: int
    _: KW_ONLY
    help: str | None = None
    style: Literal["slider", "box"] = "slider"
    step: int = 1
    unit: str = ""

    def read(self, stored: Choices, name: str) -> int:
        found: int = _converted(stored.get(name), int, self.default)
        return found if self.low <= found <= self.high else min(max(self.default, self.low), self.high)


@dataclass(frozen=True)
class Real:
    label: str
    default: float
    _: KW_ONLY
    help: str | None = None
    low: float = -_LARGEST_NUMBER
    high: float = _LARGEST_NUMBER
    step: float | None = None

    def read(self, stored: Choices, name: str) -> float:
        found: float = _converted(stored.get(name), float, self.default)
        return found if self.low <= found <= self.high else self.default


@dataclass(frozen=True)
class Words:
    label: str
    default: str = ""
    _: KW_ONLY
    help: str | None = None
    placeholder: str | None = None
    long: bool = False

    def read(self, stored: Choices, name: str) -> str:
        return str(_converted(stored.get(name), str, self.default))


@dataclass(frozen=True)
class Record:
    """A value with no widget of its own: a msgspec Struct, a dict, or a tuple of those. A link holds it as JSON."""

    type: Any
    default: Any

    def read(self, stored: Choices, name: str) -> Any:
        value = stored.get(name)
        try:
            if isinstance(value, str):
                return msgspec.json.decode(value, type=self.type)
            return self.default if value is None else msgspec.convert(value, self.type)
        except (msgspec.DecodeError, RecursionError):
            return self.default


@dataclass(frozen=True)
class Each:
    """An option for each of some names, stored as `field.NAME`. Its value is a dict."""

    options: Mapping[str, "Option"]

    def read(self, stored: Choices, name: str) -> dict[str, Any]:
        return {key: part.read(stored, f"{name}.{key}") for key, part in self.options.items()}


@dataclass(frozen=True)
class Fixed:
    """An option that does not apply here, or a value that follows from others. It has no widget."""

    value: Any = None

    def read(self, _stored: Choices, _name: str) -> Any:
        return self.value


Option = Select | MultiSelect | Columns | Switch | Whole | Real | Words | Record | Each | Fixed


@dataclass(frozen=True)
class NoOptions:
    pass


@dataclass(frozen=True)
class Resolved(Generic[Values]):
    values: Values
    options: Mapping[str, Option]  # by field, as each stands for this context


def option(declared: Option | Callable[[Any, Any], Option], *, name: str | None = None) -> Any:
    """A field of a class of options, stored under its own name unless it is given another.

    One that depends on the table or the fit is a function of that context and of the fields before it.
    """
    return dataclasses.field(metadata={"option": declared, "name": name})


def stored_names(declared: type[Any]) -> dict[str, str]:
    return {field.name: field.metadata["name"] or field.name for field in dataclasses.fields(declared)}


def resolve(declared: type[Values], stored: Choices, context: object = None) -> Resolved[Values]:
    earlier, options, names = SimpleNamespace(), {}, stored_names(declared)
    for field in dataclasses.fields(declared):  # type: ignore[arg-type]
        found = field.metadata["option"]
        options[field.name] = found(context, earlier) if callable(found) else found
        setattr(earlier, field.name, options[field.name].read(stored, names[field.name]))
    return Resolved(declared(**vars(earlier)), options)


def as_text(choice: object) -> str:
    """A choice's id, as a link holds it. A pair of columns is `a*b`."""
    if isinstance(choice, tuple):
        return "*".join(str(part).replace("\\", "\\\\").replace("*", "\\*") for part in choice)
    return level_name(int(choice) if isinstance(choice, bool) else choice)


def as_stored(value: object) -> object:
    """A pair of columns is stored by its id, so that a list of them is flat."""
    if isinstance(value, list):
        return [as_stored(item) for item in value]
    if isinstance(value, tuple) and value and all(isinstance(part, str) for part in value):
        return as_text(value)
    return value


def _matching(stored: object, choices: Sequence[Any] | Mapping[Any, str]) -> list[Any]:
    if stored is None or stored == []:
        return []
    by_text = {choice if isinstance(choice, str) else as_text(choice): choice for choice in choices}
    wanted = map(as_text, stored) if isinstance(stored, list) else [as_text(stored)]
    return [by_text[text] for text in dict.fromkeys(wanted) if text in by_text]


def _converted(stored: object, kind: type, default: object) -> Any:
    try:
        return msgspec.convert(stored, kind, strict=False)
    except msgspec.ValidationError:
        return default
