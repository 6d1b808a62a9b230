"""Options that more than one page declares: columns, pairs of axes, colours and held values."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from core.problems import quoted
from core.tables.columns import Columns
from core.tables.opening import Selection, describe_selection
from core.tables.profile import Profile
from pages.document.escaping import markdown
from pages.document.formats import number, shortened
from pages.workspace.dataset import Dataset
from pages.workspace.options import Each, Fixed, Option, Real, Select

MAX_COLOURS = 50
_MAX_HELD = 12
_MAX_NAMED_HELD = 4
_MAX_NAME = 30
_LONGEST_LEFT_OUT = 160  # letters, which fill four lines of the sidebar
_MAX_DEFAULT_COLOURS = 8


def opening_column(data: Dataset, page: str, role: str, choose: Callable[[Profile], str | None]) -> str | None:
    """The response or target that the page opened with, or a new one if that can no longer be used."""
    opened = data.opening(page).get(role)
    return str(opened) if opened in data.profile.usable else choose(data.profile)


def opening_predictors(
    data: Dataset, page: str, role: str, aim: str, select: Callable[[Profile, str], Selection]
) -> list[str]:
    """Those that the page opened with. For another `aim`, those that it would have, before any edit or filter."""
    opening, usable, origins = data.opening(page), set(data.profile.usable), data.prepared.origins
    if data.prepared.repeats_rows:  # the file's few rows could bear far fewer terms than its cases can
        chosen = select(data.profile, aim).chosen
    elif opening.get(role) == aim:
        chosen = opening.get("predictors", [])
    elif (aim_as_read := origins.get(aim, aim)) in data.as_read.profile.usable:
        names_now = {origin: name for name, origin in origins.items()}
        chosen = [names_now.get(name, name) for name in select(data.as_read.profile, aim_as_read).chosen]
    else:
        chosen = select(data.profile, aim).chosen
    return [name for name in chosen if name in usable] or select(data.profile, aim).chosen


def groups_option(data: Dataset, page: str, aim: str) -> Option:
    candidates = [name for name in data.profile.group_candidates if name != aim]
    if not candidates:
        return Fixed("")
    hint = "Rows with one value here, such as a patient's visits, are not independent. Tests and folds allow for that."
    choices = {"": "(every row is its own case)", **{name: name for name in candidates}}
    return Select("Rows that belong together", choices, data.opening(page).get("groups"), help=hint)


def say_what_is_left_out(selection: Selection, used: Sequence[str]) -> None:
    """Long names would push the sidebar's options out of sight, so they wait in a tooltip."""
    in_use = selection.for_choice(used)
    by_name = describe_selection(in_use)
    if len(by_name) > _LONGEST_LEFT_OUT:
        st.caption(markdown(describe_selection(in_use, with_names=False)), help=markdown(by_name))
    elif by_name:
        st.caption(markdown(by_name))


def first_axis(label: str, choices: Sequence[str], preferred: Sequence[str] = ()) -> Option:
    return Select(label, choices, next(iter(preferred), None))


def other_axis(label: str, choices: Sequence[str], taken: Sequence[str], preferred: Sequence[str] = ()) -> Option:
    others = [name for name in choices if name not in taken]
    return Select(label, others, next((name for name in preferred if name in others), None)) if others else Fixed()


def colour_option(data: Dataset) -> Option:
    """By default the last categorical column with few levels, which is most often the groups."""
    levels = {name: len(data.frame[name].cat.categories) for name in data.profile.categorical}
    names = [name for name in data.profile.usable if levels.get(name, 0) <= MAX_COLOURS]
    sensible = set(data.profile.sensible)
    groups = [name for name, count in levels.items() if name in sensible and count <= _MAX_DEFAULT_COLOURS]
    return Select("Colour by", {"": "(nothing)", **{name: name for name in names}}, groups[-1] if groups else "")


def held_option(inputs: Columns, axes: Sequence[str | None]) -> Option:
    """A value for each of the first predictors that are not on an axis."""
    options: dict[str, Option] = {}
    for variable in [variable for variable in inputs.variables if variable.name not in axes][:_MAX_HELD]:
        label, usual = f"Hold {shortened(variable.name, _MAX_NAME)} at", inputs.typical[variable.name]
        options[variable.name] = Select(label, variable.levels, usual) if variable.levels else Real(label, float(usual))
    return Each(options)


def describe_held(held: Mapping[str, float | str], inputs: Columns) -> str:
    """Of many held values, it names only those that the user set."""
    named = held
    if len(held) > _MAX_NAMED_HELD:
        named = {name: value for name, value in held.items() if value != inputs.typical[name]}
    stated = ", ".join(
        f"{shortened(name, _MAX_NAME)} = {quoted(value) if isinstance(value, str) else number(value, 12, trimmed=True)}"
        for name, value in named.items()
    )
    said = [f"Held still: {stated}."] if named else []
    if len(named) < len(held):
        said.append("Other predictors are held at their means or commonest levels.")
    return " ".join(said)
