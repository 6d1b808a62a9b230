"""Names beside points, placed so that none covers another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.numerics.arrays import Floats
from pages.document.formats import chart_text

from .style import GREY, Spec

# Sizes are in pixels, and a little generous.
_FONT = 13
_LETTER_WIDTH, _LINE_HEIGHT, _POINT_RADIUS = 6.6, 15, 4
_CAPITAL, _BOLD = 1.2, 1.08  # times as wide
_FIRST_WIDE_LETTER = 0x2E80  # Chinese, Japanese and Korean start here, and are twice as wide
_MAX_HIDDEN, _HIDDEN_FOR_A_RING = 6, 3
# A name is tried on rings around its point, the nearest first. All but the nearest are joined to the point by a line.
_REACHES = (6, 15, 28, 44, 64)
_TURNS = np.radians([0, 180, 90, -90, 45, -45, 135, -135, 20, -20, 160, -160])


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str  # the user's
    of_arrow: bool = False  # then it is bold, and follows the arrow outwards


def place_labels(
    labels: Sequence[Label], obstacles: Floats, clutter: Floats, scale: tuple[float, float], bounds: Floats
) -> list[Spec]:
    """Annotations for those that fit, the earlier first.

    `scale` is the fewest pixels that a unit takes, across and up. In the data's units, `obstacles` has a row for each
    point that must stay clear, `clutter` for each that had better, and `bounds` for the room's two corners.
    """
    pixels, (low, high) = np.array(scale), bounds * np.array(scale)
    centres, halves = obstacles * pixels, np.full(obstacles.shape, float(_POINT_RADIUS))
    annotations = []
    for label in labels:
        anchor = np.array([label.x, label.y]) * pixels
        half = np.array([_width(label), _LINE_HEIGHT]) / 2
        offsets = _offsets(half, np.arctan2(anchor[1], anchor[0]) if label.of_arrow else None)
        places = anchor + offsets
        covers = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        inside = (places - half >= low).all(axis=1) & (places + half <= high).all(axis=1)
        free = np.flatnonzero(inside & ~covers)
        if len(free):
            hidden = (np.abs(places[free, None] - clutter * pixels) < half).all(axis=2).sum(axis=1)
            # A place costs its rank. Hiding a few points is as bad as moving one ring further out.
            cost = free + np.minimum(hidden, _MAX_HIDDEN) * len(_TURNS) / _HIDDEN_FOR_A_RING
            best = int(free[np.argmin(cost)])
            centres, halves = np.vstack([centres, places[best]]), np.vstack([halves, half])
            annotations.append(_annotation(label, offsets[best], joined=best >= len(_TURNS)))
    return annotations


def _width(label: Label) -> float:
    width = _LETTER_WIDTH * sum(map(_relative_width, label.text))
    if label.of_arrow:
        width *= _BOLD
    # Two numbers side by side must not read as one.
    return width + (8 if label.text.isdigit() else 2)


def _relative_width(letter: str) -> float:
    if ord(letter) >= _FIRST_WIDE_LETTER:
        return 2
    return _CAPITAL if letter.isupper() else 1


def _offsets(half: Floats, outwards: float | None) -> Floats:
    """Where a box's centre might go, in order of preference."""
    turns = _TURNS if outwards is None else _TURNS[np.argsort(-np.cos(_TURNS - outwards), kind="stable")]
    directions = np.column_stack([np.cos(turns), np.sin(turns)])
    # To the side, a box is set by its near end. Straight above or below, it is centred.
    sides = np.sign(directions.round(1)) * np.where(np.abs(directions) > 0.5, half, half / 2)
    return np.vstack([sides + reach * directions for reach in _REACHES])


def _annotation(label: Label, offset: Floats, *, joined: bool) -> Spec:
    across, up = offset.round(1).tolist()
    font = {"size": _FONT, "weight": 600 if label.of_arrow else 400}
    spec = {"x": label.x, "y": label.y, "text": chart_text(label.text), "font": font, "borderpad": 0}
    spec |= {"xanchor": "center", "yanchor": "middle"}
    if not joined:
        return spec | {"showarrow": False, "xshift": across, "yshift": up}
    return spec | {"ax": across, "ay": -up, "arrowhead": 0, "arrowwidth": 0.6, "arrowcolor": GREY, "standoff": 3}
