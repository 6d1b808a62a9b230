"""The methods and results of principal components."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from core.pca import PcaFit
from core.pca.reliability import cronbach
from core.pca.rotation import rotate
from core.problems import InputError, counted, listed, quoted
from core.tables.steps import ScaleMean

from ..analysis import Analysis
from ..component_names import component_names
from ..formats import fixed, number, percent
from .common import MAX_NAMED, Draft, rows_used

_MATRICES = {"correlation": "correlation matrix", "covariance": "covariance matrix", "uncentred": "uncentred values"}
_ROTATIONS = {"varimax": "varimax", "oblimin": "direct oblimin"}
_MAX_COMPONENTS, _LEADERS = 5, 3


def draft(analysis: Analysis[PcaFit], view: Mapping[str, Any]) -> Draft:
    fit, keep, rotation = analysis.result, view["keep"], view.get("rotation", "none")
    whole = "scatter about the origin" if fit.mode == "uncentred" else "variance"
    columns = listed(fit.data.names, MAX_NAMED)
    if len(fit.data.names) > MAX_NAMED:
        columns = f"{len(fit.data.names):,} columns ({listed(fit.data.names, _LEADERS)})"
    methods = [
        f"We took the principal components of the {_MATRICES[fit.mode]} of {columns}, using "
        f"{rows_used(fit.n_rows, len(analysis.data.frame))}.",
        *map(str, fit.notices),
        f"We kept {counted(keep, 'component')} of {fit.rank:,}.",
    ]
    solution = rotate(fit, keep, rotation)
    solution = solution.named(component_names(solution, view.get("names", {}).values(), analysis.data))
    if solution.method != "none":
        methods.append(f"They were rotated by {_ROTATIONS[solution.method]}, with Kaiser's normalisation.")
    held = percent(fit.components["cumulative"].iloc[keep - 1])
    kept = "component" if keep == 1 else counted(keep, "component")
    results = [f"The {kept} that we kept held {held} of the {whole}."]
    for name in solution.names[:_MAX_COMPONENTS]:
        loadings = solution.loadings[name]
        leaders = loadings.abs().nlargest(_LEADERS).index
        sizes = [fixed(size, 2) if fit.mode == "correlation" else number(size) for size in loadings[leaders]]
        share = "" if keep == 1 else f" held {percent(solution.variance['share'][name])}, and"
        results.append(f"{name}{share} loaded most on {listed(leaders)} ({'; '.join(sizes)}).")
    return Draft(methods=" ".join(methods), results=" ".join([*results, *_scales(analysis)]))


def _scales(analysis: Analysis[PcaFit]) -> list[str]:
    """Those that the user made of these columns."""
    said = []
    for step in analysis.data.prepared.applied:
        if isinstance(step, ScaleMean) and set(step.items) <= set(analysis.result.data.names):
            with suppress(InputError):
                alpha = fixed(cronbach(analysis.data.frame, step.items, reverse=step.reverse).alpha, 2)
                said.append(f"The scale {quoted(step.name)}, of {len(step.items)} items, had Cronbach's α = {alpha}.")
    return said
