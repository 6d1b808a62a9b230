"""The boosters' curves over the rounds, against the classical models' levels."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import pandas as pd

from core.classification import Comparison
from core.classification.logitboost.model import Settings
from core.classification.names import BASELINE, LOGITBOOST, ORDINAL_BOOST
from core.classification.result import Measure
from core.classification.rivals import OTHER_RIVALS

from .style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PALETTE,
    PINK,
    RED,
    SKY,
    Figure,
    Spec,
    axis,
    band,
    faded,
    figure,
    line,
    points,
)

MEASURES: dict[Measure, str] = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "log_loss": "Log loss",
}
# As many decimals as each tick needs, so that close ticks never read alike.
PERCENT_TICKS: Spec = {"tickformat": ".3~%", "hoverformat": ".1%"}
_OTHER_COLOURS = (GREEN, PINK, ORANGE, PALETTE[6], SKY)
_MAX_ROUNDS_TICKED_SINGLY = 7  # Plotly would put ticks at half rounds
_RIVAL_COLOURS = (PALETTE[6], PINK)
# The legend starts over the axis title, so that its six entries keep to one row.
_LEGEND = {"font": {"size": 12}, "traceorder": "normal", "itemsizing": "trace", "x": -0.1}


def learner_and_rate(settings: Settings) -> tuple[str, str]:
    """As the sidebar and a link have them."""
    return "line" if settings.weak_learner == "line" else str(settings.depth), f"{settings.learning_rate:g}"


def learner_name(learner: str, rate: str) -> str:
    return f"Lines, rate {rate}" if learner == "line" else f"Depth {learner}, rate {rate}"


def rounds_curve(
    comparison: Comparison, measure: Measure, at: int, others: Mapping[str, pd.DataFrame], height: int
) -> Figure:
    """The last trace marks round `at`, so that the live chart can move it.

    With `others`, LogitBoost's curves at other settings, it shows only what they are judged against.
    """
    curve, last = comparison.curve, comparison.settings.rounds
    name, boosters = LOGITBOOST, [LOGITBOOST]
    if others:
        name = learner_name(*learner_and_rate(comparison.settings))
        traces = [
            _curve(other[measure], colour, title, width=1.8)
            for (title, other), colour in zip(others.items(), cycle(_OTHER_COLOURS))
        ]
    else:
        training = _curve(curve[f"training_{measure}"], SKY, "Training", dash="dash", width=2, legendrank=4)
        traces = [_range_of_folds(curve, measure), training]
        if ORDINAL_BOOST in comparison.boostings:
            boosters.append(ORDINAL_BOOST)
            ordinal = comparison.boosting(ORDINAL_BOOST).curve[measure]
            traces.append(_curve(ordinal, GREEN, _ordinal_name(comparison), width=2, legendrank=2))
    traces += [
        *_levels(comparison, measure),
        _curve(curve[measure], BLUE, name, width=3, legendrank=1),
        _best_rounds(comparison, boosters, measure),
        _this_round(curve[measure], at),
    ]
    return _over_rounds(traces, measure, last, height)


def growing_curve(curves: Mapping[str, pd.DataFrame], measure: Measure, at: int, last: int, height: int) -> Figure:
    """The boosters' curves while they are being fitted. The axis runs to the `last` round from the start."""
    curve = curves[LOGITBOOST]
    traces = [_range_of_folds(curve, measure)]
    if ORDINAL_BOOST in curves:
        traces.append(_curve(curves[ORDINAL_BOOST][measure], GREEN, ORDINAL_BOOST, width=2, legendrank=2))
    traces += [_curve(curve[measure], BLUE, LOGITBOOST, width=3, legendrank=1), _this_round(curve[measure], at)]
    return _over_rounds(traces, measure, last, height)


def _over_rounds(traces: list[Spec], measure: Measure, last: int, height: int) -> Figure:
    ticks = {} if measure == "log_loss" else PERCENT_TICKS
    yaxis = axis(MEASURES[measure], zeroline=False, **ticks)
    xaxis = axis(
        "Rounds", range=[0.5, last + 0.5], zeroline=False, dtick=1 if last <= _MAX_ROUNDS_TICKED_SINGLY else None
    )
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, legend=_LEGEND)


def _curve(values: pd.Series, colour: str, name: str, **more: Any) -> Spec:
    return line(values.index.to_numpy(), values.to_numpy(), colour, name, **more)


def _range_of_folds(curve: pd.DataFrame, measure: Measure) -> Spec:
    low, high = curve[f"{measure}_low"], curve[f"{measure}_high"]
    return band(curve.index.tolist(), low, high, faded(BLUE, 0.12), "Folds") | {"legendrank": 5}


def _levels(comparison: Comparison, measure: Measure) -> list[Spec]:
    """Any rival but the logit is drawn only where the verdict names it. The scores have every model."""
    ends, named = [0.5, comparison.settings.rounds + 0.5], (comparison.verdict.rival, comparison.recommended)

    def level(model: str, colour: str, dash: str) -> Spec:
        return line(ends, [comparison.scores.at[model, measure]] * 2, colour, model, dash=dash, width=2, legendrank=3)

    traces = []
    if comparison.logit in comparison.models:
        traces.append(level(comparison.logit, RED, "solid"))
    for model, colour in zip(OTHER_RIVALS, cycle(_RIVAL_COLOURS)):
        if model in named:
            traces.append(level(model, colour, "dot"))
    return [*traces, level(BASELINE, GREY, "dash")]


def _ordinal_name(comparison: Comparison) -> str:
    learner, _ = learner_and_rate(comparison.boosting(ORDINAL_BOOST).chosen.settings)
    if learner == learner_and_rate(comparison.settings)[0]:
        return ORDINAL_BOOST
    return f"{ORDINAL_BOOST}, lines" if learner == "line" else f"{ORDINAL_BOOST}, depth {learner}"


def _best_rounds(comparison: Comparison, boosters: list[str], measure: Measure) -> Spec:
    """The stars need no legend, as the slider's button has one."""
    rounds = [comparison.best_round(name) for name in boosters]
    heights = [comparison.boosting(name).curve[measure][best] for name, best in zip(boosters, rounds, strict=True)]
    labels = [f"{name}'s least log loss" for name in boosters]
    return points([rounds, heights], labels, ORANGE, symbol="star", size=16)


def _this_round(values: pd.Series, at: int) -> Spec:
    ring = points([[at], [values[at]]], ["This round"], faded(BLUE, 0.25), size=19, line={"color": BLUE, "width": 3})
    return ring | {"cliponaxis": False}
