"""The normal equations, typeset with the data's own numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.problems import listed
from core.regression import RegressionFit
from core.regression.matrices import NormalEquations, normal_equations, worked_table
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Formula, Table, Text, note
from pages.document.formats import number
from pages.workspace.options import Fixed, Option, Switch, option

from .sidebar import Regression

Step = Callable[[RegressionFit, NormalEquations], list[Block]]

_MAX_SHOWN = 6
_MAX_WORKED_ROWS = 30


def _centred(analysis: Regression, _: object) -> Option:
    if not analysis.result.design.intercept:
        return Fixed(False)
    return Switch("Centred form", help="Measure each predictor from its mean, and see X′X turn block diagonal.")


@dataclass(frozen=True)
class MatrixOptions:
    centred: bool = option(_centred)


def _blocks(analysis: Regression, options: MatrixOptions) -> list[Block]:
    steps = (data_matrices, cross_products, solution, covariance)
    return [*chosen_steps(analysis, steps, options.centred), *worked(analysis)]


def chosen_steps(analysis: Regression, steps: Sequence[Step], centred: bool) -> list[Block]:
    equations = normal_equations(analysis.result, centred=centred)
    return [block for step in steps for block in step(analysis.result, equations)]


def data_matrices(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    cut, form = fit.n_rows > _MAX_SHOWN, " Apart from the ones, each is a deviation from its mean." * found.centred
    return [
        Text(f"X has a row for each of the {fit.n_rows:,} cases, and the columns {listed(found.labels)}.{form}"),
        Formula(rf"X = {_matrix(found.x, rows_cut=cut)} \qquad y = {_matrix(found.y, rows_cut=cut)}"),
    ]


def cross_products(_: RegressionFit, found: NormalEquations) -> list[Block]:
    said = (
        "X′X is block diagonal: n, then the corrected sums of squares and products."
        if found.centred
        else "X′X holds the sums of squares and products of X's columns."
    )
    return [Text(said), Formula(rf"X'X = {_matrix(found.xtx, blocks=found.centred)} \qquad X'y = {_matrix(found.xty)}")]


def solution(_: RegressionFit, found: NormalEquations) -> list[Block]:
    said = (
        "The constant is now the mean of y, and the slopes are unchanged."
        if found.centred
        else "The inverse of X′X, times X′y, gives the estimates."
    )
    product = rf"\underbrace{{{_matrix(found.inverse, blocks=found.centred)}}}_{{(X'X)^{{-1}}}}"
    product += rf"\allowbreak\underbrace{{{_matrix(found.xty)}}}_{{X'y}}"
    return [Text(said), Formula(rf"b = {product} = {_matrix(found.estimates)}")]


def covariance(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    if fit.solution.exact:
        return [note("A perfect fit leaves no error variance to scale the inverse by.")]
    variance = rf"\hat\sigma^2 = \frac{{{_tex(fit.sse)}}}{{{fit.df_residual}}} = {_tex(fit.sigma**2)}"
    return [
        Text(
            "Scaled by the error variance, the inverse is the covariance of b. Its diagonal holds the squared "
            "standard errors."
        ),
        Formula(rf"{variance} \qquad \hat\sigma^2 (X'X)^{{-1}} = {_matrix(found.covariance, blocks=found.centred)}"),
        *[note("These are the ordinary errors. The table of coefficients has the robust ones.")] * fit.robust,
    ]


def worked(analysis: Regression, max_rows: int = _MAX_WORKED_ROWS) -> list[Block]:
    rows, means = worked_table(analysis.result, max_rows)
    table = pd.concat([analysis.data.labelled(rows), pd.DataFrame([means], ["Mean"], rows.columns)])
    cut = f"The first {len(rows)} rows; the means are of all {analysis.result.n_rows:,}." * (
        len(rows) < analysis.result.n_rows
    )
    return [Table("Observed, fitted and residual", table, cut, statistics=False, decimals="common", marked=[len(rows)])]


def _tex(value: float) -> str:
    mantissa, _, exponent = number(value).replace("−", "-").replace(",", "{,}").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa.replace("∞", r"\infty")


def _matrix(values: Floats, *, rows_cut: bool = False, blocks: bool = False) -> str:
    """Long sides keep four entries and the last two. `rows_cut` says that rows are missing there already."""
    table = values.reshape(len(values), -1)
    rows, columns = (np.r_[:4, n - 2 : n] if n > _MAX_SHOWN else np.arange(n) for n in table.shape)
    cells = [[_tex(table[i, j]) for j in columns] for i in rows]
    if rows_cut or len(table) > _MAX_SHOWN:
        cells.insert(4, [r"\vdots"] * len(columns))
    if table.shape[1] > _MAX_SHOWN:
        cells = [[*row[:4], r"\cdots", *row[4:]] for row in cells]
    first, *others = (" & ".join(row) for row in cells)
    alignment = ("r|" if blocks else "r") + "r" * (len(cells[0]) - 1)
    body = r" \\ ".join([first, *[(r"\hline " if blocks and n == 0 else "") + row for n, row in enumerate(others)]])
    return rf"\left[\begin{{array}}{{{alignment}}} {body} \end{{array}}\right]"


MATRICES = Tab("matrices", "Matrices", MatrixOptions, build=_blocks, in_report=lambda _: False)
