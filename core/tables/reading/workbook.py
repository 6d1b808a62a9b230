"""XLSX, XLS and ODS -> a grid of cells."""

import io
import re
import zipfile
from array import array
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from itertools import islice
from math import nan
from typing import IO
from xml.parsers import expat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ...numerics.arrays import Floats
from ...problems import InputError, listed, quoted
from .grid import MAX_CELLS, Grid, check_size, grid_from_rows

MAX_UNPACKED_BYTES = 2**31
_NUMBERS = (float, int)
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELL_WITH_CONTENT = re.compile(rb"""c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*+(?<!/)>(?!</)""")
_STATED_CORNER = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_LEAST_BYTES_A_CELL = 20


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of `sheet`, by default the first that holds a table; its name; and all the names."""
    try:
        if data.startswith(_ZIP):
            _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise InputError(f"The workbook has no sheet {quoted(sheet)}. It has {listed(names)}.")
        visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        chosen = None
        for name in [sheet] if sheet is not None else visible or names:
            found = book.get_sheet_by_name(name, load_merged_cells=False)
            if chosen is None or min(found.height, 2) * min(found.width, 2) > min(chosen.height, 2) * min(
                chosen.width, 2
            ):
                chosen = found
            if min(chosen.height, chosen.width) >= 2:
                break
    except PasswordError:
        raise InputError("The workbook is locked with a password. Save a copy without one.") from None
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, expat and calamine each have several of their own
        raise InputError(
            f"This is a damaged workbook, or a ZIP archive or document that is not one ({error}). "
            "Save the table as CSV, XLSX or ODS."
        ) from None
    if chosen is None or not chosen.height:
        raise InputError("The sheet is empty: it has no data. Choose another sheet or file.")
    check_size(chosen.height - 1, chosen.width)
    return _grid(chosen), chosen.name, names


def _grid(sheet: CalamineSheet) -> Grid:
    """Numbers go by their own road, as spelling each in Python would take most of the time."""
    first_row, _ = sheet.start or (0, 0)
    stored = array("d")

    def rows() -> Iterator[tuple[int, list[str]]]:
        for row, cells in islice(enumerate(sheet.iter_rows(), 1), first_row, None):
            stored.extend([cell if type(cell) in _NUMBERS else nan for cell in cells])  # type: ignore[misc]
            yield (
                row,
                [cell if type(cell) is str else "" if type(cell) in _NUMBERS else _as_text(cell) for cell in cells],
            )

    grid = grid_from_rows(rows())
    numbers = list(np.frombuffer(stored).reshape(len(grid.lines), -1).T)
    columns = [pc.coalesce(_spelt(x), words) for x, words in zip(numbers, grid.columns, strict=True)]
    head = zip(*(pc.utf8_trim_whitespace(column[: len(grid.head)]).to_pylist() for column in columns), strict=True)
    return replace(grid, head=list(map(list, head)), columns=columns, unit="row", numbers=numbers)


def _spelt(numbers: Floats) -> pa.Array:
    """Whole numbers have all their digits, as they may be codes."""
    whole = (np.abs(numbers) < 1e16) & (np.floor(numbers) == numbers)
    digits = pa.array(np.where(whole, numbers, 0).astype(np.int64), mask=~whole).cast(pa.string())
    return pc.coalesce(digits, pa.array(numbers, mask=whole | np.isnan(numbers)).cast(pa.string()))


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def _check_extent(data: bytes) -> None:
    """calamine lays a sheet out in full, so two cells far apart could take all memory. Measure it first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 2**30} GB, the room allowed for the limit "
                f"of {MAX_CELLS // 10**6} million cells. Save fewer rows or columns."
            )
        for name in archive.namelist():
            if name.endswith("workbook.bin"):
                raise InputError("Binary XLSB workbooks cannot be read. Save the table as CSV, XLSX or ODS.")
            with archive.open(name) as part:
                if name == "content.xml":
                    _OdsExtent().measure(part)
                elif name.lower().endswith(".xml"):
                    _check_xlsx_extent(part, archive.getinfo(name).file_size)


def _check_xlsx_extent(part: IO[bytes], size: int) -> None:
    n_rows = n_columns = 0
    overlap = b""
    while chunk := part.read(2**20):
        cells = _CELL_WITH_CONTENT.findall(overlap + chunk)
        # The stated extent counts cells that are only formatted, so it is believed only of a sheet that could fill it.
        if not overlap and size > _LEAST_BYTES_A_CELL * MAX_CELLS:
            cells += _STATED_CORNER.findall(chunk)
        if cells:
            letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
            n_columns = max(n_columns, sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters[:9]))))
            n_rows = max(n_rows, *(int(row[:18]) for row in {row for _, row in cells}))
            check_size(n_rows - 1, n_columns)
        overlap = chunk[-300:]


class _OdsExtent:
    """Follows an ODS file's repeat counts, by which a few bytes can stand for any number of cells."""

    def __init__(self) -> None:
        self.row = self.column = self.width = 0

    def measure(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(part)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = self.width = 0
        elif tag == "table:table-row":
            self.row, self.column = self.row + _repeats(attributes, "rows"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += _repeats(attributes, "columns")
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self.width = max(self.width, self.column)
                check_size(self.row - 1, self.width)


def _repeats(attributes: dict[str, str], of: str) -> int:
    count = attributes.get(f"table:number-{of}-repeated", "1")
    return int(count[:18]) if count.isdecimal() else 1
