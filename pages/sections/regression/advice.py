"""Changes that would mend a model, each with the button that makes it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from core.models.design import POWER_SIGNS
from core.models.improvements import bends, better_as_categories, significant_rows
from core.models.proportional_odds import brant_test, free_slopes_test
from core.problems import InputError, quoted
from core.regression import LogitFit, RegressionFit, readings
from core.tables.steps import SetKind, Step
from pages.controls.page import Page
from pages.document.analysis import once_a_fit
from pages.document.blocks import Block, Text
from pages.document.escaping import markdown
from pages.document.formats import shortened
from pages.render.display import show

from .sidebar import Regression, model_options

_MAX_OF_A_KIND = 3

bends_of: Callable[[RegressionFit | LogitFit], pd.DataFrame] = once_a_fit(bends)


@dataclass(frozen=True)
class Advice:
    """Its button adds a `step` to the table, or else makes `changes` to the page's options."""

    reason: str
    button: str
    changes: dict[str, object] = field(default_factory=dict)
    step: Step | None = None


def show_advice(page: Page, analysis: Regression, advise: Callable[[Regression], list[Advice]]) -> None:
    for n, advice in enumerate(page.remember(advise.__name__, analysis, (), lambda: advise(analysis))):
        take = (
            partial(page.add_step, advice.step)
            if advice.step
            else partial(page.choose, advice.button, **advice.changes)
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(markdown(advice.button), key=f"{advise.__name__}.{n}", on_click=take)
            show([Text(advice.reason)])


def advice_blocks(advice: Sequence[Advice]) -> list[Block]:
    return [Text(f"{each.reason} {each.button}.") for each in advice]


def category_advice(analysis: Regression) -> list[Advice]:
    return [
        Advice(
            f"{quoted(name)} has a few whole numbers, and fits far better as a category. They may be codes.",
            f"Treat {quoted(name, 24)} as a category",
            step=SetKind((name,), "nominal"),
        )
        for name in better_as_categories(analysis.result)[:_MAX_OF_A_KIND]
    ]


def remedies(analysis: Regression) -> list[Advice]:
    fit, advice = analysis.result, _power_advice(analysis)
    if isinstance(fit, RegressionFit):
        advice += _spread_advice(fit)
    elif _odds_fail(fit):
        reason = "A multinomial logit gives each class its own slopes."
        advice.append(Advice(reason, "Take the classes as unordered", step=SetKind((fit.response,), "nominal")))
    return advice + _overlap_advice(analysis)


def _odds_fail(fit: LogitFit) -> bool:
    for test in (brant_test, free_slopes_test):
        with suppress(InputError):
            if test(fit).finding == "fails":
                return True
    return False


def _power_advice(analysis: Regression) -> list[Advice]:
    model, table, advice = model_options(analysis), bends_of(analysis.result), []
    for name in significant_rows(table)[:_MAX_OF_A_KIND]:
        power = int(table["power"][name])
        changes: dict[str, object] = (
            {"squares": [*model.squares, name]} if power == 2 else {"powers": [*model.powers, (name, str(power))]}
        )
        reason = f"The effect of {quoted(name)} bends in a way that the model misses."
        advice.append(Advice(reason, f"Add {shortened(name, 24)}{POWER_SIGNS[power]}", changes))
    return advice


def _spread_advice(fit: RegressionFit) -> list[Advice]:
    advice = []
    if readings.logarithm_may_help(fit):
        reason = "The residuals trail upwards or widen with the fit, as they do when effects multiply."
        advice.append(Advice(reason, "Take the logarithm of the response", {"log_response": True}))
    with suppress(InputError):
        if readings.check_spread(fit).finding == "uneven":
            reason = "They hold when the spread is uneven, and leave the estimates as they are."
            advice.append(Advice(reason, "Use robust errors (HC3)", {"robust": True}))
    return advice


def _overlap_advice(analysis: Regression) -> list[Advice]:
    with suppress(InputError):
        if name := readings.check_overlap(analysis.result).most_redundant:
            others = [other for other in analysis.result.inputs.names if other != name]
            reason = f"The other predictors hold most of what {quoted(name)} does, which blurs their estimates."
            return [Advice(reason, f"Leave out {quoted(name, 24)}", {"predictors": others})]
    return []
