"""The traditional account whole, from Y and A to Ac = λc, beside the singular triplets."""

from dataclasses import dataclass

import numpy as np

from core.pca.formulations import Cloud, cloud_at_right_angles, point_cloud, two_formulations
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import first_axis, other_axis
from pages.controls.tabs import Tab
from pages.document.analysis import once_a_fit
from pages.document.blocks import Beside, Block, Chart, Formula, Heading, Table, Text, note, sampling_note
from pages.document.charts.pca import rayleigh_curve, turning_direction
from pages.document.formats import fixed, number, told_apart
from pages.document.names import own_numbers
from pages.document.typesetting import enough_digits, matrix, tex_number
from pages.workspace.options import Fixed, Select, Whole, option

from .numbers import matrix_table, pair_of_tables
from .sidebar import Pca

_MAX_WRITTEN_OUT = 5
_MAX_BESIDE = 3
_HEIGHT = 360
_LONGEST_ON_AXIS = 22
_PARTS = {
    "direction": "Turn a direction",
    "matrices": "Y, A and Ac = λc",
    "agreement": "The two ways agree",
    "second": "The second component",
}

_both = once_a_fit(two_formulations)


def _second_angle(analysis: Pca, _: object) -> Whole | Fixed:
    fit = analysis.result
    has_three = min(fit.rank, fit.n_rows - 1) >= 3
    return Whole("Angle of c, at right angles to the first", 0, 180, 90, unit="°") if has_three else Fixed()


def _part(_: Pca, chosen: "TurningOptions") -> Select:
    parts = dict(_PARTS)
    if chosen.second_angle is None:
        del parts["second"]
    return Select("Part", parts, style="bare row")


@dataclass(frozen=True)
class TurningOptions:
    cloud_x: str = option(lambda analysis, _: first_axis("Across", analysis.result.data.names))
    cloud_y: str = option(lambda analysis, chosen: other_axis("Up", analysis.result.data.names, [chosen.cloud_x]))
    angle: int = option(Whole("Angle of c", 0, 180, 20, unit="°"))
    second_angle: int | None = option(_second_angle)
    part: str = option(_part)


def _draw(page: Page, analysis: Pca, form: Form[TurningOptions]) -> None:
    form.draw("part")
    match form.values.part:
        case "direction":
            draw_turning(page, analysis, form)
        case "matrices":
            page.show(_matrices, analysis)
        case "agreement":
            page.show(_triplets, analysis)
        case "second":
            draw_second(page, analysis, form)


def _blocks(analysis: Pca, options: TurningOptions) -> list[Block]:
    return [
        *turning(analysis, (options.cloud_x, options.cloud_y), options.angle),
        Heading("By tradition: Y, A and Ac = λc"),
        *_matrices(analysis),
        Heading(_PARTS["agreement"]),
        *_triplets(analysis),
    ]


def _matrices(analysis: Pca) -> list[Block]:
    return [*centred_and_covariances(analysis), *eigen_equation(analysis)]


def _triplets(analysis: Pca) -> list[Block]:
    return [*agreement(analysis), _left_vectors(analysis)]


def draw_turning(page: Page, analysis: Pca, form: Form[TurningOptions]) -> None:
    form.draw_row("cloud_x", "cloud_y", "angle")
    page.show(turning, analysis, (form.values.cloud_x, form.values.cloud_y), form.values.angle)


def draw_second(page: Page, analysis: Pca, form: Form[TurningOptions]) -> None:
    form.draw("second_angle")
    page.show(_second, analysis, form.values.second_angle or 0)


def turning(analysis: Pca, pair: tuple[str, str], degrees: int) -> list[Block]:
    fit = analysis.result
    cloud, first = point_cloud(fit, *pair), _both(fit).values["eigenvalue"].iloc[0]
    said = [f"At {degrees}°, q(c) = {number(cloud.rayleigh([degrees])[0])}."]
    if cloud.falls_short_of(first):
        said.append(f"With only these two columns it peaks at {number(cloud.peak)}, at {fixed(cloud.best_angle, 1)}°.")
        said.append(f"Free to lean towards all {len(fit.centres):,} columns, c reaches λ₁ = {number(first, 6)}.")
    else:
        said.append(f"It peaks at {fixed(cloud.best_angle, 1)}° with λ₁ = {number(first, 6)}: the first component.")
    treatment = "standardised" if fit.mode == "correlation" else "centred"
    titles = [f"{name}, {treatment}" for name in _on_axes(pair)]
    return [
        _turning_charts(analysis, cloud, degrees, titles, component=0),
        Text(" ".join(said)),
        *sampling_note(len(cloud.points), fit.n_rows),
    ]


