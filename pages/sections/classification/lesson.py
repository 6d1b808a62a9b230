"""The lesson on LogitBoost against the cumulative odds model."""

from core.classification import compare_classifiers
from core.classification.rivals import LOGITBOOST
from pages.widgets.analysis import Call, analyse
from pages.widgets.blocks import Beside, Block
from pages.widgets.lesson import Step, teach
from pages.widgets.page import Page

from . import at_round, compare, model, models, rounds
from .model import Classification

_TARGET, _HOURS = "Sleep quality", "Hours of sleep"


def render(page: Page) -> None:
    predictors = [name for name in page.data.profile.usable if name != _TARGET]
    boosting = {"max_depth": model.EXAMPLE_DEPTH, "learning_rate": model.EXAMPLE_RATE}
    call = Call(compare_classifiers, {"target": _TARGET, "predictors": predictors, **boosting})
    analysis = analyse(page, call, model.SLOW_START)
    logit = analysis.result.logit

    def weights() -> None:
        at = page.choices.whole("weights_round", "Round", 1, analysis.result.settings.rounds, 20)
        analysis.show(at_round.regions, at, 340, weighted=True)

    def slider() -> None:
        rounds.render(analysis, "accuracy", 385)

    teach(
        page,
        [
            Step(
                "The cumulative logit",
                "Sleep is graded from good to very poor. One set of slopes moves a person along that scale, and "
                "thresholds cut it into grades.",
                r"\operatorname{logit} P(Y \le k) = \theta_k - x'\beta",
                lambda: analysis.show(models.probabilities, "Age", logit, None, 380),
            ),
            Step(
                "One round of LogitBoost",
                "Each round fits a small tree to what the model still gets wrong, and adds it to that class's score.",
                r"F_k \leftarrow F_k + f_k,\quad p_k = \frac{e^{F_k}}{\sum_j e^{F_j}}",
                lambda: analysis.show(at_round.added, 1),
            ),
            Step(
                "Weights",
                "The trees are fitted by weighted least squares. Cases whose class is settled fade, and doubtful "
                "ones take over.",
                r"z = \frac{y - p}{p(1 - p)},\quad w = p(1 - p)",
                weights,
            ),
            Step(
                "Too few rounds, and too many",
                "Drag the slider. Training accuracy keeps rising, but held-out accuracy peaks and falls.",
                r"F_k^{(M)}(x) = \sum_{m=1}^{M} f_{km}(x)",
                slider,
            ),
            Step(
                "What a line cannot follow",
                "In these simulated data, too little sleep and too much are both bad. The trees find that U; a "
                "linear logit cannot.",
                r"\text{true effect} \propto (\text{hours} - 7.5)^2",
                lambda: analysis.show(both_curves),
            ),
            Step(
                "A fair verdict",
                "LogitBoost can be the more accurate, but depends on its rounds; the logit is stable. Run both, "
                "then take the better or combine them.",
                r"\bar p = \tfrac12\,(p_{\text{boost}} + p_{\text{logit}})",
                lambda: analysis.show(judged),
            ),
        ],
    )


def both_curves(analysis: Classification) -> list[Block]:
    return [Beside([models.probabilities(analysis, _HOURS, name)[:1] for name in (analysis.result.logit, LOGITBOOST)])]


def judged(analysis: Classification) -> list[Block]:
    return [*compare.verdict(analysis), *compare.scores(analysis)]
