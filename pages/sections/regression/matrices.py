"""The normal equations, typeset with the data's own numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.problems import InputError, listed, quoted
from core.regression import LogitFit, RegressionFit
from core.regression.matrices import NormalEquations, normal_equations, worked_table
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Formula, Table, Text, note
from pages.document.formats import told_apart
from pages.document.sentences import MAX_NAME
from pages.document.typesetting import MAX_SHOWN, enough_digits, matrix, tex_number
from pages.workspace.options import Fixed, Option, Switch, option

from .equation import centred_equation_blocks
from .newton import newton_blocks
from .sidebar import Regression

Step = Callable[[RegressionFit, NormalEquations], list[Block]]

_MAX_WORKED_ROWS = 30
_MAX_TERMS_ON_ONE_LINE = 4


def _centred(analysis: Regression, _: object) -> Option:
    fit = analysis.result
    if fit.kind != "least squares" or not fit.design.intercept or not fit.sources:
        return Fixed(False)
    return Switch("Centred form", help="Measure each predictor from its mean, and see X′X turn block diagonal.")


@dataclass(frozen=True)
class MatrixOptions:
    centred: bool = option(_centred)


def _blocks(analysis: Regression, options: MatrixOptions) -> list[Block]:
    fit = analysis.result
    if isinstance(fit, LogitFit):
        return newton_blocks(fit)
    blocks = chosen_steps(analysis, (data_matrices, cross_products, solution, covariance), options.centred)
    if options.centred:
        blocks += centred_equation_blocks(fit)
    return [*blocks, *worked(analysis)]


def least_squares(analysis: Regression) -> RegressionFit:
    if not isinstance(analysis.result, RegressionFit):
        raise InputError("This needs least squares. Choose a numeric response.")
    return analysis.result


def is_narrow(fit: RegressionFit) -> bool:
    """Whether two of its square matrices fit on one line."""
    return fit.rank <= _MAX_TERMS_ON_ONE_LINE


def chosen_steps(analysis: Regression, steps: Sequence[Step], centred: bool) -> list[Block]:
    fit = least_squares(analysis)
    equations = normal_equations(fit, centred=centred)
    return [block for step in steps for block in step(fit, equations)]


def data_matrices(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    columns = listed(told_apart(found.labels, MAX_NAME))
    said = [f"X has a row for each of the {fit.n_rows:,} cases, and the columns {columns}."]
    cut = fit.n_rows > MAX_SHOWN
    if found.centred:
        said.append("Apart from the ones, each is a deviation from its mean.")
    if fit.sample.weights:
        said.append(f"W has the weights {quoted(fit.sample.weights.name)} on its diagonal.")
    # With every row in view, the products can be worked by hand too.
    digits = 5 if cut else 10
    x, y = (matrix(values, digits, rows_cut=cut) for values in (found.x, found.y))
    return [Text(" ".join(said)), _abreast(f"X = {x}", f"y = {y}")]


def cross_products(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    said = (
        "X′X is block diagonal: n, then the corrected sums of squares and products."
        if found.centred
        else "X′X holds the sums of squares and products of X's columns."
    )
    (xtx, xty), digits = _names(fit), _digits(fit, found)
    square = f"{xtx} = {matrix(found.xtx, digits, blocks=found.centred)}"
    column = f"{xty} = {matrix(found.xty, digits)}"
    return [Text(said), _abreast(square, column)]


def system(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    """The normal equations on one line, with their solution in place."""
    (xtx, xty), square = _names(fit), matrix(found.xtx, blocks=found.centred)
    left = rf"\underbrace{{{square}}}_{{{xtx}}}\allowbreak\underbrace{{{matrix(found.estimates)}}}_{{b}}"
    return [Formula(rf"{left} = \underbrace{{{matrix(found.xty)}}}_{{{xty}}}")]


def solution(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    said = (
        "The constant is now the mean of y, and the slopes are unchanged."
        if found.centred
        else "The inverse of X′X, times X′y, gives the estimates."
    )
    (xtx, xty), digits = _names(fit), _digits(fit, found)
    inverse, estimates = matrix(found.inverse, digits, blocks=found.centred), matrix(found.estimates)
    product = rf"\underbrace{{{matrix(found.xty, digits)}}}_{{{xty}}} = {estimates}"
    if is_narrow(fit):
        lines = [rf"b = \underbrace{{{inverse}}}_{{({xtx})^{{-1}}}}\allowbreak{product}"]
    else:
        lines = [rf"({xtx})^{{-1}} = {inverse}", rf"b = ({xtx})^{{-1}} {product}"]
    blocks: list[Block] = [Text(said), *map(Formula, lines)]
    if len(found.labels) > MAX_SHOWN:
        blocks.append(note(f"To multiply this out by hand, fit at most {MAX_SHOWN} terms: then every entry is shown."))
    return blocks


def covariance(fit: RegressionFit, found: NormalEquations) -> list[Block]:
    if fit.perfect:
        return [note("A perfect fit leaves no error variance to scale the inverse by.")]
    digits = _digits(fit, found)
    quotient = rf"\frac{{{tex_number(fit.sse, digits + 1)}}}{{{fit.df_residual}}}"
    variance = rf"\hat\sigma^2 = {quotient} = {tex_number(fit.sigma**2, digits)}"
    scaled = rf"\hat\sigma^2 ({_names(fit)[0]})^{{-1}} = {matrix(found.covariance, blocks=found.centred)}"
    blocks: list[Block] = [
        Text(
            "Scaled by the error variance, the inverse is the covariance of b. Its diagonal holds the squared "
            "standard errors."
        ),
        *map(Formula, [rf"{variance} \qquad {scaled}"] if is_narrow(fit) else [variance, scaled]),
    ]
    if fit.robust or fit.groups:
        blocks.append(note("These are the ordinary errors. The table of coefficients has the robust ones."))
    return blocks


def worked(analysis: Regression, max_rows: int = _MAX_WORKED_ROWS) -> list[Block]:
    rows, means = worked_table(least_squares(analysis), max_rows)
    table = pd.concat([analysis.data.labelled(rows), pd.DataFrame([means], ["Mean"], rows.columns)])
    n_rows = analysis.result.n_rows
    cut = f"The first {len(rows)} rows; the means are of all {n_rows:,}." if len(rows) < n_rows else ""
    return [Table("Observed, fitted and residual", table, cut, statistics=False, decimals="common", marked=[len(rows)])]


def _abreast(first: str, second: str) -> Formula:
    """On a phone the line breaks between them, and the braces keep the second's name with its vector."""
    return Formula(rf"{first} \qquad\allowbreak{{{second}}}")


def _names(fit: RegressionFit) -> tuple[str, str]:
    return ("X'WX", "X'Wy") if fit.sample.weights else ("X'X", "X'y")


def _digits(fit: RegressionFit, found: NormalEquations) -> int:
    """One count for X′X, its inverse and X′y, so that b follows by either road, and its covariance too."""

    operands = [found.xtx, found.inverse, found.xty, np.nan_to_num(fit.sigma**2)]

    def by_hand(xtx: Floats, inverse: Floats, xty: Floats, variance: Floats) -> Floats:
        return np.hstack([inverse @ xty, np.linalg.lstsq(xtx, xty, rcond=0)[0], np.ravel(variance * inverse)])

    return enough_digits(
        by_hand, operands, np.hstack([found.estimates, found.estimates, np.nan_to_num(found.covariance).ravel()])
    )


MATRICES = Tab("matrices", "Matrices", MatrixOptions, build=_blocks, in_report=lambda _: False)
