"""The data as talent × load, plus an error."""

import streamlit as st

from core.pca.talent import TalentModel, scale_scores, shrinking_error, talent_model
from core.problems import counted, listed
from pages.controls.editors import cell_editor
from pages.controls.folds import open_expander
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Table, Text, note, or_notice
from pages.document.formats import number, percent

from .numbers import DIGITS, decimals_for, matrix_table
from .sidebar import Pca
from .solution import KeepOptions

MAX_ROWS = 100
_MAX_BESIDE = 3
MAX_TALENTS = 5
_MAX_NAMED = 4


def _draw(page: Page, analysis: Pca, form: Form[KeepOptions]) -> None:
    if analysis.result.mode != "uncentred":
        row = st.container(horizontal=True, vertical_alignment="center")
        row.caption(
            "The talent × load model is usually fitted to the raw values. Here it is fitted to the centred data."
        )
        row.button("Use the raw values", on_click=lambda: page.choose("Matrix", mode="uncentred"))
    if fold := open_expander("Edit the table"):
        with fold:
            cell_editor(page, analysis.result.data.names)
    page.show(model, analysis, form.values.keep)


def model(analysis: Pca, keep: int) -> list[Block]:
    return [
        *reconstruction(analysis, keep),
        *factors(analysis, keep),
        Beside([scatter_split(analysis, keep), [_shrinking(analysis, max(keep, MAX_TALENTS))]]),
        *(or_notice(lambda: ranking(analysis)) if analysis.result.mode == "uncentred" else []),
    ]


def reconstruction(analysis: Pca, keep: int) -> list[Block]:
    fit = analysis.result
    found = talent_model(fit, keep, MAX_ROWS)
    parts = {f"Rank-{keep} reconstruction": found.reconstructed, "Residuals": found.residuals}
    decimals = _fitted_decimals(analysis)
    tables = [
        matrix_table("Data X", analysis.data.labelled(found.observed), decimals=_own_decimals(found, decimals)),
        *(matrix_table(title, analysis.data.labelled(part), decimals=decimals) for title, part in parts.items()),
    ]
    blocks: list[Block] = [Beside([[table] for table in tables])] if len(fit.centres) <= _MAX_BESIDE else [*tables]
    if fit.n_rows > MAX_ROWS:
        blocks.append(note(f"Tables of cases hold the first {MAX_ROWS} of {fit.n_rows:,} rows."))
    return blocks


def factors(analysis: Pca, keep: int) -> list[Block]:
    """The singular triplets, and the talents and loads that they give."""
    fit, labelled = analysis.result, analysis.data.labelled
    found = talent_model(fit, keep, MAX_ROWS)
    columns = [
        [matrix_table("Vector z", labelled(found.left_vectors), "Of unit length.")],
        [matrix_table("Talent", labelled(found.talent), "√μ · z, for each case.")],
        [matrix_table("Vector c", fit.directions.iloc[:, :keep], "Of unit length.")],
        [matrix_table("Load", found.load, "√μ · c, for each variable.")],
    ]
    if keep == 1:
        root = fit.singular_values[0] ** 0.5
        said = f"The singular value is μ = {number(fit.singular_values[0], DIGITS)}, so √μ = {number(root, DIGITS)}."
        return [Text(said), Beside(columns, [4, 4, 5, 5])]
    values = Table("Singular values", fit.components[["singular_value"]].iloc[:keep])
    return [Beside([[values], []]), Beside(columns[:2]), Beside(columns[2:])]


def second_talent(analysis: Pca) -> list[Block]:
    """How the residuals shrink from one talent to two."""
    fit, decimals = analysis.result, _fitted_decimals(analysis)
    fit.check_count(2)
    tables = [
        [matrix_table(title, analysis.data.labelled(talent_model(fit, count, MAX_ROWS).residuals), decimals=decimals)]
        for count, title in enumerate(["Residuals with one talent", "Residuals with two"], 1)
    ]
    _, one, two = shrinking_error(fit, 2)["sum_sq"]
    said = (
        f"The squared error falls from {number(one, DIGITS)} to {number(two, DIGITS)}, "
        f"by μ₂² = {number(fit.singular_values[1] ** 2, DIGITS)}."
    )
    return [Beside(tables), Text(said)]


def _shrinking(analysis: Pca, most: int) -> Table:
    return Table("The error, talent by talent", shrinking_error(analysis.result, most))


def _fitted_decimals(analysis: Pca) -> int:
    """Two digits fewer than talents and loads have, so that their rounding cannot show in their products."""
    return decimals_for(talent_model(analysis.result, 1, MAX_ROWS).reconstructed.to_numpy(), DIGITS - 2)


def _own_decimals(found: TalentModel, most: int) -> int:
    return min(decimals_for(found.observed.to_numpy()), most)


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
    moved, shown = scores.index[scores["rank_change"] != 0], scores.iloc[:MAX_ROWS]
    who = listed(analysis.data.row_labels(moved)) if len(moved) <= _MAX_NAMED else counted(len(moved), "row")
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


TALENT = Tab(
    "talent-load",
    "Talent × load",
    KeepOptions,
    build=lambda analysis, options: model(analysis, options.keep),
    draw=_draw,
    in_report=lambda analysis: analysis.result.mode == "uncentred",
)
