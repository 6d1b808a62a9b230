"""Singular triplets beside eigenvectors, and the direction that maximises variance."""

from dataclasses import dataclass

from core.pca.formulations import Formulations, point_cloud, two_formulations
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import (
    first_axis,
    other_axis,
)
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Heading, Table, Text, sampling_note
from pages.document.charts.pca import rayleigh_curve, turning_direction
from pages.document.formats import fixed, number
from pages.render.display import show
from pages.workspace.options import Whole, option

from .sidebar import Pca


@dataclass(frozen=True)
class TurningOptions:
    cloud_x: str = option(lambda analysis, _: first_axis("Across", analysis.result.data.names))
    cloud_y: str = option(lambda analysis, chosen: other_axis("Up", analysis.result.data.names, [chosen.cloud_x]))
    angle: int = option(Whole("Angle of c", 0, 180, 20, unit="°"))


def _draw(page: Page, analysis: Pca, form: Form[TurningOptions]) -> None:
    page.show(triplets, analysis)
    show([Heading("Turn a direction through the cloud")])
    draw_turning(page, analysis, form)


def draw_turning(page: Page, analysis: Pca, form: Form[TurningOptions]) -> None:
    form.draw_row("cloud_x", "cloud_y", "angle")
    page.show(turning, analysis, (form.values.cloud_x, form.values.cloud_y), form.values.angle)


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


FORMULATIONS = Tab("two-formulations", "Two formulations", TurningOptions, draw=_draw)
