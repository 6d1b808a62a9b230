"""The rows on the components: a biplot, a 3D view, saved scores, and new rows."""

import pandas as pd
import streamlit as st

from core.numerics.arrays import sample_rows
from core.problems import InputError
from core.tables.export import side_by_side, to_csv
from pages.charts.pca import biplot, score_cloud
from pages.charts.style import MAX_POINTS
from pages.widgets.blocks import Block, Chart, Heading, leading_note, note, sampling_note
from pages.widgets.display import download, show
from pages.widgets.new_cases import apply_to_new_cases
from pages.widgets.pickers import pick_colour, pick_pair

from .model import Pca, axis_titles
from .variables import MAX_ARROWS


def render(analysis: Pca, keep: int) -> None:
    fit, choices, data = analysis.result, analysis.choices, analysis.data
    names = list(fit.components.index)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        axes: tuple[str, ...] = pick_pair(choices, "biplot", ("Across", "Up"), names) if fit.rank > 1 else ()
        by = pick_colour(choices, data)
        if fit.rank > 2 and choices.toggle("3d", "3D"):
            axes += (choices.one("biplot_z", "Third axis", [name for name in names if name not in axes]),)
    analysis.show(score_map, axes=axes, by=by)
    download(
        "Download the data with the kept scores",
        lambda: to_csv(side_by_side(data.frame, fit.leading_scores(keep))),
        "scores.csv",
    )

    def project(cases: pd.DataFrame) -> pd.DataFrame:
        return fit.transform(cases).iloc[:, :keep].assign(note=fit.explain_gaps(cases))

    show([Heading("Project new cases")])
    apply_to_new_cases(analysis, fit.data, project, "Projected scores", keep)


def score_map(analysis: Pca, axes: tuple[str, ...] = ("PC1", "PC2"), by: str | None = None) -> list[Block]:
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
