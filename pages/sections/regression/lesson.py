"""The lesson on regression with matrices."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from core.problems import InputError, quoted
from core.regression import fit_regression
from pages.controls.forms import Form
from pages.controls.lesson import LessonStep, step_for_any_table
from pages.controls.page import Page
from pages.document.analysis import Call
from pages.document.blocks import Beside, Block, Formula, Text
from pages.workspace.state import TEACHING_EXAMPLES

from . import checks, matrices, picture, sidebar, try_it
from .equation import centred_equation_blocks, equation_blocks
from .sidebar import Regression


def _on_own_table(page: Page) -> bool:
    return page.data.work.example != TEACHING_EXAMPLES[page.name]


def _fitted(page: Page) -> Regression:
    call: Call[Any] = Call(fit_regression, {"response": "Overall", "predictors": ["Presentation", "Interest"]})
    if _on_own_table(page):
        model = page.form(sidebar.ModelOptions, page.data).values
        if model.response in page.data.profile.categorical:
            raise InputError(
                f"This lesson is on least squares, and {quoted(model.response)} holds classes. "
                "Switch off “My table”, or leave the lesson and choose a numeric response."
            )
        call = sidebar.model_call(page.data, model)
    return page.analyse(call)


def _plane(page: Page) -> None:
    analysis = _fitted(page)
    chosen = analysis.options(picture.PlotAxes)
    # The origin of another table may lie far from its data.
    page.show(picture.headline, analysis, chosen if _on_own_table(page) else replace(chosen, to_origin=True), 440)


def _experiment(draw: Callable[[Page, Regression, Form[try_it.TryOptions]], None]) -> Callable[[Page], None]:
    def view(page: Page) -> None:
        analysis = _fitted(page)
        draw(page, analysis, page.form(try_it.TryOptions, analysis))

    return view


def _solved(analysis: Regression, centred: bool) -> list[Block]:
    fit = matrices.least_squares(analysis)
    # With many terms, the inverse would push the answer off the screen.
    steps = [matrices.cross_products, matrices.solution] if matrices.is_narrow(fit) else [matrices.system]
    equation = centred_equation_blocks(fit) if centred else equation_blocks(fit)
    return [*matrices.chosen_steps(analysis, steps, centred), *equation]


def _assumptions(analysis: Regression) -> list[Block]:
    return checks.residual_plots(matrices.least_squares(analysis), analysis.data, with_influence=False)


def _derivation(analysis: Regression) -> list[Block]:
    lines = {
        "Multiply out the sum of squares. It is a bowl in b.": r"\mathrm{SSE}(b) = y'y - 2\,b'X'y + b'X'X\,b",
        "Its gradient holds its slope along each coefficient.": r"\nabla\,\mathrm{SSE} = -2\,X'y + 2\,X'X\,b = -2\,X'e",
        "At the bottom every slope is zero, which gives the normal equations.": r"X'e = 0 \iff X'X\,b = X'y",
    }
    blocks: list[Block] = [Beside([[Text(said)], [Formula(tex)]]) for said, tex in lines.items()]
    if matrices.is_narrow(matrices.least_squares(analysis)):
        blocks += matrices.chosen_steps(analysis, [matrices.system], False)
    return blocks


STEPS = [
    LessonStep(
        "A plane through the points",
        "Each instructor's overall rating is a plane in two other ratings, plus an error. The plane rises "
        "from its intercept, and each error is vertical.",
        r"y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \varepsilon",
        _plane,
        on_own_table="The response is a weighted sum of the predictors, plus an error. Each error is vertical.",
    ),
    step_for_any_table(
        "Least squares",
        "Any plane has a sum of squared errors. Bring the sliders to zero: no other setting does as well.",
        r"\mathrm{SSE}(b) = (y - Xb)'(y - Xb)",
        _experiment(try_it.draw_tilting),
    ),
    step_for_any_table(
        "The data as matrices",
        "Stack the cases. A first column of ones carries the intercept.",
        r"\begin{gathered} y = X\beta + \varepsilon \\ "
        r"E(\varepsilon) = 0,\ V(\varepsilon) = \sigma^2 I \end{gathered}",
        lambda page: page.show(matrices.chosen_steps, _fitted(page), [matrices.data_matrices], False),
    ),
    step_for_any_table(
        "The normal equations",
        "SSE is least where its slope in every direction is zero. That is one linear equation for each coefficient.",
        r"X'X\,b = X'y",
        lambda page: page.show(_solved, _fitted(page), False),
    ),
    step_for_any_table(
        "The centred form",
        "Measure each predictor from its mean. Deviations sum to zero, so the constant parts company with the slopes.",
        r"X = [\,j \mid X_*\,],\quad b_* = (X_*'X_*)^{-1} X_*'y",
        lambda page: page.show(_solved, _fitted(page), True),
    ),
    step_for_any_table(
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
        _experiment(try_it.draw_editing),
        on_own_table="Every case pulls on the fit, and one far from the centre pulls hardest. Change a value and "
        "watch the fit follow.",
    ),
    step_for_any_table(
        "Where the normal equations come from",
        "Least squares is calculus: find where the sum of squares stops falling.",
        r"\nabla\,\mathrm{SSE}(b) = 0",
        lambda page: page.show(_derivation, _fitted(page)),
    ),
    step_for_any_table(
        "What is assumed of the errors",
        "The errors have a mean of zero and one variance, and are unrelated. For tests and intervals they are normal "
        "too. The residuals stand in for them.",
        r"\begin{gathered} E(\varepsilon) = 0,\ V(\varepsilon) = \sigma^2 I \\ "
        r"\varepsilon \sim N(0, \sigma^2 I) \end{gathered}",
        lambda page: page.show(_assumptions, _fitted(page)),
    ),
    step_for_any_table(
        "Draw another sample",
        "Other errors would give another fit. The slopes pile up as the formula predicts, and most intervals cover "
        "the truth: about 95 in 100, at 95%.",
        r"V(b) = \sigma^2 (X'X)^{-1}",
        _experiment(try_it.draw_sampling),
    ),
]
