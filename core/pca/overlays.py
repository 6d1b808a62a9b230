"""What is drawn on a map of the components without shaping them: other columns, and groups' ellipses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, ratio
from ..problems import InputError, listed
from ..tables.columns import as_levels, read_columns
from .rotation import Solution

ELLIPSE_LEVEL = 0.95
_MIN_ELLIPSE_ROWS = 4
_ELLIPSE_POINTS = 73


@dataclass(frozen=True, eq=False)
class Supplement:
    correlations: pd.DataFrame  # of each numeric column with the scores; cosines for uncentred data
    loadings: pd.DataFrame  # the same as a pattern, which differs only after oblimin
    centres: pd.DataFrame  # the mean scores of each level of each categorical column


def supplementary(solution: Solution, frame: pd.DataFrame, columns: Sequence[str]) -> Supplement:
    """Places other columns of the fitted table among the components, each from the rows where it has a value."""
    fit, names = solution.fit, list(solution.names)
    if active := [name for name in columns if name in fit.data.names]:
        raise InputError(f"{listed(active)} shapes the components, so it cannot be supplementary.")
    if len(frame) != fit.n_offered:
        raise InputError("Supplementary columns must come from the table that was fitted.")
    data, scores = read_columns(frame, columns)[0], solution.scores.to_numpy()
    correlations, centres = {}, {}
    for variable, values in zip(data.variables, data.values, strict=True):
        present = ~np.isnan(values[fit.rows])
        x, own = values[fit.rows][present], scores[present]
        if variable.levels is not None:
            for code, mean in pd.DataFrame(own).groupby(x.astype(int)).mean().iterrows():
                centres[f"{variable.name}: {variable.levels[code]}"] = mean.to_numpy()  # type: ignore[call-overload]
            continue
        if fit.mode != "uncentred" and len(x):
            x = x - x.mean() if np.ptp(x) else np.zeros_like(x)  # a constant's mean may be off by rounding
            own = own - own.mean(axis=0)
        correlations[variable.name] = ratio(x @ own, np.linalg.norm(x) * np.linalg.norm(own, axis=0))
    structure = pd.DataFrame.from_dict(correlations, "index", float, names).rename_axis("variable")
    return Supplement(
        correlations=structure,
        loadings=structure @ pd.DataFrame(np.linalg.inv(solution.correlations), names, names),
        centres=pd.DataFrame.from_dict(centres, "index", float, names).rename_axis("level"),
    )


def group_ellipses(points: pd.DataFrame, groups: pd.Series) -> dict[str, Floats]:
    """For each group of enough rows, the outline that holds 95% of it if it is normal: a row for each point."""
    levels, codes = as_levels(groups)
    angles = np.linspace(0, 2 * np.pi, _ELLIPSE_POINTS)
    circle, values = np.array([np.cos(angles), np.sin(angles)]), points.to_numpy()
    outlines = {}
    for code, level in enumerate(levels):
        own = values[codes == code]
        if len(own) >= _MIN_ELLIPSE_ROWS:
            variances, axes = np.linalg.eigh(np.cov(own.T))
            radius = np.sqrt(2 * special.fdtri(2, len(own) - 1, ELLIPSE_LEVEL))
            outlines[level] = own.mean(axis=0) + radius * (axes * np.sqrt(variances.clip(min=0)) @ circle).T
    return outlines
