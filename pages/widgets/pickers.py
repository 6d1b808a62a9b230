"""Choosing columns, and the values at which predictors are held."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.problems import quoted
from core.tables.columns import Columns
from pages.charts.text import number

from .choices import Choices
from .dataset import Dataset
from .escaping import markdown

MAX_COLOURS = 50
_MAX_TAGS = 15
_MAX_HELD = 12


def pick_columns(choices: Choices, name: str, label: str, options: Sequence[str], default: Sequence[str]) -> list[str]:
    """Where a tag for every column would fill the screen, ask for the exceptions instead."""
    if len(default) <= _MAX_TAGS:
        return choices.many(name, label, options, default, placeholder="Choose columns")
    if not choices.toggle("all", f"Use all {len(default):,} columns", default=name not in choices.stored):
        return choices.many(name, label, options, default[:5], placeholder="Choose columns")
    left_out = set(choices.many("except", "Except", default))
    return [column for column in default if column not in left_out]


def pick_pair(
    choices: Choices, name: str, labels: tuple[str, str], options: Sequence[str], default: Sequence[str] = ()
) -> tuple[str, str]:
    """Two different options, in widgets that follow the surrounding layout."""
    preferred = [*default, *options]
    first = choices.one(f"{name}_x", labels[0], options, preferred[0])
    others = [option for option in options if option != first]
    return first, choices.one(f"{name}_y", labels[1], others, next(option for option in preferred if option != first))


def pick_colour(choices: Choices, data: Dataset) -> str | None:
    """By default the last categorical column with few levels, which is most often the groups."""
    levels = {name: len(data.frame[name].cat.categories) for name in data.profile.categorical}
    options = [name for name in data.profile.usable if levels.get(name, 0) <= MAX_COLOURS]
    groups = [name for name, count in levels.items() if 1 < count <= 8]
    return (
        choices.one(
            "colour", "Colour by", ["", *options], groups[-1] if groups else "", show=lambda name: name or "(nothing)"
        )
        or None
    )


def pick_held(choices: Choices, name: str, inputs: Columns, axes: Sequence[str]) -> dict[str, float | str]:
    """A widget for each predictor that is not on an axis."""
    others = [variable for variable in inputs.variables if variable.name not in axes]
    held: dict[str, float | str] = {}
    for variable in others[:_MAX_HELD]:
        key, label, usual = (
            f"{name}.{variable.name}",
            markdown(f"Hold {variable.name} at"),
            inputs.typical[variable.name],
        )
        if variable.levels:
            held[variable.name] = choices.one(key, label, variable.levels, str(usual))
        else:
            held[variable.name] = choices.real(key, label, float(usual))
    if len(others) > _MAX_HELD:
        st.caption("The other predictors stay at their mean or commonest level.")
    return held


def describe_held(held: Mapping[str, float | str]) -> str:
    stated = [
        f"{name} = {quoted(value) if isinstance(value, str) else number(value, 12, trimmed=True)}"
        for name, value in list(held.items())[:_MAX_HELD]
    ]
    rest = "; the rest at their mean or commonest level" * (len(held) > _MAX_HELD)
    return f"Held still: {', '.join(stated)}{rest}." if held else ""
