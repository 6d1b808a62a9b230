"""How the variables relate to the components."""

import streamlit as st

from core.pca.rotation import varimax
from pages.charts.pca import correlation_circle
from pages.widgets.blocks import Beside, Block, Chart, Table, attempt, leading_note, note
from pages.widgets.pickers import pick_pair

from .model import Pca, axis_titles

MAX_ARROWS = 15
_MAX_BESIDE = 3  # components, in a table that shares its row with the circle
_TABLES = {
    "loadings": (
        "Loadings",
        "Direction × √eigenvalue. With the correlation matrix, a variable's correlation with the component.",
    ),
    "directions": (
        "Directions",
        "Unit eigenvectors: the weights that give the scores. R's prcomp calls them the rotation.",
    ),
    "cos2": ("cos²", "The share of each variable that a component holds. Over all components, a row sums to 1."),
    "contributions": ("Contributions", "The share of each component that a variable makes. A column sums to 1."),
}


def render(analysis: Pca, keep: int) -> None:
    choices, names = analysis.choices, list(analysis.result.components.index)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = choices.one("table", "Table", list(_TABLES), show=lambda key: _TABLES[key][0])
        pair = pick_pair(choices, "circle", ("Across", "Up"), names) if len(names) > 1 else ()
        rotated = choices.toggle(
            "varimax", "Varimax", help="Rotate the kept loadings so that each variable loads on few components."
        )
    analysis.show(tables, keep, shown=shown, pair=pair, rotated=rotated)


def tables(
    analysis: Pca, keep: int, shown: str = "loadings", pair: tuple[str, ...] = ("PC1", "PC2"), rotated: bool = False
) -> list[Block]:
    fit, (title, meaning) = analysis.result, _TABLES[shown]
    in_units = shown == "loadings" and fit.mode != "correlation"
    left: list[Block] = [
        Table(
            title, getattr(fit, shown).iloc[:, :keep], meaning, statistics=False, decimals="common" if in_units else 3
        )
    ]
    if rotated:
        left += attempt(
            lambda: [
                Table(
                    "Varimax loadings",
                    varimax(fit, keep),
                    "With Kaiser's normalisation.",
                    statistics=False,
                    decimals="common",
                )
            ]
        )
    else:
        left.append(
            note("Nothing here is rotated. If you are used to SPSS or jamovi, you may expect varimax loadings.")
        )
    if fit.rank < 2:
        return left
    leading = fit.leading_variables(list(map(list(fit.loadings).index, pair)), MAX_ARROWS)
    figure = correlation_circle(fit.correlations.iloc[leading][list(pair)].dropna(), axis_titles(fit, pair))
    cut = leading_note(len(leading), len(fit.loadings))
    name = "Circle of cosines" if fit.mode == "uncentred" else "Correlation circle"
    circle: list[Block] = [
        Chart("circle", figure, name),
        note(f"An arrow near the rim is well shown by these two components.{cut}"),
    ]
    return [Beside([left, circle], [2, 3])] if keep <= _MAX_BESIDE else [*circle, *left]
