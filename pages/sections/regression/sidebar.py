"""The sidebar: which model to fit."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from core.models.logit import MAX_CLASSES
from core.models.response import is_zero_one, likely_event
from core.problems import InputError
from core.regression import LogitFit, RegressionFit, fit_regression
from core.tables.columns import as_levels, level_name
from core.tables.opening import opening_response, regression_predictors
from core.tables.steps import SetKind
from pages.controls import term_options
from pages.controls.folds import open_expander
from pages.controls.level_order import order_editor, reference_picker
from pages.controls.page import Page
from pages.controls.pickers import groups_option, opening_column, opening_predictors, say_what_is_left_out
from pages.document.analysis import Analysis, Call
from pages.document.formats import percent, shortened
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, MultiSelect, Option, Select, Switch, option, resolve

Regression = Analysis[RegressionFit | LogitFit]

_MAX_REFERENCES = 6  # the Data page has them all
_LOG_RESPONSE = Switch("Logarithm of the response", help="Effects become percentages, and predictions medians.")
_ROBUST = Switch("Robust errors (HC3)", help="Standard errors and tests that hold when the spread is uneven.")
_ORDER_HINT = "Classes in an order get the cumulative logit, and others the multinomial."


def _response(data: Dataset, _: object) -> Option:
    profile = data.profile
    too_many = {name for name in profile.categorical if profile.distinct[name] > MAX_CLASSES}
    if not (names := [name for name in profile.usable if name not in too_many]):
        raise InputError("This table has no column of numbers or classes to explain. Check the kinds on the Data page.")
    return Select("Response", names, opening_column(data, "regression", "response", opening_response))


def _positive(data: Dataset, model: "ModelOptions") -> Option:
    if _is_numeric(data, model) or data.profile.distinct[model.response] != 2:
        return Fixed()
    classes, _ = as_levels(data.frame[model.response].drop_duplicates())
    # Counted before any filter, so that none turns the model round.
    counts = data.prepared.unfiltered[model.response].value_counts().rename(level_name)
    return Select("The probability of", classes, likely_event(classes, [counts[name] for name in classes]))


def _predictors(data: Dataset, model: "ModelOptions") -> Option:
    others = [name for name in data.profile.usable if name not in (model.response, model.groups)]
    usual = opening_predictors(data, "regression", "response", model.response, regression_predictors)
    return MultiSelect("Predictors", others, usual, placeholder="None: the intercept alone")


def _weights(data: Dataset, model: "ModelOptions") -> Option:
    names = [name for name in data.profile.numeric if name != model.response]
    if not names or not _is_numeric(data, model):
        return Fixed("")
    hint = "A row with twice the weight has half the error variance. For counts, repeat the rows on the Data page."
    return Select("Weights", {"": "(all rows alike)", **{name: name for name in names}}, help=hint)


def _intercept(data: Dataset, model: "ModelOptions") -> Option:
    return Switch("Intercept", default=True) if _is_numeric(data, model) and model.predictors else Fixed(True)


def _is_numeric(data: Dataset, model: "ModelOptions") -> bool:
    return model.response not in data.profile.categorical


@dataclass(frozen=True)
class ModelOptions:
    response: str = option(_response)
    positive: str | None = option(_positive)
    groups: str = option(lambda data, model: groups_option(data, "regression", model.response))
    predictors: list[str] = option(_predictors)
    interactions: list[tuple[str, str]] = option(
        lambda data, model: term_options.interactions_option(data, model.predictors)
    )
    squares: list[str] = option(lambda data, model: term_options.squares_option(data, model.predictors))
    powers: list[tuple[str, str]] = option(lambda data, model: term_options.powers_option(data, model.predictors))
    logs: list[str] = option(lambda data, model: term_options.logs_option(data, model.predictors))
    log_response: bool = option(lambda data, model: _LOG_RESPONSE if _is_numeric(data, model) else Fixed(False))
    weights: str = option(_weights)
    level: float = option(
        Select("Confidence level", {level: percent(level, 0) for level in (0.8, 0.9, 0.95, 0.99)}, 0.95)
    )
    intercept: bool = option(_intercept)
    robust: bool = option(
        lambda data, model: _ROBUST if _is_numeric(data, model) and not model.groups else Fixed(False)
    )


def model_call(_: Dataset, model: ModelOptions) -> Call[Any]:
    powers = term_options.powers_argument(model.powers)
    return Call(
        fit_regression,
        vars(model) | {"groups": model.groups or None, "weights": model.weights or None, "powers": powers},
    )


def choose_model(page: Page) -> ModelOptions:
    form = page.form(ModelOptions, page.data)
    model = form.values
    form.draw("response", "positive")
    if _is_numeric(page.data, model) and is_zero_one(page.data.profile.sample[model.response]):
        hint = "The response is 0 or 1. A logit keeps its predictions between the two, as probabilities."
        step = SetKind((model.response,), "nominal")
        st.button("Fit a logit to this 0/1 column", on_click=page.add_step, args=(step,), help=hint)
    if not _is_numeric(page.data, model) and page.data.profile.distinct[model.response] > 2:
        _choose_order(page, model.response)
    form.draw("predictors")
    if page.data.work.file is not None and "predictors" not in form.stored:  # a user's own choice needs no account
        say_what_is_left_out(regression_predictors(page.data.profile, model.response), model.predictors)
    if model.groups:
        form.draw("groups")
    if fold := open_expander("Terms and options"):
        with fold:
            form.draw("interactions", "squares", "powers", "logs", "log_response")
            _choose_references(page, model)
            form.draw("weights", "level", "intercept", "robust")
            if not model.groups:
                form.draw("groups")
    return model


def _choose_references(page: Page, model: ModelOptions) -> None:
    """An ordered column's reference is its lowest level, and of two classes the sidebar picks the positive one."""
    profile = page.data.profile
    names = model.predictors if model.positive else [model.response, *model.predictors]
    nominal = [name for name in names if name in profile.categorical and name not in profile.ordered]
    for name in [name for name in nominal if profile.distinct[name] <= MAX_CLASSES][:_MAX_REFERENCES]:
        reference_picker(page, name, f"Reference level of {shortened(name, 24)}")


def _choose_order(page: Page, response: str) -> None:
    if response in page.data.profile.ordered:
        if fold := open_expander("Class order"):
            with fold:
                order_editor(page, response, "From lowest to highest", _ORDER_HINT)
    else:
        order_editor(page, response, "Class order, if there is one", _ORDER_HINT)


def model_options(analysis: Regression) -> ModelOptions:
    return resolve(ModelOptions, analysis.data.choices(analysis.page), analysis.data).values
