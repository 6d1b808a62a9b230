"""Blocks -> one HTML file that needs no network."""

from collections.abc import Sequence
from datetime import date
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from platform import python_version
from typing import Any

import jinja2
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from core.examples import EXAMPLES
from core.problems import listed
from pages.widgets.analysis import Analysis, Result
from pages.widgets.blocks import Block, Chart
from pages.widgets.page import BLOCK_STYLES
from pages.widgets.preferences import Look
from pages.widgets.tables import table_html

_LIBRARIES = ("chalkstat", "numpy", "scipy", "pandas", "scikit-learn", "numba", "plotly")


def report_html(
    title: str, analysis: Analysis[Result], facts: Sequence[str], blocks: Sequence[Block], script: str
) -> str:
    """`facts` are the remarks on the data and the fit."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "table": lambda block: Markup(table_html(block)),
        "figure": _figure_json,
    }
    data = analysis.data
    return environment.get_template("report.html").render(
        title=title,
        source=data.title,
        about="" if data.file else EXAMPLES[data.scope].about,
        facts=[*data.describe_changes(), *facts],
        settings={
            name.replace("_", " ").capitalize(): _in_words(value) for name, value in analysis.call.arguments.items()
        },
        versions=[f"Python {python_version()}", *map(_version, _LIBRARIES)],
        today=date.today().isoformat(),
        blocks=blocks,
        script=script,
        styles=Markup(BLOCK_STYLES),
        plotly=Markup(get_plotlyjs()),
    )


def _figure_json(chart: Chart) -> str:
    return str(to_json_plotly(chart.figure.to_dict() | {"config": Look().config(chart.name, chart.figure)}))


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return listed((" × ".join(item) if isinstance(item, tuple) else item for item in value), 40) or "none"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else str(value)


def _version(library: str) -> str:
    try:
        return f"{library} {version(library)}"
    except PackageNotFoundError:
        return f"{library} from a checkout"
