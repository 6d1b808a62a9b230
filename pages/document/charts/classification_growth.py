"""The boosters' curves while they are being fitted."""

from collections.abc import Mapping

import pandas as pd

from core.classification.names import LOGITBOOST, ORDINAL_BOOST
from core.classification.result import Measure

from .classification_rounds import MEASURES, PERCENT_TICKS
from .style import BLUE, GREEN, Figure, axis, band, faded, figure, line, points


def growing_curve(curves: Mapping[str, pd.DataFrame], measure: Measure, at: int, last: int, height: int) -> Figure:
    """The axis runs to the `last` round from the start. The last trace marks round `at`."""
    curve = curves[LOGITBOOST]
    rounds = curve.index.tolist()
    traces = [band(rounds, curve[f"{measure}_low"], curve[f"{measure}_high"], faded(BLUE, 0.12), "Range of folds")]
    if ORDINAL_BOOST in curves:
        traces.append(line(rounds, curves[ORDINAL_BOOST][measure].to_numpy(), GREEN, ORDINAL_BOOST, width=2))
    traces += [
        line(rounds, curve[measure].to_numpy(), BLUE, LOGITBOOST, width=3),
        points(
            [[at], [curve[measure][at]]], ["This round"], faded(BLUE, 0.25), size=19, line={"color": BLUE, "width": 3}
        )
        | {"cliponaxis": False},
    ]
    yaxis = axis(MEASURES[measure], zeroline=False, **({} if measure == "log_loss" else PERCENT_TICKS))
    xaxis = axis("Rounds", range=[0.5, last + 0.5], zeroline=False)
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, legend={"font": {"size": 12}})
