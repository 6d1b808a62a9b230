"""XLSX, XLS and ODS -> a grid of cells."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from math import nan
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ...numerics.arrays import Floats
from ...problems import InputError, listed, quoted
from ...progress import Cancelled, checkpoint, reserve
from .durations import OversizedDurationError, without_duration_formats
from .extents import Extent, Merge, OdsSheets, check_archive, measure_xlsx
from .grid import BATCH_CELLS, VIEW_COLUMNS, VIEW_ROWS, Grid, check_size
from .row_shapes import count_filled, numeric_columns

# A sheet with this many numbers in columns is no cover sheet.
ENOUGH_NUMBERS = 30
MAX_SHEETS_COMPARED = 12
_BYTES_A_LAID_OUT_CELL, _BYTES_A_CELL_READ = 40, 60
_NUMBERS = {float, int}
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._ods: OdsSheets | None = None
        self._last: tuple[CalamineSheet, list[Merge]] | None = None
        with _as_input_errors():
            self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
            if self._archive:
                check_archive(self._archive)
                if "content.xml" in self._archive.namelist():
                    self._ods = OdsSheets(self._archive)
                    data = self._ods.without_oversized() if self._ods.oversized else data
            unpacked = sum(part.file_size for part in self._archive.infolist()) if self._archive else 4 * len(data)
            self._bytes_to_open = 2 * unpacked
            reserve(self._bytes_to_open)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = tuple(self._book.sheet_names)
        if not self.sheets:
            raise InputError("The workbook is empty: it has no sheets. Choose another file.")

    def likeliest_sheet(self) -> str:
        """The first visible sheet that is not dwarfed by another, as a cover or a page of notes is."""
        visible = [about.name for about in self._book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        names, scores = visible or list(self.sheets), {}
        for name in names[:MAX_SHEETS_COMPARED] if len(names) > 1 else []:
            try:
                scores[name] = _worth(self._load(name)[0])
            except InputError:
                continue
            if scores[name] >= ENOUGH_NUMBERS:
                return name
        best = max(scores.values(), default=0)
        return next((name for name, score in scores.items() if score > best / 2), names[0])

    def grid(self, name: str) -> Grid:
        if name not in self.sheets:
            raise InputError(f"The workbook has no sheet {quoted(name)}. It has {listed(self.sheets)}.")
        sheet, merges = self._load(name)
        if not sheet.height:
            raise InputError(f"The sheet {quoted(name)} is empty: it has no data. Choose another sheet or file.")
        return _grid(sheet, merges)

    def with_durations_as_days(self) -> "Workbook":
        """Only an XLSX file can be changed so."""
        if self._archive is None or self._ods:
            return self
        with _as_input_errors():
            return Workbook(without_duration_formats(self._archive))

    def _load(self, name: str) -> tuple[CalamineSheet, list[Merge]]:
        if self._last and self._last[0].name == name:
            return self._last
        self._last = None
        with _as_input_errors():
            if self._ods:
                extent = self._ods.extents.get(name, Extent())
            else:
                extent = measure_xlsx(self._archive, name) if self._archive else Extent(has_merges=True)
            check_size(extent.n_rows - 1, extent.n_columns)
            reserve(max(self._bytes_to_open, _BYTES_A_LAID_OUT_CELL * extent.n_rows * extent.n_columns))
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=extent.has_merges)
            check_size(sheet.height - 1, sheet.width)
            reserve(self._bytes_to_open + _BYTES_A_CELL_READ * sheet.height * sheet.width)
            self._last = sheet, sheet.merged_cell_ranges if extent.has_merges else extent.merges
        return self._last


@contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError("The workbook is locked with a password. Save a copy without one.") from None
    except (InputError, Cancelled):
        raise
    except Exception as error:  # zipfile, zlib, expat and calamine each have several of their own
        raise InputError(
            f"This is a damaged workbook, or a ZIP archive or document that is not one ({error}). "
            "Save the table as CSV, XLSX or ODS."
        ) from None


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """From the first row that has a cell."""
    number = first = sheet.start[0] if sheet.start else 0
    try:
        for row in islice(sheet.iter_rows(), first, None) if sheet.height else ():
            number += 1
            yield row
    except (OverflowError, ValueError):
        raise OversizedDurationError(sheet.name, number + 1) from None


def _worth(sheet: CalamineSheet) -> float:
    """How much of a table the sheet's first rows hold: a number in a column of them counts most."""
    try:
        rows = [list(map(str, row[:VIEW_COLUMNS])) for row in islice(_rows(sheet), VIEW_ROWS)]
    except InputError:
        return ENOUGH_NUMBERS
    full = [row for row in rows if count_filled(row) > 1]
    numeric = numeric_columns(full or rows)
    cells = [(j, cell) for row in full or rows for j, cell in enumerate(row) if cell]
    worth = sum(1 if j in numeric else 0.2 for j, cell in cells if len(cell) < 40)
    # Lone cells are more often notes than a table of one column.
    return worth if full else worth / 3


def _grid(sheet: CalamineSheet, merges: list[Merge]) -> Grid:
    """Stored numbers are kept beside the text, which Arrow spells: Python would spend most of the time on it."""
    top, left = sheet.start or (0, 0)
    rows, pieces = _rows(sheet), []
    while batch := list(islice(rows, max(BATCH_CELLS // sheet.width, VIEW_ROWS))):
        checkpoint()
        pieces.append([_split(cells) for cells in zip(*batch, strict=True)])
    numbers = [np.concatenate([x for x, _ in own]) for own in zip(*pieces, strict=True)]
    columns = [pa.chunked_array([text for _, text in own]) for own in zip(*pieces, strict=True)]

    # A cell that is merged downwards belongs to each of its rows.
    sources: dict[int, Any] = {}
    for (first, column), (last, _) in merges:
        if last > first >= top and 0 <= column - left < len(columns):
            if column - left not in sources:
                sources[column - left] = np.arange(sheet.height)
            sources[column - left][first - top : last - top + 1] = first - top
    for j, source in sources.items():
        numbers[j], columns[j] = numbers[j][source], columns[j].take(source)
    lines = np.arange(sheet.height) + top + 1
    return Grid(columns, lines, np.full(sheet.height, sheet.width), unit="row", numbers=numbers)


def _split(cells: Sequence[Any]) -> tuple[Floats, pa.Array]:
    """A column's stored numbers, and all its cells as text."""
    numbers = np.array([cell if type(cell) in _NUMBERS else nan for cell in cells], float)
    places = np.flatnonzero(np.isnan(numbers))
    words = [_as_text(cell) for cell in map(cells.__getitem__, places.tolist())]
    if len(words) == len(cells):
        return numbers, pa.array(words, pa.string())
    return numbers, pc.replace_with_mask(spelt(numbers), np.isnan(numbers), pa.array(words, pa.string()))


def spelt(numbers: Floats) -> pa.Array:
    """Whole numbers have all their digits, as they may be codes."""
    whole = (np.abs(numbers) < 1e16) & (np.floor(numbers) == numbers)
    digits = pa.array(np.where(whole, numbers, 0).astype(np.int64), mask=~whole).cast(pa.string())
    return pc.coalesce(digits, pa.array(numbers, mask=whole | np.isnan(numbers)).cast(pa.string()))


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
