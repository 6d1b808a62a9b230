"""A table's work, carried out: the file read, and its steps applied."""

import hashlib
import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.examples import EXAMPLES, load_example
from core.model_columns import apply_steps
from core.numerics.lazy import lazy
from core.tables import FileFormat, LoadedTable, Notation, ReadingOptions, read_table
from core.tables.columns import is_numeric
from core.tables.profile import Profile, profile_table
from core.tables.steps import Prepared, Step

from .project import Files
from .renaming import current_names, renamed
from .state import Choices, NewCases, TableWork


def digest(*parts: object) -> str:
    """A cache key. Streamlit's own hashing samples a large table, and misses an edit."""
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:24]


@dataclass(frozen=True, eq=False, repr=False)
class Stage:
    """A loaded table after some steps."""

    loaded: LoadedTable
    prepared: Prepared
    profile: Profile


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    work: TableWork
    as_read: Stage  # before any step. Defaults come from here, so that no edit or filter moves them.
    stage: Stage
    files: Files

    @property
    def loaded(self) -> LoadedTable:
        return self.stage.loaded

    @property
    def raw(self) -> pd.DataFrame:
        return self.stage.loaded.frame

    @property
    def prepared(self) -> Prepared:
        return self.stage.prepared

    @property
    def frame(self) -> pd.DataFrame:
        """The table as the analyses see it."""
        return self.stage.prepared.frame

    @property
    def profile(self) -> Profile:
        return self.stage.profile

    @lazy
    def key(self) -> str:
        """It differs whenever `frame` might."""
        return digest(source_key(self.work), self.work.steps)

    @property
    def title(self) -> str:
        return title_of(self.work)

    @property
    def about(self) -> str:
        return EXAMPLES[self.work.example].about if self.work.example else ""

    @property
    def shared(self) -> bool:
        """Whether its results are the same for every visitor, and secret from none."""
        return not self.work.files and not self.work.steps and self.work.cases == NewCases()

    def opening(self, page: str) -> Choices:
        """What `page` opens with, as keyword arguments of its function in `core`."""
        by_page = EXAMPLES[self.work.example].opening if self.work.example else self.work.opening
        return dict(renamed(by_page.get(page, {}), self._current_names))

    def choices(self, page: str) -> Choices:
        return dict(renamed(self.work.choices.get(page, {}), self._current_names))

    @lazy
    def _current_names(self) -> dict[str, str]:
        return current_names(self.work.steps, self.frame.columns)

    def row_labels(self, index: Iterable[Any]) -> list[str]:
        """The label column's text for these rows, or else their numbers. A name that many rows share gets both."""
        rows = pd.Index(index)
        names = self.frame[self.profile.row_names].loc[rows] if self.profile.row_names else [None] * len(rows)
        places = self.prepared.rows[rows.to_numpy(int)] if self.prepared.repeats_rows else rows
        repeats = self.profile.row_names == self.profile.groups

        def label(name: object, place: int) -> str:
            if not isinstance(name, str):
                return f"A case in row {place + 1:,}" if self.prepared.repeats_rows else f"Row {place + 1:,}"
            return f"{name} (row {place + 1:,})" if repeats else name

        return list(map(label, names, places))

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.set_axis(pd.Index(self.row_labels(table.index)), axis=0)

    def colouring(self, name: str) -> pd.Series:
        """A column without the levels that a filter emptied, so that a class has one colour on every page."""
        column = self.frame[name]
        return column if is_numeric(column) else column.astype("category").cat.remove_unused_categories()


def source_key(work: TableWork) -> str:
    return digest(work.file.digest, work.file.reading) if work.file else digest(work.example)


def title_of(work: TableWork) -> str:
    if work.file is None:
        return EXAMPLES[str(work.example)].title
    reading, parts = work.file.reading, [work.file.name]
    if reading.sheet is not None:
        parts.append(reading.sheet)
    if reading.table_number not in (None, 1):
        parts.append(f"table {reading.table_number}")
    return " · ".join(parts)


def read_file(content: bytes, reading: ReadingOptions) -> LoadedTable:
    return read_table(io.BytesIO(content), **reading.arguments())


def open_dataset(work: TableWork, files: Files) -> Dataset:
    """With no cache and no job, for use away from a session."""
    as_read = read_source(work, files)
    stage = after_steps(as_read.loaded, work.steps) if work.steps else as_read
    return Dataset(work=work, as_read=as_read, stage=stage, files=files)


def read_source(work: TableWork, files: Files) -> Stage:
    if work.file is not None:
        return after_steps(read_file(files[work.file.digest], work.file.reading), ())
    plain = FileFormat(kind="text", header_row=1, decimal=".")
    frame = load_example(str(work.example))
    lines = np.arange(len(frame)) + 2
    return after_steps(LoadedTable(frame=frame, notices=(), reading=plain, notation=Notation(), source_rows=lines), ())


def after_steps(loaded: LoadedTable, steps: tuple[Step, ...]) -> Stage:
    prepared = apply_steps(loaded.frame, steps, loaded.notation)
    return Stage(loaded, prepared, profile_table(prepared.frame))
