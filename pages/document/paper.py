"""Blocks as a printed page holds them: in one column, but for small charts, which go two to a row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .blocks import Beside, Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text

# A chart this many pixels wide has type of about 9 points when it fills a line.
_LINE_PIXELS, _SMALL_PIXELS, _PANELS_PIXELS = 720, 400, 1_080
_PAGE_PIXELS = 900  # the height that is left under a heading and a caption


@dataclass(frozen=True)
class ChartRow:
    """One chart or two, and the notes that stood under them."""

    charts: list[Chart]
    notes: list[Text] = field(default_factory=list)

    @property
    def has_room(self) -> bool:
        return len(self.charts) == 1 and self.charts[0].small


Printed = Heading | Text | Formula | Code | KeyFigures | Table | ChartRow


def on_paper(blocks: Iterable[Block]) -> list[Printed]:
    printed: list[Printed] = []
    for block in _in_one_column(blocks):
        last = printed[-1] if printed else None
        match block, last:
            case Chart(small=True) as chart, ChartRow(has_room=True) as row:
                row.charts.append(chart)
            case Text(style="note") as remark, ChartRow() as row:
                row.notes.append(remark)
            case _:
                printed.append(ChartRow([block]) if isinstance(block, Chart) else block)
    return printed


def has_many_panels(chart: Chart) -> bool:
    """Such a chart is laid out for a wide screen, and its titles would collide at the width of a page."""
    return "xaxis3" in chart.figure.to_dict()["layout"]


def drawn_width(chart: Chart) -> int:
    """In pixels, for a picture that is then scaled to its place."""
    if chart.small:
        return _SMALL_PIXELS
    return _PANELS_PIXELS if has_many_panels(chart) else _LINE_PIXELS


def shrinking(chart: Chart) -> float:
    """The factor that keeps a tall chart on one page."""
    height: int = chart.figure.to_dict()["layout"]["height"]
    return min(_PAGE_PIXELS / height, 1.0)


def _in_one_column(blocks: Iterable[Block]) -> Iterator[Heading | Text | Formula | Code | KeyFigures | Table | Chart]:
    for block in blocks:
        if isinstance(block, Beside):
            yield from _in_one_column(inner for column in block.columns for inner in column)
        else:
            yield block
