"""The table in use: an upload or an example, with the visitor's changes to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import pandas as pd
import streamlit as st

from core.examples import EXAMPLES, load_example
from core.problems import InputError, counted, listed, quoted
from core.tables import Table, prepare_table
from core.tables.columns import is_numeric
from core.tables.profile import Profile, profile_table
from pages.charts.text import number

from .belongings import belongings
from .caching import digest, remember
from .uploads import File, Upload, upload_named

Value = TypeVar("Value")
Changes = dict[str, Any]  # arguments for `prepare_table`

UPLOAD = "upload"


@dataclass(frozen=True)
class Dataset:
    scope: str  # the example's name, or the file's digest: choices and changes belong to it
    file: File | None
    raw: pd.DataFrame = field(repr=False)
    changes: Changes
    frame: pd.DataFrame = field(repr=False)
    profile: Profile = field(repr=False)
    key: str  # differs whenever `frame` might

    @property
    def title(self) -> str:
        return self.file.name if self.file else EXAMPLES[self.scope].title

    @property
    def shared(self) -> bool:
        return self.file is None and not self.changes

    def remember(self, slot: str, options: object, compute: Callable[[], Value], page: str = "data") -> Value:
        return remember(slot, digest(self.key, options), compute, shared=self.shared, page=page)

    def row_labels(self, index: Iterable[Any]) -> list[str]:
        """The label column's text for these rows, or else their numbers."""
        rows = pd.Index(index)
        names = self.frame[self.profile.row_names].loc[rows] if self.profile.row_names else [None] * len(rows)
        return [name if isinstance(name, str) else f"Row {row + 1:,}" for name, row in zip(names, rows, strict=True)]

    def colouring(self, name: str) -> pd.Series:
        """A column without the levels that a filter emptied, so that a class has one colour on every page."""
        column = self.frame[name]
        return column if is_numeric(column) else column.cat.remove_unused_categories()

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.set_axis(pd.Index(self.row_labels(table.index)), axis=0)

    def describe_changes(self) -> list[str]:
        """The filters and edits, which would otherwise change results unseen."""
        rules = [
            f"{quoted(name)} is {listed(levels, joined_by='or')}"
            for name, levels in self.changes.get("keep", {}).items()
        ]
        rules += [
            f"{quoted(name)} from {number(low, 10, trimmed=True)} to {number(high, 10, trimmed=True)}"
            for name, (low, high) in self.changes.get("ranges", {}).items()
        ]
        said = (
            [f"Filter active, keeping {len(self.frame):,} of {len(self.raw):,} rows: {'; '.join(rules)}."]
            if rules
            else []
        )
        return said + [f"{counted(len(edits), 'cell')} edited." for edits in [self.changes.get("edits")] if edits]

    def change(self, **parts: Any) -> None:
        """Replace parts of the changes. One that does not fit the table is refused, and the rest stay."""
        proposed = {name: value for name, value in (self.changes | parts).items() if value}
        try:
            prepare_table(self.raw, **proposed)
        except InputError as error:
            st.session_state["refusal"] = str(error)
        else:
            stored_changes()[self.scope] = proposed
            belongings().drop_results()


def stored_changes() -> dict[str, Changes]:
    return cast("dict[str, Changes]", st.session_state.setdefault("changes", {}))


def main_upload() -> Upload:
    upload = upload_named("table")
    upload.on_read = _use_upload
    return upload


def load_dataset(source: str) -> Dataset:
    """`source` is `UPLOAD` or an example's name."""
    upload = main_upload()
    file, table = (upload.file, upload.table) if source == UPLOAD else (None, None)
    scope = file.digest if file else source
    changes = stored_changes().get(scope, {})
    key = digest(scope, file and (file.name, file.options), changes)

    def prepare() -> Dataset:
        raw = table.frame if table else load_example(source)
        frame = prepare_table(raw, **changes)
        return Dataset(scope, file, raw, changes, frame, profile_table(frame), key)

    return remember("dataset", key, prepare, shared=file is None and not changes, page="data")


def _use_upload(old_file: File | None, old_table: Table | None) -> None:
    upload = main_upload()
    assert upload.file is not None
    assert upload.table is not None
    st.session_state["source"] = UPLOAD
    belongings().drop_results()
    if old_file is None or old_table is None:
        return
    changes = stored_changes().pop(old_file.digest, {})
    if old_file.digest == upload.file.digest:
        stored_changes()[old_file.digest] = _still_fitting(changes, old_table, upload.table)
    else:
        # Second files belong to the table that they were scored against.
        belongings().uploads = {
            name: kept for name, kept in belongings().uploads.items() if old_file.digest not in name
        }


def _still_fitting(changes: Changes, old: Table, new: Table) -> Changes:
    """The changes that survive reading the same file another way."""
    same_rows = (old.reading.sheet, old.reading.header_row) == (new.reading.sheet, new.reading.header_row)
    edits = [e for e in changes.get("edits", []) if same_rows and e[0] < len(new.frame) and e[1] in new.frame]
    kept: Changes = {"edits": edits} if edits else {}
    parts = {part: by_column for part, by_column in changes.items() if part != "edits"}
    lost = len(edits) < len(changes.get("edits", []))
    for name in dict.fromkeys(name for by_column in parts.values() for name in by_column):
        trial = kept | {part: kept.get(part, {}) | {name: by[name]} for part, by in parts.items() if name in by}
        try:
            prepare_table(new.frame, **trial)
            kept = trial
        except InputError:
            lost = True
    if lost:
        st.session_state["refusal"] = (
            "Some edits, kinds or filters do not fit the table as it now reads, and were dropped."
        )
    return kept
