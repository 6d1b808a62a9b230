"""The logit and LogitBoost, refitted to resampled rows."""

import math
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.classification import Comparison
from core.classification.shapes import by_importance
from core.classification.stability import MAX_ROWS, RESAMPLES, Stability, resample
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Chart, KeyFigure, KeyFigures, Text, note
from pages.document.charts.classification_shapes import resampled_lines, resampled_shapes
from pages.document.formats import fixed
from pages.document.look import Look
from pages.render.display import show
from pages.render.live_chart import Panel, Readout, pack, sliding_chart
from pages.workspace.options import Select, Whole, option

from .model import Classification
from .rounds import round_readout, round_slider
from .shapes import near_copies_sentence, outcome_option
from .viewing import RoundOptions

_SPREAD = "The standard deviation between the resampled lines, averaged along them."


@dataclass(frozen=True)
class StabilityOptions(RoundOptions):
    predictor: str = option(lambda analysis, _: Select("Predictor", by_importance(analysis.result)), name="resampled")
    outcome: str = option(outcome_option, name="shapes_of")
    draw: int = option(Whole("Draw", 0, 10**9, 0), name="resample_seed")


def draw_live(page: Page, analysis: Classification, form: Form[StabilityOptions], height: int = 350) -> None:
    options = form.values
    inputs = (options.predictor, options.outcome, options.draw, height, page.look)
    content = page.remember(
        "stability", analysis, inputs, lambda: _content(analysis.result, options, height, page.look)
    )
    sliding_chart("stability", content, options.round, lambda position: form.choose("Round", round=position))


def _draw(page: Page, analysis: Classification, form: Form[StabilityOptions]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.draw("predictor", "outcome", width=280)
        st.button("Draw other samples", on_click=partial(form.choose, "Resampling", draw=form.values.draw + 1))
    draw_live(page, analysis, form)
    show([_explanation(analysis.result, form.values.predictor)])


def _blocks(analysis: Classification, options: StabilityOptions) -> list[Block]:
    result, at = analysis.result, options.round
    found = _resampled(result, options)
    return [
        KeyFigures([KeyFigure(r.label, r.values[at - 1], r.meaning) for r in _readouts(result, found, options)]),
        Chart(
            "stability", resampled_shapes(found, at, logit=result.logit, outcome=options.outcome or None, height=380)
        ),
        _explanation(result, options.predictor),
    ]


TAB = Tab("stability", "Stability", StabilityOptions, build=_blocks, draw=_draw, in_report=lambda _: False)


def _resampled(result: Comparison, options: StabilityOptions) -> Stability:
    return resample(result, options.predictor, options.outcome or None, options.draw)


def _content(result: Comparison, options: StabilityOptions, height: int, look: Look) -> str:
    found = _resampled(result, options)
    figure = resampled_shapes(
        found, result.best_round(), logit=result.logit, outcome=options.outcome or None, height=height
    )
    frames = {"y": [resampled_lines(found, at).round(4).tolist() for at in result.curve.index]}
    return pack(
        [Panel("stability", figure, frames=[frames])], look, round_slider(result, _readouts(result, found, options))
    )


def _readouts(result: Comparison, found: Stability, options: StabilityOptions) -> list[Readout]:
    def in_units(spread: float) -> str:
        return f"± {fixed(100 * spread, 1)} points" if options.outcome else f"± {fixed(spread, 2)} grades"

    readouts = [round_readout(result.settings.rounds)]
    if not math.isnan(found.logit_spread):
        readouts.append(Readout("The logit moves by", _SPREAD, [in_units(found.logit_spread)] * len(result.curve)))
    return [*readouts, Readout("LogitBoost moves by", _SPREAD, list(map(in_units, found.boosted_spread)))]


def _explanation(result: Comparison, predictor: str) -> Text:
    said = f"Each of the {RESAMPLES} lines is a refit to rows drawn with replacement."
    if result.n_rows > MAX_ROWS:
        said += f" A draw has about {MAX_ROWS:,} of the {result.n_rows:,} rows, so the full fits are steadier."
    if result.near_copies(predictor):
        said += f" {near_copies_sentence(result, predictor)}"
    return note(said)
