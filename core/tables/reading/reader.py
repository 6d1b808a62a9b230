"""A file -> a table, with a record of how it was read."""

import os
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...numerics.arrays import Integers
from ...numerics.threads import map_on_threads, threads_for
from ...problems import InputError, Notice, counted, listed, quoted
from ..columns import select_columns
from .cells import RawColumn, as_numbers, as_text, examine, settle_decimal
from .decoding import decode
from .delimited import read_delimited
from .grid import MAX_BYTES, Grid
from .layout import Layout, find_layout, unique_names
from .notation import Notation, values_for
from .options import ReadingOptions
from .table import FileFormat, LoadedTable
from .totals import find_totals
from .workbook import is_workbook, read_workbook


def read_table(source: str | os.PathLike[str] | IO[bytes], **options: Any) -> LoadedTable:
    """Read CSV, TSV, TXT, XLSX, XLS or ODS. The options are the fields of `ReadingOptions`.

    Raises `AmbiguityError` where the file allows two readings, and `InputError` where it allows none.
    """
    given = ReadingOptions().changed(**options)
    encoding, separator, decimal, sheet = given.encoding, given.separator, given.decimal, given.sheet
    drop_totals, strays_as_missing = given.drop_totals, given.strays_as_missing
    if decimal not in (None, ".", ","):
        raise InputError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    data = _load(source)
    sheets: tuple[str, ...] = ()
    if is_workbook(data):
        (grid, sheet, sheets), encoding, separator = read_workbook(data, sheet), None, None
    else:
        data, encoding = decode(data, encoding)
        (grid, separator), sheet = read_delimited(data, separator), None
    del data
    layout = find_layout(grid, given.header_row, pad_short_rows=given.pad_short_rows)
    notices, rows = list(layout.notices), layout.rows
    if len(sheets) > 1:
        notices.append(Notice("sheets", f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."))

    marks, last = decimal or ".,", f"{grid.unit} {grid.lines[rows[-1]]:,}"
    certain = find_totals(grid, rows, marks)
    if certain is not None and (drop_totals := certain if drop_totals is None else drop_totals):
        rows = rows[:-1]
        notices.append(Notice("totals", f"Left out the totals in {last}."))
    elif certain is not None:
        notices.append(Notice("totals", f"The last row, {last}, looks like totals. Kept, it would distort results."))
    columns, renamed = _examine_columns(grid, layout, rows, marks, given)
    decimal, mixed = (decimal, []) if decimal else settle_decimal(columns, separator, given.likely_decimal)
    notices += [*renamed, *mixed]

    other = tuple(name for name, column in columns.items() if column.spelling and decimal not in column.spelling.marks)
    notation = Notation(decimal, given.missing_codes, given.column_codes, other)
    typed, strays = {}, []
    for name, column in columns.items():
        stray = column.spelling is not None and column.spelling.words.any()
        if stray:
            notices.append(_stray_notice(name, column, grid, rows, dropped=name in strays_as_missing))
        if stray and name not in strays_as_missing:
            strays.append(name)
        numeric = column.spelling if name not in strays[-1:] else None
        typed[name] = as_numbers(numeric, notation, name) if numeric else as_text(column.cells)
    return LoadedTable(
        frame=_as_frame(typed),
        notices=tuple(notices),
        reading=FileFormat(layout.header_row, decimal, encoding, separator, sheet, sheets),
        notation=notation,
        strays=tuple(strays),
        totals_dropped=None if certain is None else drop_totals,
    )


def _as_frame(columns: dict[str, Any]) -> pd.DataFrame:
    numeric = [name for name, column in columns.items() if isinstance(column, np.ndarray)]
    if len(numeric) <= 100:
        return pd.DataFrame(columns, copy=False)
    # Gathering the numbers into one block costs a copy, which pays only when there are many columns.
    block = pd.DataFrame(np.array([columns[name] for name in numeric]).T, columns=numeric, copy=False)
    text = pd.DataFrame({name: column for name, column in columns.items() if not isinstance(column, np.ndarray)})
    return select_columns(pd.concat([block, text], axis=1), list(columns)) if text.shape[1] else block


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


def _examine_columns(
    grid: Grid, layout: Layout, rows: Integers, marks: str, given: ReadingOptions
) -> tuple[dict[str, RawColumn], list[Notice]]:
    unbroken, text_names = rows[-1] - rows[0] + 1 == len(rows), set(given.text_columns)

    def examine_column(j: int) -> RawColumn:
        cells = grid.columns[j][rows[0] : rows[-1] + 1] if unbroken else grid.columns[j].take(rows)
        stored = None if grid.numbers is None else grid.numbers[j][rows]
        codes = given.missing_codes + values_for(given.column_codes, layout.names[j])
        return examine(cells, stored, marks, codes, as_text=layout.names[j] in text_names)

    examined = map_on_threads(examine_column, range(len(grid.columns)), threads_for(len(rows)))
    kept = [(n, c) for n, c in zip(layout.names, examined, strict=True) if n or c.cells.null_count < len(rows)]
    if len(kept) > 1 and not kept[0][0] and layout.header_row and _counts_rows(kept[0][1].cells):
        del kept[0]
    if not kept:
        raise InputError("The file has no data: every cell is missing. Choose another file.")
    names, notices = unique_names([name for name, _ in kept])
    return {name: column for name, (_, column) in zip(names, kept, strict=True)}, notices


def _counts_rows(cells: pa.ChunkedArray) -> bool:
    """Whether a column is the row numbers that R (from 1) or pandas (from 0) writes."""
    start = cells[0].as_py()
    return start in ("0", "1") and cells.equals(
        pa.chunked_array([np.arange(len(cells)) + int(start)]).cast(pa.string())
    )


def _stray_notice(name: str, column: RawColumn, grid: Grid, rows: Integers, *, dropped: bool) -> Notice:
    assert column.spelling is not None
    at = np.flatnonzero(column.spelling.words)
    words = listed(column.cells.take(at).unique().to_pylist(), 3)
    where = f"{grid.unit} {grid.lines[rows[at[0]]]:,}" + (
        f" and {counted(len(at) - 1, 'other')}" if len(at) > 1 else ""
    )
    if dropped:
        return Notice("strays_missing", f"In {quoted(name)}, {words} ({where}) counts as missing.")
    return Notice("strays", f"{quoted(name)} is read as text, as it has {words} ({where}) among its numbers.")
