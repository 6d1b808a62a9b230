"""How far a sheet reaches. calamine lays one out in full, so two cells far apart could take all memory."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from ...problems import InputError
from ...progress import checkpoint
from .grid import MAX_CELLS, MAX_COLUMNS

MAX_UNPACKED_BYTES = 2**31
_LEAST_BYTES_A_CELL = 20
_CELL_WITH_CONTENT = re.compile(rb"""c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*+(?<!/)>(?!</)""")
_STATED_CORNER = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
# Each finds a reference outside a box that is within the limit: A to Z by a million rows, and so on.
_OUTSIDE_BOXES = [
    re.compile(rb"""r=["'](?![A-Z]{0,%d}+\d{1,%d}+["'])[A-Za-z]""" % box) for box in ((1, 6), (2, 4), (3, 3))
]

Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last cells, as (row, column) from 0


@dataclass
class Extent:
    n_rows: int = 0
    n_columns: int = 0
    has_merges: bool = False
    merges: list[Merge] = field(default_factory=list)  # those that calamine does not report

    @property
    def too_large(self) -> bool:
        return self.n_columns > MAX_COLUMNS or (self.n_rows - 1) * self.n_columns > MAX_CELLS


def check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 2**30} GB, the room allowed for the limit "
            f"of {MAX_CELLS // 10**6} million cells. Save fewer rows or columns."
        )
    if any(name.endswith("workbook.bin") for name in archive.namelist()):
        raise InputError("Binary XLSB workbooks cannot be read. Save the table as CSV, XLSX or ODS.")


def measure_xlsx(archive: zipfile.ZipFile, sheet: str) -> Extent:
    """A sheet that plainly fits is not measured to the cell."""
    extent = Extent()
    for part in _parts_of(archive, sheet):
        if not any(_fits(archive, part, outside, extent) for outside in _OUTSIDE_BOXES):
            _measure_cells(archive, part, extent)
    return extent


def _parts_of(archive: zipfile.ZipFile, sheet: str) -> list[str]:
    """The archive's files that may hold the sheet: one, unless the workbook's index is unusual."""
    names = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
        return names
    entries = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = {value for one in entries if one.get("name") == sheet for key, value in one.items() if key.endswith("}id")}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = tuple(link.get("Target", "").rpartition("/")[2].lower() for link in links if link.get("Id") in ids)
    return [name for name in archive.namelist() if name.lower().endswith(targets)] or names


def _chunks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Each ends with a whole tag, and starts with the last tags of the one before."""
    rest = b""
    with archive.open(name) as part:
        while chunk := part.read(2**20):
            checkpoint()
            chunk = rest + chunk
            rest = chunk[-1_000:]
            yield chunk[: max(chunk.rfind(b">") + 1, len(chunk) - 500)]


def _fits(archive: zipfile.ZipFile, part: str, outside: re.Pattern[bytes], extent: Extent) -> bool:
    for chunk in _chunks(archive, part):
        if outside.search(chunk) or archive.getinfo(part).file_size > _LEAST_BYTES_A_CELL * MAX_CELLS:
            return False
        extent.has_merges |= b"mergeCell" in chunk
    return True


def _measure_cells(archive: zipfile.ZipFile, part: str, extent: Extent) -> None:
    for n, chunk in enumerate(_chunks(archive, part)):
        extent.has_merges |= b"mergeCell" in chunk
        cells = _CELL_WITH_CONTENT.findall(chunk)
        # The stated extent counts cells that are only formatted, so it is believed only of a sheet that could fill it.
        if n == 0 and archive.getinfo(part).file_size > _LEAST_BYTES_A_CELL * MAX_CELLS:
            cells += _STATED_CORNER.findall(chunk)
        if cells:
            letters = max({column.upper() for column, _ in cells}, key=lambda column: (len(column), column))
            extent.n_columns = max(extent.n_columns, _column_number(letters))
            extent.n_rows = max(extent.n_rows, *(int(row[:18]) for row in {row for _, row in cells}))
        if extent.too_large:
            return


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27. Nine letters are far past any limit, so no more are read."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:9])))


class OdsSheets:
    """Follows an ODS file's repeat counts, by which a few bytes can stand for any number of cells."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.extents: dict[str, Extent] = {}
        self.oversized: list[tuple[int, int]] = []  # where their rows lie in the XML
        self.extent, self.row, self.column, self.first_row_at = Extent(), 0, 0, 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        with archive.open("content.xml") as part:
            while chunk := part.read(2**20):
                checkpoint()
                self.parser.Parse(chunk)

    def without_oversized(self) -> bytes:
        """The workbook with those sheets emptied, as calamine lays out all of an ODS file's sheets on opening it."""
        content, stream = self.archive.read("content.xml"), io.BytesIO()
        for start, end in reversed(self.oversized):
            content = content[:start] + content[end:]
        with zipfile.ZipFile(stream, "w") as copy:
            copy.writestr("content.xml", content)
            for name in ("mimetype", "META-INF/manifest.xml"):
                copy.writestr(name, self.archive.read(name))
        return stream.getvalue()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.extent = self.extents[attributes.get("table:name", "")] = Extent()
            self.row = self.first_row_at = 0
            return
        self.first_row_at = self.first_row_at or self.parser.CurrentByteIndex
        if tag == "table:table-row":
            self.row, self.column = self.row + _count(attributes, "rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += _count(attributes, "columns-repeated")
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self.extent.n_rows, self.extent.n_columns = self.row, max(self.extent.n_columns, self.column)
                if (span := _count(attributes, "rows-spanned")) > 1:
                    self.extent.merges.append(((self.row - 1, self.column - 1), (self.row + span - 2, self.column - 1)))

    def _end(self, tag: str) -> None:
        if tag == "table:table" and self.extent.too_large:
            self.oversized.append((self.first_row_at, self.parser.CurrentByteIndex))


def _count(attributes: dict[str, str], of: str) -> int:
    count = attributes.get(f"table:number-{of}", "1")
    return int(count[:18]) if count.isdecimal() else 1
