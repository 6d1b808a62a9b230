"""A report -> one HTML file that needs no network."""

from collections.abc import Iterable
from pathlib import Path
from typing import assert_never
from xml.etree.ElementTree import Element, tostring

import jinja2
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from .blocks import Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text
from .charts.flat import flat_picture
from .look import PLAIN_LOOK
from .mathml import formula_pieces
from .paper import ChartRow, Printed, has_many_panels, on_paper, shrinking
from .report import Report
from .tables import shown_on_paper, table_html

_HERE = Path(__file__).parent


def report_html(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    return environment.get_template("report.html").render(
        report=report,
        blocks_html=blocks_html,
        styles=Markup((_HERE / "blocks.css").read_text("utf-8")),
        plotly=Markup(get_plotlyjs()),
    )


def blocks_html(blocks: Iterable[Block]) -> Markup:
    return Markup("\n").join(map(_block_html, on_paper(blocks)))


def _block_html(block: Printed) -> Markup:
    """`Markup.format` escapes whatever is not itself markup."""
    match block:
        case Heading(text):
            return Markup("<h3>{}</h3>").format(text)
        case Text(text, style):
            return Markup('<p class="chalk-{}">{}</p>').format(style, text)
        case Code(text):
            return Markup("<pre>{}</pre>").format(text)
        case Formula(tex):
            return Markup('<div class="formula">{}</div>').format(Markup().join(map(_math_html, formula_pieces(tex))))
        case KeyFigures(figures):
            cell = Markup('<div title="{0.meaning}"><span>{0.label}</span><strong>{0.value}</strong></div>')
            return Markup('<div class="chalk-readouts">{}</div>').format(Markup().join(map(cell.format, figures)))
        case Table(title):
            table = Markup(table_html(block, shown_on_paper(block)))
            return Markup('<section><p class="chalk-title">{}</p>{}</section>').format(title, table)
        case ChartRow(charts, notes):
            row = Markup('<div class="charts">{}</div>').format(Markup().join(map(_chart_html, charts)))
            return Markup("\n").join([row, *map(_block_html, notes)])
        case _:
            assert_never(block)


def _chart_html(chart: Chart) -> Markup:
    spec = to_json_plotly(chart.figure.to_dict() | {"config": PLAIN_LOOK.config(chart.name, chart.figure)})
    size = "small" if chart.small else "panels" if has_many_panels(chart) else ""
    flat = to_json_plotly(flat_picture(chart.figure).to_dict()) if chart.figure.is_3d else ""
    plot = Markup('<div data-figure="{}" data-flat="{}" style="--fit: {:.2f}"></div>').format(
        spec, flat, shrinking(chart)
    )
    return Markup('<figure class="{}"><p class="chalk-title">{}</p>{}</figure>').format(size, chart.title, plot)


def _math_html(math: Element) -> Markup:
    math.set("displaystyle", "true")
    return Markup(tostring(math, encoding="unicode"))
