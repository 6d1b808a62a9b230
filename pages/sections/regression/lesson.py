"""The lesson on regression with matrices."""

from dataclasses import replace

from core.regression import fit_regression
from pages.widgets.analysis import Call, analyse
from pages.widgets.blocks import Block, Text
from pages.widgets.lesson import Step, teach
from pages.widgets.page import Page

from . import matrices, picture, try_it
from .model import Regression


def render(page: Page) -> None:
    angle = picture.Angle(("Presentation", "Interest"))
    analysis = analyse(page, Call(fit_regression, {"response": "Overall", "predictors": list(angle.axes)}))
    teach(
        page,
        [
            Step(
                "A plane through the points",
                "Each instructor's overall rating is a plane in two other ratings, plus an error. The plane rises "
                "from its intercept, and each error is vertical.",
                r"y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon",
                lambda: analysis.show(picture.headline, replace(angle, to_origin=True), 440),
            ),
            Step(
                "Least squares",
                "Any plane has a sum of squared errors. Bring the sliders to zero: no other setting does as well.",
                r"\mathrm{SSE}(b) = (y - Xb)'(y - Xb)",
                lambda: try_it.render_tilting(analysis, angle),
            ),
            Step(
                "The data as matrices",
                "Stack the cases. A first column of ones carries the intercept.",
                r"\begin{gathered} y = X\beta + \varepsilon \\ "
                r"E(\varepsilon) = 0,\ V(\varepsilon) = \sigma^2 I \end{gathered}",
                lambda: analysis.show(matrices.chosen_steps, [matrices.data_matrices], False),
            ),
            Step(
                "The normal equations",
                "SSE is least where its slope in every direction is zero. That is one linear equation for each "
                "coefficient.",
                r"X'X\,b = X'y",
                lambda: analysis.show(solved, False),
            ),
            Step(
                "The centred form",
                "Measure each predictor from its mean. Deviations sum to zero, so the constant parts company with "
                "the slopes.",
                r"X = [\,j \mid X_*\,],\quad b_* = (X_*'X_*)^{-1} X_*'y",
                lambda: analysis.show(solved, True),
            ),
            Step(
                "Fitted values and residuals",
                "The fitted values have the same mean as y, and the residuals have a mean of zero.",
                r"\hat y = Xb,\quad e = y - \hat y",
                lambda: analysis.show(matrices.worked, 8),
            ),
            Step(
                "Move a point",
                "Every case pulls on the plane, and one far from the centre pulls hardest. Change a rating and "
                "watch the fit follow.",
                r"\hat y = X(X'X)^{-1}X'\,y",
                lambda: try_it.render_editing(analysis, angle),
            ),
        ],
    )


def solved(analysis: Regression, centred: bool) -> list[Block]:
    equation = (picture.centred_equation if centred else picture.raw_equation)(analysis.result)
    return [
        *matrices.chosen_steps(analysis, [matrices.cross_products, matrices.solution], centred),
        Text(equation, "equation"),
    ]
