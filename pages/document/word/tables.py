"""Tables as journals set them: a rule above and below the headings, one at the foot, and no others."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Length, Pt, RGBColor
from docx.table import Table, _Cell

from .styles import LINE_WIDTH, writable


class Type(NamedTuple):
    """A style, with the width of its letters and of a cell's margin, in points."""

    style: str
    letter: float
    margin: float


_USUAL, _SMALL = Type("Table Text", letter=4.9, margin=5.4), Type("Table Text Small", letter=4.1, margin=2.5)
_SLACK = 2.2  # points
_NARROWEST_TEXT, _LONGEST_UNWRAPPED, _ROOMY = 13, 20, 70  # in letters
_MAX_LABEL_LINES = 3
_MAX_ROWS_UNBROKEN = 12
_FADED = RGBColor(0x80, 0x80, 0x80)


@dataclass(frozen=True, kw_only=True)
class Grid:
    """The first row holds the headings. `bold` rows and `faded` cells count from there."""

    rows: Sequence[Sequence[str]]
    numeric: Sequence[bool]  # of each column
    bold: Collection[int] = ()
    faded: Collection[tuple[int, int]] = ()
    type: Type = _USUAL


def fitted_to_the_page(grid: Grid) -> Grid:
    """In smaller type, if the table then comes in fewer pieces."""
    return min(grid, replace(grid, type=_SMALL), key=lambda own: len(panels(own)))


def panels(grid: Grid) -> list[list[int]]:
    """The columns, in as few equal sets as fit a page. Each set starts with the row labels."""
    least = [_widths(grid, column)[0] for column in range(len(grid.numeric))]
    others = range(1, len(least))
    for size in range(len(others), 1, -1):
        count = math.ceil(len(others) / size)
        even = math.ceil(len(others) / count)
        sets = [[0, *others[start : start + even]] for start in range(0, len(others), even)]
        if all(sum(least[column] for column in own) <= LINE_WIDTH.pt for own in sets):
            return sets
    return [[0, column] for column in others] or [[0]]


def add_grid(document: Document, grid: Grid, columns: Sequence[int], *, keep_with_next: bool = False) -> None:
    table = document.add_table(len(grid.rows), len(columns))
    table.autofit = False
    _set_cell_margins(table, Pt(grid.type.margin))
    widths = [Pt(width) for width in _shared_widths(grid, columns)]
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    # Finding a style by its name for each cell would take most of the time.
    style, last = document.styles[grid.type.style].style_id, len(grid.rows) - 1
    for i, row in enumerate(table.rows):
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        if i == 0:
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        # A short table stays on one page, and a long one keeps its headings with its first row.
        stays_with_next = keep_with_next if i == last else (i == 0 or last <= _MAX_ROWS_UNBROKEN)
        for cell, j, width in zip(row.cells, columns, widths, strict=True):
            cell.width = width
            _finish_cell(cell, heading=i == 0, last=i == last)
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style
            if grid.numeric[j]:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if stays_with_next:
                paragraph.paragraph_format.keep_with_next = True
            run = paragraph.add_run(writable(grid.rows[i][j]))
            if i in grid.bold:
                run.bold = True
            if (i, j) in grid.faded:
                run.font.color.rgb = _FADED


def _widths(grid: Grid, column: int) -> tuple[float, float]:
    """The least that a column needs, and what it would like. A heading may wrap, and a number may not."""
    heading, *cells = (row[column] for row in grid.rows)
    longest = max(map(len, cells), default=0)
    word = max(map(len, heading.split()), default=0) + 1  # its capital is wide
    if grid.numeric[column]:
        unwrapped = longest
    elif column == 0:
        # Row labels stay on one line where they can, and may be bold.
        unwrapped = max(min(longest + 1, _LONGEST_UNWRAPPED), min(longest // _MAX_LABEL_LINES, _ROOMY // 2))
    else:
        unwrapped = min(longest + 1, _NARROWEST_TEXT)
    least = max(min(word, _LONGEST_UNWRAPPED), unwrapped)
    liked = max(least, min(max(longest, len(heading)), _ROOMY))
    padding = 2 * grid.type.margin + _SLACK
    return least * grid.type.letter + padding, liked * grid.type.letter + padding


def _shared_widths(grid: Grid, columns: Sequence[int]) -> list[float]:
    """Spare room goes first to the columns that would wrap, and then to all alike."""
    least, liked = zip(*(_widths(grid, column) for column in columns), strict=True)
    if sum(liked) <= LINE_WIDTH.pt:
        return [width + (LINE_WIDTH.pt - sum(liked)) / len(liked) for width in liked]
    share = max(LINE_WIDTH.pt - sum(least), 0) / max(sum(liked) - sum(least), 1)
    return [low + share * (high - low) for low, high in zip(least, liked, strict=True)]


def _set_cell_margins(table: Table, margin: Length) -> None:
    margins = OxmlElement("w:tblCellMar")
    for side in ("left", "right"):
        margins.append(OxmlElement(f"w:{side}", {qn("w:w"): str(margin.twips), qn("w:type"): "dxa"}))
    # Word wants a table's properties in the schema's order.
    table._tbl.tblPr.insert_element_before(margins, "w:tblLook")


def _finish_cell(cell: _Cell, *, heading: bool, last: bool) -> None:
    if not (heading or last):
        return
    eighths = {"top": "8", "bottom": "4"} if heading else {"bottom": "8"}  # of a point
    borders = OxmlElement("w:tcBorders")
    for side, size in eighths.items():
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): size, qn("w:color"): "000000"}))
    cell._tc.get_or_add_tcPr().append(borders)
    if heading:
        cell._tc.get_or_add_tcPr().append(OxmlElement("w:vAlign", {qn("w:val"): "bottom"}))
