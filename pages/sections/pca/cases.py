"""The rows on the components: a biplot, a 3D view, saved scores, and new rows."""

from dataclasses import dataclass, replace

import pandas as pd
import streamlit as st

from core.numerics.arrays import sample_rows
from core.pca.overlays import ELLIPSE_LEVEL, group_ellipses, supplementary
from core.problems import InputError, quoted
from core.tables.export import side_by_side, to_csv
from core.tables.steps import model_columns
from pages.controls.folds import open_popover
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.pickers import colour_option
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, leading_note, note, sampling_note
from pages.document.charts.pca_maps import MAX_NAMED, Cases, biplot, score_cloud
from pages.document.charts.style import MAX_POINTS
from pages.document.formats import percent
from pages.render.display import download
from pages.workspace.options import Fixed, Option, Select, Switch, option
from pages.workspace.state import NewCases

from .sidebar import Pca
from .solution import (
    SolutionOptions,
    axis_option,
    axis_titles,
    for_maps,
    on_axes,
    solve,
    supplementary_option,
    unnamed,
)
from .variables import MAX_ARROWS, key_to_arrows

_FEW_ARROWS = 5
_LONGEST_IN_KEY = 42
_MAX_DEFAULT_COLOURS = 8


def _colour(analysis: Pca, _: object) -> Option:
    """A questionnaire's own items are no grouping of its cases."""
    profile, usual = analysis.data.profile, colour_option(analysis.data)
    others = [name for name in profile.categorical if name not in analysis.result.answers]
    groups = [name for name in others if 1 < profile.distinct[name] <= _MAX_DEFAULT_COLOURS]
    return replace(usual, default=groups[-1] if groups else "") if isinstance(usual, Select) else usual


def _in_3d(analysis: Pca, chosen: SolutionOptions) -> Option:
    return Switch("3D") if for_maps(analysis, chosen).keep > 2 else Fixed(False)


def _third_axis(analysis: Pca, chosen: "MapOptions") -> Option:
    return axis_option("Third axis", analysis, chosen, [chosen.biplot_x, chosen.biplot_y]) if chosen.in_3d else Fixed()


def _arrows(analysis: Pca, chosen: "MapOptions") -> Option:
    width = len(analysis.result.centres)
    counts = {MAX_ARROWS: "All" if width <= MAX_ARROWS else f"Strongest {MAX_ARROWS}"}
    if width > _FEW_ARROWS:
        counts[_FEW_ARROWS] = f"Strongest {_FEW_ARROWS}"
    return Fixed(0) if chosen.in_3d else Select("Arrows", {**counts, 0: "None"})


def _named(analysis: Pca, chosen: "MapOptions") -> Option:
    if chosen.in_3d or analysis.result.n_rows > MAX_NAMED:
        return Fixed(False)
    return Switch("Name the cases", default=analysis.data.profile.row_names is not None)


def _ellipses(analysis: Pca, chosen: "MapOptions") -> Option:
    has_groups = chosen.colour in analysis.data.profile.categorical
    return Switch("Ellipses") if has_groups and not chosen.in_3d else Fixed(False)


def _supplementary(analysis: Pca, chosen: "MapOptions") -> Option:
    return Fixed([]) if chosen.in_3d else supplementary_option(analysis, chosen)


def _projecting(analysis: Pca, _: object) -> Option:
    begun = analysis.data.work.cases != NewCases() or "cases" in analysis.data.choices(analysis.page)
    return Switch("Project new cases", default=begun)


@dataclass(frozen=True)
class MapOptions(SolutionOptions, CaseOptions):
    biplot_x: str | None = option(lambda analysis, chosen: axis_option("Across", analysis, chosen))
    biplot_y: str | None = option(lambda analysis, chosen: axis_option("Up", analysis, chosen, [chosen.biplot_x]))
    colour: str = option(_colour)
    in_3d: bool = option(_in_3d, name="3d")
    biplot_z: str | None = option(_third_axis)
    arrows: int = option(_arrows)
    named: bool = option(_named, name="case_names")
    ellipses: bool = option(_ellipses)
    supplementary: list[str] = option(_supplementary)
    projecting: bool = option(_projecting, name="project")


