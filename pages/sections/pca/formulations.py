"""Singular triplets beside eigenvectors, and the direction that maximises variance."""

import streamlit as st

from core.pca.formulations import Formulations, point_cloud, two_formulations
from pages.charts.pca import rayleigh_curve, turning_direction
from pages.charts.text import fixed, number
from pages.widgets.blocks import Beside, Block, Chart, Heading, Table, Text, sampling_note
from pages.widgets.display import show
from pages.widgets.pickers import pick_pair

from .model import Pca


def render(analysis: Pca) -> None:
    analysis.show(triplets)
    show([Heading("Turn a direction through the cloud")])
    render_turning(analysis)


def render_turning(analysis: Pca) -> None:
    with st.container(horizontal=True, gap="medium"):
        pair = pick_pair(analysis.choices, "cloud", ("Across", "Up"), analysis.result.data.names)
        degrees = analysis.choices.whole("angle", "Angle of c", 0, 180, 20, format="%d°")
    analysis.show(turning, pair, degrees)


def agreement(analysis: Pca) -> list[Block]:
    return _side_by_side(analysis, two_formulations(analysis.result))


def triplets(analysis: Pca) -> list[Block]:
    both = two_formulations(analysis.result)
    return [*_side_by_side(analysis, both), *_left_vectors(analysis, both)]


def _side_by_side(analysis: Pca, both: Formulations) -> list[Block]:
    data = "centred and standardised" if analysis.result.mode == "correlation" else "centred"
    vectors = {"Singular vectors c of Y": both.singular_vectors, "Eigenvectors of A": both.eigenvectors}
    return [
        Table(
            "Singular values and eigenvalues",
            both.values,
            f"Y is the {data} data, and A = Y′Y/N. Each side is computed without the other, and λ = μ²/N.",
        ),
        Beside([[Table(title, table, statistics=False, decimals=4)] for title, table in vectors.items()]),
    ]


def _left_vectors(analysis: Pca, both: Formulations) -> list[Block]:
    found = both.left_vectors
    cut = f" The first {len(found)} rows." * (len(found) < analysis.result.n_rows)
    return [
        Table(
            "Singular vectors z of Y",
            analysis.data.labelled(found),
            f"They complete the triplets (μ, z, c): Yc = μz.{cut}",
            statistics=False,
            decimals=4,
        )
    ]


def turning(analysis: Pca, pair: tuple[str, str], degrees: int) -> list[Block]:
    cloud = point_cloud(analysis.result, *pair)
    now, peak = cloud.rayleigh([degrees, cloud.best_angle])
    left = Chart("direction", turning_direction(cloud, degrees, analysis.data.row_labels(cloud.points.index), 340))
    return [
        Beside([[left], [Chart("rayleigh quotient", rayleigh_curve(cloud, degrees, 340))]]),
        Text(
            f"At {degrees}°, q(c) = {number(now)}. It peaks at {fixed(cloud.best_angle, 1)}° with λ₁ = "
            f"{number(peak)}: the first component of these two columns."
        ),
        *sampling_note(len(cloud.points), analysis.result.n_rows),
    ]
