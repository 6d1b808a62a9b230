"""The data as talent × load, plus an error."""

import pandas as pd
import streamlit as st

from core.pca.talent import scale_scores, talent_model
from core.problems import counted, listed
from pages.controls.editors import cell_editor
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Table, Text, note, or_notice
from pages.document.formats import number, percent

from .sidebar import KeepOptions, Pca

_MAX_ROWS = 100


def _draw(page: Page, analysis: Pca, form: Form[KeepOptions]) -> None:
    if analysis.result.mode != "uncentred":
        row = st.container(horizontal=True, vertical_alignment="center")
        row.caption(
            "The talent × load model is usually fitted to the raw values. Here it is fitted to the centred data."
        )
        row.button("Use the raw values", on_click=lambda: page.choose("Matrix", mode="uncentred"))
    form.draw("keep", width=420)
    with st.expander("Edit the table"):
        cell_editor(page, analysis.result.data.names)
    page.show(model, analysis, form.values.keep)


def model(analysis: Pca, keep: int) -> list[Block]:
    return [
        *reconstruction(analysis, keep),
        *factors(analysis, keep),
        Beside([scatter_split(analysis, keep), or_notice(lambda: ranking(analysis))], [2, 3]),
    ]


def reconstruction(analysis: Pca, keep: int) -> list[Block]:
    fit = analysis.result
    found = talent_model(fit, keep, _MAX_ROWS)
    parts = {"Data X": found.observed, f"Rank-{keep} reconstruction": found.reconstructed, "Residuals": found.residuals}
    tables = [[_numbers(title, analysis.data.labelled(part))] for title, part in parts.items()]
    cut = [note(f"Tables of cases hold the first {_MAX_ROWS} of {fit.n_rows:,} rows.")] * (fit.n_rows > _MAX_ROWS)
    return [Beside(tables), *cut] if len(fit.centres) <= 3 else [*(table for (table,) in tables), *cut]


def factors(analysis: Pca, keep: int) -> list[Block]:
    found = talent_model(analysis.result, keep, _MAX_ROWS)
    talent = _numbers("Talent", analysis.data.labelled(found.talent), "√μ · z, for each case.")
    return [Beside([[talent], [_numbers("Load", found.load, "√μ · c, for each variable.")]])]


def scatter_split(analysis: Pca, keep: int) -> list[Block]:
    split = talent_model(analysis.result, keep, 1).scatter_split
    error, whole = split.iloc[-2], split["sum_sq"].iloc[-1]
    said = (
        f"Of the data scatter T = {number(whole)}, an error of {percent(error['share'], 2)} is left after "
        f"{counted(keep, 'component')}."
    )
    return [Table("The data scatter, split", split, said, marked=[len(split) - 1])]


def ranking(analysis: Pca) -> list[Block]:
    scores = scale_scores(analysis.result)
    moved, shown = scores.index[scores["rank_change"] != 0], scores.iloc[:_MAX_ROWS]
    who = listed(analysis.data.row_labels(moved)) if len(moved) <= 4 else counted(len(moved), "row")
    said = (
        f"{who} rank differently by score and by plain average."
        if len(moved)
        else "The score and the plain average rank every row alike."
    )
    marked = [i for i, change in enumerate(shown["rank_change"]) if change]
    return [
        Table("Score on the data's own scale", analysis.data.labelled(shown), marked=marked, brief=True),
        Text(said),
    ]


def _numbers(title: str, frame: pd.DataFrame, meaning: str = "") -> Table:
    return Table(title, frame, meaning, statistics=False, decimals="common", brief=True)


TALENT = Tab(
    "talent-load",
    "Talent × load",
    KeepOptions,
    build=lambda analysis, options: model(analysis, options.keep),
    draw=_draw,
    in_report=lambda analysis: analysis.result.mode == "uncentred",
)
