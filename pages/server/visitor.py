"""What the server holds for one browser tab."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from core.problems import InputError
from core.tables.steps import Prepared
from pages.workspace.history import History
from pages.workspace.state import File, TableWork, Workspace

from .jobs import Jobs

Role = Literal["table", "cases", "test"]


@dataclass(frozen=True)
class Arrival:
    """A file on its way into the workspace. One that cannot be read stays here, and replaces nothing."""

    file: File
    table_id: str | None  # the table that is read again, or that new cases are for
    again: bool = False  # whether it is read again with other options, and not newly uploaded
    problem: InputError | None = None
    taking_over: TableWork | None = None  # the table whose work it inherits
    course: str | None = None  # its name, if it is from the course folder


@dataclass(frozen=True)
class Proposal:
    """A change of a table's steps, which joins the workspace once it is seen to fit."""

    label: str
    table: TableWork
    change: Callable[[TableWork], TableWork]
    prepared: Prepared  # the table as it was
    changed_position: int | None = None  # of a step that is being changed, which must upset no later one


@dataclass(frozen=True)
class Message:
    text: str
    refusal: bool = False


@dataclass(eq=False)
class Visitor:
    history: History = field(default_factory=History)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # by digest; never written to a disk
    saved: Workspace = field(default_factory=Workspace)  # as it was last saved or opened
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    jobs: Jobs = field(default_factory=Jobs)
    arrivals: dict[Role, Arrival] = field(default_factory=dict)
    queued: list[tuple[Role, Arrival]] = field(default_factory=list)  # files that came with the one that is arriving
    proposal: Proposal | None = None
    message: Message | None = None  # it stands until the next thing that the visitor does

    @property
    def workspace(self) -> Workspace:
        return self.history.present

    @property
    def has_unsaved_work(self) -> bool:
        return any(table.has_work and table != self.saved.table(table.id) for table in self.workspace.uploads)

    @property
    def arriving_digests(self) -> set[str]:
        return {arrival.file.digest for _, arrival in (*self.arrivals.items(), *self.queued)}

    def change(self, label: str, workspace: Workspace) -> None:
        """The one way in which the workspace changes. `label` names the change for Undo."""
        self.move_to(self.history.changed(label, workspace))

    def move_to(self, history: History) -> None:
        if self.workspace.digests - history.present.digests:
            # Results hold on to the table that they came from.
            self.jobs.clear()
        self.history, self.message = history, None
        self.drop_unused_files()

    def drop_unused_files(self) -> None:
        needed = self.history.digests | self.arriving_digests
        self.files = {digest: content for digest, content in self.files.items() if digest in needed}

    def twin(self) -> "Visitor":
        """For a duplicated tab, which goes its own way from here."""
        return Visitor(history=self.history, files=dict(self.files), saved=self.saved)
