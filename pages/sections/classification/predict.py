"""Classes and probabilities for new cases."""

from core.classification.rivals import AVERAGE, LOGITBOOST
from pages.widgets.new_cases import apply_to_new_cases

from .model import Classification


def render(analysis: Classification, at: int) -> None:
    result = analysis.result
    model = analysis.choices.one("predict_with", "Predict with", result.models, width=420)
    title = f"Predictions of {model}" + f" at round {at:,}" * (model in (LOGITBOOST, AVERAGE))
    apply_to_new_cases(analysis, result.task.inputs, lambda cases: result.predict(cases, model, at), title, (model, at))
