"""Diagnostics: of the assumptions, of each term, and of each row."""

from dataclasses import dataclass

import streamlit as st

from core.models.fit import Fit
from core.numerics.arrays import sample_rows
from core.problems import listed
from core.regression import RegressionFit, partial, readings
from core.regression.diagnostics import most_influential
from core.tables.export import to_csv
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, Table, note, or_notice, sampling_note
from pages.document.charts.regression import added_variable_plot
from pages.render.display import download, show
from pages.workspace.options import Fixed, MultiSelect, Option, Select, option

from . import checks, influence
from .advice import advice_blocks, remedies, show_advice
from .layout import in_rows
from .sidebar import Regression

_MAX_PLOTS = 12
_MAX_POINTS = 600
_OVERLAP = {
    "none": "The terms overlap little: no VIF per df is over {limit:g}.",
    "products": "The VIF is high for {names}. That is usual, and harmless, with powers and interactions.",
    "high": "The VIF is high for {names}. Terms that overlap have effects that are hard to tell apart.",
}


def _part(analysis: Regression, _: object) -> Option:
    parts = {"checks": "Assumptions", "terms": "Term by term", "rows": "All rows"}
    if not analysis.result.sources:
        del parts["terms"]
    return Select("Diagnostics of", parts, style="bare row")


def _without(analysis: Regression, _: object) -> Option:
    if analysis.result.perfect:
        return Fixed([])
    hint = "Rows are listed from the most influential down. The rest of the page keeps them."
    return MultiSelect("Refit without these rows", influence.offered_rows(analysis), help=hint)


def _plotted(analysis: Regression, _: object) -> Option:
    fit = analysis.result
    if not isinstance(fit, RegressionFit) or fit.rank - fit.design.intercept <= _MAX_PLOTS:
        return Fixed(0)
    count = fit.rank - fit.design.intercept
    pages = {start: f"{start + 1} to {min(start + _MAX_PLOTS, count)}" for start in range(0, count, _MAX_PLOTS)}
    return Select("Plots of terms", pages)


@dataclass(frozen=True)
class DiagnosticOptions:
    part: str = option(_part, name="diagnose")
    first_plot: int = option(_plotted, name="plots")
    without: list[int] = option(_without)  # row numbers, from 1


def _by_term(analysis: Regression, first: int) -> list[Block]:
    fit = analysis.result
    if not isinstance(fit, RegressionFit):
        return _overlap(fit)
    rows = sample_rows(fit.n_rows, _MAX_POINTS)
    terms, responses = partial.added_variables(fit, rows)
    labels, slopes = analysis.data.row_labels(terms.index), fit.solution.estimates[fit.design.intercept :]

    def chart(j: int) -> Chart:
        figure = added_variable_plot(terms.iloc[:, j], responses.iloc[:, j], slopes[j], labels, fit.outcomes[0])
        return Chart(f"added variable {j + 1}", figure, small=True)

    panels = [[chart(j)] for j in range(first, min(first + _MAX_PLOTS, len(slopes)))]
    blocks = [
        *in_rows(panels, 3),
        note("Added-variable plots: what the other terms leave of each axis. The line's slope is the estimate."),
        *sampling_note(len(rows), fit.n_rows),
        Table("Correlations with the response", partial.correlations(fit), whole=True),
        *or_notice(lambda: _overlap(fit)),
    ]
    if not fit.perfect:
        moves = analysis.data.labelled(partial.dfbetas(fit, most_influential(fit, 5))).T
        said = "How far each of the most influential rows moves each estimate, in standard errors."
        blocks.append(Table("DFBETAS", moves, said, statistics=False, decimals=2, whole=True))
    return blocks


def _overlap(fit: Fit) -> list[Block]:
    found = readings.check_overlap(fit)
    said = _OVERLAP[found.finding].format(names=listed(found.high), limit=readings.HIGH_VIF)
    return [Table("Variance inflation", found.table, said, whole=True)]


def _blocks(analysis: Regression, options: DiagnosticOptions) -> list[Block]:
    blocks = [*checks.plots(analysis), *advice_blocks(remedies(analysis)), *checks.tests(analysis)]
    blocks += or_notice(lambda: [*influence.worst_rows(analysis), *influence.refit(analysis, options.without)])
    if analysis.result.sources:
        blocks += or_notice(lambda: _by_term(analysis, options.first_plot))
    return blocks


def _draw(page: Page, analysis: Regression, form: Form[DiagnosticOptions]) -> None:
    options = form.values
    form.draw("part")
    if options.part == "terms":
        form.draw_row("first_plot")
        page.show(_by_term, analysis, options.first_plot)
    elif options.part == "rows":
        _draw_rows(page, analysis)
    else:
        page.show(checks.plots, analysis)
        if analysis.result.perfect:
            return
        show_advice(page, analysis, remedies)
        page.show(checks.tests, analysis)
        page.show(influence.worst_rows, analysis)
        if not options.without:
            show_advice(page, analysis, influence.refit_advice)
        form.draw("without")
        page.show(influence.refit, analysis, options.without)


def _draw_rows(page: Page, analysis: Regression) -> None:
    table = page.remember("every row", analysis, (), lambda: influence.every_row(analysis, influence.MAX_LISTED_CELLS))
    st.dataframe(table, height=430)
    said = "Click a heading to sort by it."
    if len(table) < analysis.result.n_rows:
        said += (
            f" These are the {len(table):,} most influential of {analysis.result.n_rows:,} rows; the download has all."
        )
    show([note(said)])
    download("Download this table", lambda: to_csv(influence.every_row(analysis).reset_index()), "row diagnostics.csv")


DIAGNOSTICS = Tab("diagnostics", "Diagnostics", DiagnosticOptions, build=_blocks, draw=_draw)
