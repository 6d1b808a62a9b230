"""The boosters' curves over the rounds, against the classical models' levels."""

from collections.abc import Mapping

import pandas as pd

from core.classification import Comparison
from core.classification.logitboost.model import Settings
from core.classification.names import BASELINE, LINEAR, LOGITBOOST, ORDINAL_BOOST, QUADRATIC
from core.classification.result import Measure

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
    curve, best = comparison.curve, comparison.best_round()
    rounds, held_out = curve.index.to_numpy(), curve[measure]
    ends = [0.5, len(rounds) + 0.5]
    levels = {comparison.logit: (comparison.logit, RED, "solid"), BASELINE: (BASELINE, GREY, "dash")}
    traces: list[Spec] = []
    if others:
        for n, (name, other) in enumerate(others.items()):
            traces.append(
                line(rounds, other[measure].to_numpy(), _OTHER_COLOURS[n % len(_OTHER_COLOURS)], name, width=1.8)
            )
    else:
        levels |= {LINEAR: ("LDA", PALETTE[6], "dot"), QUADRATIC: ("QDA", PINK, "dot")}
        low, high = curve[f"{measure}_low"], curve[f"{measure}_high"]
        traces.append(band(rounds.tolist(), low, high, faded(BLUE, 0.12), "Range of folds") | {"legendrank": 1_002})
        traces.append(
            line(
                rounds, curve[f"training_{measure}"].to_numpy(), SKY, "Training", dash="dash", width=2, legendrank=1_001
            )
        )
        if ORDINAL_BOOST in comparison.boostings:
            ordinal, own_best = comparison.boosting(ORDINAL_BOOST).curve[measure], comparison.best_round(ORDINAL_BOOST)
            depth = comparison.boosting(ORDINAL_BOOST).chosen.settings.depth
            name = ORDINAL_BOOST if depth == comparison.settings.depth else f"{ORDINAL_BOOST}, depth {depth}"
            traces.append(line(rounds, ordinal.to_numpy(), GREEN, name, width=2, legendrank=2))
            traces.append(points([[own_best], [ordinal[own_best]]], ["Its best round"], GREEN, symbol="star", size=13))
    traces += [
        line(ends, [comparison.scores.at[name, measure]] * 2, colour, short, dash=dash, width=2)
        for name, (short, colour, dash) in levels.items()
        if name in comparison.models
    ]
    traces += [
        line(
            rounds,
            held_out.to_numpy(),
            BLUE,
            learner_name(*learner_and_rate(comparison.settings)) if others else LOGITBOOST,
            width=3,
            legendrank=1,
        ),
        points([[best], [held_out[best]]], ["Best round: the least log loss"], ORANGE, symbol="star", size=17),
        points([[at], [held_out[at]]], ["This round"], faded(BLUE, 0.25), size=19, line={"color": BLUE, "width": 3})
        | {"cliponaxis": False},
    ]
    yaxis = axis(MEASURES[measure], zeroline=False, **({} if measure == "log_loss" else PERCENT_TICKS))
    xaxis = axis("Rounds", range=ends, zeroline=False, dtick=1 if len(rounds) < 8 else None)
    legend = {"font": {"size": 12}, "traceorder": "normal"}
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, legend=legend)
