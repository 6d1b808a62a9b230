"""Tying widgets to the reading options of one file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.tables import ReadingOptions
from pages.server.visitor import Role
from pages.workspace.dataset import digest
from pages.workspace.state import File

from .arrivals import reread
from .binder import bind


@dataclass(frozen=True)
class ReadingForm:
    role: Role
    file: File
    table_id: str | None

    @property
    def options(self) -> ReadingOptions:
        return self.file.reading

    def read_with(self, options: ReadingOptions) -> None:
        reread(self.role, self.file, self.table_id, options)

    def change(self, **changes: Any) -> None:
        self.read_with(self.options.changed(**changes))

    def key(self, *parts: object) -> str:
        return f"reading.{self.role}.{digest(self.table_id, *parts)}"

    def bind(self, name: str, value: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
        return bind(f"reading.{self.role}.{name}", value, on_change, (self.file.digest, self.table_id))

    def bind_option(self, name: str) -> dict[str, Any]:
        """For a widget whose value is the option's own."""
        return self.bind(name, getattr(self.options, name), lambda value: self.change(**{name: value}))
