"""Predictions for new cases, and the fitted values of the old."""

from core.tables.export import side_by_side, to_csv
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import note
from pages.document.formats import percent
from pages.render.display import download, show

from .sidebar import Regression


def _scoring(analysis: Regression) -> Scoring:
    return Scoring("Predictions", analysis.result.inputs, analysis.result.predict)


def _draw(page: Page, analysis: Regression, form: Form[CaseOptions]) -> None:
    fit = analysis.result
    draw_new_cases(page, analysis, form, _scoring(analysis))
    robust = " The PI assumes even spread, even with robust errors." * fit.robust
    show([note(f"Intervals are {percent(fit.level, 0)}: CI for the mean response, PI for one new response.{robust}")])
    download(
        "Download the data with fitted values and residuals",
        lambda: to_csv(side_by_side(analysis.data.frame, fit.rows)),
        "fitted values.csv",
    )


PREDICT = Tab(
    "predict",
    "Predict",
    CaseOptions,
    build=lambda analysis, options: new_case_blocks(analysis.data, options, _scoring(analysis)),
    draw=_draw,
)
