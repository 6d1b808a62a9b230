"""How the variables relate to the components."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from core.pca.overlays import supplementary
from core.pca.rotation import SMALL, Solution
from pages.controls.folds import open_popover
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Table, Text, leading_note, note
from pages.document.charts.pca_maps import arrow_key, correlation_circle
from pages.document.formats import told_apart
from pages.document.names import item_number
from pages.document.tables import MAX_ROWS
from pages.workspace.options import Option, Select, Switch, option

from .sidebar import Pca, whole_of
from .solution import SolutionOptions, axis_option, axis_titles, for_maps, on_axes, solve, supplementary_option

MAX_ARROWS = 15
_LONGEST_IN_KEY = 60
_MAX_BESIDE = 4  # components, in a table that shares its row with the circle
_CORRELATIONS = "Each is the correlation of a variable with a component."
_CONTRIBUTIONS = ("Contributions", "The share of each component that a variable makes. A column sums to 1.")
_COS2 = ("cos²", "The share of each variable that a component holds.")
_WEIGHTS = ("Score weights", "The scores are the centred and scaled variables times these.")
_WITHOUT_UNITS = ("Directions", "cos²", "Contributions")
# By rotation: each table's title and meaning.
_TABLES = {
    "none": {
        "loadings": ("Loadings", "Direction × √eigenvalue."),
        "directions": ("Directions", "Unit eigenvectors: the weights that give the scores, R's rotation."),
        "cos2": _COS2,
        "contributions": _CONTRIBUTIONS,
    },
    "varimax": {
        "loadings": ("Varimax loadings", "Each variable's weights on the components."),
        "directions": _WEIGHTS,
        "cos2": _COS2,
        "contributions": _CONTRIBUTIONS,
    },
    "oblimin": {
        "loadings": ("Pattern", "Each variable's weights on the components, the others held still."),
        "structure": ("Structure", "Each variable's tie with each component, the others free to move."),
        "directions": _WEIGHTS,
        "contributions": _CONTRIBUTIONS,
    },
}


def _table(_: Pca, chosen: SolutionOptions) -> Option:
    return Select("Table", {key: title for key, (title, _) in _TABLES[chosen.rotation].items()})


@dataclass(frozen=True)
class VariablesOptions(SolutionOptions):
    table: str = option(_table)
    sort: bool = option(lambda _, chosen: Switch("Sort", default=chosen.rotation != "none"))
    circle_x: str | None = option(lambda analysis, chosen: axis_option("Across", analysis, chosen))
    circle_y: str | None = option(lambda analysis, chosen: axis_option("Up", analysis, chosen, [chosen.circle_x]))
    supplementary: list[str] = option(supplementary_option)


def _draw(page: Page, analysis: Pca, form: Form[VariablesOptions]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.draw("table", "circle_x", "circle_y", "sort")
        form.draw_folded("More", "supplementary", "names", opener=open_popover)
    page.show(tables, analysis, form.values, [form.values.table])


def _blocks(analysis: Pca, options: VariablesOptions) -> list[Block]:
    usual = ["loadings", "structure"] if options.rotation == "oblimin" else ["loadings"]
    return tables(analysis, options, list(dict.fromkeys([*usual, options.table])))


def tables(analysis: Pca, options: VariablesOptions, kinds: list[str]) -> list[Block]:
    solution = solve(analysis, options)
    first, *others = (_by_variable(solution, kind, sort=options.sort) for kind in kinds)
    circle = _circle(analysis, options) if options.circle_y else []
    blocks: list[Block] = [first, *circle, *others]
    if circle and solution.keep <= _MAX_BESIDE and not arrow_key(list(solution.loadings.index)):
        blocks = [Beside([[first], circle]), *others]
    if solution.method != "none":
        blocks.append(Beside([[table] for table in _after_rotation(solution)]))
    if options.supplementary:
        found = supplementary(solution, analysis.data.frame, options.supplementary)
        parts = {"Supplementary correlations": found.correlations, "Mean scores of levels": found.centres}
        blocks += [Table(title, part, statistics=False, decimals=3) for title, part in parts.items() if len(part)]
    return blocks


def attribute_of(kind: str) -> str:
    """The attribute of a solution that holds this table."""
    return "weights" if kind == "directions" else kind


def _by_variable(solution: Solution, kind: str, *, sort: bool) -> Table:
    title, meaning = _TABLES[solution.method][kind]
    rows = solution.sorted_variables if sort else np.arange(len(solution.loadings))
    frame, faded = getattr(solution, attribute_of(kind)), []
    standardised = solution.fit.mode == "correlation"
    correlation_table = "structure" if solution.method == "oblimin" else "loadings"
    if standardised and kind == correlation_table:
        meaning += f" {_CORRELATIONS}"
    if kind == "loadings":
        frame = pd.concat([frame, solution.communalities.rename("Communality")], axis=1)
        faded = [(row, column) for row, column in np.argwhere(solution.small_loadings[rows][:MAX_ROWS]).tolist()]
        if faded:
            meaning += f" Those under {SMALL}, as correlations, are faded."
        meaning += " Communality is the share of a variable kept."
    has_units = not standardised and title not in _WITHOUT_UNITS
    return Table(title, frame.iloc[rows], meaning, statistics=False, decimals="common" if has_units else 3, faded=faded)


def _after_rotation(solution: Solution) -> list[Table]:
    said = f"Rotation shares out the kept {whole_of(solution.fit)} anew, and leaves its total."
    variance = Table("Variance after rotation", solution.variance.rename(columns={"variance": "held_variance"}), said)
    if solution.method != "oblimin":
        return [variance]
    return [variance, Table("Correlations of the components", solution.correlations, statistics=False, decimals=3)]


def _circle(analysis: Pca, options: VariablesOptions) -> list[Block]:
    solution = for_maps(analysis, options)
    pair = on_axes(solution, options.circle_x, options.circle_y)
    tips = solution.standard_loadings[pair].iloc[solution.leading_variables(pair, MAX_ARROWS)]
    extra = tips.iloc[:0]
    if options.supplementary:
        extra = supplementary(solution, analysis.data.frame, options.supplementary).loadings[pair].dropna()
    title = "Circle of cosines" if solution.fit.mode == "uncentred" else "Correlation circle"
    said = "An arrow near the rim is well shown by these two components."
    if solution.method == "oblimin":
        title, said = "Pattern of two components", "These components correlate, so an arrow may pass the rim."
    chart = Chart("circle", correlation_circle(tips, extra, axis_titles(solution, pair)), title)
    key = key_to_arrows([*tips.index, *extra.index], _LONGEST_IN_KEY)
    return [Beside([[chart], key]) if key else chart, note(said + leading_note(len(tips), len(solution.loadings)))]


def key_to_arrows(names: list[str], longest: int) -> list[Block]:
    """Nothing, unless the arrows are numbered."""
    if not (key := arrow_key(names)):
        return []
    lines = []
    for number, name in zip(key, told_apart(names, longest), strict=True):
        lines.append(name if item_number(name) == number else f"{number}. {name}")
    return [Text("\n".join(lines), "rules")]


VARIABLES = Tab("variables", "Variables", VariablesOptions, build=_blocks, draw=_draw)
