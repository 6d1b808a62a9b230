"""Coefficients, measures of fit and tests."""

import pandas as pd

from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Table, Text, notice_blocks
from pages.document.formats import percent

from .picture import PlotAxes, centred_equation, choose_axes, headline, raw_equation
from .sidebar import Regression


def coefficients(analysis: Regression) -> list[Block]:
    fit = analysis.result
    table = fit.coefficients.rename(columns={"statistic": "t"}).assign(standardised=fit.standardised)
    references = [
        f"{v.name}: {v.levels[0]}"
        for j, v in enumerate(fit.inputs.variables)
        if v.levels and ((j, 0),) not in fit.design.terms
    ]
    remarks = [f"Intervals are {percent(fit.level, 0)}."]
    remarks += ["Errors and tests are robust (HC3)."] * fit.robust
    remarks += [f"Reference levels: {'; '.join(references)}."] * bool(references)
    return [Table("Coefficients", table, " ".join(remarks))]


def tables(analysis: Regression) -> list[Block]:
    fit = analysis.result
    measures = {
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        "sigma": fit.sigma,
        "f": fit.anova["statistic"].iloc[0],
        "p_value": fit.anova["p_value"].iloc[0],
        "log_likelihood": fit.log_likelihood,
        "aic": fit.aic,
        "bic": fit.bic,
    }
    equations = [Text(f"Raw: {raw_equation(fit)}", "equation"), Text(f"Centred: {centred_equation(fit)}", "equation")]
    anova, by_term = (table.rename(columns={"statistic": "f"}) for table in (fit.anova, fit.term_tests))
    return [
        *coefficients(analysis),
        *equations[: 1 + fit.design.intercept],
        Table("Fit", pd.DataFrame(measures, ["Model"])),
        Beside(
            [
                [Table("Analysis of variance", anova)],
                [Table("Tests by term", by_term, "Type II: each term after all others that do not contain it.")],
            ]
        ),
    ]


def _first_screen(analysis: Regression, axes: PlotAxes) -> list[Block]:
    return [*headline(analysis, axes), *notice_blocks(analysis.result.notices)]


def _draw(page: Page, analysis: Regression, form: Form[PlotAxes]) -> None:
    choose_axes(page, form)
    page.show(_first_screen, analysis, form.values)
    page.show(tables, analysis)


ESTIMATES = Tab(
    "estimates",
    "Estimates",
    PlotAxes,
    build=lambda analysis, axes: [*_first_screen(analysis, axes), *tables(analysis)],
    draw=_draw,
)
