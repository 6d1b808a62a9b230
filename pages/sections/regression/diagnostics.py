"""Checks of the assumptions, each with a plain reading, and a refit without chosen rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from core.numerics.arrays import sample_rows
from core.numerics.inference import SIGNIFICANT, TestResult
from core.problems import counted, listed, quoted
from core.regression import RegressionFit, diagnostics
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import (
    Beside,
    Block,
    Chart,
    CheckResult,
    Table,
    Text,
    note,
    or_notice,
    sampling_note,
    table_of_checks,
)
from pages.document.charts import regression as charts
from pages.document.formats import fixed, number
from pages.workspace.options import Fixed, MultiSelect, Option, option

from .sidebar import Regression

_MAX_POINTS = 2_000
_MAX_OFFERED = 1_000


def _without(analysis: Regression, _: object) -> Option:
    if analysis.result.solution.exact:
        return Fixed([])
    hint = "Rows are listed from the most influential down. The rest of the page keeps them."
    return MultiSelect("Refit without these rows", _rows_by_influence(analysis), help=hint)


@dataclass(frozen=True)
class DiagnosticOptions:
    without: list[int] = option(_without)  # row numbers, from 1


def _draw(page: Page, analysis: Regression, form: Form[DiagnosticOptions]) -> None:
    page.show(checks, analysis)
    form.draw("without")
    page.show(refit, analysis, form.values)


def checks(analysis: Regression) -> list[Block]:
    fit, labels = analysis.result, analysis.data.row_labels
    top = fit.rows.iloc[diagnostics.most_influential(fit, 5)]
    shown, quantiles = (
        fit.rows.iloc[sample_rows(fit.n_rows, _MAX_POINTS)],
        diagnostics.normal_quantiles(fit, _MAX_POINTS),
    )
    plots: list[list[Block]] = [
        [
            Chart("residuals", charts.residual_plot(shown, labels(shown.index)), "Residuals against fitted"),
            note("Look for a level band of even width."),
        ],
        [
            Chart("q-q", charts.quantile_plot(quantiles, labels(quantiles.index)), "Normal Q-Q"),
            note("Normal errors lie along the line."),
        ],
        [
            Chart(
                "influence",
                charts.influence_plot(shown, labels(shown.index), top.iloc[:3], labels(top.index[:3])),
                "Influence",
            ),
            note("The higher a row, the more it pulls the fit."),
        ],
    ]
    tests = {
        "Bend (Tukey)": _bend,
        "Breusch-Pagan": _spread,
        "Shapiro-Wilk": _normality,
        "Durbin-Watson": _independence,
    }
    readings = {name: partial(test, fit) for name, test in tests.items()}
    return [
        Beside(plots),
        *sampling_note(len(shown), fit.n_rows),
        table_of_checks("Tests of the assumptions", "test", ["statistic", "p_value"], readings),
        Table("Most influential rows", analysis.data.labelled(top), _influence_reading(analysis, top)),
        *or_notice(lambda: _overlap(fit)),
    ]


def refit(analysis: Regression, options: DiagnosticOptions) -> list[Block]:
    without = [row - 1 for row in options.without]
    if not without:
        return []
    before, after = analysis.result, analysis.call.run(analysis.data, without=without)
    table = diagnostics.compare_fits(before, after)
    flipped = table.index[
        ((table["p_before"] < SIGNIFICANT) != (table["p_after"] < SIGNIFICANT)) & table["p_after"].notna()
    ]
    verdict = f"{listed(flipped)} crosses p = 0.05." if len(flipped) else "No term crosses p = 0.05."
    change = (
        f"R² goes from {fixed(before.r_squared, 3)} to {fixed(after.r_squared, 3)}, and σ from "
        f"{number(before.sigma)} to {number(after.sigma)}."
    )
    said = [
        Text(notice.text, "notice")
        for notice in after.notices[1:]
        if notice.code not in {n.code for n in before.notices}
    ]
    return [
        Text(f"Without {listed(analysis.data.row_labels(without))}, {change} {verdict}"),
        *said,
        Table("Refit", table),
    ]


def _rows_by_influence(analysis: Regression) -> dict[int, str]:
    """Row numbers, from 1, and their names."""
    index = analysis.result.rows.index[diagnostics.most_influential(analysis.result, _MAX_OFFERED)]
    names = pd.Series(analysis.data.row_labels(index))
    repeated = names.duplicated(keep=False)
    return {
        int(row) + 1: f"{name} (row {row + 1})" if twin else name
        for row, name, twin in zip(index, names, repeated, strict=True)
    }


def _bend(fit: RegressionFit) -> CheckResult:
    remedy = "The residuals bend: try a square, a logarithm or an interaction."
    return _read(diagnostics.curvature(fit), remedy, "No sign of a bend that the model misses.")


def _spread(fit: RegressionFit) -> CheckResult:
    remedy = "The residuals' spread is uneven: prefer robust errors (HC3)."
    return _read(diagnostics.breusch_pagan(fit), remedy, "No sign of uneven spread.")


def _normality(fit: RegressionFit) -> CheckResult:
    test = diagnostics.shapiro_wilk(fit)
    warning = "The residuals are not normal. That matters most for prediction intervals and small samples."
    figures, said = _read(test, warning, "No sign that the errors are not normal.")
    return figures, said + f" Tested on a sample of {test.df:,}." * (test.df < fit.n_rows)


def _independence(fit: RegressionFit) -> CheckResult:
    d = diagnostics.durbin_watson(fit)
    if 1.5 <= d <= 2.5:
        return (d, np.nan), "Near 2: neighbouring rows have unrelated errors."
    pattern = "are alike" if d < 2 else "alternate"
    return (d, np.nan), f"Far from 2: neighbouring errors {pattern}. That matters if the rows are in time order."


def _read(test: TestResult, if_significant: str, otherwise: str) -> CheckResult:
    return (test.statistic, test.p_value), if_significant if test.significant else otherwise


def _influence_reading(analysis: Regression, top: pd.DataFrame) -> str:
    if pinned := int(analysis.result.pinned_rows.sum()):
        names = listed(analysis.data.row_labels(top.index[:pinned]))
        return (
            f"{counted(pinned, 'row has', 'rows have')} leverage 1 ({names}): the fit passes through such a row "
            "whatever its response, so it has no Cook's distance."
        )
    name, distance = quoted(analysis.data.row_labels(top.index[:1])[0]), top["cooks_distance"].iloc[0]
    return (
        f"{name} moves the fit a long way: try a refit without it."
        if distance > 0.5
        else "No single row moves the fit far: every Cook's distance is under 0.5."
    )


def _overlap(fit: RegressionFit) -> list[Block]:
    _, table = diagnostics.variance_inflation(fit)
    high = table.index[table["comparable_vif"] > 5]
    said = (
        f"{listed(high)} overlap much with other terms, so their separate effects are hard to tell."
        if len(high)
        else "The terms overlap little: every VIF per df is under 5."
    )
    products = any(len(term) > 1 for term in fit.design.terms) and len(high) > 0
    return [
        Table(
            "Variance inflation", table, said + " That is usual, and harmless, for squares and interactions." * products
        )
    ]


DIAGNOSTICS = Tab(
    "diagnostics",
    "Diagnostics",
    DiagnosticOptions,
    build=lambda analysis, options: [*checks(analysis), *refit(analysis, options)],
    draw=_draw,
)
