"""The linear discriminant, as courses report it."""

import pandas as pd

from core.classification.summaries import DiscriminantSummary, summarise_discriminant
from core.numerics.arrays import sample_rows
from core.problems import quoted
from core.tables.export import to_csv
from pages.document.blocks import Beside, Block, Chart, Table, Text, notice_blocks, sampling_note
from pages.document.charts.classification_performance import fisher_plot
from pages.document.charts.style import MAX_POINTS
from pages.document.formats import fixed, p_phrase, percent

from .model import Classification

# For the script: each table, and its name in the summary.
PARTS = {
    "Centroids": "centroids",
    "Wilks' Λ and the axes' strengths": "strengths",
    "Box's M": "box",
    "Standardised coefficients": "standardised",
    "Structure matrix": "structure",
    "Fisher's axes": "axes",
    "Classification functions": "functions",
    "Priors and class means": "classes",
}
_TESTS = ["eigenvalue", "share", "canonical_correlation", "wilks_lambda", "statistic", "df", "p_value"]
_AS_IN_GLOSSARY = {"eigenvalue": "axis_eigenvalue", "share": "axis_share", "statistic": "chi_square"}
_AXES = "Weights of the centred terms, scaled to unit variance within classes, with divisor n − K."
_FUNCTIONS = "A case goes to the class whose function is largest. The constants include the log priors."


def blocks(analysis: Classification) -> list[Block]:
    found = summarise_discriminant(analysis.result)
    shown = sample_rows(len(found.scores), MAX_POINTS)
    scores, classes = found.scores.iloc[shown], found.score_classes.iloc[shown]
    figure = fisher_plot(scores, found.strengths["share"].tolist(), classes, analysis.data.row_labels(scores.index))
    tests = "Each row tests the axes from that one on, by Bartlett's χ²."
    if analysis.result.task.groups:
        tests = "These tests take rows to be independent, so with groups there are no p-values."
    standardised = _of_axes(
        "Standardised coefficients", found.standardised, "For terms of unit variance within classes."
    )
    structure = _of_axes("Structure matrix", found.structure, "Correlations of terms and axes within classes.")
    return [
        Text(_reading(found)),
        *notice_blocks(found.notices),
        Beside([[Chart("fisher axes", figure)], [_of_axes("Centroids", found.centroids)]], [3, 2]),
        *sampling_note(len(shown), len(found.scores)),
        Table("Wilks' Λ and the axes' strengths", found.strengths[_TESTS].rename(columns=_AS_IN_GLOSSARY), tests),
        *_box(found),
        Beside([[standardised], [structure]]),
        Table("Fisher's axes", found.axes, _AXES, statistics=False),
        Table("Classification functions", found.functions, _FUNCTIONS, statistics=False),
        Table("Priors and class means", found.classes, statistics=False),
    ]


def _of_axes(title: str, frame: pd.DataFrame, meaning: str = "") -> Table:
    return Table(title, frame, meaning, statistics=False, decimals=3)


def scores_csv(analysis: Classification) -> bytes:
    found = summarise_discriminant(analysis.result)
    table = analysis.data.labelled(found.scores.assign(**{"True class": found.score_classes.to_numpy()}))
    return to_csv(table.rename_axis("Case").reset_index())


def _reading(found: DiscriminantSummary) -> str:
    first, leader = found.strengths.iloc[0], found.structure.iloc[:, 0].abs().idxmax()
    wilks = f"Wilks' Λ = {fixed(first['wilks_lambda'], 3)}"
    if found.within_chance:
        return f"The classes' means differ no more than chance would make them ({wilks}, {p_phrase(first['p_value'])})."
    correlation = f"a canonical correlation of {fixed(first['canonical_correlation'], 2)} with the classes"
    follows = f"It follows {quoted(leader)} most closely."
    if len(found.strengths) == 1:
        return f"The one axis has {correlation} ({wilks}). {follows}"
    return f"The first axis has {correlation} and {percent(first['share'], 0)} of their separation ({wilks}). {follows}"


def _box(found: DiscriminantSummary) -> list[Block]:
    if found.box is None:
        return []
    test = found.box.test
    stated = (
        f"Box's M = {fixed(found.box.m, 1)}, χ²({test.df:,}) = {fixed(test.statistic, 1)}, {p_phrase(test.p_value)}"
    )
    if found.box.unequal:
        return [Text(f"The classes' covariances differ, or the terms are far from normal ({stated}).")]
    return [Text(f"One covariance can serve every class, at the customary level of 0.001 ({stated}).")]
