"""Maps of the variables and of the cases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from core.pca.misfit import Distances
from core.tables.columns import is_numeric, is_ordered, level_name
from pages.document.formats import hover_text, told_apart
from pages.document.names import own_numbers

from .common import coloured_points
from .pca_labels import Label, place_labels
from .style import BLUE, GREY, PALETTE, PINK, RED, Figure, Spec, axis, figure, line, points, scene, strokes

MAX_NAMED = 80
_LONGEST_NAME, _LONGEST_ON_CIRCLE = 24, 18
_LONGEST_UNNUMBERED = 22  # a typical name, that is
_MAX_AVOIDED = 500  # points that names try not to hide
_LONGEST_ARROW = 0.85  # of the furthest score
_MAX_RATIO_AT_EQUAL_SCALES = 4
_ROOM_AROUND = 1.14
_MAP_HEIGHT, _CIRCLE_HEIGHT, _DISTANCE_HEIGHT = 480, 440, 380
# The pixels that axes, titles and a legend take of the height, and the least widths on a laptop.
_FRAME = 90
_MAP_WIDTH, _WIDTH_BESIDE_KEY, _HALF_WIDTH = 780, 560, 440
# Seven against eight colours, so that up to 56 groups each have their own pair. A 3D scene draws all of these.
_SYMBOLS = ("circle", "square", "diamond", "cross", "x", "circle-open", "square-open")


@dataclass(frozen=True, eq=False)
class Cases:
    scores: pd.DataFrame
    labels: Sequence[str]
    by: pd.Series | None
    named: bool = False
    ellipses: Mapping[str, Floats] = field(default_factory=dict)


def arrow_key(names: Sequence[str]) -> list[str]:
    """Names as long as questions would bury their arrows, which are then numbered. Otherwise this is empty."""
    if not names or np.median([len(name) for name in names]) <= _LONGEST_UNNUMBERED:
        return []
    return numbers_for(names)


def numbers_for(names: Sequence[str]) -> list[str]:
    """The questions' own numbers if each has one, and otherwise 1, 2, 3…"""
    return own_numbers(names) or [str(number) for number in range(1, len(names) + 1)]


def correlation_circle(tips: pd.DataFrame, supplementary: pd.DataFrame, titles: Sequence[str]) -> Figure:
    turn = np.linspace(0, 2 * np.pi, 121)
    both = np.vstack([tips, supplementary])
    reach = 1.1 * np.abs(both).max(initial=1)
    scale = (_CIRCLE_HEIGHT - _FRAME) / (2 * reach)
    # Names may run into the margin on the right, and on the left there is an axis.
    bounds = reach * np.array([[-1, -1], [1.25, 1]])
    labels = _arrow_labels(pd.concat([tips, supplementary]), _LONGEST_ON_CIRCLE)
    square: Spec = {"range": [-reach, reach], "dtick": 1, "constrain": "domain"}
    return figure(
        [line(np.cos(turn), np.sin(turn), GREY, width=1.5), _arrows(tips, BLUE), _arrows(supplementary, PINK, "dot")],
        _CIRCLE_HEIGHT,
        margin={"l": 10, "r": 45, "t": 10, "b": 10},
        xaxis=axis(titles[0]) | square,
        yaxis=axis(titles[1], scaleanchor="x") | square,
        annotations=place_labels(labels, both, _along(both), (scale, scale), bounds),
    )


def biplot(
    cases: Cases, arrows: pd.DataFrame, supplementary: pd.DataFrame, centres: pd.DataFrame, titles: Sequence[str]
) -> Figure:
    """Arrows are stretched to the size of the cloud: the loadings by one factor, and supplementary ones by another."""
    xy = cases.scores.to_numpy()
    reach = np.abs(xy).max(axis=0)
    tips = arrows * (_LONGEST_ARROW * reach.max() / (np.abs(arrows.to_numpy()).max(initial=0) or 1))
    extra = supplementary * _LONGEST_ARROW * reach.max()
    drawn = np.vstack([xy, tips, extra, centres, *cases.ellipses.values(), [0, 0]])
    # Angles read truly only at equal scales, which would flatten a component that is far smaller than the other.
    equal = bool(reach.max() < _MAX_RATIO_AT_EQUAL_SCALES * reach.min())
    has_key = bool(arrow_key([*tips.index, *extra.index])) and not cases.named
    bounds, scale = _room(drawn, _WIDTH_BESIDE_KEY if has_key else _MAP_WIDTH, _MAP_HEIGHT, equal=equal)
    labels = [
        *_arrow_labels(pd.concat([tips, extra]), _LONGEST_NAME),
        *_named(centres, told_apart(list(centres.index), _LONGEST_NAME)),
    ]
    if cases.named:
        # The crowded middle has the least choice of places, so it chooses first.
        names = told_apart(cases.labels, _LONGEST_NAME)
        labels += [Label(xy[i, 0], xy[i, 1], names[i]) for i in np.argsort(np.hypot(*(xy / reach).T))]
    traces = [*_grouped_points(cases), *_outlines(cases), _arrows(tips, GREY), _arrows(extra, PINK, "dot")]
    if len(centres):
        traces.append(points(list(centres.to_numpy().T), centres.index, PINK, size=14, symbol="star"))
    obstacles = np.vstack([tips, extra, centres])
    if cases.named:
        obstacles, clutter = np.vstack([xy, obstacles]), np.empty((0, 2))
    else:
        clutter = np.vstack([xy[:_MAX_AVOIDED], _along(np.vstack([tips, extra]))])
    return figure(
        traces,
        _MAP_HEIGHT,
        xaxis=axis(titles[0], range=bounds[:, 0].tolist()),
        yaxis=axis(titles[1], range=bounds[:, 1].tolist()) | ({"scaleanchor": "x"} if equal else {}),
        annotations=place_labels(labels, obstacles, clutter, scale, bounds),
        showlegend=True,
    )


