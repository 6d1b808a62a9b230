"""A file -> a table, with a record of how it was read."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from ...problems import InputError, quoted
from ...progress import checkpoint
from .cells import examine_columns
from .decoding import decode
from .delimited import read_delimited
from .durations import OversizedDurationError
from .frame import build_table
from .grid import MAX_BYTES, Grid
from .labelled import labelled_kind, read_labelled
from .layout import find_layout
from .messages import AmbiguityError, ReadingNotice
from .names import columns_in_use, rename_columns, unique_names
from .options import ReadingOptions
from .sections import find_sections
from .set_aside import describe, find_summaries, record
from .table import FileFormat, LoadedTable
from .workbook import Workbook, is_workbook

MAX_OTHERS_OFFERED = 8


def read_table(source: str | os.PathLike[str] | IO[bytes], **options: Any) -> LoadedTable:
    """Read CSV, TSV, TXT, XLSX, XLS, ODS, SPSS or Stata. The options are the fields of `ReadingOptions`.

    Raises `AmbiguityError` where the file allows two readings, and `InputError` where it allows none.
    """
    given = ReadingOptions().changed(**options)
    for mark in (given.decimal, given.likely_decimal):
        if mark not in (None, ".", ","):
            raise InputError(f'The decimal mark must be "." or ",", not {mark!r}.')
    data = _load(source)
    checkpoint()
    if kind := labelled_kind(data):
        return read_labelled(data, kind, given)
    if is_workbook(data):
        return _read_sheet(Workbook(data), given)
    data, encoding = decode(data, given.encoding)
    checkpoint()
    grid = read_delimited(data, given.separator)
    del data
    return _read_section(grid, FileFormat(kind="text", encoding=encoding, separator=grid.separator), given)


def _read_sheet(book: Workbook, options: ReadingOptions) -> LoadedTable:
    sheet = book.likeliest_sheet() if options.sheet is None else options.sheet
    with _offering({f"Open {quoted(name)}": options.for_sheet(name) for name in book.sheets if name != sheet}, options):
        grid, notices = _sheet_grid(book, sheet)
        table = _read_section(grid, FileFormat(kind="workbook", sheet=sheet, sheets=book.sheets), options)
    if len(book.sheets) > 1:
        notices.insert(0, ReadingNotice("sheets", f"Read the sheet {quoted(sheet)}, one of {len(book.sheets)}."))
    return replace(table, notices=(*notices, *table.notices))


def _sheet_grid(book: Workbook, sheet: str) -> tuple[Grid, list[ReadingNotice]]:
    try:
        return book.grid(sheet), []
    except OversizedDurationError as error:
        notice = ReadingNotice("durations", f"{error.finding} The sheet's durations were read as numbers of days.")
    return book.with_durations_as_days().grid(sheet), [notice]


def _read_section(grid: Grid, reading: FileFormat, options: ReadingOptions) -> LoadedTable:
    sections = find_sections(grid)
    number = options.table_number
    if number is None:
        # A header row that the user gives says which table is meant.
        number = max(1, sum(grid.lines[section.start] <= (options.header_row or 0) for section in sections))
    if not 1 <= number <= max(len(sections), 1):
        raise AmbiguityError(f"There is no table {number} here.", {"Open the first": {"table_number": None}})
    if not sections:
        return _read_grid(grid, reading, options)
    names = tuple(section.title or ", ".join(section.names[:4]) for section in sections)
    others = {
        f"Open table {n}, {quoted(name, 30)}": options.for_table(n) for n, name in enumerate(names, 1) if n != number
    }
    bounds = [*(section.start for section in sections), len(grid)]
    with _offering(others, options):
        part = grid.part(bounds[number - 1], bounds[number])
        table = _read_grid(part, replace(reading, table_number=number, tables=names), options)
    other = 1 if number == 1 else 0
    text = (
        f"There is more than one table here. Read {quoted(names[number - 1])}, one of {len(names)}; "
        f"another table, {quoted(names[other])}, starts in {grid.unit} {grid.lines[bounds[other]]}."
    )
    return replace(table, notices=(ReadingNotice("tables", text, _as_answers(others, options)), *table.notices))


def _read_grid(grid: Grid, reading: FileFormat, options: ReadingOptions) -> LoadedTable:
    checkpoint()
    layout = find_layout(grid, options)
    rows = layout.rows
    positions = columns_in_use(grid, layout.names, rows, has_header=bool(layout.header_row))
    names, numbered = unique_names([layout.names[j] for j in positions])
    names, renamed = rename_columns(names, options)
    used = dict(zip(names, positions, strict=True))
    columns = examine_columns(grid, used, rows, options)
    summaries, doubts, totals_dropped = find_summaries(grid, rows, columns, options)
    if summaries:
        # Their labels and decimals are no part of the columns.
        rows = rows[~np.isin(rows, list(summaries))]
        columns = examine_columns(grid, used, rows, options)
    reading = replace(reading, header_row=layout.header_row, header_height=layout.header_height)
    table = build_table(columns, grid.lines[rows], reading, options)
    set_aside = record(grid, layout.set_aside | summaries)
    described = dict(enumerate(layout.descriptions))
    on_rows = (*describe(set_aside, grid.unit, options), *layout.notices, *doubts)
    return replace(
        table,
        notices=(*on_rows, *numbered, *renamed, *table.notices),
        set_aside=set_aside,
        descriptions={name: described[j] for name, j in used.items() if described.get(j)},
        totals_dropped=totals_dropped,
    )


@contextmanager
def _offering(others: Mapping[str, ReadingOptions], options: ReadingOptions) -> Iterator[None]:
    """A sheet or a table that cannot be read must not hide the others."""
    try:
        yield
    except InputError as error:
        if not others or isinstance(error, AmbiguityError):
            raise
        raise AmbiguityError(str(error), _as_answers(others, options)) from None


def _as_answers(others: Mapping[str, ReadingOptions], options: ReadingOptions) -> dict[str, dict[str, Any]]:
    return {label: options.changes_to(other) for label, other in list(others.items())[:MAX_OTHERS_OFFERED]}


def _load(source: str | os.PathLike[str] | IO[bytes]) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            too_large = Path(source).stat().st_size > MAX_BYTES
            data = b"" if too_large else Path(source).read_bytes()
        else:
            data = source.read(MAX_BYTES + 1)
            too_large = len(data) > MAX_BYTES
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}. Check its name and permissions.") from None
    if too_large:
        raise InputError(f"The file is over the limit of {MAX_BYTES // 2**20} MB. Save fewer rows or columns.")
    return data
