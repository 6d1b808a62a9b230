"""A revised copy of a file, and its taking over of the work that was done on the old one."""

from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import PurePath

from msgspec.structs import replace

from core.problems import listed, quoted
from core.tables.matching import same_column
from core.tables.reading.names import rename_columns

from .dataset import Dataset, title_of
from .state import File, TableWork, Workspace

_MAX_MATCHED, _MAX_ADDED = 8, 50  # columns
_SHARED_COLUMNS = 0.6
_LIKE_NAMES = 0.8
# The reading options that belong to one copy of a file.
_HOW_IT_WAS_SAVED = ("sheet", "table_number", "encoding", "separator", "decimal", "pad_short_rows")
_WHICH_ROWS = ("header_row", "header_height", "restored_rows", "dropped_rows", "drop_totals")
_TITLES = {"regression": "Regression", "pca": "PCA", "classification": "Classification"}


def likely_original(name: str, columns: Collection[str], uploads: list[TableWork]) -> TableWork | None:
    """The latest upload with work on it that has much the same columns, or much the same name."""
    for old in reversed(uploads):
        used = {column for page in old.opening.values() for column in _texts(page)}
        same_columns = bool(used) and len(used & set(columns)) >= _SHARED_COLUMNS * len(used)
        like_names = SequenceMatcher(None, _stem(name), _stem(old.file.name if old.file else "")).ratio() >= _LIKE_NAMES
        if old.has_work and (same_columns or like_names):
            return old
    return None


def likely_renamed(new: Dataset, old: Dataset) -> tuple[dict[str, str | None], list[str]]:
    """The old columns that are missing, each with the new one that it seems to be, and all the new ones."""
    assert old.work.file is not None
    names, _ = rename_columns(list(new.raw.columns), old.work.file.reading)
    added = [name for name in names if name not in old.raw]
    gone = old.raw.columns.difference(names, sort=False).tolist()
    if not added or len(gone) > _MAX_MATCHED or len(added) > _MAX_ADDED:
        return {}, []
    candidates = new.raw.set_axis(names, axis=1)[added]

    def match(name: str) -> str | None:
        return same_column(old.raw[name], candidates, (column for other, column in old.raw.items() if other != name))

    return {name: match(name) for name in gone}, added


def with_renamed_columns(old: TableWork, renamed: Mapping[str, str]) -> TableWork:
    """`renamed` has the old name for each column that the revised file calls otherwise."""
    assert old.file is not None
    reading = old.file.reading.changed(renamed_columns={**dict(old.file.reading.renamed_columns), **renamed})
    return replace(old, file=replace(old.file, reading=reading))


def taking_over(new: TableWork, old: TableWork) -> TableWork:
    """Whatever went by a row's number stays behind, as the rows may have moved. An edit finds its own row."""
    assert new.file is not None
    assert old.file is not None
    own = {name: getattr(new.file.reading, name) for name in (*_HOW_IT_WAS_SAVED, *_WHICH_ROWS)}
    # The copy may have too few cells of a code for the reader to be sure of it.
    reading = old.file.reading.changed(**own, column_codes={**dict(old.file.reading.column_codes), **old.codes_read})
    return _without_row_choices(
        replace(old, id=new.id, file=replace(new.file, reading=reading), revises=None, course=new.course)
    )


def read_again(work: TableWork, file: File) -> TableWork:
    """The work on the same file with other reading options."""
    assert work.file is not None
    rows_move = any(getattr(work.file.reading, name) != getattr(file.reading, name) for name in _WHICH_ROWS)
    return replace(_without_row_choices(work) if rows_move else work.refitted(), file=file)


def _without_row_choices(work: TableWork) -> TableWork:
    return work.choosing("regression", {"without": None}).refitted()


def what_no_longer_fits(new: Dataset, old: TableWork) -> list[str]:
    """Beside the steps, which every page lists."""
    said, usable = [], set(new.profile.usable)
    for page, title in _TITLES.items():
        chosen = {**new.opening(page), **new.choices(page)}
        roles = {role: chosen.get(role) for role in ("response", "target", "predictors", "columns", "weights")}
        if gone := [name for name in _texts(roles) if name and name not in usable]:
            said.append(f"{title} can no longer use {listed(gone)}.")
        if (groups := chosen.get("groups")) and groups not in new.frame:
            said.append(f"{title} can no longer group the rows by {quoted(groups)}.")
    by_row = old.file is not None and (old.file.reading.restored_rows or old.file.reading.dropped_rows)
    if by_row or old.choices.get("regression", {}).get("without"):
        said.append("Rows that you restored or left out by their number are not carried over.")
    if {"title", "notes"} & old.choices.get("report", {}).keys():
        said.append("The report keeps its title and notes: check them under Contents.")
    return said


def work_replaced_by(project: Workspace, present: Workspace) -> list[str]:
    """The titles of the tables on which the project has other work than the visitor's own."""
    saved = {table.id: replace(table, course=None) for table in project.tables}
    return [
        title_of(table)
        for table in present.own_tables
        if table.has_work and table.id in saved and saved[table.id] != replace(table, course=None)
    ]


def _texts(choices: object) -> Iterator[str]:
    if isinstance(choices, str):
        yield choices
    elif isinstance(choices, dict | list):
        for item in choices.values() if isinstance(choices, dict) else choices:
            yield from _texts(item)


def _stem(name: str) -> str:
    return PurePath(name).stem.lower()
