"""Cases along one or two predictors, with the others held still, for drawing any model's predictions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from ..tables.columns import Columns


@dataclass(frozen=True)
class Grid:
    """`ticks` holds each axis's levels or numbers. In `cases`, the first axis runs fastest."""

    axes: tuple[str, ...]
    ticks: tuple[Floats | list[str], ...]
    held: dict[str, float | str]

    @property
    def cases(self) -> pd.DataFrame:
        mesh = np.meshgrid(*self.ticks)
        places = {name: along.ravel() for name, along in zip(self.axes, mesh, strict=True)}
        return self.with_held(pd.DataFrame(places, index=range(prod(map(len, self.ticks)))))

    def with_held(self, places: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([places, pd.DataFrame(self.held, index=places.index)], axis=1)


def prediction_grid(
    inputs: Columns,
    axes: Sequence[str],
    held: Mapping[str, float | str] | None = None,
    *,
    steps: int,
    to_origin: bool = False,
) -> Grid:
    """Predictors that are neither in `axes` nor in `held` stay at their mean or commonest level."""
    ticks: list[Floats | list[str]] = []
    for j in map(inputs.position, axes):
        if levels := inputs.variables[j].levels:
            ticks.append(list(levels))
            continue
        low, high = float(np.nanmin(inputs.values[j])), float(np.nanmax(inputs.values[j]))
        if to_origin:
            low, high = min(low, 0.0), max(high, 0.0)
        ticks.append(np.linspace(low, high, steps))
    return Grid(tuple(axes), tuple(ticks), inputs.held_still(axes, held))
