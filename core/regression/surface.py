"""A fit seen along one or two predictors, with the others held still."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
import pandas as pd

from ..models.fit import Fit
from ..models.grids import prediction_grid
from ..models.verdict import strongest_first
from ..numerics.arrays import Floats, sample_rows
from .result import RegressionFit

MAX_LINES = 8


@dataclass(frozen=True)
class View:
    """`curve` is `predict` over the `grid` of each axis, the first axis running fastest.

    `points` holds the axes' values. For least squares each point stands `residual` above `on_surface`, so its
    distance to the surface is its true residual whatever the held predictors did to it. For a logit `on_surface`
    is the first outcome's probability, and the two add up to the position of the row's class.
    """

    axes: tuple[str, ...]
    held: dict[str, float | str]
    grid: tuple[Floats | list[str], ...]
    curve: pd.DataFrame
    points: pd.DataFrame
    on_surface: Floats
    residual: Floats
    height_at_origin: float | None


def opening_axes(fit: Fit) -> tuple[str, ...]:
    """The strongest pair that interacts, else the two strongest numbers, else a number and a category, else one.

    A number comes before a category, and otherwise they keep the model's order. Three classes leave room for one.
    """
    ranked = [fit.inputs.position(name) for name in strongest_first(fit)]
    levels = [len(variable.levels or ()) for variable in fit.inputs.variables]
    numeric, categories = [j for j in ranked if not levels[j]], [j for j in ranked if 0 < levels[j] <= MAX_LINES]
    pairs = [[j, k] for j in ranked for k in fit.design.partners(j) if k in categories]
    # A number with two values, such as a 0/1 flag, makes a poor axis while there is another.
    numeric.sort(key=lambda j: len(np.unique(fit.values[j][:1_000])) <= 2)
    if len(fit.outcomes) > 1:
        chosen = (numeric or ranked)[:1]
    elif pairs:
        chosen = pairs[0]
    else:
        chosen = [*numeric, *categories][:2] if numeric else ranked[:1]
    chosen.sort(key=lambda j: (levels[j] > 0, -levels[j], j))
    return tuple(fit.inputs.names[j] for j in chosen)


def view_fit(
    fit: Fit,
    axes: Sequence[str],
    held: Mapping[str, float | str] | None = None,
    *,
    to_origin: bool = False,
    max_points: int = 5_000,
) -> View:
    """Predictors that are neither in `axes` nor in `held` stay at their mean or commonest level."""
    to_origin &= reaches_origin(fit, axes)
    chosen = fit.inputs.select([fit.inputs.position(name) for name in axes])
    is_surface = len(axes) == 2 and not any(variable.levels for variable in chosen.variables)
    grid = prediction_grid(fit.inputs, axes, held, steps=21 if is_surface else 80, to_origin=to_origin)
    shown = sample_rows(fit.n_rows, max_points)
    places = {
        variable.name: np.array(variable.levels)[x[shown].astype(int)] if variable.levels else x[shown]
        for variable, x in zip(chosen.variables, chosen.values, strict=True)
    }
    points, cases = pd.DataFrame(places, fit.inputs.index[shown]), grid.cases
    others = (
        pd.concat([points, pd.DataFrame({name: [0.0] for name in axes})], ignore_index=True) if to_origin else points
    )
    predicted = fit.predict(pd.concat([cases, grid.with_held(others.reset_index(drop=True))], ignore_index=True))
    heights = predicted.iloc[len(cases) :, 0].to_numpy()
    on_surface = heights[: len(points)]
    return View(
        axes=tuple(axes),
        held=grid.held,
        grid=grid.ticks,
        curve=predicted.iloc[: len(cases)],
        points=points,
        on_surface=on_surface,
        residual=fit.sample.y[shown] - on_surface if fit.classes else fit.response_residuals(shown)[0],
        height_at_origin=float(heights[-1]) if to_origin else None,
    )


def numeric_axes(fit: Fit, axes: Sequence[str]) -> tuple[str, ...]:
    """The axes before the first that has levels."""
    return tuple(takewhile(lambda name: not fit.inputs.variables[fit.inputs.position(name)].levels, axes))


def reaches_origin(fit: Fit, axes: Sequence[str]) -> bool:
    """A logarithm has no value at the origin, nor a level."""
    positions = [fit.inputs.position(name) for name in axes]
    plain = all(j not in fit.design.logged and not fit.inputs.variables[j].levels for j in positions)
    return plain and bool(axes) and fit.is_linear


def tilt_steps(fit: RegressionFit, axes: Sequence[str]) -> list[float]:
    """Round steps for a lift, then for each numeric axis's tilt, of which twenty make a plainly worse fit."""
    levers = [_lever(fit, name, fit.inputs.values[fit.inputs.position(name)]) for name in axes]
    spreads = [1.0, *(np.sqrt(np.mean(lever**2)) or 1.0 for lever in levers)]
    return [float(f"{fit.y.std() / spread / 15:.1g}") for spread in spreads]


def tilt(fit: RegressionFit, view: View, lift: float, tilts: Sequence[float]) -> tuple[View, float]:
    """The view of a rival surface, raised by `lift` and tilted along the first axes, and its SSE on all rows.

    The rival has the fit's own terms, or it could beat the least SSE. So without an intercept it cannot be raised.
    """
    axes = view.axes[: len(tilts)]

    def departure(columns: Sequence[Floats]) -> Floats:
        moves = [slope * _lever(fit, name, x) for slope, name, x in zip(tilts, axes, columns, strict=True)]
        return np.asarray(np.sum(moves, axis=0) + (lift if fit.design.intercept else 0.0))

    residual = fit.rows["residual"].to_numpy() - departure([fit.inputs.values[fit.inputs.position(a)] for a in axes])
    moved = departure([view.points[name].to_numpy(float) for name in axes])
    curve = view.curve[["fit"]].add(
        departure([along.ravel() for along in np.meshgrid(*view.grid)[: len(axes)]]), axis=0
    )
    rival = replace(
        view, curve=curve, on_surface=view.on_surface + moved, residual=view.residual - moved, height_at_origin=None
    )
    return rival, float(residual**2 @ fit.weights)


def _lever(fit: RegressionFit, name: str, x: Floats) -> Floats:
    """A predictor as the model has it: logged if it is, and from its mean if there is an intercept."""
    j = fit.inputs.position(name)
    return np.asarray((np.log(x) if j in fit.design.logged else x) - fit.design.centres[j])
