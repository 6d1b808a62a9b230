"""The lesson on LogitBoost against the cumulative odds model."""

from dataclasses import dataclass

from core.classification import compare_classifiers
from core.classification.rivals import LOGITBOOST
from pages.controls.lesson import LessonStep
from pages.controls.page import Page
from pages.document.analysis import Call
from pages.document.blocks import Beside, Block
from pages.workspace.options import Whole, option

from . import at_round, classical, compare, rounds, sidebar
from .sidebar import Classification

_HOURS = "Hours of sleep"


@dataclass(frozen=True)
class _WeightOptions:
    weights_round: int = option(lambda analysis, _: Whole("Round", 1, analysis.result.settings.rounds, 20))


def _fitted(page: Page) -> Classification:
    return page.analyse(Call(compare_classifiers, dict(page.data.opening("classification"))), sidebar.SLOW_START)


def _logit(page: Page) -> None:
    analysis = _fitted(page)
    page.show(classical.probabilities, analysis, "Age", analysis.result.logit, None, 380)


def _weights(page: Page) -> None:
    analysis = _fitted(page)
    form = page.form(_WeightOptions, analysis)
    form.draw("weights_round")
    page.show(at_round.regions, analysis, form.values.weights_round, 340, weighted=True)


def _slider(page: Page) -> None:
    analysis = _fitted(page)
    rounds.draw(page, analysis, page.form(rounds.RoundOptions, analysis), 385)


def both_curves(analysis: Classification) -> list[Block]:
    return [
        Beside([classical.probabilities(analysis, _HOURS, name)[:1] for name in (analysis.result.logit, LOGITBOOST)])
    ]


def judged(analysis: Classification) -> list[Block]:
    return [*compare.verdict(analysis), *compare.scores(analysis)]


STEPS = [
    LessonStep(
        "The cumulative logit",
        "Sleep is graded from good to very poor. One set of slopes moves a person along that scale, and "
        "thresholds cut it into grades.",
        r"\operatorname{logit} P(Y \le k) = \theta_k - x'\beta",
        _logit,
    ),
    LessonStep(
        "One round of LogitBoost",
        "Each round fits a small tree to what the model still gets wrong, and adds it to that class's score.",
        r"F_k \leftarrow F_k + f_k,\quad p_k = \frac{e^{F_k}}{\sum_j e^{F_j}}",
        lambda page: page.show(at_round.added, _fitted(page), 1),
    ),
    LessonStep(
        "Weights",
        "The trees are fitted by weighted least squares. Cases whose class is settled fade, and doubtful "
        "ones take over.",
        r"z = \frac{y - p}{p(1 - p)},\quad w = p(1 - p)",
        _weights,
    ),
    LessonStep(
        "Too few rounds, and too many",
        "Drag the slider. Training accuracy keeps rising, but held-out accuracy peaks and falls.",
        r"F_k^{(M)}(x) = \sum_{m=1}^{M} f_{km}(x)",
        _slider,
    ),
    LessonStep(
        "What a line cannot follow",
        "In these simulated data, too little sleep and too much are both bad. The trees find that U; a "
        "linear logit cannot.",
        r"\text{true effect} \propto (\text{hours} - 7.5)^2",
        lambda page: page.show(both_curves, _fitted(page)),
    ),
    LessonStep(
        "A fair verdict",
        "LogitBoost can be the more accurate, but depends on its rounds; the logit is stable. Run both, "
        "then take the better or combine them.",
        r"\bar p = \tfrac12\,(p_{\text{boost}} + p_{\text{logit}})",
        lambda page: page.show(judged, _fitted(page)),
    ),
]
