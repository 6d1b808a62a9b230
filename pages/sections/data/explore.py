"""Columns in pairs."""

from dataclasses import dataclass

from core.numerics.arrays import sample_rows
from core.problems import InputError, quoted
from core.tables.columns import is_numeric
from core.tables.summaries import box_summaries, correlations, cross_counts
from pages.controls.pickers import (
    MAX_COLOURS,
    colour_option,
    first_axis,
    other_axis,
)
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, note, sampling_note
from pages.document.charts import data as charts
from pages.document.charts.common import heatmap
from pages.document.charts.style import MAX_POINTS, SEQUENTIAL
from pages.workspace.dataset import Dataset
from pages.workspace.options import NoOptions, Option, option

_MAX_CORRELATED = 40


def _up(data: Dataset, chosen: "PlotOptions") -> Option:
    return other_axis("Up", data.profile.usable, [chosen.plot_x], data.as_read.profile.sensible_numeric())


@dataclass(frozen=True)
class PlotOptions:
    plot_x: str = option(
        lambda data, _: first_axis("Across", data.profile.usable, data.as_read.profile.sensible_numeric())
    )
    plot_y: str | None = option(_up)
    colour: str = option(lambda data, _: colour_option(data))


def _plot(data: Dataset, options: PlotOptions) -> list[Block]:
    if options.plot_y is None:
        raise InputError("A plot needs two numeric or categorical columns.")
    return pair_plot(data, options.plot_x, options.plot_y, options.colour or None)


def correlation_map(data: Dataset) -> list[Block]:
    names = data.profile.numeric[:_MAX_CORRELATED]
    if len(names) < 2:
        raise InputError("Correlations need at least two numeric columns.")
    figure = heatmap(correlations(data.frame[names]), min(260 + 24 * len(names), 800), ".2f", zmin=-1, zmax=1)
    cut = f" Showing the first {len(names)} of {len(data.profile.numeric):,} columns." * (names != data.profile.numeric)
    return [Chart("correlations", figure), note(f"Pearson's r, each from the rows that have both values.{cut}")]


def pair_plot(data: Dataset, x: str, y: str, by: str | None) -> list[Block]:
    frame = data.frame
    numeric = [name for name in (x, y) if is_numeric(frame[name])]
    for name in {x, y} - {*numeric}:
        if len(frame[name].cat.categories) > MAX_COLOURS:
            raise InputError(f"{quoted(name)} has too many levels to plot. The limit is {MAX_COLOURS}.")
    complete = frame[x].notna() & frame[y].notna()
    if not complete.any():
        raise InputError("No row has a value in both columns.")
    gaps = [note(f"Left out {int((~complete).sum()):,} of {len(frame):,} rows for a gap.")] * (not complete.all())
    if len(numeric) == 2:
        index = frame.index[complete]
        shown = frame.loc[index[sample_rows(len(index), MAX_POINTS)], [x, y]]
        colour = data.colouring(by).loc[shown.index] if by else None
        figure = charts.scatter(shown[x], shown[y], data.row_labels(shown.index), colour)
        return [Chart("scatter", figure), *gaps, *sampling_note(len(shown), len(index))]
    if not numeric:
        figure = heatmap(cross_counts(frame[x], frame[y]), 420, ",d", (x, y), colorscale=SEQUENTIAL, zmid=None)
        return [Chart("counts", figure), note("The number of rows with each pair of levels."), *gaps]
    across = y if x in numeric else x
    groups = [
        data.colouring(across),
        *([data.colouring(by)] if by and by != across and not is_numeric(frame[by]) else []),
    ]
    figure = charts.boxes(box_summaries(frame[numeric[0]], groups), groups, numeric[0], upright=across == x)
    unused = " Boxes take their colour from a categorical column only." * (by is not None and is_numeric(frame[by]))
    return [
        Chart("boxes", figure),
        note(f"Quartiles and median; whiskers reach the farthest value within 1.5 box lengths.{unused}"),
        *gaps,
    ]


CORRELATIONS: Tab[Dataset, NoOptions] = Tab(
    "correlations", "Correlations", NoOptions, build=lambda data, _: correlation_map(data)
)
PLOT = Tab("plot", "Plot", PlotOptions, build=_plot)
