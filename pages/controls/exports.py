"""Fitting an analysis page's model, and the buttons that take its results away."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.problems import InputError
from pages.document.analysis import Analysis, Result
from pages.document.r_code import r_script
from pages.document.r_code.table import RScript
from pages.render.display import download, show_error
from pages.render.progress import Meanwhile
from pages.workspace.options import Values

from .outline import Outline
from .page import Page
from .report import report_buttons
from .report_parts import Source, ticked_for_script
from .session import current_visitor

# Colouring a script that names thousands of columns would stall the browser.
_LONGEST_SHOWN = 20_000


class WhileFitting(Meanwhile):
    """The buttons of the fit before cannot be used."""

    def __init__(self, page: Page, remark: str = "") -> None:
        self.page, self.remark = page, remark

    def begin(self, buttons: DeltaGenerator) -> None:
        for label in ("Code", "Report", "Word", "Contents"):
            self.page.actions.button(label, disabled=True)


def fit_model(page: Page, outline: Outline[Values, Result], model: Values) -> Analysis[Result]:
    return page.analyse(outline.call(page.data, model), WhileFitting(page))


def export_buttons(page: Page, outline: Outline[Values, Result], analysis: Analysis[Result]) -> None:
    ticked = ticked_for_script(Source(page.name, analysis, current_visitor().workspace, jobs=[]))

    def write() -> tuple[str, RScript] | InputError:
        try:
            return outline.script(analysis, *ticked), r_script(analysis, outline.view(analysis))
        except InputError as error:  # a tab's option that fails must leave the page, where it can be changed
            return error

    inputs = (page.data.choices(page.name), page.data.work.files, page.data.work.cases, ticked)
    scripts = page.remember("scripts", analysis, inputs, write)
    with page.actions.popover("Code", help="Python and R that give this page's numbers."):
        if isinstance(scripts, InputError):
            show_error(scripts)
        else:
            _show_scripts(page, *scripts)
    report_buttons(page, analysis)


def _show_scripts(page: Page, python: str, r: RScript) -> None:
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
