"""The models that the user keeps for comparison."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
import streamlit as st

from core.models.fit import Fit
from core.problems import InputError
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.term_options import powers_argument
from pages.document.blocks import note
from pages.document.formats import shortened
from pages.document.sentences import MAX_NAME
from pages.render.display import show
from pages.workspace.options import Record, option

from .sidebar import Regression

MAX_KEPT = 8
_MAX_NAMED_TERMS = 12
_FEW_PREDICTORS = 3
_MAX_NAME_AMONG_MANY = 24


class KeptModel(msgspec.Struct, frozen=True, omit_defaults=True):
    """Links and projects hold these. The groups, errors and positive class are always the page's own."""

    response: str
    predictors: tuple[str, ...]
    interactions: tuple[tuple[str, str], ...] = ()
    squares: tuple[str, ...] = ()
    powers: tuple[tuple[str, str], ...] = ()
    logs: tuple[str, ...] = ()
    log_response: bool = False
    weights: str | None = None
    intercept: bool = True


@dataclass(frozen=True)
class CompareOptions:
    kept: tuple[KeptModel, ...] = option(Record(tuple[KeptModel, ...], ()))


def compared_models(analysis: Regression, options: CompareOptions) -> list[KeptModel]:
    """Those kept for this response, then the current one unless it is among them."""
    current = current_model(analysis)
    kept = [model for model in options.kept if model.response == current.response][:MAX_KEPT]
    return kept if current in kept else [*kept, current]


def model_arguments(analysis: Regression, model: KeptModel) -> dict[str, Any]:
    return analysis.call.arguments | _as_options(model) | {"powers": powers_argument(model.powers)}


def fitted_models(analysis: Regression, options: CompareOptions) -> tuple[dict[int, Fit], list[str]]:
    """By their numbers from 1, and why any other can no longer be fitted."""
    fits: dict[int, Fit] = {}
    problems = []
    for n, model in enumerate(compared_models(analysis, options), 1):
        try:
            is_current = model == current_model(analysis)
            fits[n] = (
                analysis.result if is_current else analysis.call.run(analysis.data, **model_arguments(analysis, model))
            )
        except InputError as error:
            problems.append(f"Model {n} can no longer be fitted. {error}")
    return fits, problems


def current_model(analysis: Regression) -> KeptModel:
    arguments = analysis.call.arguments
    powers = [(name, str(power)) for name, power in (arguments["powers"] or {}).items()]
    return msgspec.convert(arguments | {"powers": powers}, KeptModel)


def formula(model: KeptModel) -> str:
    room = MAX_NAME if len(model.predictors) <= _FEW_PREDICTORS else _MAX_NAME_AMONG_MANY

    def term(name: str, logged: bool) -> str:
        return f"ln({shortened(name, room)})" if logged else shortened(name, room)

    names = {name: term(name, name in model.logs) for name in model.predictors}
    terms = [
        *names.values(),
        *(f"{names.get(name, name)}²" for name in model.squares),
        *(f"powers of {names.get(name, name)} to {power}" for name, power in model.powers),
        *(" × ".join(names.get(name, name) for name in pair) for pair in model.interactions),
    ]
    if len(terms) > _MAX_NAMED_TERMS:
        terms = [*terms[:3], f"{len(terms) - 6:,} more", *terms[-3:]]
    parts = [f"{term(model.response, model.log_response)} ~ {' + '.join(terms) or '1'}"]
    if not model.intercept:
        parts.append("no intercept")
    if model.weights:
        parts.append(f"weighted by {model.weights}")
    return ", ".join(parts)


def draw_models(page: Page, analysis: Regression, form: Form[CompareOptions]) -> None:
    current, models = current_model(analysis), compared_models(analysis, form.values)
    with st.container(gap="xxsmall"):
        for n, model in enumerate(models, 1):
            with st.container(horizontal=True, vertical_alignment="center"):
                name = f"Model {n} (current)" if model == current else f"Model {n}"
                st.text(f"{name}: {formula(model)}", width="stretch")
                if model != current:
                    use = partial(page.choose, f"Use model {n}", **_as_options(model))
                    st.button("Use", f"use.{n}", on_click=use, type="tertiary")
                if model in form.values.kept:
                    others = tuple(other for other in form.values.kept if other != model)
                    remove = partial(form.choose, f"Remove model {n}", kept=others or None)
                    st.button("Remove", f"remove.{n}", on_click=remove, type="tertiary")
                else:
                    _keep_button(form, model, is_full=len(models) > MAX_KEPT)
    if len(models) == 1:
        show([note("Keep this model, then change it in the sidebar: the two will stand side by side here.")])


def _keep_button(form: Form[CompareOptions], model: KeptModel, *, is_full: bool) -> None:
    label = "Keep this model"
    hint = f"Up to {MAX_KEPT} models can be kept. Remove one first." if is_full else None
    keep = partial(form.choose, label, kept=(*form.values.kept, model))
    st.button(label, on_click=keep, type="primary", disabled=is_full, help=hint)


def _as_options(model: KeptModel) -> dict[str, object]:
    fields = msgspec.structs.asdict(model)
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}
