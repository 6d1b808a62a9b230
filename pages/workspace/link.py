"""The address bar. For an example it carries the whole view; for an upload, nothing of the data."""

import re
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

import msgspec

from core.examples import EXAMPLES, load_example
from core.problems import InputError
from core.tables import ReadingOptions, prepare_table
from core.tables.steps import Step, changes_from_steps, steps_from_changes

from .options import as_text
from .project import SUFFIX
from .state import TEACHING_EXAMPLES, TableWork, Workspace, merged

Link = dict[str, list[str]]

_PREFERENCES = ("present", "pictures")
_NOT_CHOICES = ("example", "tab", "step", "changes", "steps", "reading")


def link_to(workspace: Workspace, page: str) -> str:
    """The query string that opens `page` as it is now."""
    table, view = workspace.table_on(page), workspace.view
    link: dict[str, object] = {}
    if name := table.example or table.course:
        place = {"step": view.lessons[page]} if page in view.lessons else {"tab": view.tabs.get(page)}
        link = {"example": name, **_reading_as_link(table), **table.choices.get(page, {}), **place}
        # A course's project starts with steps of its own, so having none must be said.
        if table.steps or name.endswith(SUFFIX):
            link |= _steps_as_link(table)
    link |= view.preferences
    return urlencode({name: _texts(value) for name, value in link.items() if value is not None}, doseq=True)


def named_table(query: str) -> tuple[str, ReadingOptions]:
    """The example or course file that a link names, and how such a file is to be read."""
    link = _parsed(query)
    reading = ReadingOptions()
    with suppress(KeyError, msgspec.DecodeError):
        reading = msgspec.json.decode(link["reading"][0], type=ReadingOptions)
    return link.get("example", [""])[0], reading


def follow_link(workspace: Workspace, page: str, query: str) -> Workspace:
    """The workspace with the link's table as the link has it. The visitor's other tables stay."""
    link = _parsed(query)
    if link == _parsed(link_to(workspace, page)):
        return workspace
    preferences = {name: link.pop(name)[0] for name in _PREFERENCES if name in link}
    workspace = workspace.looking(preferences=merged(workspace.view.preferences, preferences))
    if not link:
        return workspace

    own_example = workspace.own_example(page)
    name, tab, step, changes, steps, _ = (link.pop(key, [""])[0] for key in _NOT_CHOICES)
    table = _linked_table(workspace, page, name)
    choices = {key: texts if len(texts) > 1 else texts[0] for key, texts in link.items()}
    # A link to a course's table changes only what it names, as the table may be a student's homework.
    whole_view = not name.endswith(SUFFIX) and table.file is None
    if whole_view or changes or steps:
        table = table.with_steps(_steps_from_link(table.example, changes, steps))
    if whole_view:
        table = table.choosing(page, dict.fromkeys(table.choices.get(page, {})))
    table = table.choosing(page, choices)
    workspace = workspace.with_table(table).using(None if table.id == own_example else table.id)
    if page in TEACHING_EXAMPLES and re.fullmatch(r"[1-9][0-9]{0,3}", step):
        workspace = workspace.with_lesson_on(page, table).at_step(page, int(step))
    return workspace.at_tab(page, tab_id(tab) or None)


def tab_id(title: str) -> str:
    """A link may name a tab by the title that it first had, which its id is made from."""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))


def _linked_table(workspace: Workspace, page: str, name: str) -> TableWork:
    """A project that was saved on an example has no table of its name, and is left on that example."""
    on_example = name.endswith(SUFFIX) and workspace.current in EXAMPLES
    table = workspace.named_in_link(name) or workspace.table(
        workspace.current if on_example else workspace.own_example(page)
    )
    assert table is not None
    return table


def _parsed(query: str) -> Link:
    return parse_qs(query.removeprefix("?"), keep_blank_values=True)


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return [msgspec.json.encode(value).decode()]
    return [as_text(item) for item in items] or [""]


def _reading_as_link(table: TableWork) -> dict[str, str]:
    if table.file is None or table.file.reading == ReadingOptions():
        return {}
    return {"reading": msgspec.json.encode(table.file.reading).decode()}


def _steps_as_link(table: TableWork) -> dict[str, str]:
    changes = changes_from_steps(table.steps) if table.example else None
    if changes is None:
        return {"steps": msgspec.json.encode(table.steps).decode()}
    return {"changes": msgspec.json.encode(changes).decode()}


def _steps_from_link(example: str | None, changes: str, steps: str) -> tuple[Step, ...]:
    """Whatever is wrong with the text, the example opens unchanged."""
    with suppress(msgspec.DecodeError, InputError, RecursionError):
        if steps:
            return msgspec.json.decode(steps, type=tuple[Step, ...])
        if changes and example:
            frame = load_example(example)
            found = steps_from_changes(frame, msgspec.json.decode(changes))
            prepare_table(frame, steps=found)
            return found
    return ()
