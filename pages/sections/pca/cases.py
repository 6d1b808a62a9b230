"""The rows on the components: a biplot, a 3D view, saved scores, and new rows."""

from dataclasses import dataclass

import pandas as pd

from core.numerics.arrays import sample_rows
from core.problems import InputError
from core.tables.export import side_by_side, to_csv
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.pickers import (
    colour_option,
    first_axis,
    other_axis,
)
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, Heading, leading_note, note, sampling_note
from pages.document.charts.pca import biplot, score_cloud
from pages.document.charts.style import MAX_POINTS
from pages.render.display import download, show
from pages.workspace.options import Fixed, Option, Switch, option

from .sidebar import KeepOptions, Pca, axis_titles
from .variables import MAX_ARROWS, components


def _third_axis(analysis: Pca, chosen: "MapOptions") -> Option:
    if not chosen.in_3d:
        return Fixed()
    return other_axis("Third axis", components(analysis), [chosen.biplot_x, chosen.biplot_y])


@dataclass(frozen=True)
class MapOptions(KeepOptions, CaseOptions):
    biplot_x: str = option(lambda analysis, _: first_axis("Across", components(analysis)))
    biplot_y: str = option(lambda analysis, chosen: other_axis("Up", components(analysis), [chosen.biplot_x]))
    colour: str = option(lambda analysis, _: colour_option(analysis.data))
    in_3d: bool = option(lambda analysis, _: Switch("3D") if analysis.result.rank > 2 else Fixed(False), name="3d")
    biplot_z: str | None = option(_third_axis)


def _scoring(analysis: Pca, keep: int) -> Scoring:
    fit = analysis.result

    def project(cases: pd.DataFrame) -> pd.DataFrame:
        return fit.transform(cases).iloc[:, :keep].assign(note=fit.explain_gaps(cases))

    return Scoring("Projected scores", fit.data, project)


def _blocks(analysis: Pca, options: MapOptions) -> list[Block]:
    return [*score_map(analysis, options), *new_case_blocks(analysis.data, options, _scoring(analysis, options.keep))]


def _draw(page: Page, analysis: Pca, form: Form[MapOptions]) -> None:
    keep = form.values.keep
    form.draw_row("biplot_x", "biplot_y", "colour", "in_3d", "biplot_z")
    page.show(score_map, analysis, form.values)
    download(
        "Download the data with the kept scores",
        lambda: to_csv(side_by_side(analysis.data.frame, analysis.result.leading_scores(keep))),
        "scores.csv",
    )
    show([Heading("Project new cases")])
    draw_new_cases(page, analysis, form, _scoring(analysis, keep))


def score_map(analysis: Pca, options: MapOptions) -> list[Block]:
    axes, by = tuple(filter(None, (options.biplot_x, options.biplot_y, options.biplot_z))), options.colour
    fit, data = analysis.result, analysis.data
    if fit.rank < 2:
        raise InputError("A biplot needs two components, and these data have one.")
    positions = fit.components.index.get_indexer(pd.Index(axes))
    scores = fit.leading_scores(int(positions.max()) + 1, sample_rows(fit.n_rows, MAX_POINTS))[list(axes)]
    labels, colour = data.row_labels(scores.index), data.colouring(by).loc[scores.index] if by else None
    sampled = sampling_note(len(scores), fit.n_rows)
    if len(axes) == 3:
        return [
            Chart("scores in 3D", score_cloud(scores, labels, colour, axis_titles(fit, axes))),
            *sampled,
        ]
    loadings = fit.loadings.iloc[fit.leading_variables(positions.tolist(), MAX_ARROWS), positions]
    cut = leading_note(len(loadings), len(fit.loadings))
    figure = biplot(scores, loadings, labels, colour, axis_titles(fit, axes))
    return [
        Chart("biplot", figure),
        note(f"Points are scores. Arrows are loadings, all stretched by one factor.{cut}"),
        *sampled,
    ]


CASES = Tab("cases", "Cases", MapOptions, build=_blocks, draw=_draw)
