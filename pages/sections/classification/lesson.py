"""The lesson on LogitBoost against the cumulative odds model. Links name its steps by number, so new ones go last."""

from dataclasses import dataclass, replace

from core.classification.names import CUMULATIVE, LOGITBOOST, ORDINAL_BOOST
from core.classification.shapes import by_importance
from core.classification.summaries import summarise_logit
from core.problems import InputError
from core.regression.logit_views import parallel_lines
from pages.controls.lesson import LessonStep, step_for_any_table
from pages.controls.page import Page
from pages.document.analysis import Call
from pages.document.blocks import Beside, Block, Chart, Text, note
from pages.document.charts.fits import parallel_lines_plot
from pages.document.formats import number, signed_sum
from pages.workspace.options import Switch, Whole, option

from . import classical, compare, model, performance, rounds, shapes, stability, trees, verdict
from .model import Classification

_AGE, _HOURS = "Age", "Hours of sleep"


@dataclass(frozen=True)
class WeightOptions:
    weights_round: int = option(lambda analysis, _: Whole("Round", 1, analysis.result.settings.rounds, 20))


@dataclass(frozen=True)
class SquareOptions:
    with_square: bool = option(Switch("Add the square of hours to the logit"))


def _fitted(page: Page, **more: object) -> Classification:
    call = model.call(page.data, page.form(model.ModelOptions, page.data).values)
    return page.analyse(Call(call.function, call.arguments | more), remark=model.SLOW_START)


def _logit(page: Page) -> None:
    analysis = _fitted(page)
    predictor = _AGE if page.data.work.example == "sleep" else by_importance(analysis.result)[0]
    page.show(classical.probabilities, analysis, predictor, analysis.result.logit, 380)


def _first_round(page: Page) -> None:
    analysis = _fitted(page)
    page.show(trees.added, analysis, replace(analysis.options(trees.TreeOptions), round=1, booster=LOGITBOOST))


def _weights(page: Page) -> None:
    analysis = _fitted(page)
    form, usual = page.form(WeightOptions, analysis), analysis.options(performance.PerformanceOptions)
    if usual.up is None:
        raise InputError("This picture needs two predictors.")
    form.draw("weights_round")
    options = replace(usual, model=LOGITBOOST, round=form.values.weights_round, weighted=True)
    page.show(performance.regions, analysis, options, 320)


def _slider(page: Page) -> None:
    analysis = _fitted(page)
    rounds.draw(page, analysis, page.form(rounds.CurveOptions, analysis), 370)


def _shape(page: Page) -> None:
    analysis = _fitted(page)
    shapes.draw_live(page, analysis, page.form(shapes.ShapeOptions, analysis), [_HOURS], height=360)


def _judged(analysis: Classification) -> list[Block]:
    suggested = analysis.options(compare.CompareOptions).suggested
    return [*verdict.blocks(analysis, suggested), *compare.scores(analysis)]


def _parallel(analysis: Classification) -> list[Block]:
    fit = summarise_logit(analysis.result, model=CUMULATIVE)
    score = signed_sum(zip(fit.coefficients["estimate"], fit.coefficients.index, strict=True))
    equations: list[Block] = [
        Text(f"logit P(Y ≤ {name}) = {number(threshold)} − x′β", "equation")
        for name, threshold in zip(fit.classes, fit.thresholds["estimate"], strict=False)
    ]
    chart = Chart("parallel logits", parallel_lines_plot(parallel_lines(fit, _AGE), fit.response))
    return [Beside([[chart], [*equations, note(f"In each, x′β = {score}.")]], [3, 2])]


def _stability(page: Page) -> None:
    analysis = _fitted(page)
    stability.draw_live(page, analysis, page.form(stability.StabilityOptions, analysis), 360)


def _both_boosters(analysis: Classification) -> list[Block]:
    return [Beside([classical.probabilities(analysis, _HOURS, name, 380)[:1] for name in (LOGITBOOST, ORDINAL_BOOST)])]


