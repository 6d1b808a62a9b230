"""How the variables relate to the components."""

from dataclasses import dataclass

from core.pca.rotation import varimax
from pages.controls.pickers import (
    first_axis,
    other_axis,
)
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Table, leading_note, note, or_notice
from pages.document.charts.pca import correlation_circle
from pages.workspace.options import Select, Switch, option

from .sidebar import KeepOptions, Pca, axis_titles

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


def components(analysis: Pca) -> list[str]:
    return list(analysis.result.components.index)


@dataclass(frozen=True)
class VariablesOptions(KeepOptions):
    table: str = option(Select("Table", {key: title for key, (title, _) in _TABLES.items()}))
    circle_x: str = option(lambda analysis, _: first_axis("Across", components(analysis)))
    circle_y: str = option(lambda analysis, chosen: other_axis("Up", components(analysis), [chosen.circle_x]))
    varimax: bool = option(
        Switch("Varimax", help="Rotate the kept loadings so that each variable loads on few components.")
    )


def tables(analysis: Pca, options: VariablesOptions) -> list[Block]:
    keep, shown, pair, rotated = options.keep, options.table, (options.circle_x, options.circle_y), options.varimax
    fit, (title, meaning) = analysis.result, _TABLES[shown]
    in_units = shown == "loadings" and fit.mode != "correlation"
    left: list[Block] = [
        Table(
            title, getattr(fit, shown).iloc[:, :keep], meaning, statistics=False, decimals="common" if in_units else 3
        )
    ]
    if rotated:
        left += or_notice(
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


VARIABLES = Tab("variables", "Variables", VariablesOptions, build=tables)
