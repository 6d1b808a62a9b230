"""A quantity by group, and one column's levels against another's."""

from typing import Literal

import pandas as pd

from core.problems import InputError, counted, quoted
from core.tables.associations import CrossTable, cross_tabulate
from core.tables.columns import is_numeric
from core.tables.distributions import WHISKER, box_summaries, summarise_groups
from core.tables.steps.converting import led_by
from pages.controls.pickers import MAX_COLOURS
from pages.document.blocks import Beside, Block, Chart, KeyFigures, Table, Text, note
from pages.document.charts import data as charts
from pages.document.charts.style import MAX_POINTS
from pages.document.formats import number, percent, shortened
from pages.document.glossary import key_figure
from pages.document.glossary.data import as_column_statistic
from pages.workspace.dataset import Dataset

from .plot_parts import gaps_note

# A table with more columns, or longer levels, needs the whole width.
_MAX_LEVELS_BESIDE, _LONGEST_LEVEL_BESIDE = 3, 14
_LONGEST_CORNER = 40
_METHODS = {
    "chi_square": "Pearson's χ² test, with no continuity correction.",
    "fisher": "Some expected counts are small, so the p-value is from Fisher's exact test.",
    "simulated": "Some expected counts are small, so the p-value is from simulated tables with the same totals.",
}


def group_blocks(data: Dataset, measured: str, across: str, by: str | None, *, upright: bool) -> list[Block]:
    values = data.frame[measured]
    groups = [_levels_of(data, name) for name in (across, by) if name]
    gaps = gaps_note(pd.concat([values, *groups], axis=1).notna().all(axis=1))
    found = box_summaries(values, groups)
    drawn = [rows[: MAX_POINTS // len(found.outliers)] for rows in found.outliers]
    outliers = [dict(zip(rows.tolist(), data.row_labels(data.frame.index[rows]), strict=True)) for rows in drawn]
    key = f"Boxes span the quartiles. Points lie more than {WHISKER} box lengths beyond them."
    if (hidden := sum(map(len, found.outliers)) - sum(map(len, drawn))) > 0:
        key += f" The {hidden:,} nearest of those are not drawn."
    summary = summarise_groups(values, groups).rename(columns={"n": "rows"})
    summary.index = pd.Index([" · ".join(levels) for levels in summary.index], name="group")
    if not summary["missing"].any():
        del summary["missing"]
    return [
        *_extremes(measured, summary),
        Chart("boxes", charts.boxes(found, groups, values, outliers, upright=upright)),
        note(key),
        Table("Summary by group", summary.rename(columns=as_column_statistic), "The interval is the mean's, at 95%."),
        *gaps,
    ]


def cross_blocks(data: Dataset, rows: str, columns: str, of: Literal["rows", "columns", "all"]) -> list[Block]:
    down, across = _levels_of(data, rows), _levels_of(data, columns)
    gaps, table = gaps_note(down.notna() & across.notna()), cross_tabulate(down, across)
    test = table.test
    figures = {"chi_square": test.statistic, "df": test.df, "p_value": test.p_value, "cramers_v": table.cramers_v}
    counts, corner = table.counts.copy(), shortened(rows, _LONGEST_CORNER)
    counts.insert(counts.shape[1], "Total", counts.sum(axis=1), allow_duplicates=True)
    counts = pd.concat([counts, counts.sum().to_frame("Total").T]).rename_axis(corner)
    tables = [
        Table("Counts", counts, statistics=False),
        Table("Percentages", 100 * table.shares(of).rename_axis(corner), statistics=False, decimals=1),
    ]
    chart = Chart("shares", charts.stacked_shares(table.shares("rows"), across.cat.categories.tolist()))
    longest = max(map(len, [*table.counts.index, *table.counts.columns]))
    fits_beside = table.counts.shape[1] <= _MAX_LEVELS_BESIDE and longest <= _LONGEST_LEVEL_BESIDE
    return [
        KeyFigures([key_figure(key, value) for key, value in figures.items()]),
        Text(_verdict(table, rows, columns)),
        *([Beside([[chart], tables])] if fits_beside else [chart, *tables]),
        note(f"{_METHODS[table.method]} It takes each row to be a separate case."),
        *gaps,
    ]


def _levels_of(data: Dataset, name: str) -> pd.Series:
    column = data.colouring(name)
    if is_numeric(column):
        column = led_by(column, ()).set_axis(column.index)
    if len(column.cat.categories) > MAX_COLOURS:
        raise InputError(f"{quoted(name)} has over {MAX_COLOURS} levels, too many to plot. Lump the rare ones.")
    return column.rename(name)


def _extremes(measured: str, summary: pd.DataFrame) -> list[Block]:
    if summary["mean"].nunique() < 2:
        return []
    ranked = summary.dropna(subset="mean").sort_values("mean")
    lowest, highest = (
        f"{quoted(group)} ({number(row['mean'])}, from {counted(int(row['rows']), 'row')})"
        for group, row in ranked.iloc[[0, -1]].iterrows()
    )
    return [Text(f"The mean of {quoted(measured)} is highest in {highest} and lowest in {lowest}.")]


def _verdict(table: CrossTable, rows: str, columns: str) -> str:
    if not table.test.significant:
        return f"These counts show no clear link between {quoted(rows)} and {quoted(columns)}."
    row, column = table.most_in_excess
    overall = table.counts[column].sum() / table.counts.to_numpy().sum()
    return (
        f"The two are linked. Where {quoted(rows)} is {quoted(row)}, {quoted(columns)} is {quoted(column)} in "
        f"{percent(table.shares('rows')[column][row], 0)} of rows, against {percent(overall, 0)} overall."
    )