def _last_act(page: Page) -> None:
    form = page.form(SquareOptions, page.data)
    form.draw("with_square")
    squares = [_HOURS] if form.values.with_square else []
    analysis = _fitted(page, squares=squares)
    page.show(verdict.reading, analysis, squares)
    page.show(shapes.still, analysis, [_HOURS], "", analysis.result.best_round(), height=310)


STEPS = [
    LessonStep(
        "The cumulative logit",
        "Sleep is graded from good to very poor. One set of slopes moves a person along that scale, and "
        "thresholds cut it into grades.",
        r"\operatorname{logit} P(Y \le k) = \theta_k - x'\beta",
        _logit,
        on_own_table="A logit makes the log odds linear in the predictors. With ordered classes, one set of slopes "
        "serves every cut; without an order, each class has its own.",
    ),
    step_for_any_table(
        "One round of LogitBoost",
        "Each round fits a small tree to what the model still gets wrong, and adds it to that class's score.",
        r"F_k \leftarrow F_k + f_k,\quad p_k = \frac{e^{F_k}}{\sum_j e^{F_j}}",
        _first_round,
    ),
    step_for_any_table(
        "Weights",
        "The trees are fitted by weighted least squares, and a point's area is its weight w in this round. Cases whose "
        "class is settled shrink, and doubtful ones take over.",
        r"z = \frac{y - p}{p(1 - p)},\quad w = p(1 - p)",
        _weights,
    ),
    LessonStep(
        "Too few rounds, and too many",
        "Drag the slider. Training accuracy keeps rising, but held-out accuracy peaks and falls.",
        r"F_k^{(M)}(x) = \sum_{m=1}^{M} f_{km}(x)",
        _slider,
        on_own_table="Drag the slider. Training accuracy rewards every round; only held-out rows say when to stop.",
    ),
    LessonStep(
        "What a line cannot follow",
        "In these simulated data, too little sleep and too much are both bad. Press Play: the trees find that U, "
        "and then the noise. A linear logit cannot.",
        r"\text{true effect} \propto (\text{hours} - 7.5)^2",
        _shape,
    ),
    step_for_any_table(
        "A fair verdict",
        "LogitBoost can be the more accurate, but depends on its rounds; the logit is stable. Run both, then take the "
        "better or combine them.",
        r"\bar p = \tfrac12\,(p_{\text{boost}} + p_{\text{logit}})",
        lambda page: page.show(_judged, _fitted(page)),
    ),
    LessonStep(
        "Parallel logits",
        "Four grades have three cuts, and each cut has an equation. They share their slopes, so the lines are "
        "parallel: that is the assumption of proportional odds.",
        r"\operatorname{logit} P(Y \le k) - \operatorname{logit} P(Y \le j) = \theta_k - \theta_j",
        lambda page: page.show(_parallel, _fitted(page)),
    ),
    step_for_any_table(
        "Another sample",
        "Draw the rows again with replacement, and refit both models. Drag the slider to see how the rounds change "
        "LogitBoost's spread; the logit has none to depend on.",
        r"\text{error} = \text{bias}^2 + \text{variance} + \text{noise}",
        _stability,
    ),
    LessonStep(
        "Both methods in one",
        "Ordinal LogitBoost keeps the logit's thresholds and boosts its one score. Every grade then learns from "
        "every row, with one tree a round.",
        r"\operatorname{logit} P(Y \le k) = \theta_k - F(x)",
        lambda page: page.show(_both_boosters, _fitted(page)),
    ),
    LessonStep(
        "Give the logit the shape",
        "Boosting showed us a U. Add the square of hours to the logit, and watch the verdict turn.",
        r"x'\beta = \dots + \beta_1\,\text{hours} + \beta_2\,\text{hours}^2",
        _last_act,
    ),
]
