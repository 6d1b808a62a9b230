"""The lesson on regression with matrices."""

from dataclasses import replace
from typing import Any

from core.regression import fit_regression
from pages.controls.lesson import LessonStep
from pages.controls.page import Page
from pages.document.analysis import Call
from pages.document.blocks import Block, Text

from . import matrices, picture, try_it
from .sidebar import Regression


def _fitted(page: Page) -> Regression:
    call: Call[Any] = Call(fit_regression, {"response": "Overall", "predictors": ["Presentation", "Interest"]})
    return page.analyse(call)


def _plane(page: Page) -> None:
    analysis = _fitted(page)
    page.show(picture.headline, analysis, replace(analysis.options(picture.PlotAxes), to_origin=True), 440)


def _tilting(page: Page) -> None:
    analysis = _fitted(page)
    try_it.draw_tilting(page, analysis, page.form(try_it.TryOptions, analysis))


def _editing(page: Page) -> None:
    analysis = _fitted(page)
    try_it.draw_editing(page, analysis, page.form(try_it.TryOptions, analysis))


def solved(analysis: Regression, centred: bool) -> list[Block]:
    equation = (picture.centred_equation if centred else picture.raw_equation)(analysis.result)
    return [
        *matrices.chosen_steps(analysis, [matrices.cross_products, matrices.solution], centred),
        Text(equation, "equation"),
    ]


STEPS = [
    LessonStep(
        "A plane through the points",
        "Each instructor's overall rating is a plane in two other ratings, plus an error. The plane rises "
        "from its intercept, and each error is vertical.",
        r"y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon",
        _plane,
    ),
    LessonStep(
        "Least squares",
        "Any plane has a sum of squared errors. Bring the sliders to zero: no other setting does as well.",
        r"\mathrm{SSE}(b) = (y - Xb)'(y - Xb)",
        _tilting,
    ),
    LessonStep(
        "The data as matrices",
        "Stack the cases. A first column of ones carries the intercept.",
        r"\begin{gathered} y = X\beta + \varepsilon \\ "
        r"E(\varepsilon) = 0,\ V(\varepsilon) = \sigma^2 I \end{gathered}",
        lambda page: page.show(matrices.chosen_steps, _fitted(page), [matrices.data_matrices], False),
    ),
    LessonStep(
        "The normal equations",
        "SSE is least where its slope in every direction is zero. That is one linear equation for each coefficient.",
        r"X'X\,b = X'y",
        lambda page: page.show(solved, _fitted(page), False),
    ),
    LessonStep(
        "The centred form",
        "Measure each predictor from its mean. Deviations sum to zero, so the constant parts company with the slopes.",
        r"X = [\,j \mid X_*\,],\quad b_* = (X_*'X_*)^{-1} X_*'y",
        lambda page: page.show(solved, _fitted(page), True),
    ),
    LessonStep(
        "Fitted values and residuals",
        "The fitted values have the same mean as y, and the residuals have a mean of zero.",
        r"\hat y = Xb,\quad e = y - \hat y",
        lambda page: page.show(matrices.worked, _fitted(page), 8),
    ),
    LessonStep(
        "Move a point",
        "Every case pulls on the plane, and one far from the centre pulls hardest. Change a rating and "
        "watch the fit follow.",
        r"\hat y = X(X'X)^{-1}X'\,y",
        _editing,
    ),
]
