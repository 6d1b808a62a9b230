"""The sidebar: which model to fit."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import streamlit as st

from core.problems import InputError
from core.regression import RegressionFit, fit_regression
from core.tables.opening import opening_response, regression_predictors
from pages.controls.page import Page
from pages.controls.pickers import (
    groups_option,
    opening_column,
    opening_predictors,
    say_what_is_left_out,
)
from pages.document.analysis import Analysis, Call
from pages.document.formats import percent
from pages.workspace.dataset import Dataset
from pages.workspace.options import MultiSelect, Option, Select, Switch, option

Regression = Analysis[RegressionFit]

_MAX_PAIRED = 40


def _response(data: Dataset, _: object) -> Option:
    if not data.profile.numeric:
        raise InputError(
            "Regression needs a numeric column, and this table has none. Check the kinds on the Data page."
        )
    return Select("Response", data.profile.numeric, opening_column(data, "regression", "response", opening_response))


def _predictors(data: Dataset, model: "ModelOptions") -> Option:
    others = [name for name in data.profile.usable if name not in (model.response, model.groups)]
    usual = opening_predictors(data, "regression", "response", model.response, regression_predictors)
    return MultiSelect("Predictors", others, usual, placeholder="Choose columns")


def _interactions(data: Dataset, model: "ModelOptions") -> Option:
    pairs = combinations(sorted(model.predictors[:_MAX_PAIRED], key=data.profile.usable.index), 2)
    return MultiSelect("Interactions", {pair: " × ".join(pair) for pair in pairs})


def _numeric(data: Dataset, model: "ModelOptions") -> list[str]:
    return [name for name in model.predictors if name not in data.profile.categorical]


@dataclass(frozen=True)
class ModelOptions:
    response: str = option(_response)
    groups: str = option(lambda data, model: groups_option(data, "regression", model.response))
    predictors: list[str] = option(_predictors)
    interactions: list[tuple[str, str]] = option(_interactions)
    squares: list[str] = option(lambda data, model: MultiSelect("Add the square of", _numeric(data, model)))
    logs: list[str] = option(
        lambda data, model: MultiSelect(
            "Take the logarithm of", _numeric(data, model), help="The natural logarithm replaces the predictor."
        )
    )
    level: float = option(
        Select("Confidence level", {level: percent(level, 0) for level in (0.8, 0.9, 0.95, 0.99)}, 0.95)
    )
    intercept: bool = option(Switch("Intercept", default=True))
    robust: bool = option(
        Switch("Robust errors (HC3)", help="Standard errors and tests that hold when the residuals' spread is uneven.")
    )


def model_call(_: Dataset, model: ModelOptions) -> Call[Any]:
    return Call(fit_regression, vars(model) | {"groups": model.groups or None})


def choose_model(page: Page) -> ModelOptions:
    form = page.form(ModelOptions, page.data)
    model = form.values
    form.draw("response", "predictors")
    if page.data.work.file is not None:
        say_what_is_left_out(regression_predictors(page.data.profile, model.response), model.predictors)
    if model.groups:
        form.draw("groups")
    with st.expander("Terms and options"):
        form.draw("interactions", "squares", "logs", "level", "intercept", "robust")
        if not model.groups:
            form.draw("groups")
    return model
