"""The sidebar: which model to fit."""

from itertools import combinations

import streamlit as st

from core.problems import InputError
from core.regression import RegressionFit, fit_regression
from pages.charts.text import percent
from pages.widgets.analysis import Analysis, Call
from pages.widgets.page import Page

Regression = Analysis[RegressionFit]

_MAX_PAIRED = 40


def choose(page: Page) -> Call[RegressionFit]:
    choices, profile = page.choices, page.data.profile
    if not profile.numeric:
        raise InputError(
            "Regression needs a numeric column, and this table has none. Check the kinds on the Data page."
        )
    response = choices.one("response", "Response", profile.numeric, profile.response())
    others = [name for name in profile.usable if name != response]
    suggested = page.data.remember("plane", response, lambda: profile.plane_predictors(response))
    predictors = choices.many("predictors", "Predictors", others, suggested, placeholder="Choose columns")
    numeric = [name for name in predictors if name not in profile.categorical]
    with st.expander("Terms and options"):
        pairs = list(combinations(sorted(predictors[:_MAX_PAIRED], key=others.index), 2))
        arguments = {
            "response": response,
            "predictors": predictors,
            "interactions": choices.many("interactions", "Interactions", pairs, show=" × ".join),
            "squares": choices.many("squares", "Add the square of", numeric),
            "logs": choices.many(
                "logs", "Take the logarithm of", numeric, help="The natural logarithm replaces the predictor."
            ),
            "level": choices.one(
                "level", "Confidence level", (0.8, 0.9, 0.95, 0.99), 0.95, show=lambda level: percent(level, 0)
            ),
            "intercept": choices.toggle("intercept", "Intercept", default=True),
            "robust": choices.toggle(
                "robust",
                "Robust errors (HC3)",
                help="Standard errors and tests that hold when the residuals' spread is uneven.",
            ),
        }
    return Call(fit_regression, arguments)
