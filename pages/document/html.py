"""A report -> one HTML file that needs no network."""

from collections.abc import Iterable
from pathlib import Path
from typing import assert_never
from xml.etree.ElementTree import Element, tostring

import jinja2
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from .blocks import Beside, Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text
from .look import PLAIN_LOOK
from .mathml import formula_pieces
from .report import Report, has_many_panels
from .tables import table_html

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
    return Markup("\n").join(map(_block_html, blocks))


def _block_html(block: Block) -> Markup:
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
            return Markup('<section><p class="chalk-title">{}</p>{}</section>').format(title, Markup(table_html(block)))
        case Chart(name, figure, title):
            spec = to_json_plotly(figure.to_dict() | {"config": PLAIN_LOOK.config(name, figure)})
            whole = Markup('<figure class="{}"><p class="chalk-title">{}</p><div data-figure="{}"></div></figure>')
            return whole.format("panels" if has_many_panels(block) else "", title, spec)
        case Beside(columns):
            return Markup("\n").join(map(blocks_html, columns))
        case _:
            assert_never(block)


def _math_html(math: Element) -> Markup:
    math.set("displaystyle", "true")
    return Markup(tostring(math, encoding="unicode"))
