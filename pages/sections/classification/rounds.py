"""The first screen: the curve over rounds, its slider, and the confusion matrix."""

from dataclasses import dataclass
from typing import Any

from core.classification.result import Measure
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.document.blocks import Block, Chart, KeyFigure, KeyFigures
from pages.document.charts.classification import MEASURES, confusion_map, rounds_curve
from pages.document.glossary import GLOSSARY
from pages.document.look import Look
from pages.render.live_chart import Panel, Readout, Slider, pack, sliding_chart
from pages.workspace.options import Option, Select, Whole, option

from .sidebar import Classification

# With more counts than this to send, the confusion matrix follows the slider on release only.
_MAX_LIVE_COUNTS = 1_000_000


def _round(analysis: Classification, chosen: "RoundOptions") -> Option:
    return Whole("Round", 1, analysis.result.settings.rounds, analysis.result.best_round(chosen.measure))


@dataclass(frozen=True)
class RoundOptions:
    """Every tab that depends on the round inherits these."""

    measure: Measure = option(Select("Plot", MEASURES))
    round: int = option(_round)


def draw(page: Page, analysis: Classification, form: Form[Any], height: int = 380) -> None:
    at = form.values.round
    fixed_at = at if analysis.result.confusions.size > _MAX_LIVE_COUNTS else None
    inputs = (form.values.measure, height, fixed_at, page.look)
    content = page.remember("rounds", analysis, inputs, lambda: _content(analysis, *inputs))
    sliding_chart("rounds", content, at, lambda position: form.choose("Round", round=position))


def still(analysis: Classification, measure: Measure, at: int) -> list[Block]:
    result = analysis.result
    return [
        KeyFigures([KeyFigure(r.label, r.values[at - 1], r.meaning) for r in _readouts(analysis, measure)]),
        Chart("rounds", rounds_curve(result, measure, at, 420)),
        Chart("confusion", confusion_map(result.confusion(at), 320), f"Confusion matrix at round {at:,}"),
    ]


def _content(analysis: Classification, measure: Measure, height: int, fixed_at: int | None, look: Look) -> str:
    result, best = analysis.result, analysis.result.best_round(measure)
    marker = {"x": [[r] for r in result.curve.index], "y": [[value] for value in result.curve[measure]]}
    counts = {} if fixed_at else {"z": result.confusions.tolist()}
    panels = [
        Panel("rounds", rounds_curve(result, measure, best, height), 4.2, marker),
        Panel("confusion matrix", confusion_map(result.confusion(fixed_at or best), height), 2.3, counts),
    ]
    return pack(
        panels,
        look,
        Slider("Round", result.settings.rounds, f"★ Best round: {best:,}", best, _readouts(analysis, measure)),
    )


def _readouts(analysis: Classification, measure: Measure) -> list[Readout]:
    result = analysis.result
    readouts = [Readout("Round", "The number of weak learners added so far.", [f"{r:,}" for r in result.curve.index])]
    for key in (measure, f"training_{measure}"):
        entry = GLOSSARY[key]
        readouts.append(Readout(entry.heading, entry.meaning, [entry.format(value) for value in result.curve[key]]))
    rival = result.verdict.rival
    value = GLOSSARY[measure].format(result.scores[measure][rival])
    return [
        *readouts,
        Readout(rival, "The same held-out measure for the rival, which has no rounds.", [value] * len(result.curve)),
    ]
