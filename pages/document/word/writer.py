"""A report and its charts' pictures -> a .docx file."""

import html
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import assert_never

from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Mm
from docx.text.paragraph import Paragraph

from core.progress import checkpoint

from ..blocks import Block, Chart, Code, Formula, Heading, KeyFigure, KeyFigures, Table, Text
from ..paper import ChartRow, on_paper, shrinking
from ..report import Report, Section
from ..tables import shown_on_paper
from .equations import equation_lines
from .styles import LINE_WIDTH, blank_document, writable
from .tables import Grid, add_grid, fitted_to_the_page, panels

_TEXT_STYLES = {"note": "Note", "notice": "Note", "equation": "Equation"}
_LONGEST_PROPERTY = 255
_SMALL_WIDTH = Mm(82)


def report_docx(report: Report, pictures: Sequence[bytes]) -> bytes:
    """`pictures` has a PNG for each of the report's charts, which is empty if it could not be drawn."""
    writer = _Writer(pictures)
    writer.paragraph(report.title, "Title")
    writer.paragraph(report.byline, "Subtitle")
    for line in filter(None, report.notes.splitlines()):
        writer.paragraph(line)
    for section in report.sections:
        writer.section(section)
    about = writer.document.core_properties
    about.title, about.author = (writable(text)[:_LONGEST_PROPERTY] for text in (report.title, report.author))
    about.comments, about.created, about.modified = "", datetime.now(UTC), datetime.now(UTC)
    stream = io.BytesIO()
    writer.document.save(stream)
    return stream.getvalue()


class _Writer:
    def __init__(self, pictures: Sequence[bytes]) -> None:
        self.document, self.pictures = blank_document(), iter(pictures)
        self.captions: Counter[str] = Counter()
        self.heading = ""  # the caption of a chart that has no title

    def paragraph(self, text: str = "", style: str = "Normal") -> Paragraph:
        return self.document.add_paragraph(writable(text), style)

    def section(self, section: Section) -> None:
        self.heading = section.title
        self.paragraph(section.title, "Heading 1")
        self.write(section.blocks)

    def write(self, blocks: Iterable[Block]) -> None:
        for block, following in pairwise([*on_paper(blocks), Text("")]):
            checkpoint()
            match block:
                case Heading(text):
                    self.heading = text
                    self.paragraph(text, "Heading 2")
                case Text(text, style):
                    paragraph = self.paragraph(text, _TEXT_STYLES.get(style, "Normal"))
                    if style in ("reading", "title") and isinstance(following, Formula | ChartRow):
                        paragraph.paragraph_format.keep_with_next = True
                case Code(text):
                    for line in text.splitlines():
                        self.paragraph(line, "Code")
                case Formula(tex):
                    for line in equation_lines(tex):
                        self.paragraph(style="Equation")._p.append(parse_xml(line))
                case KeyFigures(figures):
                    self._key_figures(figures)
                case Table():
                    self._table(block)
                case ChartRow(charts, notes):
                    self._charts(charts)
                    self.write(notes)
                case _:
                    assert_never(block)

    def _key_figures(self, figures: Sequence[KeyFigure]) -> None:
        line = self.paragraph()
        for position, figure in enumerate(figures):
            if position:
                line.add_run("; ")
            line.add_run(writable(f"{figure.label}:\u00a0"))
            line.add_run(writable(figure.value)).bold = True

    def _table(self, table: Table) -> None:
        shown = shown_on_paper(table)
        headings = [shown.corner, *(column.heading for column in shown.columns)]
        grid = Grid(
            rows=[headings, *([label, *cells] for label, cells in zip(shown.labels, shown.cells, strict=True))],
            numeric=[False, *shown.numeric],
            bold={row + 1 for row in table.marked},
            faded={(row + 1, column + 1) for row, column in table.faded},
        )
        self._caption("Table", table.title)
        grid = fitted_to_the_page(grid)
        sets = panels(grid)
        for columns in sets:
            if columns is not sets[0]:
                self.paragraph(f"Table {self.captions['Table']}, continued", "Caption")
            add_grid(self.document, grid, columns, keep_with_next=columns is sets[-1] and bool(shown.remark))
        # Even an empty note is needed, to part the table from what follows.
        remark = self.paragraph(style="Note")
        if shown.remark:
            remark.add_run("Note. ").italic = True
            remark.add_run(writable(shown.remark))
        else:
            remark.paragraph_format.line_spacing = 0.1

    def _charts(self, charts: Sequence[Chart]) -> None:
        titles = [chart.title or _axes_in_words(chart) or self.heading for chart in charts]
        self._caption("Figure", titles[0] if len(titles) == 1 else "Left: {}. Right: {}".format(*titles))
        line = self.paragraph(style="Picture")
        for chart, title in zip(charts, titles, strict=True):
            if picture := next(self.pictures):
                width = _SMALL_WIDTH if chart.small else LINE_WIDTH
                shape = line.add_run().add_picture(io.BytesIO(picture), width=round(width * shrinking(chart)))
                # Without these, LibreOffice leaves margins that break a pair onto two lines.
                shape._inline.attrib.update({"distL": "0", "distR": "0"})
                shape._inline.docPr.set("descr", writable(title))
            else:
                line.add_run("The browser could not draw this chart.")

    def _caption(self, kind: str, title: str) -> None:
        """The number is a field, so that Word can count again when the user adds a table of their own."""
        self.captions[kind] += 1
        caption = self.paragraph(style="Caption")
        caption.add_run(f"{kind} ").bold = True
        number = caption.add_run(str(self.captions[kind]))
        number.bold = True
        field = OxmlElement("w:fldSimple", {qn("w:instr"): rf"SEQ {kind} \* ARABIC"})
        caption._p.append(field)
        field.append(number._r)
        caption.add_run(writable(f". {title}"))


def _axes_in_words(chart: Chart) -> str:
    """For a chart of one panel with two titled axes."""
    layout = chart.figure.to_dict()["layout"]
    across, up = (layout.get(axis, {}).get("title", {}).get("text") for axis in ("xaxis", "yaxis"))
    if not (across and up) or "xaxis2" in layout:
        return ""
    counts = ("Rows", "Share of rows")
    if across in counts:
        across, up = up, across
    return html.unescape(f"{up} {'by' if up in counts else 'against'} {across}".replace("<br>", " "))
