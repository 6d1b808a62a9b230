"""Fitting an analysis page's model, and its Code and Report buttons."""

import streamlit as st

from pages.document.analysis import Analysis, Result
from pages.document.blocks import Block, Heading
from pages.document.html import report_html
from pages.document.script import reproducing_script
from pages.render.display import download
from pages.workspace.options import Values

from .outline import Outline
from .page import Page

# Colouring a script that names thousands of columns would stall the browser.
_LONGEST_SHOWN = 20_000


def fit_model(page: Page, outline: Outline[Values, Result], model: Values) -> Analysis[Result]:
    """While the fit runs, the buttons of the one before it cannot be used."""

    def disable_buttons() -> None:
        for label in ("Code", "Report"):
            page.actions.button(label, disabled=True)

    return page.analyse(outline.call(page.data, model), outline.remark, disable_buttons)


def export_buttons(page: Page, outline: Outline[Values, Result], analysis: Analysis[Result]) -> None:
    inputs = (page.data.choices(page.name), page.data.work.file)
    script = page.remember(
        "script", analysis, inputs, lambda: reproducing_script(analysis, outline.printed(analysis), outline.uses)
    )
    with page.actions.popover("Code", help="A Python script that gives this page's numbers."):
        if len(script) < _LONGEST_SHOWN:
            st.code(script, wrap_lines=True)
        download("Download the script", lambda: script, f"{page.name} script.py")
    download(
        "Report",
        lambda: report_html(outline.title, analysis, _report_blocks(outline, analysis), script),
        f"{page.name} report.html",
        place=page.actions,
        help="One HTML file with these results. It opens offline and prints.",
    )


def _report_blocks(outline: Outline[Values, Result], analysis: Analysis[Result]) -> list[Block]:
    blocks: list[Block] = []
    for tab in outline.tabs:
        if tab.in_report(analysis) and (own := tab.blocks(outline.name, analysis)):
            blocks += [Heading(tab.title), *own]
    return blocks
