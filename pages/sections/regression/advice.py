"""Changes that would mend a model, each with the button that makes it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.models.design import POWER_SIGNS
from core.models.improvements import better_as_categories, significant_rows
from core.problems import InputError, quoted
from core.regression import LogitFit, RegressionFit, readings
from core.tables.steps import SetKind, Step
from pages.controls.page import Page
from pages.document.analysis import once_a_fit
from pages.document.bends import bends_of
from pages.document.blocks import Block, Text
from pages.document.escaping import markdown
from pages.document.formats import shortened
from pages.document.logit import brant_of, free_slopes_of
from pages.document.sentences import named
from pages.render.display import show

from .sidebar import Regression, model_options

_MAX_OF_A_KIND = 3


_categories_of = once_a_fit(better_as_categories)


@dataclass(frozen=True)
class Advice:
    """Its button adds a `step` to the table, or else makes `changes` to the page's options."""

    reason: str
    button: str
    changes: dict[str, object] = field(default_factory=dict)
    step: Step | None = None


def show_advice(page: Page, analysis: Regression, advise: Callable[[Regression], list[Advice]]) -> None:
    for n, advice in enumerate(page.remember(advise.__name__, analysis, (), lambda: advise(analysis))):
        take = partial(page.choose, advice.button, **advice.changes)
        if advice.step:
            take = partial(page.add_step, advice.step)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(markdown(advice.button), key=f"{advise.__name__}.{n}", on_click=take)
            show([Text(advice.reason)])


def advice_blocks(advice: Sequence[Advice]) -> list[Block]:
    """A report's reader is told what was found, and not what to click."""
    return [Text(each.reason) for each in advice]


def category_advice(analysis: Regression) -> list[Advice]:
    return [
        Advice(
            f"{named(name)} has a few whole numbers, and fits far better as a category. They may be codes.",
            f"Treat {quoted(shortened(name, 24))} as a category",
            step=SetKind((name,), "nominal"),
        )
        for name in _categories_of(analysis.result)[:_MAX_OF_A_KIND]
    ]


def remedies(analysis: Regression) -> list[Advice]:
    fit, advice = analysis.result, [*category_advice(analysis), *_power_advice(analysis)]
    if isinstance(fit, RegressionFit):
        advice += _spread_advice(fit)
    elif _odds_fail(fit):
        reason = "The slopes differ between the cuts. A multinomial logit gives each class its own."
        advice.append(Advice(reason, "Take the classes as unordered", step=SetKind((fit.response,), "nominal")))
    return advice + _overlap_advice(analysis)


def _odds_fail(fit: LogitFit) -> bool:
    for test in (brant_of, free_slopes_of):
        with suppress(InputError):
            if test(fit).finding == "fails":
                return True
    return False


def _power_advice(analysis: Regression) -> list[Advice]:
    model, table, advice = model_options(analysis), bends_of(analysis.result), []
    bent = [name for name in significant_rows(table) if name not in _categories_of(analysis.result)]
    for name in bent[:_MAX_OF_A_KIND]:
        power = int(table["power"][name])
        changes: dict[str, object] = (
            {"squares": [*model.squares, name]} if power == 2 else {"powers": [*model.powers, (name, str(power))]}
        )
        reason = f"The effect of {named(name)} bends in a way that the model misses."
        term = f"ln({shortened(name, 24)})" if name in model.logs else shortened(name, 24)
        advice.append(Advice(reason, f"Add {term}{POWER_SIGNS[power]}", changes))
    return advice


def _spread_advice(fit: RegressionFit) -> list[Advice]:
    advice = []
    if readings.logarithm_may_help(fit):
        reason = "The residuals trail upwards or widen with the fit, as they do when effects multiply."
        advice.append(Advice(reason, "Take the logarithm of the response", {"log_response": True}))
    with suppress(InputError):
        if readings.check_spread(fit).finding == "uneven":
            reason = "Robust errors hold when the spread is uneven, and leave the estimates as they are."
            advice.append(Advice(reason, "Use robust errors (HC3)", {"robust": True}))
    return advice


def _overlap_advice(analysis: Regression) -> list[Advice]:
    """A predictor that the model clearly needs, straight or bent, stays however much it overlaps."""
    fit = analysis.result
    with suppress(InputError):
        name = readings.check_overlap(fit).most_redundant
        if name and name not in [*significant_rows(fit.predictor_tests), *significant_rows(bends_of(fit))]:
            others = [other for other in fit.inputs.names if other != name]
            reason = f"The other predictors hold most of what {named(name)} does, which blurs their estimates."
            return [Advice(reason, f"Leave out {quoted(shortened(name, 24))}", {"predictors": others})]
    return []