def score_cloud(cases: Cases, titles: Sequence[str]) -> Figure:
    margin = {"l": 0, "r": 0, "t": 30, "b": 0}
    return figure(_grouped_points(cases), _MAP_HEIGHT, scene=scene(titles), showlegend=True, margin=margin)


def distance_map(distances: Distances, shown: pd.DataFrame, labels: Sequence[str], most_named: int) -> Figure:
    """`shown` holds rows of the distances' table, those to name first."""
    xy = shown[["score_distance", "residual_distance"]].to_numpy()
    marked, names = (shown["extreme"] | shown["badly_fitted"]).to_numpy(), np.array(labels, object)
    limits = [distances.score_limit, distances.residual_limit]
    bounds, scale = _room(np.vstack([xy, limits, [0, 0]]), _HALF_WIDTH, _DISTANCE_HEIGHT, equal=False)
    traces = [
        line([limits[0]] * 2, bounds[:, 1], GREY, dash="dash", width=1.5),
        line(bounds[:, 0], [limits[1]] * 2, GREY, dash="dash", width=1.5),
        points(list(xy[~marked].T), names[~marked], BLUE),
        points(list(xy[marked].T), names[marked], RED, symbol="diamond", size=10),
    ]
    furthest = [
        Label(xy[i, 0], xy[i, 1], name) for i, name in enumerate(told_apart(labels[:most_named], _LONGEST_NAME))
    ]
    return figure(
        traces,
        _DISTANCE_HEIGHT,
        xaxis=axis("Score distance: how extreme", range=bounds[:, 0].tolist()),
        yaxis=axis("Residual distance: how badly fitted", range=bounds[:, 1].tolist()),
        annotations=place_labels(furthest, xy[:MAX_NAMED], xy[:_MAX_AVOIDED], scale, bounds),
    )


def _room(drawn: Floats, width: int, height: int, *, equal: bool) -> tuple[Floats, tuple[float, float]]:
    """The corners of a view that holds these points, and its pixels to a unit."""
    middle, span = (drawn.max(axis=0) + drawn.min(axis=0)) / 2, _ROOM_AROUND * np.ptp(drawn, axis=0)
    pixels = np.array([width, height - _FRAME])
    scale = pixels / np.where(span > 0, span, 1)
    if equal:
        scale[:] = scale.min()
    return middle + np.outer([-0.5, 0.5], pixels / scale), (scale[0], scale[1])


def _grouped_points(cases: Cases) -> list[Spec]:
    """Groups without an order differ in colour and in symbol, however many they are."""
    traces, by = coloured_points(list(cases.scores.to_numpy().T), cases.labels, cases.by), cases.by
    if by is None or is_numeric(by) or is_ordered(by):
        return traces
    codes = by.cat.codes.to_numpy()
    for trace, code in zip(traces, np.unique(codes[codes >= 0]), strict=False):
        trace["marker"] |= {"color": PALETTE[code % len(PALETTE)], "symbol": _SYMBOLS[code % len(_SYMBOLS)]}
        if trace["marker"]["symbol"].endswith("open"):
            trace["marker"]["line"] = {"width": 1.5}
    return traces


def _outlines(cases: Cases) -> list[Spec]:
    if cases.by is None or not cases.ellipses:
        return []
    codes, levels = cases.by.cat.codes.to_numpy(), cases.by.cat.categories
    traces = []
    for trace, code in zip(_grouped_points(cases), np.unique(codes[codes >= 0]), strict=False):
        if (outline := cases.ellipses.get(level_name(levels[code]))) is not None:
            traces.append(line(outline[:, 0], outline[:, 1], trace["marker"]["color"], width=1.5))
    return traces


def _arrows(tips: pd.DataFrame, colour: str, dash: str = "solid") -> Spec:
    shafts = [strokes(np.column_stack([np.zeros(len(tips)), end])) for end in tips.to_numpy(float).T]
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 11, 0] * len(tips), "line": {"width": 0}}
    names = [text for name in tips.index for text in ("", hover_text(name), "")]
    shape = {"mode": "lines+markers", "marker": heads | {"opacity": 1}, "hovertext": names, "hoverinfo": "text"}
    return line(shafts[0], shafts[1], colour, dash=dash, width=1.8) | shape


def _along(tips: Floats) -> Floats:
    """Points on the arrows' shafts."""
    return np.vstack([share * tips for share in np.linspace(0.1, 1, 10)])


def _arrow_labels(tips: pd.DataFrame, longest: int) -> list[Label]:
    names = list(tips.index)
    return _named(tips, arrow_key(names) or told_apart(names, longest))


def _named(places: pd.DataFrame, names: Sequence[str]) -> list[Label]:
    return [Label(x, y, name, of_arrow=True) for (x, y), name in zip(places.to_numpy().tolist(), names, strict=True)]
