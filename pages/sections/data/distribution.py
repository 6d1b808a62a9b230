"""One column's values."""

from dataclasses import replace

import pandas as pd

from core.problems import quoted
from core.tables.columns import is_numeric, is_ordered
from core.tables.distributions import histogram, level_counts
from core.tables.summaries import summarise_columns
from pages.document.blocks import Beside, Block, Chart, KeyFigures, Table, note
from pages.document.charts import data as charts
from pages.document.formats import plain_number
from pages.document.glossary import key_figure
from pages.workspace.dataset import Dataset

from .plot_parts import gaps_note

_MAX_BARS = 30


def distribution_blocks(data: Dataset, name: str) -> list[Block]:
    column = data.frame[name]
    gaps = gaps_note(column.notna())
    if is_numeric(column):
        return [_key_figures(column), Chart("distribution", charts.distribution(histogram(column), name)), *gaps]
    counts = level_counts(column)
    if not is_ordered(column):
        counts = counts.sort_values(ascending=False, kind="stable")
    if len(counts) > _MAX_BARS:
        gaps.append(note(f"The chart has the first {_MAX_BARS} of the {len(counts):,} levels of {quoted(name)}."))
    table = pd.DataFrame({"rows": counts, "level_share": counts / counts.sum()}).rename_axis("level")
    chart = Chart("distribution", charts.level_bars(counts.iloc[:_MAX_BARS], name))
    return [Beside([[chart], [Table("Counts", table)]], [3, 2]), *gaps]


def _key_figures(column: pd.Series) -> KeyFigures:
    """A value of the column is written as the table has it: 4.3, and not 4.300."""
    summary = summarise_columns(column.to_frame()).iloc[0]
    figures = [key_figure(f"column_{key}", float(summary[key])) for key in ("mean", "sd")]
    for key in ("min", "median", "max"):
        value = float(summary[key])
        figures.append(replace(key_figure(f"column_{key}", value), value=plain_number(value)))
    return KeyFigures(figures)
