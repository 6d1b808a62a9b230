"""The address bar. For an example it carries the whole view; for an upload, nothing of the data."""

import re
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

import msgspec
from msgspec.structs import replace

from core.examples import EXAMPLES, load_example
from core.problems import InputError
from core.tables import prepare_table
from core.tables.steps import Step, changes_from_steps, steps_from_changes

from .options import as_text
from .state import TEACHING_EXAMPLES, TableWork, Workspace, lesson_id, merged

Link = dict[str, list[str]]

_PREFERENCES = ("present", "pictures")


def link_to(workspace: Workspace, page: str) -> str:
    """The query string that opens `page` as it is now."""
    table, view = workspace.table_on(page), workspace.view
    link: dict[str, object] = {}
    if table.file is None:
        place = {"step": view.lessons[page]} if page in view.lessons else {"tab": view.tabs.get(page)}
        link = {"example": table.example, **table.choices.get(page, {}), **place, **_steps_as_link(table.steps)}
    link |= view.preferences
    return urlencode({name: _texts(value) for name, value in link.items() if value is not None}, doseq=True)


def follow_link(workspace: Workspace, page: str, query: str) -> Workspace:
    """The workspace with the link's example as the link has it. The visitor's other tables stay."""
    link = _parsed(query)
    if link == _parsed(link_to(workspace, page)):
        return workspace
    preferences = {name: link.pop(name)[0] for name in _PREFERENCES if name in link}
    workspace = workspace.looking(preferences=merged(workspace.view.preferences, preferences))
    if not link:
        return workspace

    own_example = workspace.own_example(page)
    example, tab, step = (link.pop(name, [""])[0] for name in ("example", "tab", "step"))
    if example not in EXAMPLES:
        example = own_example
    steps = _steps_from_link(example, link.pop("changes", [""])[0], link.pop("steps", [""])[0])
    choices = {name: texts if len(texts) > 1 else texts[0] for name, texts in link.items()}

    table = workspace.table(example)
    assert table is not None
    table = table.with_steps(steps).choosing(page, {**dict.fromkeys(table.choices.get(page, {})), **choices})
    workspace = workspace.with_table(table).using(None if example == own_example else example)
    if example == TEACHING_EXAMPLES.get(page) and re.fullmatch(r"[1-9][0-9]{0,3}", step):
        for_lesson = replace(TableWork(lesson_id(page), example=example), steps=steps).choosing(page, choices)
        workspace = workspace.with_table(for_lesson).at_step(page, int(step))
    return workspace.at_tab(page, tab_id(tab) or None)


def tab_id(title: str) -> str:
    """A link may name a tab by the title that it first had, which its id is made from."""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))


def _parsed(query: str) -> Link:
    return parse_qs(query.removeprefix("?"), keep_blank_values=True)


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return [msgspec.json.encode(value).decode()]
    return [as_text(item) for item in items] or [""]


def _steps_as_link(steps: tuple[Step, ...]) -> dict[str, str]:
    if not steps:
        return {}
    changes = changes_from_steps(steps)
    if changes is None:
        return {"steps": msgspec.json.encode(steps).decode()}
    return {"changes": msgspec.json.encode(changes).decode()}


def _steps_from_link(example: str, changes: str, steps: str) -> tuple[Step, ...]:
    """Whatever is wrong with the text, the example opens unchanged."""
    with suppress(msgspec.DecodeError, InputError, RecursionError):
        if steps:
            return msgspec.json.decode(steps, type=tuple[Step, ...])
        if changes:
            frame = load_example(example)
            found = steps_from_changes(frame, msgspec.json.decode(changes))
            prepare_table(frame, steps=found)
            return found
    return ()
