"""Predictions for new cases, and the fitted values of the old."""

from core.tables.export import side_by_side, to_csv
from pages.charts.text import percent
from pages.widgets.blocks import note
from pages.widgets.display import download, show
from pages.widgets.new_cases import apply_to_new_cases

from .model import Regression


def render(analysis: Regression) -> None:
    fit = analysis.result
    apply_to_new_cases(analysis, fit.inputs, fit.predict, "Predictions")
    robust = " The PI assumes even spread, even with robust errors." * fit.robust
    show([note(f"Intervals are {percent(fit.level, 0)}: CI for the mean response, PI for one new response.{robust}")])
    download(
        "Download the data with fitted values and residuals",
        lambda: to_csv(side_by_side(analysis.data.frame, fit.rows)),
        "fitted values.csv",
    )
