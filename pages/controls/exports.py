"""Fitting an analysis page's model, and the buttons that take its results away."""

import streamlit as st

from pages.document.analysis import Analysis, Result
from pages.document.r_code import r_script
from pages.document.r_code.table import RScript
from pages.render.display import download
from pages.workspace.options import Values

from .failures import showing_failures
from .folds import open_popover
from .outline import Outline
from .page import Page
from .report import report_buttons
from .report_parts import Source, ticked_for_script
from .session import current_visitor

# Colouring a script that names thousands of columns would stall the browser.
_LONGEST_SHOWN = 20_000


def disabled_export_buttons(page: Page) -> None:
    """While a fit runs, the buttons of the one before cannot be used."""
    for label in ("Code", "Report", "Word", "Contents"):
        page.actions.button(label, disabled=True)


def fit_model(page: Page, outline: Outline[Values, Result], model: Values) -> Analysis[Result]:
    return page.analyse(outline.call(page.data, model), on_wait=lambda _: disabled_export_buttons(page))


def export_buttons(page: Page, outline: Outline[Values, Result], analysis: Analysis[Result]) -> None:
    if popover := open_popover("Code", page.actions, help="Python and R that give this page's numbers."):
        with popover, showing_failures():
            _show_scripts(page, outline, analysis)
    report_buttons(page, analysis)


def _show_scripts(page: Page, outline: Outline[Values, Result], analysis: Analysis[Result]) -> None:
    ticked = ticked_for_script(Source(page.name, analysis, current_visitor().workspace, jobs=[]))

    def write() -> tuple[str, RScript]:
        return outline.script(analysis, *ticked), r_script(analysis, outline.view(analysis))

    inputs = (page.data.choices(page.name), page.data.work.files, page.data.work.cases, ticked)
    python, r = page.remember("scripts", analysis, inputs, write)
    left, right = st.container(key="code").columns(2)
    with left:
        download("Download the Python script", lambda: python, f"{page.name} script.py")
        _show_code(python, "python")
    with right:
        row = st.container(horizontal=True)
        download("Download the R script", lambda: r.code, f"{page.name} analysis.R", place=row)
        download("Download its table", lambda: r.table.csv(page.data.frame), r.table.file_name, place=row)
        _show_code(r.code, "r")


def _show_code(code: str, language: str) -> None:
    if len(code) < _LONGEST_SHOWN:
        st.code(code, language, wrap_lines=True)
