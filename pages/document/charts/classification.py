"""The curve over rounds, and the views of one round or one model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.classification import Comparison
from core.classification.inspection import RocCurve, Slice
from core.classification.result import Measure
from core.classification.rivals import BASELINE, LINEAR, QUADRATIC
from core.numerics.arrays import Floats
from pages.document.formats import chart_text, fixed, percent

from .common import coloured_points, heatmap
from .style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    RED,
    SEQUENTIAL,
    SKY,
    Figure,
    axis,
    band,
    colours,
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


def rounds_curve(comparison: Comparison, measure: Measure, at: int, height: int) -> Figure:
    """The last trace marks round `at`, so that the live chart can move it."""
    curve, best = comparison.curve, comparison.best_round(measure)
    rounds, held_out = curve.index.to_numpy(), curve[measure]
    ends = [0.5, len(rounds) + 0.5]
    rivals = {
        comparison.logit: (comparison.logit, RED, "solid"),
        LINEAR: ("LDA", GREEN, "dot"),
        QUADRATIC: ("QDA", PINK, "dot"),
        BASELINE: (BASELINE, GREY, "dash"),
    }
    traces = [
        band(rounds.tolist(), curve[f"{measure}_low"], curve[f"{measure}_high"], faded(BLUE, 0.14), "Range of folds"),
        line(
            rounds,
            curve[f"training_{measure}"].to_numpy(),
            SKY,
            "Training",
            dash="dash",
            width=2,
            legendrank=2,
        ),
        *(
            line(ends, [comparison.scores.at[name, measure]] * 2, colour, short, dash=dash, width=2, legendrank=3)
            for name, (short, colour, dash) in rivals.items()
            if name in comparison.models
        ),
        line(rounds, held_out.to_numpy(), BLUE, "Held out", width=3, legendrank=1),
        points([[best], [held_out[best]]], ["Best round"], ORANGE, symbol="star", size=17),
        points([[at], [held_out[at]]], ["This round"], faded(BLUE, 0.25), size=19, line={"color": BLUE, "width": 3})
        | {"cliponaxis": False},
    ]
    yaxis = axis(MEASURES[measure], tickformat="" if measure == "log_loss" else ".0%", zeroline=False)
    xaxis = axis("LogitBoost rounds", range=ends, zeroline=False, dtick=1 if len(rounds) < 8 else None)
    return figure(
        traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, legend={"font": {"size": 12}, "traceorder": "normal"}
    )


def confusion_map(confusion: pd.DataFrame, height: int) -> Figure:
    most, wrap_at = int(confusion.sum(axis=1).max()), 9 if len(confusion) <= 5 else 28
    return heatmap(
        confusion,
        height,
        ",d",
        ("Predicted, held out", "True class"),
        wrap_at,
        colorscale=SEQUENTIAL,
        zmin=0,
        zmax=most,
    )


def roc_plot(curves: Sequence[RocCurve], classes: Sequence[str]) -> Figure:
    shade = dict(zip(classes, colours(len(classes)), strict=True))
    traces = [
        line(c.false_positives, c.true_positives, shade[c.name], f"{chart_text(c.name, 20)}: AUC {fixed(c.area, 2)}")
        for c in curves
    ]
    return figure(
        [line([0, 1], [0, 1], GREY, dash="dash", width=1), *traces],
        360,
        xaxis=axis("False positive rate", range=[0, 1]),
        yaxis=axis("True positive rate", range=[0, 1.02]),
        showlegend=len(curves) <= 12,
        legend={"orientation": "v", "x": 1, "xanchor": "right", "y": 0.02},
    )


def importance_bars(importances: pd.Series) -> Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": importances.to_numpy(),
        "marker": {"color": BLUE},
        "text": [percent(share, 0) for share in importances],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "x",
    }
    xaxis = axis("Share of the error removed", tickformat=".0%", range=[0, 1.15 * (importances.max() or 1)])
    return figure([bars], 360, xaxis=xaxis, yaxis=axis("", list(importances.index), autorange="reversed"))


def decision_regions(
    cut: Slice, cases: pd.DataFrame, classes: pd.Series, labels: Sequence[str], weights: Floats | None, height: int
) -> Figure:
    """With `weights`, a point's area follows its weight."""
    names = classes.cat.categories
    steps = [[(k + edge) / len(names), colour] for k, colour in enumerate(colours(len(names))) for edge in (0, 1)]
    regions = {
        "type": "heatmap",
        "x": cut.grid[0],
        "y": cut.grid[1],
        "z": cut.predictions["predicted"].cat.codes.to_numpy().reshape(len(cut.grid[1]), -1),
        "zmin": -0.5,
        "zmax": len(names) - 0.5,
        "colorscale": steps,
        "opacity": 0.22,
        "showscale": False,
        "hoverinfo": "skip",
    }
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, (2, len(cases)))
    place = [cases[v.name].to_numpy() + (shake if v.levels else 0) for v, shake in zip(cut.axes, jitter, strict=True)]
    sized = {} if weights is None else {"size": 2 + 10 * np.sqrt(weights / weights.max())}
    xaxis, yaxis = (axis(v.name, v.levels, zeroline=False, showgrid=False) for v in cut.axes)
    return figure(
        [regions, *coloured_points(place, labels, classes, **sized)], height, xaxis=xaxis, yaxis=yaxis, showlegend=True
    )


def probability_curves(cut: Slice, classes: Sequence[str], height: int) -> Figure:
    (variable,), (x,) = cut.axes, cut.grid
    marked = {"mode": "lines+markers", "marker": {"size": 9}} if variable.levels else {}
    traces = [
        line(x, cut.predictions.iloc[:, k + 1].to_numpy(), colour, chart_text(name, 28), width=3) | marked
        for k, (name, colour) in enumerate(zip(classes, colours(len(classes)), strict=True))
    ]
    xaxis = axis(variable.name, variable.levels, zeroline=False)
    return figure(
        traces, height, xaxis=xaxis, yaxis=axis("Probability", range=[0, 1.02], tickformat=".0%"), showlegend=True
    )


def fisher_plot(scores: pd.DataFrame, shares: Sequence[float], classes: pd.Series, labels: Sequence[str]) -> Figure:
    """With a single axis, each class gets a strip of its own."""
    titles = [f"{name} ({percent(share)})" for name, share in zip(scores.columns, shares, strict=True)]
    if len(titles) > 1:
        y, yaxis = scores.iloc[:, 1].to_numpy(), axis(titles[1])
    else:
        y = classes.cat.codes.to_numpy() + np.random.default_rng(0).uniform(-0.3, 0.3, len(scores))
        yaxis = axis("", list(classes.cat.categories))
    return figure(
        coloured_points([scores.iloc[:, 0], y], labels, classes),
        400,
        xaxis=axis(titles[0]),
        yaxis=yaxis,
        showlegend=True,
    )
