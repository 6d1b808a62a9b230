"""The first screen: the scree plot with its slider, the loadings, and what they say."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.pca import PcaFit
from core.pca.retention import parallel_analysis
from core.pca.rotation import Solution, rotate
from core.problems import listed
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.document.blocks import Beside, Block, Chart, KeyFigure, KeyFigures, Text, notice_blocks
from pages.document.charts.common import heatmap
from pages.document.charts.pca import MAX_BARS, bar_colours, scree
from pages.document.charts.style import Figure
from pages.document.formats import percent
from pages.document.glossary import key_figure
from pages.document.look import Look
from pages.render.live_chart import Panel, Readout, Slider, pack, sliding_chart

from .sidebar import Pca, whole_of
from .solution import SolutionOptions, best_keep, for_maps

_MAX_VARIABLES = 13
_MIN_COMPONENTS, _MAX_COMPONENTS = 3, 8  # in the picture of the loadings
_MAX_LIVE_BARS = 200
_HEIGHT = 380


def draw(page: Page, analysis: Pca, form: Form[Any]) -> None:
    fit, options = analysis.result, form.values
    if fit.rank > 1 and options.keep <= _MAX_LIVE_BARS:
        inputs = (options.keep, options.rotation, options.names, page.look)
        content = page.remember("scree", analysis, inputs, lambda: _content(analysis, options, page.look))
        sliding_chart("scree", content, options.keep, lambda keep: form.choose("Components to keep", keep=keep))
    else:
        page.show(headline, analysis, options)
    page.show(reading, analysis, options)
    if fit.lost_many_rows:
        st.button(
            "Keep those rows, and fill the gaps with column means", on_click=lambda: page.choose("Gaps", missing="mean")
        )


def headline(analysis: Pca, options: SolutionOptions) -> list[Block]:
    """The same, standing still."""
    readouts = _readouts(analysis.result, [options.keep])
    figures = [KeyFigure(readout.label, readout.values[0], readout.meaning) for readout in readouts]
    return [KeyFigures(figures), _both_charts(for_maps(analysis, options), options.keep)]


def first_component(analysis: Pca) -> list[Block]:
    fit = analysis.result
    solution = rotate(fit, min(fit.rank, _MAX_COMPONENTS), "none")
    said = f"The first component holds {percent(fit.components['share'].iloc[0], 2)} of the {whole_of(fit)}."
    return [_both_charts(solution, 1), Text(said)]


def reading(analysis: Pca, options: SolutionOptions) -> list[Block]:
    fit = analysis.result
    if fit.mode == "correlation" and not parallel_analysis(fit).keep:
        said = "No component is larger than unrelated columns would give, so these may be only noise."
    else:
        said = _what_it_stands_for(for_maps(analysis, options).loadings.iloc[:, 0])
    return [Text(said), *notice_blocks(fit.notices)]


def _what_it_stands_for(loadings: pd.Series) -> str:
    leaders = loadings[loadings.abs().nlargest(2).index]
    if leaders.max() > 0 > leaders.min():
        return f"{loadings.name} mainly sets {listed([leaders.idxmax()])} against {listed([leaders.idxmin()])}."
    if leaders.iloc[0] > 0:
        return f"{loadings.name} rises most with {listed(leaders.index)}."
    return f"{loadings.name} falls most with {listed(leaders.index)}."


def _content(analysis: Pca, options: SolutionOptions, look: Look) -> str:
    fit, keep = analysis.result, options.keep
    positions = list(range(1, _bars(fit, keep) + 1))
    colours = {"marker.color": [bar_colours(len(positions), position) for position in positions]}
    panels = [
        Panel("scree", _scree(fit, keep), frames=[colours]),
        Panel("loadings", _loadings(for_maps(analysis, options), keep)),
    ]
    best = min(best_keep(fit), len(positions))
    slider = Slider(
        label="Components to keep",
        last=len(positions),
        jump_label=f"★ Suggested: {best:,}",
        jump_to=best,
        readouts=_readouts(fit, positions),
        plays=False,
    )
    return pack(panels, look, slider)


def _readouts(fit: PcaFit, positions: list[int]) -> list[Readout]:
    whole, cumulative = whole_of(fit), fit.components["cumulative"].to_numpy()
    rows = key_figure("rows", fit.n_rows)
    kept = [f"{keep:,} of {fit.rank:,}" for keep in positions]
    held = [percent(cumulative[keep - 1], 2) for keep in positions]
    return [
        Readout("Kept", "The components kept, of all that the data have.", kept),
        Readout(f"Share of the {whole}", f"The part of the {whole} that the kept components hold.", held),
        Readout(rows.label, rows.meaning, [rows.value] * len(positions)),
    ]


def _both_charts(solution: Solution, keep: int) -> Block:
    return Beside([[Chart("scree", _scree(solution.fit, keep))], [Chart("loadings", _loadings(solution, keep))]])


def _bars(fit: PcaFit, keep: int) -> int:
    return min(fit.rank, max(MAX_BARS, best_keep(fit) + 1, keep + 1), _MAX_LIVE_BARS)


def _scree(fit: PcaFit, keep: int) -> Figure:
    shown = fit.components.iloc[: _bars(fit, keep)]
    if fit.mode == "correlation":
        return scree(shown, keep, parallel_analysis(fit).thresholds, "Eigenvalue", _HEIGHT)
    return scree(shown, keep, None, f"Share of the {whole_of(fit)}", _HEIGHT)


def _loadings(solution: Solution, keep: int) -> Figure:
    shown = list(solution.names[: min(max(keep, _MIN_COMPONENTS), _MAX_COMPONENTS)])
    rows = solution.leading_variables(shown, _MAX_VARIABLES)
    if solution.method != "none":
        rows = solution.sorted_variables[np.isin(solution.sorted_variables, rows)]
    loadings = solution.loadings[shown].iloc[rows]
    loadings.columns = pd.Index([name if k < keep else f"{name}\nleft out" for k, name in enumerate(shown)])
    title = ["Loadings" if solution.method == "none" else f"{solution.method.capitalize()} loadings"]
    if len(rows) < len(solution.loadings):
        title.append(f"{len(rows)} of {len(solution.loadings):,}")
    if len(shown) < keep:
        title.append(f"first {len(shown)} components")
    titles = (", ".join(title), "")
    if solution.fit.mode == "correlation":
        return heatmap(loadings, _HEIGHT, ".2f", titles, zmin=-1, zmax=1)
    two_places_suit = 0.1 < loadings.abs().to_numpy().max() < 1_000
    return heatmap(loadings, _HEIGHT, ".2f" if two_places_suit else ".3~g", titles)
