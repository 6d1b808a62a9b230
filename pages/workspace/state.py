"""The workspace. Project files store these types, so a field is never renamed or given a new meaning."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from core.examples import EXAMPLES
from core.tables import ReadingOptions
from core.tables.steps import Step

Choices = Mapping[str, Any]  # an option's name -> its value, as JSON holds it
Case = Mapping[str, float | str | None]  # a column's name -> the cell that was typed
SecondRole = Literal["cases", "test"]  # what a second file is for

TEACHING_EXAMPLES = {"regression": "evaluations", "pca": "marks", "classification": "sleep"}
# A new fit opens on its own best round.
_CHOICES_FOR_ONE_FIT = ("round",)


class _Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class File(_Record, frozen=True):
    """An upload. Its bytes are kept apart, under their `digest`."""

    name: str
    digest: str
    reading: ReadingOptions = ReadingOptions()


class NewCases(_Record, frozen=True):
    typed: tuple[Case, ...] = ({},)  # a column that a case does not name stands at its typical value
    file: File | None = None


class TableWork(_Record, frozen=True):
    """A table, from a `file` or an `example`, and all that was done with it."""

    id: str
    file: File | None = None
    example: str | None = None
    steps: tuple[Step, ...] = ()
    opening: Mapping[str, Choices] = {}  # by page: the columns that it opened with, chosen once
    choices: Mapping[str, Choices] = {}  # by page: what the user chose
    cases: NewCases = NewCases()
    revises: str | None = None  # a table of which this looks like a revised copy, until the user answers
    course: str | None = None  # its name in the course folder, by which a link can name it
    # By column: the missing-value codes in force, those that the reader found included, for a revised copy to follow.
    codes_read: Mapping[str, tuple[str, ...]] = {}
    # Classification's test set. While it is unset, as a project may have it, the file of new cases serves for both.
    test_file: File | msgspec.UnsetType | None = msgspec.UNSET

    def __post_init__(self) -> None:
        if self.file is None and self.example not in EXAMPLES:
            raise ValueError("a table has neither a file nor a known example")

    @property
    def has_work(self) -> bool:
        reread = self.file is not None and self.file.reading != ReadingOptions(sheet=self.file.reading.sheet)
        return bool(self.steps or self.choices or self.cases != NewCases() or self.test_file or reread)

    @property
    def files(self) -> list[File]:
        return [file for file in (self.file, self.cases.file, self.test_file) if isinstance(file, File)]

    def second_file(self, role: SecondRole) -> File | None:
        if role == "cases":
            return self.cases.file
        if self.test_file is msgspec.UNSET:
            return self.cases.file if self.choices.get("classification", {}).get("test") == "file" else None
        return self.test_file

    def with_second_file(self, role: SecondRole, file: File | None) -> "TableWork":
        """The other stays as it is."""
        if role == "test":
            return replace(self, test_file=file).refitted("classification")
        return replace(self, cases=replace(self.cases, file=file), test_file=self.second_file("test"))

    def choosing(self, page: str, changes: Choices) -> "TableWork":
        """A value of None puts an option back to its default."""
        return replace(
            self, choices=_without_empty({**self.choices, page: merged(self.choices.get(page, {}), changes)})
        )

    def refitted(self, page: str | None = None) -> "TableWork":
        """Without the choices that belonged to the fit of `page`, or of every page."""
        work = self
        for name in [page] if page else self.choices:
            work = work.choosing(name, dict.fromkeys(_CHOICES_FOR_ONE_FIT))
        return work

    def with_steps(self, steps: tuple[Step, ...]) -> "TableWork":
        return self if steps == self.steps else replace(self, steps=steps).refitted()


class View(_Record, frozen=True):
    """Where the visitor is looking. Undo leaves it alone."""

    tabs: Mapping[str, str] = {}  # by page
    lessons: Mapping[str, int] = {}  # by page: the step of an open lesson
    last_example: str = "evaluations"  # the Data page has none of its own
    preferences: Choices = {}
    drafts: Mapping[str, Choices] = {}  # by table: the step that is being typed

    def __post_init__(self) -> None:
        if self.last_example not in EXAMPLES:
            raise ValueError("the last example is unknown")


class Workspace(_Record, frozen=True):
    tables: tuple[TableWork, ...] = ()  # an example is here only once something was done with it
    current: str | None = None  # None gives each page its teaching example
    view: View = View()

    def __post_init__(self) -> None:
        if self.current not in (None, *EXAMPLES, *(table.id for table in self.tables)):
            raise ValueError("the table in use is not among the tables")

    @property
    def own_tables(self) -> list[TableWork]:
        """Without the lessons' copies."""
        return [table for table in self.tables if not table.id.startswith(lesson_id(""))]

    @property
    def uploads(self) -> list[TableWork]:
        return [table for table in self.own_tables if table.file]

    @property
    def digests(self) -> set[str]:
        return {file.digest for table in self.tables for file in table.files}

    def table(self, table_id: str | None) -> TableWork | None:
        found = next((table for table in self.tables if table.id == table_id), None)
        if found is None and table_id in EXAMPLES:
            return TableWork(table_id, example=table_id)
        return found

    def named_in_link(self, name: str) -> TableWork | None:
        """An example, or a table of the course that the visitor has opened."""
        if name in EXAMPLES:
            return self.table(name)
        return next((table for table in self.uploads if table.course == name), None)

    def own_example(self, page: str) -> str:
        return TEACHING_EXAMPLES.get(page, self.view.last_example)

    def table_on(self, page: str) -> TableWork:
        """A lesson has a copy of its table to itself, so that it neither changes the user's work nor trips on it."""
        if page in self.view.lessons:
            return self.table(lesson_id(page)) or TableWork(lesson_id(page), example=self.own_example(page))
        table = self.table(self.current or self.own_example(page))
        assert table is not None
        return table

    def with_table(self, table: TableWork) -> "Workspace":
        if self.table(table.id) == table:
            return self
        if any(other.id == table.id for other in self.tables):
            return replace(self, tables=tuple(table if other.id == table.id else other for other in self.tables))
        return replace(self, tables=(*self.tables, table))

    def without_table(self, table_id: str) -> "Workspace":
        """If it was in use, the latest other upload takes its place."""
        others = [table.id for table in self.uploads if table.id != table_id]
        current = self.current
        if current == table_id:
            current = others[-1] if others else None
        removed = self.table(table_id)
        # A lesson may hold a copy of it.
        copies = [lesson_id(page) for page in TEACHING_EXAMPLES]
        gone = {table.id for table in self.tables if removed and table.id in copies and table.file == removed.file}
        kept = tuple(table for table in self.tables if table.id not in {table_id, *gone})
        return replace(self, tables=kept, current=current)

    def with_lesson_on(self, page: str, table: TableWork) -> "Workspace":
        return self.with_table(replace(table, id=lesson_id(page), revises=None))

    def using(self, table_id: str | None) -> "Workspace":
        return replace(self, current=table_id).looking(lessons={})

    def looking(self, **changes: Any) -> "Workspace":
        return replace(self, view=replace(self.view, **changes))

    def at_tab(self, page: str, tab: str | None) -> "Workspace":
        return self.looking(tabs=merged(self.view.tabs, {page: tab}))

    def at_step(self, page: str, step: int | None) -> "Workspace":
        """None leaves the lesson."""
        return self.looking(lessons=merged(self.view.lessons, {page: step}))


def lesson_id(page: str) -> str:
    return f"lesson.{page}"


def merged(choices: Choices, changes: Choices) -> Choices:
    """Values pass through JSON, so that a workspace equals itself once saved and opened."""
    plain = msgspec.json.decode(msgspec.json.encode(changes))
    return {name: value for name, value in {**choices, **plain}.items() if value is not None}


def _without_empty(by_page: Mapping[str, Choices]) -> Mapping[str, Choices]:
    return {page: choices for page, choices in by_page.items() if choices}
