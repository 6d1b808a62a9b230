"""Scatter plots: a pair whose points can be selected, and a matrix."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from core.numerics.arrays import Floats, Integers, sample_rows
from core.numerics.smoothing import smooth
from core.problems import InputError, counted
from core.tables.columns import is_numeric
from core.tables.distributions import rows_to_draw
from core.tables.steps import choose_rows
from core.tables.summaries import finite_values
from pages.controls.editors import MAX_GRID_COLUMNS, grid
from pages.controls.page import Page
from pages.document.blocks import Block, Chart, note, sampling_note
from pages.document.charts import data as charts
from pages.document.charts.style import MAX_POINTS, PALETTE, Figure
from pages.render.display import show
from pages.render.live_chart import Panel, Selection, pack, selectable_chart
from pages.workspace.dataset import Dataset, digest

from .plot_parts import gaps_note
from .table import MAX_PICKED_ROWS

MAX_MATRIX_COLUMNS, _MATRIX_POINTS = 6, 6_000


@dataclass(frozen=True)
class Scatter:
    figure: Figure
    notes: list[Block]
    sampled: bool


def draw_scatter(page: Page, x: str, y: str, by: str | None, *, smoothed: bool) -> None:
    data = page.data
    made = page.remember("scatter", data, (x, y, by, smoothed), lambda: make_scatter(data, x, y, by, smoothed=smoothed))
    inputs = (x, y, by, smoothed, page.look)
    content = page.remember("scatter content", data, inputs, lambda: pack([Panel("scatter", made.figure)], page.look))
    selection = selectable_chart(f"scatter.{digest(data.key, inputs)}", content)
    rows = _selected(data, x, y, selection, sampled=made.sampled)
    if len(rows):
        _offer(page, rows)
        shown = rows[:MAX_PICKED_ROWS]
        numbers = pd.Index(data.prepared.rows[shown] + 1)
        st.dataframe(**grid(data.frame.iloc[shown, :MAX_GRID_COLUMNS].set_axis(numbers)))
    elif not page.look.presenting:
        st.caption("Drag over points, or click one, to see their rows, keep them or leave them out.")
    show(made.notes)


def matrix_blocks(data: Dataset, names: list[str], by: str | None) -> list[Block]:
    if not 2 <= len(names) <= MAX_MATRIX_COLUMNS:
        raise InputError(f"Choose from 2 to {MAX_MATRIX_COLUMNS} columns.")
    frame = pd.DataFrame({name: finite_values(data.frame[name]) for name in names})
    n_panels = math.comb(len(names), 2)
    rows = sample_rows(len(frame), min(MAX_POINTS, _MATRIX_POINTS // n_panels))
    colour = data.colouring(by).iloc[rows] if by else None
    figure = charts.scatter_matrix(frame, frame.iloc[rows], data.row_labels(data.frame.index[rows]), colour)
    blocks: list[Block] = [Chart("scatter matrix", figure), *sampling_note(len(rows), len(frame))]
    if frame.isna().to_numpy().any():
        blocks.append(note("Each panel has the rows with both of its values."))
    return blocks


def make_scatter(data: Dataset, x: str, y: str, by: str | None, *, smoothed: bool) -> Scatter:
    across, up = finite_values(data.frame[x]), finite_values(data.frame[y])
    complete = ~np.isnan(across + up)
    notes, rows = gaps_note(pd.Series(complete)), rows_to_draw(across, up, MAX_POINTS)
    colour = data.colouring(by) if by else None
    curves = _smoothers(across, up, colour) if smoothed else {}
    shown_x, shown_y = data.frame[x].iloc[rows], data.frame[y].iloc[rows]
    labels = data.row_labels(shown_x.index)
    figure = charts.scatter(shown_x, shown_y, rows, labels, None if colour is None else colour.iloc[rows], curves)
    sampled = sampling_note(len(rows), int(complete.sum()))
    return Scatter(figure, notes + sampled, sampled=bool(sampled))


def _smoothers(across: Floats, up: Floats, colour: pd.Series | None) -> dict[int, charts.Curve]:
    """One for each colour, while the colours can be told apart."""
    if colour is None or is_numeric(colour) or len(colour.cat.categories) > len(PALETTE):
        return {charts.ALL_ROWS: smooth(across, up)}
    codes = colour.cat.codes.to_numpy()
    return {code: smooth(across[codes == code], up[codes == code]) for code in range(len(colour.cat.categories))}


def _selected(data: Dataset, x: str, y: str, selection: Selection, *, sampled: bool) -> Integers:
    """Positions in the frame. A box also takes the rows inside it that were not drawn."""
    chosen = np.zeros(len(data.frame), bool)
    chosen[list(selection.rows)] = True
    if sampled and (box := selection.box):
        chosen |= (
            data.frame[x].between(min(box["x"]), max(box["x"])) & data.frame[y].between(min(box["y"]), max(box["y"]))
        ).to_numpy()
    return np.flatnonzero(chosen)


def _offer(page: Page, rows: Integers) -> None:
    def choose(*, keep: bool) -> None:
        page.add_step(choose_rows(page.data.raw, page.data.prepared.rows[rows], keep=keep))

    with st.container(horizontal=True, vertical_alignment="center", key="selection"):
        st.text(f"{counted(len(rows), 'row')} selected, and listed below.")
        st.button("Keep only these", on_click=choose, kwargs={"keep": True})
        st.button("Leave these out", on_click=choose, kwargs={"keep": False})
