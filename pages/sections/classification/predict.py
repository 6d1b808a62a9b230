"""Classes and probabilities for new cases."""

from dataclasses import dataclass

from core.classification.rivals import AVERAGE, LOGITBOOST
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.workspace.options import Select, option

from .rounds import RoundOptions
from .sidebar import Classification


@dataclass(frozen=True)
class PredictOptions(RoundOptions, CaseOptions):
    predict_with: str = option(lambda analysis, _: Select("Predict with", analysis.result.models))


def _scoring(analysis: Classification, options: PredictOptions) -> Scoring:
    result, model, at = analysis.result, options.predict_with, options.round
    title = f"Predictions of {model} at round {at:,}" if model in (LOGITBOOST, AVERAGE) else f"Predictions of {model}"
    return Scoring(title, result.task.inputs, lambda cases: result.predict(cases, model, at))


def _draw(page: Page, analysis: Classification, form: Form[PredictOptions]) -> None:
    form.draw_row("predict_with", "round")
    draw_new_cases(page, analysis, form, _scoring(analysis, form.values))


PREDICT = Tab(
    "predict",
    "Predict",
    PredictOptions,
    build=lambda analysis, options: new_case_blocks(analysis.data, options, _scoring(analysis, options)),
    draw=_draw,
)
