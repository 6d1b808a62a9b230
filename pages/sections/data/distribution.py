"""One column's values."""

import pandas as pd

from core.problems import quoted
from core.tables.columns import is_numeric, is_ordered
from core.tables.distributions import histogram, level_counts
from core.tables.summaries import summarise_columns
from pages.document.blocks import Beside, Block, Chart, KeyFigures, Table, note
from pages.document.charts import data as charts
from pages.document.glossary import key_figure
from pages.workspace.dataset import Dataset

from .plot_parts import axis_title, gaps_note

_MAX_BARS = 30


def distribution_blocks(data: Dataset, name: str) -> list[Block]:
    column, title = data.frame[name], axis_title(data, name)
    gaps = gaps_note(column.notna())
    if is_numeric(column):
        summary = summarise_columns(column.to_frame()).iloc[0]
        figures = [key_figure(f"column_{key}", float(summary[key])) for key in ("mean", "sd", "min", "median", "max")]
        return [KeyFigures(figures), Chart("distribution", charts.distribution(histogram(column), title)), *gaps]
    counts = level_counts(column)
    if not is_ordered(column):
        counts = counts.sort_values(ascending=False, kind="stable")
    if len(counts) > _MAX_BARS:
        gaps.append(note(f"The chart has the first {_MAX_BARS} of the {len(counts):,} levels of {quoted(name)}."))
    table = pd.DataFrame({"rows": counts, "level_share": counts / counts.sum()}).rename_axis("level")
    chart = Chart("distribution", charts.level_bars(counts.iloc[:_MAX_BARS], title))
    return [Beside([[chart], [Table("Counts", table)]], [3, 2]), *gaps]
