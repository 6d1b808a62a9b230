"""The first screen: the scree plot, the loadings, and how many components are kept."""

from typing import Any

import pandas as pd
import streamlit as st

from core.problems import counted, listed
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.document.blocks import Beside, Block, Chart, KeyFigure, KeyFigures, Text, note
from pages.document.charts.common import heatmap
from pages.document.charts.pca import scree
from pages.document.formats import percent
from pages.document.glossary import key_figure
from pages.render.display import show_notices

from .sidebar import Pca, whole_of

_MAX_VARIABLES, _MAX_COMPONENTS = 14, 8
_MANY_LOST = 0.1


def draw(page: Page, analysis: Pca, form: Form[Any]) -> None:
    fit, keep = analysis.result, form.values.keep
    page.show(headline, analysis, keep)
    left, right = st.columns(2, gap="medium")
    with left:
        form.draw("keep")
    with right:
        page.show(reading, analysis, keep)
    show_notices(fit.notices)
    if fit.n_rows < (1 - _MANY_LOST) * len(analysis.data.frame):
        st.button(
            "Keep those rows, and fill the gaps with column means", on_click=lambda: page.choose("Gaps", missing="mean")
        )


def headline(analysis: Pca, keep: int) -> list[Block]:
    fit, whole = analysis.result, whole_of(analysis.result)
    figures = [
        KeyFigure("Kept", f"{keep:,} of {fit.rank:,}", "The components kept, of all that the data have."),
        KeyFigure(
            f"Share of the {whole}",
            percent(fit.components["cumulative"].iloc[keep - 1], 2),
            f"The part of the {whole} that the kept components hold.",
        ),
        KeyFigure(
            "First component",
            percent(fit.components["share"].iloc[0], 2),
            f"The part of the {whole} that the first component holds.",
        ),
        key_figure("rows", fit.n_rows),
    ]
    return [KeyFigures(figures), *scree_and_loadings(analysis, keep)]


def scree_and_loadings(analysis: Pca, keep: int, height: int = 360) -> list[Block]:
    fit = analysis.result
    measure = "Contribution to scatter" if fit.mode == "uncentred" else "Share of the variance"
    count = min(max(keep, 3), _MAX_COMPONENTS, fit.rank)
    loadings = fit.loadings.iloc[fit.leading_variables(range(count), _MAX_VARIABLES), :count]
    loadings.columns = pd.Index([name + "\nleft out" * (k >= keep) for k, name in enumerate(loadings.columns)])
    title = "Loadings" + f", the leading {len(loadings)} of {len(fit.loadings):,} variables" * (
        len(loadings) < len(fit.loadings)
    )
    title += f", first {count} components" * (count < keep)
    figure = (
        heatmap(loadings, height, ".2f", zmin=-1, zmax=1)
        if fit.mode == "correlation"
        else heatmap(loadings, height, ".2f" if 0.1 < loadings.abs().max().max() < 1_000 else ".3~g")
    )
    return [
        Beside(
            [
                [Chart("scree", scree(fit.components, keep, measure, height), "Scree plot")],
                [Chart("loadings", figure, title)],
            ]
        )
    ]


def reading(analysis: Pca, keep: int) -> list[Block]:
    fit = analysis.result
    verb = ("contribute{} {} of" if fit.mode == "uncentred" else "explain{} {} of").format(
        "s" * (keep == 1), percent(fit.components["cumulative"].iloc[keep - 1])
    )
    leaders = fit.loadings.iloc[:, 0].abs().nlargest(2).index
    matrix = "Uncentred data" if fit.mode == "uncentred" else f"{fit.mode.capitalize()} matrix"
    divisor = "N" if fit.divisor == fit.n_rows else "N − 1"
    return [
        Text(f"{counted(keep, 'component')} {verb} the {whole_of(fit)}; the first loads most on {listed(leaders)}."),
        note(f"{matrix}, divisor {divisor} = {fit.divisor:,}."),
    ]
