"""Sample after sample from one model. In each chart only the last traces change, by the frames beside it."""

from typing import Any

import numpy as np

from core.numerics.arrays import Floats
from core.regression.sampling import Samples
from core.regression.surface import View
from pages.document.formats import shortened, told_apart

from .facing import facing_scene
from .fits import line_through, surface_traces
from .style import BLUE, GREY, ORANGE, RED, SKY, Figure, axis, figure, line, points, strokes

Frames = list[dict[str, list[Any]]]

_BIN_EDGES = np.linspace(-4, 4, 17)  # in standard errors


def wobbling_fit(view: View, surfaces: Floats, errors: Floats, response: str, height: int) -> tuple[Figure, Frames]:
    """The true plane or line in grey, and each sample's points and fit. `surfaces` is over the view's grid."""
    mesh = [along.astype(float) for along in np.meshgrid(*view.grid)]

    def threads(values: Floats) -> Floats:
        if len(mesh) == 1:
            return strokes(values[None])
        on_grid = values.reshape(mesh[0].shape)
        return strokes(np.vstack([on_grid[::10], on_grid.T[::10]]))

    place = [view.points[name].to_numpy(float) for name in view.axes]
    fits, heights = np.array([threads(surface) for surface in surfaces]), view.on_surface + errors
    moving = [
        line_through([*map(threads, mesh), fits[0]], ORANGE, 2 + len(mesh)),
        points([*place, heights[0]], [""] * heights.shape[1], BLUE),
    ]
    upright, everything = "xyz"[len(mesh)], np.append(fits, heights)
    frames, limits = [{upright: _sent(fits)}, {upright: _sent(heights)}], [np.nanmin(everything), np.nanmax(everything)]
    if len(place) == 2:
        layout = facing_scene(view, told_apart([*view.axes, response], 16))
        layout["zaxis"]["range"] = limits
        margin = {"l": 0, "r": 0, "t": 0, "b": 0}
        return figure([surface_traces(view, GREY)[0], *moving], height, scene=layout, margin=margin), frames
    truth = line(view.grid[0], view.curve["fit"].to_numpy(), GREY, dash="dash")
    yaxis = axis(response, range=limits, zeroline=False)
    return figure([truth, *moving], height, xaxis=axis(view.axes[0], zeroline=False), yaxis=yaxis), frames


def growing_histogram(samples: Samples, term: int, label: str, height: int) -> tuple[Figure, Frames]:
    """The estimates so far, under the normal curve that all of them should fill."""
    truth, error, estimates = samples.fit.solution.estimates[term], samples.true_error(term), samples.estimates(term)
    bins = np.digitize((estimates - truth) / error, _BIN_EDGES[1:-1])
    counts, width = np.eye(len(_BIN_EDGES) - 1, dtype=int)[bins].cumsum(axis=0), _BIN_EDGES[1] - _BIN_EDGES[0]
    z = np.linspace(_BIN_EDGES[0], _BIN_EDGES[-1], 81)
    curve = len(estimates) * width * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    bars = {
        "type": "bar",
        "x": truth + error * (_BIN_EDGES[:-1] + width / 2),
        "y": counts[0],
        "marker": {"color": SKY},
        "hoverinfo": "y",
        "showlegend": False,
    }
    traces = [line(truth + error * z, curve, GREY, "From σ²(X′X)⁻¹", hoverinfo="skip"), bars]
    yaxis = axis("Samples", range=[0, 1.05 * max(curve.max(), counts.max())])
    xaxis = axis(shortened(label, 24), zeroline=False)
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis, showlegend=True, bargap=0.08), [{"y": counts.tolist()}]


def stacked_intervals(samples: Samples, term: int, label: str, height: int) -> tuple[Figure, Frames]:
    """An interval for each sample so far. Those that miss the truth are red."""
    truth, estimates, margins = samples.fit.solution.estimates[term], samples.estimates(term), samples.margins(term)
    count, reach = len(estimates), 1.05 * (np.abs(estimates - truth) + margins).max()
    lengths = np.tril(np.tile(2 * margins, (count, 1)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": estimates - margins,
        "x": lengths[0],
        "y": np.arange(1, count + 1),
        "marker": {"color": [SKY if covers else RED for covers in samples.covers(term)], "line": {"width": 0}},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    traces = [line([truth, truth], [0, count + 1], GREY, "The truth", hoverinfo="skip"), bars]
    xaxis = axis(shortened(label, 24), range=[truth - reach, truth + reach], zeroline=False)
    layout = {"xaxis": xaxis, "yaxis": axis("Sample", range=[0, count + 1]), "showlegend": True}
    return figure(traces, height, **layout), [{"x": _sent(lengths)}]


def _sent(frames: Floats) -> list[Any]:
    """No more digits than a chart can show, as there are a hundred frames to send."""
    return [[None if np.isnan(value) else float(f"{value:.7g}") for value in frame] for frame in frames]
