"""The Code and Report buttons of an analysis page."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.widgets.analysis import Analysis, Result
from pages.widgets.blocks import Block
from pages.widgets.dataset import main_upload
from pages.widgets.display import download
from pages.widgets.page import Page
from pages.widgets.reading_options import describe_reading

from .document import report_html
from .script import reproducing_script

# Colouring a script that names thousands of columns would stall the browser.
_LONGEST_SHOWN = 20_000


def take_away(
    page: Page,
    analysis: Analysis[Result],
    *,
    blocks: Callable[[], Sequence[Block]],
    printed: Sequence[str],
) -> None:
    """`blocks` builds the report when it is asked for. `printed` is what the script prints."""
    fit, script = analysis.result, reproducing_script(analysis, printed)
    table = main_upload().table if page.data.file else None
    reading = [describe_reading(table), *map(str, table.notices)] if table else []
    facts = [*reading, f"Used {fit.n_rows:,} of {len(page.data.raw):,} rows.", *map(str, fit.notices)]
    with page.actions.popover("Code", help="A Python script that gives this page's numbers."):
        if len(script) < _LONGEST_SHOWN:
            st.code(script, wrap_lines=True)
        download("Download the script", lambda: script, f"{page.name} script.py")
    download(
        "Report",
        lambda: report_html(page.title, analysis, facts, blocks(), script),
        f"{page.name} report.html",
        place=page.actions,
        help="One HTML file with these results. It opens offline and prints.",
    )
