"""Each predictor's effect in the boosters beside the logit's, and the terms that would bring the two together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import streamlit as st

from core.classification import Comparison
from core.classification.names import LOGITBOOST, ORDINAL_BOOST
from core.classification.shapes import Shape, shapes, usual_outcome
from core.classification.suggestions import Suggestion, suggest_terms
from core.problems import listed, quoted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, Text, note
from pages.document.charts.classification_shapes import shape_grid
from pages.document.charts.style import Figure
from pages.document.formats import shortened
from pages.document.look import Look
from pages.render.display import show
from pages.render.live_chart import Panel, pack, sliding_chart
from pages.workspace.options import Fixed, Option, Select, as_text, option

from .model import Classification
from .rounds import round_slider
from .verdict import suggested_option
from .viewing import RoundOptions

AT_ONCE = 8
_MEAN_GRADE = ""
_LONGEST_NAME = 24


def outcome_option(analysis: Classification, _: Any) -> Option:
    result = analysis.result
    if len(result.classes) == 2:
        return Fixed(usual_outcome(result))
    choices = {name: f"The probability of {name}" for name in result.classes}
    if result.task.ordered:
        choices = {_MEAN_GRADE: "The mean grade", **choices}
    return Select("Effect on", choices, usual_outcome(result))


def _first(analysis: Classification, _: Any) -> Option:
    count = len(analysis.result.predictor_groups)
    spans = {start + 1: f"{start + 1:,} to {min(start + AT_ONCE, count):,}" for start in range(0, count, AT_ONCE)}
    return Select("Predictors, by importance", spans) if count > AT_ONCE else Fixed(1)


@dataclass(frozen=True)
class ShapeOptions(RoundOptions):
    outcome: str = option(outcome_option, name="shapes_of")
    first: int = option(_first, name="shapes_from")
    suggested: list[str] = option(suggested_option)


def draw_live(
    page: Page,
    analysis: Classification,
    form: Form[ShapeOptions],
    names: list[str],
    *,
    boosters: Sequence[str] = (LOGITBOOST,),
    height: int = 0,
) -> None:
    options = form.values
    inputs = (names, options.outcome, boosters, height, page.look)
    content = page.remember("shapes", analysis, inputs, lambda: _content(analysis.result, *inputs))
    sliding_chart("shapes", content, options.round, lambda position: form.choose("Round", round=position))


def _draw(page: Page, analysis: Classification, form: Form[ShapeOptions]) -> None:
    result, options = analysis.result, form.values
    advice = page.remember("terms", analysis, (), lambda: suggest_terms(result))
    # One at a time leaves the slider on the screen. The next is offered once this one is taken.
    if advice:
        _offer(page, result, advice[0], options.suggested)
    names = _names(result, options, advice)
    draw_live(page, analysis, form, names, boosters=list(result.boostings))
    form.draw_row("outcome", "first", width=320)
    show([_explanation(result, options, names, advised=bool(advice))])


def _offer(page: Page, result: Comparison, advice: Suggestion, suggested: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show([Text(_advice(advice, [shortened(name, _LONGEST_NAME) for name in advice.predictors]))])
        st.button(f"Add the {advice.kind} to the logit", on_click=_add, args=(page, result, advice, suggested))


def still(
    analysis: Classification,
    names: list[str],
    outcome: str,
    at: int,
    *,
    boosters: Sequence[str] = (LOGITBOOST,),
    height: int = 0,
) -> list[Block]:
    result = analysis.result
    found = shapes(result, names, outcome or None, boosters)
    return [Chart(_chart_name(found), _figure(result, found, outcome, at, height))]


def _blocks(analysis: Classification, options: ShapeOptions) -> list[Block]:
    result = analysis.result
    advice = suggest_terms(result)
    names = _names(result, options, advice)
    return [
        *(Text(_advice(each, each.predictors)) for each in advice),
        Text(f"At round {options.round:,}", "title"),
        *still(analysis, names, options.outcome, options.round, boosters=list(result.boostings)),
        _explanation(result, options, names, advised=bool(advice)),
    ]


TAB = Tab("shapes", "Shapes", ShapeOptions, build=_blocks, draw=_draw)


def _names(result: Comparison, options: ShapeOptions, advice: Sequence[Suggestion]) -> list[str]:
    """One for each group of near-copies, by importance. Those that the advice names are on the first page."""
    ranked = [group[0] for group in result.predictor_groups]
    advised = set(chain.from_iterable(each.predictors for each in advice))
    advised_first = sorted(ranked, key=lambda name: name not in advised)
    shown = advised_first[options.first - 1 : options.first - 1 + AT_ONCE]
    return [name for name in ranked if name in shown]


def _chart_name(found: list[Shape]) -> str:
    """On a phone, the styles let several shapes scroll sideways."""
    return "shapes" if len(found) > 1 else "shape"


def _figure(result: Comparison, found: list[Shape], outcome: str, at: int, height: int) -> Figure:
    return shape_grid(found, result.importances(), at, logit=result.logit, outcome=outcome or None, height=height)


def _content(
    result: Comparison, names: list[str], outcome: str, boosters: Sequence[str], height: int, look: Look
) -> str:
    found = shapes(result, names, outcome or None, boosters)
    frames = []
    for shape in found:
        frames += [{"y": by_round.round(4).tolist()} for by_round in shape.boosted.values()]
    figure = _figure(result, found, outcome, result.best_round(), height)
    panel = Panel(_chart_name(found), figure, frames=frames, only_lines_move=True)
    return pack([panel], look, round_slider(result, []))


def _advice(advice: Suggestion, names: Sequence[str]) -> str:
    if advice.kind == "square":
        return f"The effect of {quoted(names[0])} bends, and the logit misses that."
    return f"{listed(names)} change each other's effect, and the logit misses that."


def near_copies_sentence(result: Comparison, name: str) -> str:
    return f"{quoted(name)} is nearly copied by {listed(result.near_copies(name))}, so they move together."


def _explanation(result: Comparison, options: ShapeOptions, names: Sequence[str], *, advised: bool) -> Text:
    drawn = "grade" if options.outcome == _MEAN_GRADE else f"probability of {quoted(options.outcome)}"
    sentences = [f"Each line is the mean {drawn} that a model predicts with one predictor set to each value."]
    if len(names) > 1:
        sentences.append("Importances are in brackets.")
    sentences += [near_copies_sentence(result, name) for name in names if result.near_copies(name)]
    if options.outcome == _MEAN_GRADE:
        first, last = quoted(result.classes[0]), quoted(result.classes[-1])
        sentences.append(f"Grades run from 1 for {first} to {len(result.classes)} for {last}.")
    if ORDINAL_BOOST in result.boostings:
        best = result.best_round(ORDINAL_BOOST)
        sentences.append(f"Both boosters are drawn at the same round; {ORDINAL_BOOST}'s own best is {best:,}.")
    if not advised and result.logit in result.models:
        sentences.append("No square or interaction of the leading predictors clearly helps the logit.")
    return note(" ".join(sentences))


def _add(page: Page, result: Comparison, advice: Suggestion, suggested: list[str]) -> None:
    terms = result.task.terms
    if advice.kind == "square":
        (name,) = advice.predictors
        page.choose("Adding a square", squares=[*terms.squares, name], suggested=[*suggested, name])
    else:
        pair = tuple(sorted(advice.predictors, key=page.data.profile.usable.index))
        page.choose(
            "Adding an interaction", interactions=[*terms.interactions, pair], suggested=[*suggested, as_text(pair)]
        )
