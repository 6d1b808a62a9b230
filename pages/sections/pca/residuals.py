"""What the kept components miss: cases that stand apart, and correlations that are left."""

import numpy as np
import pandas as pd

from core.numerics.arrays import ratio, sample_rows
from core.pca.misfit import LARGE_RESIDUAL, case_distances, residual_correlations
from core.problems import listed
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Table, Text, note, or_notice, sampling_note
from pages.document.charts.common import heatmap
from pages.document.charts.pca_maps import distance_map, numbers_for
from pages.document.charts.style import MAX_POINTS, Spec
from pages.document.formats import fixed, percent, told_apart
from pages.document.names import own_numbers

from .sidebar import Pca
from .solution import KeepOptions

_MAX_NAMED = 6
_MAX_FURTHEST = 1_000  # cases that are drawn whatever the sample
_MAX_IN_PICTURE, _MAX_WITH_FIGURES = 13, 7
_LONGEST_UNDER_A_COLUMN, _LONGEST_BESIDE_A_NUMBER = 8, 22
_SENTENCES = {"extreme": "Extreme on the kept components: {}.", "badly_fitted": "Badly fitted: {}."}


def _draw(page: Page, analysis: Pca, form: Form[KeepOptions]) -> None:
    """Its one option stands in the sidebar."""
    page.show(_blocks, analysis, form.values)


def _blocks(analysis: Pca, options: KeepOptions) -> list[Block]:
    if options.keep == analysis.result.rank:
        return [Text("Every component is kept, so nothing is left over. Keep fewer to see what they miss.")]
    cases, marked = _cases(analysis, options.keep)
    return [Beside([cases, or_notice(lambda: _correlations(analysis, options.keep))]), *marked]


def _cases(analysis: Pca, keep: int) -> tuple[list[Block], list[Block]]:
    """The picture, and a table of the cases that it marks."""
    found, data = case_distances(analysis.result, keep), analysis.data
    table = found.table
    beyond = np.fmax(
        ratio(table["score_distance"], found.score_limit), ratio(table["residual_distance"], found.residual_limit)
    )
    furthest = np.argsort(-beyond, kind="stable")
    sample = np.setdiff1d(sample_rows(len(table), MAX_POINTS), furthest[:_MAX_FURTHEST])
    shown, ranked = table.take(np.concatenate([furthest[:_MAX_FURTHEST], sample])), table.take(furthest)
    said = []
    for flag, sentence in _SENTENCES.items():
        rows = ranked.index[ranked[flag]]
        if len(rows) > _MAX_NAMED:
            said.append(sentence.format(f"{len(rows):,} cases"))
        elif len(rows):
            said.append(sentence.format(listed(data.row_labels(rows))))
    marked = ranked[ranked["extreme"] | ranked["badly_fitted"]]
    figure = distance_map(found, shown, data.row_labels(shown.index), min(len(marked), _MAX_NAMED))
    picture: list[Block] = [
        Chart("distances", figure, "Cases"),
        Text(" ".join(said) or "No case is extreme or badly fitted."),
        note("In 95 of 100 tables of normal data, every case is inside both lines."),
        *sampling_note(len(shown), len(table)),
    ]
    return picture, [Table("Cases that stand apart", data.labelled(marked), brief=True)] if len(marked) else []


def _correlations(analysis: Pca, keep: int) -> list[Block]:
    found = residual_correlations(analysis.result, keep)
    apart = found.matrix.mask(np.eye(len(found.matrix), dtype=bool))
    worst = np.sort(np.argsort(-apart.abs().max().to_numpy(), kind="stable")[:_MAX_IN_PICTURE])
    first, second = divmod(int(np.nanargmax(apart.abs().to_numpy())), len(apart))
    said = [
        f"{percent(found.large_share, 0)} of the residual correlations are over {LARGE_RESIDUAL} in size.",
        f"The largest is {fixed(apart.to_numpy()[first, second], 2)}, of {listed(apart.index[[first, second]])}.",
    ]
    if found.many_large:
        said.append("The kept components reproduce the correlations only roughly.")
    remark = f"Observed minus reproduced; their root mean square is {fixed(found.root_mean_square, 3)}."
    if len(worst) < len(apart):
        remark += f" Showing the {len(worst)} variables with the largest."
    colours_only = {"texttemplate": "", "showscale": True} if len(worst) > _MAX_WITH_FIGURES else {}
    shading: Spec = {"zmin": -0.3, "zmax": 0.3, **colours_only}
    figure = heatmap(_numbered(apart.iloc[worst, worst]), 380, ".2f", **shading)
    return [Chart("residual correlations", figure, "Residual correlations"), Text(" ".join(said)), note(remark)]


def _numbered(square: pd.DataFrame) -> pd.DataFrame:
    """Long names stand beside the rows only, as under the columns too they would leave the cells no room."""
    if max(map(len, square.index)) <= _LONGEST_UNDER_A_COLUMN:
        return square
    names = list(square.index)
    numbers = numbers_for(names)
    if not own_numbers(names):
        short = told_apart(names, _LONGEST_BESIDE_A_NUMBER)
        names = [f"{name}  {number}" for name, number in zip(short, numbers, strict=True)]
    return pd.DataFrame(square.to_numpy(), names, numbers)


RESIDUALS = Tab(
    "residuals", "Residuals", KeepOptions, build=_blocks, applies=lambda a: a.result.mode != "uncentred", draw=_draw
)
