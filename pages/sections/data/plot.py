"""The Plot tab: one column, two, many, or a summary by group."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import msgspec
import streamlit as st

from core.problems import InputError
from core.tables.columns import is_numeric
from core.tables.identifiers import MANY_VALUES
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import colour_option, first_axis, other_axis
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, Heading, or_notice
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, MultiSelect, Option, Record, Select, Switch, option, resolve
from pages.workspace.state import merged

from .distribution import distribution_blocks
from .groups import cross_blocks, group_blocks
from .kept_plots import MAX_KEPT, VIEWS, KeptPlot, draw_kept
from .scatter import MAX_MATRIX_COLUMNS, draw_scatter, make_scatter, matrix_blocks

_SHARES = {"rows": "Each row", "columns": "Each column", "all": "The whole table"}


def _views(data: Dataset, _: object) -> Option:
    profile = data.profile
    applies = {
        "pair": len(profile.usable) > 1,
        "matrix": len(profile.numeric) > 2,
        "groups": bool(profile.numeric and _grouping(data)),
        "cross": len(_grouping(data)) > 1,
    }
    return Select("Show", {view: title for view, title in VIEWS.items() if applies.get(view, True)}, style="radio")


def _grouping(data: Dataset) -> list[str]:
    """Columns with levels, and then numbers with so few values that they may be codes or ratings."""
    profile = data.profile
    return profile.categorical + [name for name in profile.numeric if profile.distinct[name] <= MANY_VALUES]


def _sensible_grouping(data: Dataset) -> list[str]:
    return [name for name in _grouping(data) if name not in data.profile.set_aside]


def _first(data: Dataset, chosen: "PlotOptions") -> Option:
    if chosen.plot == "matrix":
        return Fixed()
    if chosen.plot in ("groups", "cross"):
        label = "Groups" if chosen.plot == "groups" else "Rows"
        return first_axis(label, _grouping(data), _sensible_grouping(data))
    label = "Across" if chosen.plot == "pair" else "Column"
    return first_axis(label, data.profile.usable, data.as_read.profile.sensible_numeric())


def _second(data: Dataset, chosen: "PlotOptions") -> Option:
    taken = [str(chosen.plot_x)]
    usual = [data.opening("regression").get("response", ""), *data.as_read.profile.sensible_numeric()]
    if chosen.plot == "groups":
        return other_axis("Summarise", data.profile.numeric, taken, usual)
    if chosen.plot == "cross":
        return other_axis("Columns", _grouping(data), taken, _sensible_grouping(data))
    return other_axis("Up", data.profile.usable, taken, usual) if chosen.plot == "pair" else Fixed()


def _picture(data: Dataset, chosen: "PlotOptions") -> Option:
    if chosen.plot != "pair":
        return Fixed(chosen.plot)
    n_numeric = sum(is_numeric(data.frame[name]) for name in (chosen.plot_x, chosen.plot_y))
    return Fixed(("cross", "groups", "scatter")[n_numeric])


def _matrix_columns(data: Dataset, chosen: "PlotOptions") -> Option:
    if chosen.picture != "matrix":
        return Fixed([])
    usual = data.as_read.profile.sensible_numeric()[:4]
    return MultiSelect(f"Up to {MAX_MATRIX_COLUMNS} columns", data.profile.numeric, usual)


def _colour(data: Dataset, chosen: "PlotOptions") -> Option:
    if chosen.picture in ("scatter", "matrix"):
        return colour_option(data)
    others = [name for name in data.profile.categorical if name not in (chosen.plot_x, chosen.plot_y)]
    if chosen.picture != "groups" or not others:
        return Fixed("")
    return Select("Colour by", {"": "(nothing)", **{name: name for name in others}})


@dataclass(frozen=True)
class PlotOptions:
    plot: str = option(_views)
    plot_x: str | None = option(_first)
    plot_y: str | None = option(_second)
    picture: str = option(_picture)
    matrix: list[str] = option(_matrix_columns)
    colour: str = option(_colour)
    smoother: bool = option(lambda _, chosen: Switch("Smoother") if chosen.picture == "scatter" else Fixed(False))
    shares: Literal["rows", "columns", "all"] = option(
        lambda _, chosen: Select("Percentages of", _SHARES) if chosen.picture == "cross" else Fixed()
    )
    kept_plots: tuple[KeptPlot, ...] = option(Record(tuple[KeptPlot, ...], ()))

    @property
    def in_view(self) -> KeptPlot:
        return msgspec.convert(vars(self), KeptPlot)


def _for_report(data: Dataset, chosen: PlotOptions) -> list[Block]:
    """Those that were kept, or else the one in view."""
    if not chosen.kept_plots:
        return _blocks(data, chosen)
    blocks: list[Block] = []
    for plot in chosen.kept_plots[:MAX_KEPT]:
        blocks += [Heading(plot.title), *or_notice(partial(_kept_blocks, data, plot))]
    return blocks


def _kept_blocks(data: Dataset, plot: KeptPlot) -> list[Block]:
    chosen = resolve(PlotOptions, merged({}, msgspec.structs.asdict(plot)), data).values
    if (chosen.plot, chosen.in_view.columns) != (plot.plot, plot.columns):
        raise InputError("This plot can no longer be drawn, as a column has gone or changed its kind.")
    return _blocks(data, chosen)


def _blocks(data: Dataset, chosen: PlotOptions) -> list[Block]:
    x, y, by = chosen.plot_x, chosen.plot_y, chosen.colour or None
    if chosen.picture == "matrix":
        return matrix_blocks(data, chosen.matrix, by)
    if x is None or (y is None and chosen.picture != "distribution"):
        raise InputError("There are too few numeric or categorical columns to plot.")
    if y is None:
        return distribution_blocks(data, x)
    if chosen.picture == "scatter":
        made = make_scatter(data, x, y, by, smoothed=chosen.smoother)
        return [Chart("scatter", made.figure), *made.notes]
    if chosen.picture == "cross":
        return cross_blocks(data, x, y, chosen.shares)
    if chosen.plot == "pair" and is_numeric(data.frame[x]):
        return group_blocks(data, x, y, by, upright=False)
    return group_blocks(data, y, x, by, upright=True)


def _draw(page: Page, data: Dataset, form: Form[PlotOptions]) -> None:
    chosen = form.values
    options, picture = st.columns([1, 4], gap="medium")
    with options:
        form.draw("plot", "plot_x", "plot_y")
        form.draw("matrix", wrap=True)
        form.draw("colour", "smoother", "shares")
    with picture:
        if chosen.picture == "scatter" and chosen.plot_x and chosen.plot_y:
            draw_scatter(page, chosen.plot_x, chosen.plot_y, chosen.colour or None, smoothed=chosen.smoother)
        else:
            page.show(_blocks, data, chosen)
        draw_kept(form, chosen.in_view)


PLOT = Tab("plot", "Plot", PlotOptions, build=_for_report, draw=_draw)