def _on_axes(pair: tuple[str, str]) -> list[str]:
    short = told_apart(pair, _LONGEST_ON_AXIS)
    return short if short == list(pair) else own_numbers(pair) or short


def _second(analysis: Pca, degrees: int) -> list[Block]:
    cloud = cloud_at_right_angles(analysis.result, _both(analysis.result))
    said = (
        f"Seen along the first component, every direction is at right angles to it. At {degrees}°, q(c) = "
        f"{number(cloud.rayleigh([degrees])[0])}. It peaks with λ₂ = {number(cloud.peak, 6)}: the second component."
    )
    titles = ["At right angles to PC1", "At right angles to both"]
    return [_turning_charts(analysis, cloud, degrees, titles, component=1), Text(said)]


def _turning_charts(analysis: Pca, cloud: Cloud, degrees: int, titles: list[str], *, component: int) -> Block:
    labels, eigenvalue = analysis.data.row_labels(cloud.points.index), _both(analysis.result).values["eigenvalue"]
    symbol, prefix = [("λ₁", ""), ("λ₂", "second ")][component]
    curve = rayleigh_curve(cloud, degrees, eigenvalue.iloc[component], symbol, _HEIGHT)
    direction = turning_direction(cloud, degrees, labels, titles, _HEIGHT)
    return Beside([[Chart(f"{prefix}direction", direction)], [Chart(f"{prefix}rayleigh quotient", curve)]])


def centred_and_covariances(analysis: Pca) -> list[Block]:
    fit, both = analysis.result, _both(analysis.result)
    data = "Centred and standardised" if fit.mode == "correlation" else "Centred"
    centred = matrix_table(f"{data} data Y", analysis.data.labelled(both.centred))
    products = matrix_table("A = Y′Y/N", both.matrix, f"N = {fit.n_rows:,}.")
    blocks: list[Block] = [centred, products]
    if len(both.matrix) <= _MAX_BESIDE:
        blocks = [Beside([[centred], [products]], [4, 5])]
    if both.centred.shape != (fit.n_rows, len(fit.centres)):
        rows, columns = both.centred.shape
        blocks.append(note(f"Showing {rows} of {fit.n_rows:,} rows and {columns} of {len(fit.centres):,} columns."))
    return blocks


def eigen_equation(analysis: Pca) -> list[Block]:
    both = _both(analysis.result)
    equation, eigenvalue = both.eigen_equation("PC1"), both.values["eigenvalue"].iloc[0]
    said = f"A stretches the first eigenvector c by λ₁ = {number(eigenvalue, 6)}, and does not turn it."
    if len(equation) > _MAX_WRITTEN_OUT:
        return [matrix_table("Ac = λc", equation, said)]
    A, c, result = both.matrix.to_numpy(), equation["c"].to_numpy(), equation["Ac"].to_numpy()
    digits = max(
        enough_digits(np.matmul, [A, c], result),
        enough_digits(np.multiply, [np.array([eigenvalue]), c], result),
    )
    sides = [
        matrix(A, digits) + matrix(c, digits),
        matrix(result),
        tex_number(eigenvalue, digits) + matrix(c, digits),
    ]
    return [Formula(" = ".join(sides)), Text(said)]


def agreement(analysis: Pca) -> list[Block]:
    both = _both(analysis.result)
    data = "centred and standardised" if analysis.result.mode == "correlation" else "centred"
    said = f"Y is the {data} data, and A = Y′Y/N. Each side is computed without the other, and λ = μ²/N."
    singular = matrix_table("Singular vectors c of Y", both.singular_vectors)
    eigen = matrix_table("Eigenvectors of A", both.eigenvectors)
    return [Table("Singular values and eigenvalues", both.values, said), *pair_of_tables(singular, eigen)]


def _left_vectors(analysis: Pca) -> Table:
    found = _both(analysis.result).left_vectors
    said = "They complete the triplets (μ, z, c): Yc = μz."
    if len(found) < analysis.result.n_rows:
        said += f" These are the first {len(found)} rows."
    return matrix_table("Singular vectors z of Y", analysis.data.labelled(found), said)


FORMULATIONS = Tab(
    "two-formulations", "Two formulations", TurningOptions, build=_blocks, draw=_draw, in_report=lambda _: False
)
