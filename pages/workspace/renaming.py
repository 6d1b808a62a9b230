"""Choices follow their column when a step renames it, and back when that step is switched off."""

from collections.abc import Collection, Mapping
from typing import Any

from core.tables.steps import RenameColumn, Step


def current_names(steps: tuple[Step, ...], columns: Collection[str]) -> dict[str, str]:
    """For each name that a column has had and no column has now, the one that it goes by."""
    families: list[list[str]] = []
    for step in steps:
        if isinstance(step, RenameColumn):
            family = next((names for names in reversed(families) if step.column in names), None)
            if family is None:
                families.append(family := [step.column])
            family.append(step.name)
    names: dict[str, str] = {}
    for family in families:
        if present := [name for name in family if name in columns]:
            names |= {name: present[-1] for name in family if name not in columns}
    return names


def renamed(stored: Any, names: Mapping[str, str]) -> Any:
    """A column's name can be a value, one of a pair `a*b`, or the end of a key such as `hold.NAME`."""
    if not names:
        return stored
    if isinstance(stored, str):
        return names.get(stored) or "*".join(names.get(part, part) for part in stored.split("*"))
    if isinstance(stored, list | tuple):
        return [renamed(item, names) for item in stored]
    if isinstance(stored, Mapping):
        return {_renamed_key(key, names): renamed(value, names) for key, value in stored.items()}
    return stored


def _renamed_key(key: str, names: Mapping[str, str]) -> str:
    option, dot, column = key.partition(".")
    return f"{option}.{names[column]}" if dot and column in names else key


def chosen_names(stored: Any) -> set[str]:
    """All the text among some choices, and so every column that they name."""
    if isinstance(stored, str):
        return {stored, *stored.split("*")}
    parts = stored.values() if isinstance(stored, Mapping) else stored if isinstance(stored, list | tuple) else ()
    return {name for part in parts for name in chosen_names(part)}
