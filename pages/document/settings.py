"""The options that a user changed, in the words of their widgets."""

from collections.abc import Iterator, Mapping
from typing import Any, assert_never

from core.problems import listed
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
    Whole,
    Words,
    as_text,
)

_MAX_LISTED = 40


def changed_settings(resolved: Resolved[Any]) -> list[str]:
    """Those at their defaults are left out."""
    said: list[str] = []
    for name, option in resolved.options.items():
        said += _changes(option, getattr(resolved.values, name))
    return said


def _changes(option: Option, value: Any) -> Iterator[str]:
    match option:
        case Fixed() | Record():
            pass
        case _ if value == option.read({}, ""):
            pass
        case Each(options):
            for key, part in options.items():
                yield from _changes(part, value[key])
        case Switch(label):
            yield f"{label}: {'yes' if value else 'no'}."
        case Select(label, choices):
            yield f"{label}: {_words(choices, value)}."
        case MultiSelect(label, choices) | Columns(label, choices):
            yield f"{label}: {listed((_words(choices, item) for item in value), _MAX_LISTED) or 'none'}."
        case Whole(label) | Real(label) | Words(label):
            yield f"{label}: {as_text(value)}."
        case _:
            assert_never(option)


def _words(choices: object, choice: object) -> str:
    return str(choices[choice]) if isinstance(choices, Mapping) else as_text(choice)
