"""Classes and probabilities for new cases, from the model in view."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from core.classification.names import BASELINE, LOGITBOOST
from core.tables.steps import model_columns
from core.tables.steps.modelled import Output
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block
from pages.workspace.options import Option, option

from .model import Classification
from .viewing import ViewOptions, draw_view, model_option, share


def _model(analysis: Classification, _: object) -> Option:
    """The recommended one, unless the user has tuned a round or a cut-off with LogitBoost in view."""
    best, chosen = analysis.result.recommended, analysis.data.choices(analysis.page)
    is_tuned = "round" in chosen or "cutoff" in chosen
    return model_option(analysis, "Model", LOGITBOOST if is_tuned or best == BASELINE else best)


@dataclass(frozen=True)
class PredictOptions(ViewOptions, CaseOptions):
    model: str = option(_model, name="predict_with")


def _scoring(analysis: Classification, options: PredictOptions) -> Scoring:
    result, title = analysis.result, f"Predictions of {options.named(analysis.result)}"
    if options.cutoff is not None:
        title += f", with a cut-off of {share(options.cutoff)}"
    apply = partial(result.predict, model=options.model, rounds=options.stop(result), cutoff=options.cutoff)
    return Scoring(title, result.task.inputs, apply)


def _draw(page: Page, analysis: Classification, form: Form[PredictOptions]) -> None:
    # A round or a cut-off that is set here is for the model in view.
    view = replace(form, save=lambda label, changes: form.save(label, {"predict_with": form.values.model, **changes}))
    with st.container(horizontal=True, vertical_alignment="center"):
        draw_view(analysis.result, view)
        view.draw("cutoff")
    draw_new_cases(page, analysis, form, _scoring(analysis, form.values))
    if analysis.result.holdout is None:
        _offer_columns(page, analysis, form.values)


def _offer_columns(page: Page, analysis: Classification, options: PredictOptions) -> None:
    result = analysis.result
    columns: dict[Output, tuple[str, list[str]]] = {
        "predicted": ("Add the predicted class to the table", [f"Predicted {result.task.target}"]),
        "probability": ("Add the probabilities to the table", [f"P({name})" for name in result.classes]),
    }
    view = {"option": options.model, "rounds": options.stop(result), "cutoff": options.cutoff}
    hint = "For the table's own rows, to plot or download. The model was fitted to them, so this flatters it."
    with st.container(horizontal=True):
        for output, (label, names) in columns.items():
            step = model_columns(names, "classification", output, analysis.call.arguments, **view)
            st.button(label, on_click=page.add_step, args=(step,), help=hint)


def _blocks(analysis: Classification, options: PredictOptions) -> list[Block]:
    return new_case_blocks(analysis.data, options, _scoring(analysis, options))


TAB = Tab("predict", "Predict", PredictOptions, build=_blocks, draw=_draw)
