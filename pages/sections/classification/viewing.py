"""The options that several tabs share: the round, the model in view and its cut-off."""

from dataclasses import dataclass
from typing import Any

from core.classification import Comparison
from core.classification.names import AVERAGE, LOGITBOOST
from core.classification.performance import CUTOFFS, suggested_cutoff
from pages.controls.forms import Form
from pages.document.formats import percent
from pages.workspace.options import Fixed, Option, Select, Whole, option

from .model import Classification


def _round(analysis: Classification, _: Any) -> Option:
    return Whole("Round", 1, analysis.result.settings.rounds, analysis.result.best_round())


def model_option(analysis: Classification, label: str, default: str = LOGITBOOST) -> Option:
    result = analysis.result
    names = {name: f"{name} (recommended)" if name == result.recommended else name for name in result.models}
    return Select(label, names, default)


def _cutoff(analysis: Classification, _: Any) -> Option:
    if len(analysis.result.classes) != 2:
        return Fixed()
    choices = {cutoff: share(cutoff) for cutoff in CUTOFFS}
    return Select("Cut-off", choices, suggested_cutoff(analysis.result.task), style="slider")


@dataclass(frozen=True)
class RoundOptions:
    round: int = option(_round)

    def stop(self, result: Comparison) -> int | None:
        """While the slider is on LogitBoost's star, Ordinal LogitBoost stays on its own."""
        return None if self.round == result.best_round() else self.round


@dataclass(frozen=True)
class ViewOptions(RoundOptions):
    model: str = option(lambda analysis, _: model_option(analysis, "Model"), name="predict_with")
    cutoff: float | None = option(_cutoff)

    def has_rounds(self, result: Comparison) -> bool:
        return self.model in (*result.boostings, AVERAGE)

    def named(self, result: Comparison, model: str | None = None) -> str:
        """The model in view, or another, with its round if it has one."""
        model = model or self.model
        booster = LOGITBOOST if model == AVERAGE else model
        if booster not in result.boostings:
            return model
        return f"{model} at round {result.stop(self.stop(result), booster):,}"


def draw_view(result: Comparison, form: Form[Any]) -> None:
    """The model picker and, for a booster, the round."""
    form.draw("model", width=320)
    if form.values.has_rounds(result):
        form.draw("round")


def share(cutoff: float) -> str:
    return percent(cutoff, 0 if 0.01 <= cutoff <= 0.99 else 1)


def in_a_sentence(model: str) -> str:
    return model if LOGITBOOST in model else f"the {model.lower()}"
