"""A visitor's file, held in memory. A file that cannot be read never replaces one that could."""

import hashlib
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from core.problems import InputError, quoted
from core.tables import AmbiguityError, Table, read_table

from .belongings import belongings
from .display import show_error
from .escaping import markdown

Options = dict[str, Any]

# The web server would pass any upload of over 1 MB through a temporary file. With no threshold, it never does.
MultiPartParser.spool_max_size = 0


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    digest: str
    options: Options  # for `read_table`


@dataclass
class Upload:
    """`refused` is the last attempt if it failed: a new file, or new options for the one that is loaded."""

    name: str
    file: File | None = None
    table: Table | None = None
    refused: File | None = None
    problem: InputError | None = None
    on_read: Callable[[File | None, Table | None], None] = lambda _file, _table: None  # hears what was replaced

    def uploader(self, label: str, options: Mapping[str, Any] | None = None, **look: Any) -> None:
        key = f"uploader.{self.name}"

        def received() -> None:
            if (sent := st.session_state[key]) is not None:
                content = sent.getvalue()
                self.read(File(sent.name, content, hashlib.sha256(content).hexdigest()[:24], dict(options or {})))

        st.file_uploader(label, key=key, on_change=received, **look)

    def read(self, file: File) -> None:
        try:
            with st.spinner("Reading the file…", show_time=True):
                table = read_table(io.BytesIO(file.content), **file.options)
        except InputError as error:
            self.refused, self.problem = file, error.with_traceback(None)
            return
        before = self.file, self.table
        self.file, self.table, self.refused, self.problem = file, table, None, None
        self.on_read(*before)

    def reread(self, **changes: Any) -> None:
        """Read the latest file again. An option of None goes back to being worked out."""
        if file := self.refused or self.file:
            options = {name: value for name, value in (file.options | changes).items() if value not in (None, [])}
            self.read(replace(file, options=options))

    def show_problem(self) -> None:
        if self.refused is None or self.problem is None:
            return
        if isinstance(self.problem, AmbiguityError):
            st.warning(markdown(f"A question about {quoted(self.refused.name)}. {self.problem}"))
            answers = self.problem.answers
        else:
            kept = " The table loaded before is still in use." if self.table else ""
            show_error(f"{quoted(self.refused.name)} cannot be read. {self.problem}{kept}")
            answers = {}
        row = st.container(horizontal=True)
        for answer, options in answers.items():
            row.button(answer, on_click=self.reread, kwargs=dict(options), type="primary")
        row.button("Dismiss", on_click=self._dismiss, key=f"dismiss.{self.name}")

    def _dismiss(self) -> None:
        self.refused = self.problem = None


def upload_named(name: str) -> Upload:
    upload: Upload = belongings().uploads.setdefault(name, Upload(name))
    return upload
