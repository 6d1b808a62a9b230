"""The sentence under the curve, and the advice that goes with it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.classification import Comparison
from core.classification.comparison import MAX_ROUNDS
from core.classification.names import BASELINE, CUMULATIVE, LOGITBOOST, MULTINOMIAL
from core.classification.suggestions import suggest_categories
from core.classification.verdict import Finding
from core.problems import counted, quoted
from core.tables.steps import SetKind, with_step
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.proposals import propose
from pages.document.blocks import Block, Text, note
from pages.document.formats import fixed, percent
from pages.render.display import show_notices
from pages.workspace.options import Columns, MultiSelect, Option, as_text

from .model import Classification, ModelOptions
from .viewing import in_a_sentence

# LogitBoost's accuracy is left to the scores: it would stand beside that of the slider's round, and differ a little.
_FINDINGS: dict[Finding, str] = {
    "no_signal": "No model clearly beats always guessing the commonest class, which is right for {baseline} of rows.",
    "accuracy_blind": "The predictors say something about the class, but no model's accuracy is clearly above the "
    "{baseline} of always guessing the commonest.",
    "same_rows": "LogitBoost and {rival} get the very same rows right.",
    "no_difference": "Accuracy cannot tell LogitBoost from {rival}: they differ by {gap}.",
    "boosting_wins": "In a fair comparison, LogitBoost is more accurate than {rival} by {gap}.",
    "rival_wins": "In a fair comparison, {rival} is more accurate than LogitBoost by {gap}.",
}
_MAX_ADVICE = 2


def suggested_option(analysis: Classification, _: Any) -> Option:
    """The logit's terms that came from the page's advice. It has no widget."""
    return MultiSelect("Suggested terms", _suggestible(analysis.result))


def _suggestible(result: Comparison) -> dict[str, str]:
    """The terms in the model that advice could have put there, by the names that they are stored under."""
    terms, with_levels = result.task.terms, [v.name for v in result.task.inputs.variables if v.levels]
    return {
        **{name: quoted(f"{name}²") for name in terms.squares},
        **{as_text(pair): quoted(" × ".join(pair)) for pair in terms.interactions},
        **{_as_categories(name): f"{quoted(name)} as categories" for name in with_levels},
    }


def _as_categories(name: str) -> str:
    return f"categories:{name}"


def sentence(result: Comparison) -> str:
    found, scores = result.verdict, result.scores
    said = _FINDINGS[found.finding].format(
        rival=in_a_sentence(found.rival),
        baseline=percent(scores["accuracy"][BASELINE]),
        gap=f"{fixed(100 * abs(found.lead.size), 1)} ± {fixed(100 * found.lead.margin, 1)} points",
    )
    if found.recommended == BASELINE:
        return said
    best = dict(scores.T[found.recommended])
    figures = f"AUC {fixed(best['auc'], 2)}"
    if found.recommended != LOGITBOOST:
        figures = f"accuracy {percent(best['accuracy'])}, {figures}"
    return f"{said} Use {in_a_sentence(found.recommended)}, whose probabilities are the best ({figures})."


def blocks(analysis: Classification, suggested: Sequence[str]) -> list[Block]:
    """All of it, for a report or a lesson."""
    said = reading(analysis, suggested)
    if name := analysis.result.verdict.giveaway:
        said.append(Text(_giveaway(name), "notice"))
    return said


def reading(analysis: Classification, suggested: Sequence[str]) -> list[Block]:
    result, remarks = analysis.result, []
    if result.holdout:
        best = dict(result.scores.T[result.recommended])
        remarks.append(
            f"On the {counted(len(result.holdout.classes), 'test row')}, {in_a_sentence(result.recommended)} has an "
            f"accuracy of {percent(best['test_accuracy'])} and an AUC of {fixed(best['test_auc'], 2)}."
        )
    if suggested:
        words = _suggestible(result)
        terms = " and ".join(words[term] for term in suggested)
        remarks.append(
            f"The training rows themselves suggested {terms}, which flatters the logit's held-out figures a little."
        )
    if CUMULATIVE in result.models and result.logit == MULTINOMIAL:
        remarks.append(
            "The classes' numbers look like mere codes: the multinomial logit fits better than the cumulative."
        )
    said: list[Block] = [Text(sentence(result))]
    if remarks:
        said.append(note(" ".join(remarks)))
    return said


def draw(page: Page, analysis: Classification, suggested: Sequence[str]) -> None:
    result, model = analysis.result, page.form(ModelOptions, page.data)
    page.show(reading, analysis, suggested)
    if name := result.verdict.giveaway:
        with st.container(horizontal=True, vertical_alignment="center"):
            show_notices([_giveaway(name)])
            if len(model.values.predictors) > 1:
                st.button("Leave it out", on_click=_leave_out, args=(page, model, name))
        return
    if result.still_improving and (rounds := result.settings.rounds) < MAX_ROUNDS:
        with st.container(horizontal=True, vertical_alignment="center"):
            show_notices(["LogitBoost was still improving at its last round."])
            more = partial(page.choose, "More rounds", rounds=min(2 * rounds, MAX_ROUNDS))
            st.button("Fit twice as many", on_click=more)
    for advice in page.remember("categories", analysis, (), lambda: suggest_categories(result))[:_MAX_ADVICE]:
        (name,) = advice.predictors
        with st.container(horizontal=True, vertical_alignment="center"):
            show_notices(
                [f"{quoted(name)} has a few whole numbers, and the logit fits far better with them as categories."]
            )
            arguments = (page, name, suggested)
            st.button("Treat as categories", on_click=_treat_as_categories, args=arguments, key=f"categories.{name}")


def _treat_as_categories(page: Page, name: str, suggested: Sequence[str]) -> None:
    """The categories keep their order: the logit gives each its own term, and trees split them just as before.

    The step and its mark are one change, so that one Undo takes back both.
    """
    step, marked = SetKind(columns=(name,), kind="ordered"), {"suggested": [*suggested, _as_categories(name)]}
    propose(
        step.describe(),
        page.data,
        lambda work: work.with_steps(with_step(work.steps, step)).choosing(page.name, marked),
    )


def _giveaway(name: str) -> str:
    return (
        f"{quoted(name)} alone gives the class away. If it is known only after the outcome, these figures mean nothing."
    )


def _leave_out(page: Page, model: Form[ModelOptions], name: str) -> None:
    option, label = model.resolved.options["predictors"], f"Leaving out {quoted(name)}"
    assert isinstance(option, Columns)
    if isinstance(exceptions := option.parts(model.stored, "predictors").get("except"), MultiSelect):
        page.choose(label, **{"except": [*exceptions.read(model.stored, "except"), name]})
    else:
        page.choose(label, predictors=[other for other in model.values.predictors if other != name])
