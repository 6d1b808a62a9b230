"""A fit seen along one or two predictors, with the others held still."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, sample_rows
from .result import RegressionFit


@dataclass(frozen=True)
class View:
    """`curve` is `predict` over the `grid` of each axis, the first axis running fastest.

    `points` holds the axes' values. Each point stands `residual` above `on_surface`, so its distance
    to the surface is its true residual whatever the held predictors did to it.
    """

    axes: tuple[str, ...]
    held: dict[str, float | str]
    grid: tuple[Floats | list[str], ...]
    curve: pd.DataFrame
    points: pd.DataFrame
    on_surface: Floats
    residual: Floats
    height_at_origin: float | None


def view_fit(
    fit: RegressionFit,
    axes: Sequence[str],
    held: Mapping[str, float | str] | None = None,
    *,
    to_origin: bool = False,
    max_points: int = 5_000,
) -> View:
    """Predictors that are neither in `axes` nor in `held` stay at their mean or commonest level."""
    still = fit.inputs.held_still(axes, held)
    positions = [fit.inputs.position(name) for name in axes]
    shown = sample_rows(fit.n_rows, max_points)
    # A logarithm has no value at the origin, nor a level.
    to_origin &= all(j not in fit.design.logged and not fit.inputs.variables[j].levels for j in positions)
    grid: list[Floats | list[str]] = []
    points = pd.DataFrame(index=fit.inputs.index[shown])
    for name, j in zip(axes, positions, strict=True):
        x, levels = fit.inputs.values[j], fit.inputs.variables[j].levels
        low, high = (min(x.min(), 0), max(x.max(), 0)) if to_origin else (x.min(), x.max())
        grid.append(list(levels) if levels else np.linspace(low, high, 80 if len(axes) == 1 else 21))
        points[name] = np.array(levels)[x[shown].astype(int)] if levels else x[shown]
    mesh = pd.DataFrame({name: along.ravel() for name, along in zip(axes, np.meshgrid(*grid), strict=True)})
    origin = pd.DataFrame({name: [0.0] for name in axes} if to_origin else {})
    cases = pd.concat([mesh, points, origin], ignore_index=True)
    predicted = fit.predict(pd.concat([cases, pd.DataFrame(still, index=cases.index)], axis=1))
    heights = predicted["fit"].to_numpy()
    return View(
        tuple(axes),
        still,
        tuple(grid),
        predicted.iloc[: len(mesh)],
        points,
        on_surface=heights[len(mesh) : len(mesh) + len(points)],
        residual=fit.rows["residual"].to_numpy()[shown],
        height_at_origin=float(heights[-1]) if to_origin else None,
    )


def tilt_steps(fit: RegressionFit, axes: Sequence[str]) -> list[float]:
    """Round steps for a lift, then for each axis's tilt, of which twenty make a plainly worse fit."""
    spreads = [1.0, *(fit.inputs.values[fit.inputs.position(name)].std() or 1.0 for name in axes)]
    return [float(f"{fit.y.std() / spread / 15:.1g}") for spread in spreads]


def tilt(fit: RegressionFit, view: View, lift: float, tilts: Sequence[float]) -> tuple[View, float]:
    """The view of a rival surface, raised by `lift` and tilted about the axes' means, and its SSE on all rows."""

    def departure(columns: Sequence[Floats]) -> Floats:
        means = [fit.inputs.values[fit.inputs.position(name)].mean() for name in view.axes]
        return np.asarray(lift + sum(t * (x - mean) for t, x, mean in zip(tilts, columns, means, strict=True)))

    residual = fit.rows["residual"].to_numpy() - departure(
        [fit.inputs.values[fit.inputs.position(a)] for a in view.axes]
    )
    moved = departure([view.points[name].to_numpy(float) for name in view.axes])
    curve = view.curve[["fit"]].add(departure([along.ravel() for along in np.meshgrid(*view.grid)]), axis=0)
    rival = View(
        view.axes, view.held, view.grid, curve, view.points, view.on_surface + moved, view.residual - moved, None
    )
    return rival, float(residual @ residual)
