"""Blocks -> one HTML file that needs no network."""

from collections.abc import Iterable, Sequence
from datetime import date
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from platform import python_version
from typing import Any, assert_never

import jinja2
import latex2mathml.converter
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from core.problems import listed

from .analysis import Analysis, Result
from .blocks import Beside, Block, Chart, Formula, Heading, KeyFigures, Table, Text
from .look import PLAIN_LOOK
from .provenance import describe_table
from .tables import table_html

_LIBRARIES = ("chalkstat", "numpy", "scipy", "pandas", "scikit-learn", "numba", "plotly")
_HERE = Path(__file__).parent


def report_html(title: str, analysis: Analysis[Result], blocks: Sequence[Block], script: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    data = analysis.data
    return environment.get_template("report.html").render(
        title=title,
        source=data.title,
        about=data.about,
        facts=[*describe_table(data), f"Used {analysis.result.n_rows:,} of {len(data.raw):,} rows."],
        settings={
            name.replace("_", " ").capitalize(): _in_words(value) for name, value in analysis.call.arguments.items()
        },
        versions=[f"Python {python_version()}", *map(_version, _LIBRARIES)],
        today=date.today().isoformat(),
        body=blocks_html(blocks),
        script=script,
        styles=Markup((_HERE / "blocks.css").read_text("utf-8")),
        plotly=Markup(get_plotlyjs()),
    )


def blocks_html(blocks: Iterable[Block]) -> Markup:
    return Markup("\n").join(map(_block_html, blocks))


def _block_html(block: Block) -> Markup:
    """`Markup.format` escapes whatever is not itself markup."""
    match block:
        case Heading(text):
            return Markup("<h2>{}</h2>").format(text)
        case Text(text, style):
            return Markup('<p class="chalk-{}">{}</p>').format(style, text)
        case Formula(tex):
            return Markup(latex2mathml.converter.convert(tex, display="block"))
        case KeyFigures(figures):
            cell = Markup('<div title="{0.meaning}"><span>{0.label}</span><strong>{0.value}</strong></div>')
            return Markup('<div class="chalk-readouts">{}</div>').format(Markup().join(map(cell.format, figures)))
        case Table(title):
            return Markup('<section><p class="chalk-title">{}</p>{}</section>').format(title, Markup(table_html(block)))
        case Chart(name, figure, title):
            spec = to_json_plotly(figure.to_dict() | {"config": PLAIN_LOOK.config(name, figure)})
            return Markup('<figure><p class="chalk-title">{}</p><div data-figure="{}"></div></figure>').format(
                title, spec
            )
        case Beside(columns):
            return Markup("\n").join(map(blocks_html, columns))
        case _:
            assert_never(block)


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return listed((" × ".join(item) if isinstance(item, tuple) else item for item in value), 40) or "none"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else str(value)


def _version(library: str) -> str:
    try:
        return f"{library} {version(library)}"
    except PackageNotFoundError:
        return f"{library} from a checkout"
