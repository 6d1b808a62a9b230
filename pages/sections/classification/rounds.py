"""The first screen: the curve over rounds, its slider, and the confusion matrix."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import pandas as pd
import streamlit as st

from core.classification import Comparison
from core.classification.boosting import Trial
from core.classification.comparison import try_settings
from core.classification.names import LOGITBOOST
from core.classification.result import Measure
from core.numerics.hits import confusion_table
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.document.blocks import Block, Chart, KeyFigure, KeyFigures
from pages.document.charts.classification_performance import confusion_map
from pages.document.charts.classification_rounds import MEASURES, learner_and_rate, learner_name, rounds_curve
from pages.document.charts.style import Figure
from pages.document.glossary import GLOSSARY
from pages.render.live_chart import Panel, Readout, Slider, pack, sliding_chart
from pages.workspace.options import MultiSelect, Select, option

from .model import LEARNERS, RATES, Classification
from .viewing import RoundOptions, ViewOptions

Tried = tuple[str, str]  # a learner and a rate, as the sidebar has them

HEIGHT = 385
MAX_KEPT = 4
# With more counts than this to send, the confusion matrix follows the slider on release only.
_MAX_LIVE_COUNTS = 1_000_000
# What a kept curve does not depend on, so that it is not fitted again when they change.
_LOGIT_TERMS = {"squares", "powers", "interactions", "logs"}
_NOT_OF_A_KEPT_CURVE = {"weak_learner", "max_depth", "learning_rate", "search", "priors", "positive", *_LOGIT_TERMS}
_CURVE_WIDTH, _MATRIX_WIDTH = 4.2, 2.3
_KEEPABLE = {tried: learner_name(*tried) for tried in product(LEARNERS, (f"{rate:g}" for rate in RATES))}


@dataclass(frozen=True)
class MeasureOptions:
    measure: Measure = option(Select("Plot", MEASURES))


@dataclass(frozen=True)
class CurveOptions(MeasureOptions, RoundOptions):
    kept: list[Tried] = option(MultiSelect("Curves kept on the chart", _KEEPABLE))


def draw_curve_options(page: Page, analysis: Classification) -> None:
    form = page.form(CurveOptions, analysis)
    kept, current = form.values.kept, learner_and_rate(analysis.result.settings)
    st.button(
        "Keep this curve",
        on_click=partial(form.choose, "Keeping a curve", kept=[*kept, current][-MAX_KEPT:]),
        disabled=current in kept,
        help="It stays on the chart while you try another weak learner or rate.",
    )
    if kept:
        form.draw("kept")
    form.draw("measure")


def draw(
    page: Page, analysis: Classification, form: Form[Any], height: int = HEIGHT, in_view: ViewOptions | None = None
) -> None:
    """The matrix is that of the model `in_view`, or else LogitBoost's."""
    options: CurveOptions = form.values
    result = analysis.result
    shared = {name: value for name, value in analysis.call.arguments.items() if name not in _NOT_OF_A_KEPT_CURVE}
    kept = {
        tried: page.remember(f"kept curve {n}", page.data, (shared, tried), partial(_kept_curve, result, tried))
        for n, tried in enumerate(options.kept[-MAX_KEPT:])
    }
    view = ViewOptions(round=options.round, model=in_view.model if in_view else LOGITBOOST, cutoff=None)
    trial = result.boosting(LOGITBOOST).chosen
    follows_drag = view.model == LOGITBOOST and _has_live_counts(trial)

    def content() -> str:
        curve = rounds_curve(result, options.measure, result.best_round(), _other_curves(result, kept), height)
        if follows_drag:
            matrix = live_matrix_panel(trial, result.classes, height)
        else:
            matrix = _matrix_panel(
                result.held_out(view.model, view.stop(result)).confusion(), view.named(result), height
            )
        slider = round_slider(result, readouts(result.curve, options.measure))
        return pack([curve_panel(curve, trial, options.measure), matrix], page.look, slider)

    matrix_of = None if follows_drag else view.named(result)
    packed = page.remember("rounds", analysis, (options.measure, height, matrix_of, page.look, list(kept)), content)
    sliding_chart("rounds", packed, options.round, lambda position: form.choose("Round", round=position))


def still(analysis: Classification, options: CurveOptions) -> list[Block]:
    """For a report."""
    result, at = analysis.result, options.round
    others = _other_curves(result, {tried: _kept_curve(result, tried) for tried in options.kept[-MAX_KEPT:]})
    return [
        KeyFigures([KeyFigure(r.label, r.values[at - 1], r.meaning) for r in readouts(result.curve, options.measure)]),
        Chart("rounds", rounds_curve(result, options.measure, at, others, 420)),
    ]


def _kept_curve(result: Comparison, tried: Tried) -> pd.DataFrame:
    if tried == learner_and_rate(result.settings):
        return result.curve
    learner, rate = tried
    changes = {"weak_learner": "line"} if learner == "line" else {"weak_learner": "tree", "depth": int(learner)}
    return try_settings(result, learning_rate=float(rate), **changes).curve


def _other_curves(result: Comparison, kept: Mapping[Tried, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Those of a search, and those that were kept."""
    curves = {learner_and_rate(trial.settings): trial.curve for trial in result.boosting(LOGITBOOST).trials}
    curves.update(kept)
    del curves[learner_and_rate(result.settings)]
    return {learner_name(*tried): curve for tried, curve in curves.items()}


def curve_panel(curve: Figure, trial: Trial, measure: Measure) -> Panel:
    """Its last trace follows the slider."""
    marker = {"x": [[r] for r in trial.curve.index], "y": [[value] for value in trial.curve[measure]]}
    return Panel("rounds", curve, _CURVE_WIDTH, [marker])


def live_matrix_panel(trial: Trial, classes: tuple[str, ...], height: int) -> Panel:
    """LogitBoost's, which follows the slider unless it has too many counts to send."""
    panel = _matrix_panel(confusion_table(trial.confusions[trial.best_round - 1], classes), LOGITBOOST, height)
    return replace(panel, frames=[{"z": trial.confusions.tolist()}]) if _has_live_counts(trial) else panel


def _matrix_panel(counts: pd.DataFrame, model: str, height: int) -> Panel:
    return Panel("confusion matrix", confusion_map(counts, model, "Likeliest class, held out", height), _MATRIX_WIDTH)


def _has_live_counts(trial: Trial) -> bool:
    return trial.confusions.size <= _MAX_LIVE_COUNTS


def round_slider(result: Comparison, shown: list[Readout]) -> Slider:
    best = result.best_round()
    return Slider("Round", result.settings.rounds, f"★ Best round: {best:,}", best, shown)


def round_readout(rounds: int) -> Readout:
    meaning = "The number of weak learners added so far. The best round has the least held-out log loss."
    return Readout("Round", meaning, [f"{r:,}" for r in range(1, rounds + 1)])


def readouts(curve: pd.DataFrame, measure: Measure) -> list[Readout]:
    """Only LogitBoost's own figures: beside a rival's, one that depends on the chosen round would mislead."""
    shown = [round_readout(len(curve))]
    for key in dict.fromkeys([measure, f"training_{measure}", "log_loss"]):
        if key in curve:  # one that is still growing has no training figures
            entry = GLOSSARY[key]
            meaning = f"{entry.meaning} It is LogitBoost's at this round; to compare models, use the scores below."
            label = f"LogitBoost's {entry.heading.lower()}" if key == measure else entry.heading
            shown.append(Readout(label, meaning, list(map(entry.format, curve[key]))))
    return shown
