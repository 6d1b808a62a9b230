"""The first screen, then coefficients, measures of fit and tests."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.problems import listed, quoted
from core.regression import LogitFit, RegressionFit
from core.regression.logit_views import parallel_lines
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document import logit
from pages.document.blocks import Block, Chart, Table, note, notice_blocks, or_notice
from pages.document.charts.fits import parallel_lines_plot
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, Option, Switch, option

from .advice import advice_blocks, category_advice, show_advice
from .equation import equation_blocks, is_short
from .picture import PlotAxes, choose_axes, headline
from .sidebar import Regression


def _in_order(analysis: Regression, _: object) -> Option:
    if len(analysis.result.sources) < 2 or not analysis.result.has_sequential_tests:
        return Fixed(False)
    hint = "Each term after those before it, as R's anova() has them. The order is that of the predictors."
    return Switch("Test the terms in order (type I)", help=hint)


@dataclass(frozen=True)
class EstimateOptions(PlotAxes):
    in_order: bool = option(_in_order)


def _first_screen(analysis: Regression, axes: PlotAxes) -> list[Block]:
    return [*headline(analysis, axes), *notice_blocks(analysis.result.notices)]


def _coefficients(analysis: Regression) -> list[Block]:
    fit = analysis.result
    if isinstance(fit, LogitFit):
        tables = logit.coefficient_blocks(fit)
    else:
        tables = [_least_squares_coefficients(fit, analysis.data)]
    return tables if is_short(fit) else [*tables, *equation_blocks(fit)]


def _least_squares_coefficients(fit: RegressionFit, data: Dataset) -> Table:
    table, remarks = fit.coefficients.rename(columns={"statistic": "t"}), logit.coefficient_remarks(fit)
    if fit.log_response and not np.isnan(fit.percent_changes).all():
        table = table.assign(percent_change=fit.percent_changes)
    if fit.sources:
        table = table.assign(standardised=fit.standardised)
    if fit.robust:
        remarks.append("Errors and tests are robust (HC3).")
        if not fit.perfect and fit.pinned_rows.any():
            remarks.append(f"Of leverage 1: {listed(data.row_labels(fit.rows.index[fit.pinned_rows]))}.")
    if fit.sample.weights:
        remarks.append(f"Rows are weighted by {quoted(fit.sample.weights.name)}, and σ is that of a weight of 1.")
    return Table("Coefficients", table, " ".join(remarks), whole=True)


def _lines(analysis: Regression, axes: PlotAxes) -> list[Block]:
    fit = analysis.result
    if not isinstance(fit, LogitFit) or fit.kind != "cumulative" or not axes.axis_x or fit.separated:
        return []
    figure = parallel_lines_plot(parallel_lines(fit, axes.axis_x, axes.held), fit.response)
    said = "Each cut has its own threshold, and all share the slopes: that is what proportional odds means."
    return [Chart("parallel lines", figure, "The parallel lines"), note(said)]


def _tests(analysis: Regression, in_order: bool) -> list[Block]:
    fit = analysis.result
    if isinstance(fit, LogitFit):
        return logit.fit_blocks(fit, in_order=in_order)
    return [_analysis_of_variance(fit, in_order=in_order) if fit.sources else note(logit.likelihood_remark(fit))]


def _analysis_of_variance(fit: RegressionFit, *, in_order: bool) -> Table:
    """The terms stand between the whole model and its residual. A single one would repeat the model."""
    table, remarks = fit.anova, []
    if len(fit.sources) > 1:
        terms, kind = logit.tests_by_term(fit, in_order=in_order)
        terms = terms.assign(mean_sq=terms["sum_sq"] / terms["df"])
        table = pd.concat([table.iloc[:1], terms, table.iloc[1:]]).rename_axis("source")
        remarks += [kind, "The terms add up to Model." if in_order else "Only Model and Residual add up to the total."]
    if not fit.design.intercept:
        remarks.append("With no intercept, sums of squares and R² are measured from zero.")
    if fit.robust or fit.groups:
        remarks.append("F comes from the robust errors, so it is not the ratio of the mean squares.")
    if fit.groups:
        remarks.append("It also allows for each group's leverage, so it is more cautious than the t tests.")
    remarks.append(logit.likelihood_remark(fit))
    return Table("Analysis of variance", table.rename(columns={"statistic": "f"}), " ".join(remarks), whole=True)


def _blocks(analysis: Regression, options: EstimateOptions) -> list[Block]:
    return [
        *_first_screen(analysis, options),
        *advice_blocks(category_advice(analysis)),
        *_coefficients(analysis),
        *or_notice(lambda: _lines(analysis, options)),
        *_tests(analysis, options.in_order),
    ]


def _draw(page: Page, analysis: Regression, form: Form[EstimateOptions]) -> None:
    choose_axes(page, form)
    page.show(_first_screen, analysis, form.values)
    show_advice(page, analysis, category_advice)
    page.show(_coefficients, analysis)
    page.show(_lines, analysis, form.values)
    page.show(_tests, analysis, form.values.in_order)
    form.draw("in_order")


ESTIMATES = Tab("estimates", "Estimates", EstimateOptions, build=_blocks, draw=_draw)