def _score_names(analysis: Pca, options: SolutionOptions) -> list[str]:
    """A name that the user gave may also be that of the scale's mean."""
    pairs = zip(solve(analysis, options).names, unnamed(analysis, options).names, strict=True)
    return [name if name == own else f"{name} score" for name, own in pairs]


def _scoring(analysis: Pca, options: SolutionOptions) -> Scoring:
    fit, solution, names = analysis.result, solve(analysis, options), _score_names(analysis, options)

    def project(cases: pd.DataFrame) -> pd.DataFrame:
        return solution.transform(cases).set_axis(names, axis=1).assign(note=fit.explain_gaps(cases))

    return Scoring("Projected scores", fit.inputs, project)


def _blocks(analysis: Pca, options: MapOptions) -> list[Block]:
    drawn = score_map(analysis, options) if options.biplot_y else []
    return [*drawn, *new_case_blocks(analysis.data, options, _scoring(analysis, options))]


def _draw(page: Page, analysis: Pca, form: Form[MapOptions]) -> None:
    options, names = form.values, _score_names(analysis, form.values)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.draw("biplot_x", "biplot_y", "biplot_z", "colour", "in_3d")
        form.draw_folded("More", "arrows", "named", "ellipses", "supplementary", opener=open_popover)
    page.show(score_map, analysis, options)

    rotation = "" if options.rotation == "none" else options.rotation
    step = model_columns(names, "pca", "scores", analysis.call.arguments, option=rotation)
    added = step in page.data.work.steps
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "The scores are now columns" if added else "Add the scores as columns"
        st.button(label, on_click=page.add_step, args=(step,), disabled=added)
        download("Download the data with the kept scores", lambda: _with_scores(analysis, options), "scores.csv")
        form.draw("projecting")
    if options.projecting:
        draw_new_cases(page, analysis, form, _scoring(analysis, options))


def _with_scores(analysis: Pca, options: SolutionOptions) -> bytes:
    scores = solve(analysis, options).scores.set_axis(_score_names(analysis, options), axis=1)
    return to_csv(side_by_side(analysis.data.frame, scores))


def score_map(analysis: Pca, options: MapOptions) -> list[Block]:
    fit, data, solution = analysis.result, analysis.data, for_maps(analysis, options)
    if not options.biplot_y:
        raise InputError("A biplot needs two components, and these data have one.")
    axes = on_axes(solution, options.biplot_x, options.biplot_y, options.biplot_z)
    rows, titles = sample_rows(fit.n_rows, MAX_POINTS), axis_titles(solution, axes)
    scores = solution.scores_of(rows)[axes]
    groups = data.colouring(options.colour).iloc[fit.rows] if options.colour else None
    cases = Cases(
        scores=scores,
        labels=data.row_labels(scores.index),
        by=None if groups is None else groups.iloc[rows],
        named=options.named,
        ellipses=group_ellipses(solution.scores[axes], groups) if groups is not None and options.ellipses else {},
    )
    sampled = sampling_note(len(scores), fit.n_rows)
    if options.in_3d:
        return [Chart("scores in 3D", score_cloud(cases, titles)), *sampled]

    arrows = solution.loadings[axes].iloc[solution.leading_variables(axes, options.arrows)]
    extra = centres = arrows.iloc[:0]
    said = [f"Points are scores, coloured by {quoted(options.colour)}." if options.colour else "Points are scores."]
    if len(arrows):
        said.append(f"Arrows are loadings, all stretched by one factor.{leading_note(len(arrows), len(fit.centres))}")
    if options.supplementary:
        found = supplementary(solution, data.frame, options.supplementary)
        extra, centres = found.loadings[axes].dropna(), found.centres[axes]
        said.append("Pink is supplementary: a dotted arrow for a number, a star at the mean of a level.")
    if cases.ellipses:
        said.append(f"An ellipse holds {percent(ELLIPSE_LEVEL, 0)} of a normal group.")
    chart = Chart("biplot", biplot(cases, arrows, extra, centres, titles))
    key = key_to_arrows([*arrows.index, *extra.index], _LONGEST_IN_KEY)
    # The cases' names need the whole width.
    picture = [Beside([[chart], key], [2, 1])] if key and not options.named else [chart, *key]
    return [*picture, note(" ".join(said)), *sampled]


CASES = Tab("cases", "Cases", MapOptions, build=_blocks, draw=_draw)
