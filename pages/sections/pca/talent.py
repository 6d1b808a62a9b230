"""The data as talent × load, plus an error."""

from dataclasses import dataclass

import streamlit as st

from core.pca.talent import scale_scores, shrinking_error, talent_model
from core.problems import counted, listed
from pages.controls.editors import cell_editor
from pages.controls.folds import open_expander
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Table, Text, note, or_notice
from pages.document.formats import number
from pages.document.tables import MAX_COLUMNS
from pages.workspace.options import Select, option

from .numbers import DIGITS, decimals_for, has_long_labels, matrix_table, pair_of_tables
from .sidebar import Pca
from .solution import KeepOptions

MAX_ROWS = 100
MAX_TALENTS = 5
_MAX_BESIDE = 3  # columns, in three tables that share a row
_MAX_NAMED = 4


def _part(analysis: Pca, _: object) -> Select:
    parts = {"data": "The data, rebuilt", "factors": "Talents and loads", "error": "The error"}
    if analysis.result.mode == "uncentred":
        parts["score"] = "A score"
    return Select("Part", parts, style="bare row")


@dataclass(frozen=True)
class TalentOptions(KeepOptions):
    part: str = option(_part, name="talent_part")


def _draw(page: Page, analysis: Pca, form: Form[TalentOptions]) -> None:
    form.draw("part")
    if analysis.result.mode != "uncentred":
        row = st.container(horizontal=True, vertical_alignment="center")
        row.caption(
            "The talent × load model is usually fitted to the raw values. Here it is fitted to the centred data."
        )
        row.button("Use the raw values", on_click=lambda: page.choose("Matrix", mode="uncentred"))
    match form.values.part:
        case "data":
            page.show(reconstruction, analysis, form.values.keep)
        case "factors":
            page.show(factors, analysis, form.values.keep)
        case "error":
            page.show(_error, analysis, form.values.keep)
        case "score":
            page.show(ranking, analysis)
    if fold := open_expander("Edit the table"):
        with fold:
            cell_editor(page, analysis.result.data.names)


def _blocks(analysis: Pca, options: TalentOptions) -> list[Block]:
    keep = options.keep
    blocks = [*reconstruction(analysis, keep), *factors(analysis, keep), *_error(analysis, keep)]
    if analysis.result.mode == "uncentred":
        blocks += or_notice(lambda: ranking(analysis))
    return blocks


def reconstruction(analysis: Pca, keep: int) -> list[Block]:
    fit = analysis.result
    found = talent_model(fit, keep, MAX_ROWS)
    labelled, decimals = analysis.data.labelled, _fitted_decimals(analysis)
    own_decimals = min(decimals_for(found.observed.to_numpy()), decimals)
    tables = [
        matrix_table("Data X", labelled(found.observed), decimals=own_decimals),
        matrix_table(f"Rank-{keep} reconstruction", labelled(found.reconstructed), decimals=decimals),
        matrix_table("Residuals", labelled(found.residuals), decimals=decimals),
    ]
    blocks: list[Block] = [Beside([[table] for table in tables])] if len(fit.centres) <= _MAX_BESIDE else [*tables]
    if fit.n_rows > MAX_ROWS:
        blocks.append(note(f"Tables of cases hold the first {MAX_ROWS} of {fit.n_rows:,} rows."))
    return blocks


def factors(analysis: Pca, keep: int) -> list[Block]:
    """The singular triplets, and the talents and loads that they give."""
    fit, labelled = analysis.result, analysis.data.labelled
    found = talent_model(fit, keep, MAX_ROWS)
    tables = [
        matrix_table("Vector z", labelled(found.left_vectors), "Of unit length."),
        matrix_table("Talent", labelled(found.talent), "√μ · z, for each case."),
        matrix_table("Vector c", fit.directions.iloc[:, :keep], "Of unit length."),
        matrix_table("Load", found.load, "√μ · c, for each variable."),
    ]
    if keep == 1:
        root = fit.singular_values[0] ** 0.5
        said = f"The singular value is μ = {number(fit.singular_values[0], DIGITS)}, so √μ = {number(root, DIGITS)}."
    else:
        values = [number(value, DIGITS) for value in fit.singular_values[: min(keep, MAX_COLUMNS)]]
        said = f"The first {len(values)} singular values μ are {'; '.join(values)}."
    if keep == 1 and not has_long_labels(tables[-1]):
        return [Text(said), Beside([[table] for table in tables], [4, 4, 5, 5])]
    return [Text(said), *pair_of_tables(*tables[:2]), *pair_of_tables(*tables[2:])]


def second_talent(analysis: Pca) -> list[Block]:
    """How the residuals shrink from one talent to two."""
    fit, decimals = analysis.result, _fitted_decimals(analysis)
    fit.check_count(2)

    def residuals(title: str, talents: int) -> Table:
        left = talent_model(fit, talents, MAX_ROWS).residuals
        return matrix_table(title, analysis.data.labelled(left), decimals=decimals)

    _, one, two = shrinking_error(fit, 2)["sum_sq"]
    said = (
        f"The squared error falls from {number(one, DIGITS)} to {number(two, DIGITS)}, "
        f"by μ₂² = {number(fit.singular_values[1] ** 2, DIGITS)}."
    )
    return [*pair_of_tables(residuals("Residuals with one talent", 1), residuals("Residuals with two", 2)), Text(said)]


def _error(analysis: Pca, keep: int) -> list[Block]:
    shrinking = Table("The error, talent by talent", shrinking_error(analysis.result, max(keep, MAX_TALENTS)))
    return [Beside([scatter_split(analysis, keep), [shrinking]])]


def _fitted_decimals(analysis: Pca) -> int:
    """Two digits fewer than talents and loads have, so that their rounding cannot show in their products."""
    return decimals_for(talent_model(analysis.result, 1, MAX_ROWS).reconstructed.to_numpy(), DIGITS - 2)


def scatter_split(analysis: Pca, keep: int) -> list[Block]:
    split = talent_model(analysis.result, keep, 1).scatter_split
    return [Table("The data scatter, split", split, marked=[len(split) - 1])]


def ranking(analysis: Pca) -> list[Block]:
    scores = scale_scores(analysis.result)
    moved, shown = scores.index[scores["rank_change"] != 0], scores.iloc[:MAX_ROWS]
    who = listed(analysis.data.row_labels(moved)) if len(moved) <= _MAX_NAMED else counted(len(moved), "row")
    said = "The score and the plain average rank every row alike."
    if len(moved):
        said = f"{who} rank differently by score and by plain average."
    marked = [i for i, change in enumerate(shown["rank_change"]) if change]
    return [
        Table("Score on the data's own scale", analysis.data.labelled(shown), marked=marked, brief=True),
        Text(said),
    ]


TALENT = Tab(
    "talent-load",
    "Talent × load",
    TalentOptions,
    build=_blocks,
    draw=_draw,
    in_report=lambda analysis: analysis.result.mode == "uncentred",
)
