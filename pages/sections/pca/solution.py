"""The kept components as the user has them: how many, how rotated, and under what names. Every tab follows these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.numerics.arrays import Floats
from core.pca.retention import suggested_keep
from core.pca.rotation import Method, Solution, can_rotate, rotate
from pages.controls.pickers import MAX_COLOURS
from pages.document.analysis import once_a_fit
from pages.document.component_names import component_names
from pages.document.formats import percent
from pages.workspace.options import Each, Fixed, MultiSelect, Option, Select, Switch, Whole, Words, option

from .sidebar import Pca

_ROTATIONS = {"none": "None", "varimax": "Varimax", "oblimin": "Oblimin"}
_ROTATION_HELP = (
    "Rotation makes each variable load on few components. Varimax keeps the components uncorrelated. "
    "Oblimin lets them correlate, as traits usually do."
)
_MAX_NAMED = 30
_MAX_AXES = 30

best_keep = once_a_fit(suggested_keep)
# A fit's rotations, by the number kept and the method. A whole solution would keep its fit alive, so only its
# turn and names are stored.
_turns = once_a_fit(lambda _: dict[tuple[int, Method], tuple[Floats, tuple[str, ...]]]())


def _keep(analysis: Pca, _: object) -> Option:
    fit, opening = analysis.result, analysis.data.opening("pca")
    as_opened = fit.data.names == opening.get("columns") and fit.mode == opening.get("mode", "correlation")
    usual = opening["keep"] if as_opened and "keep" in opening else best_keep(fit)
    return Whole("Components to keep", 1, fit.rank, usual, style="box")


def _rotation(_: Pca, chosen: "RotationOptions") -> Option:
    if not can_rotate(chosen.keep):
        return Fixed("none")
    return Select("Rotation", _ROTATIONS, "varimax" if chosen.varimax else "none", help=_ROTATION_HELP)


@dataclass(frozen=True)
class KeepOptions:
    keep: int = option(_keep)


@dataclass(frozen=True)
class RotationOptions(KeepOptions):
    varimax: bool = option(Switch("Varimax"))  # a link's short way of choosing it, with no widget
    rotation: Method = option(_rotation)


def _names(analysis: Pca, chosen: RotationOptions) -> Option:
    solution, stored = unnamed(analysis, chosen), analysis.data.choices(analysis.page)
    boxes: dict[str, Option] = {}
    for component, keys in component_keys(solution).items():
        earlier = next((stored[f"name.{key}"] for key in keys if f"name.{key}" in stored), "")
        boxes[keys[0]] = Words(f"Name of {component}", str(earlier), placeholder=component)
    return Each(boxes)


@dataclass(frozen=True)
class SolutionOptions(RotationOptions):
    names: dict[str, str] = option(_names, name="name")


def component_keys(solution: Solution) -> dict[str, list[str]]:
    """What each component's choices are stored under, the first for saving and all for finding.

    Keeping one more renumbers the rotated components, so these go by their own variables, the strongest first.
    """
    keys: dict[str, list[str]] = {component: [] for component in solution.names[:_MAX_NAMED]}
    if solution.method != "none":
        loadings = solution.standard_loadings.iloc[solution.sorted_variables]
        for variable, home in zip(loadings.index.tolist(), np.abs(loadings.to_numpy()).argmax(axis=1), strict=True):
            keys[solution.names[home]].append(variable)
    return {component: own or [component] for component, own in keys.items()}


def unnamed(analysis: Pca, options: RotationOptions) -> Solution:
    fit, wanted = analysis.result, (options.keep, options.rotation)
    known = _turns(fit)
    if wanted not in known:
        found = rotate(fit, *wanted)
        known[wanted] = found.turn, found.names
    turn, names = known[wanted]
    return Solution(fit=fit, method=options.rotation, turn=turn, names=names)


def given_names(analysis: Pca, options: SolutionOptions) -> dict[str, str]:
    return component_names(unnamed(analysis, options), options.names.values(), analysis.data)


def solve(analysis: Pca, options: SolutionOptions) -> Solution:
    return unnamed(analysis, options).named(given_names(analysis, options))


def for_maps(analysis: Pca, options: SolutionOptions) -> Solution:
    """Unrotated components do not depend on how many are kept, so a map may show those left out too."""
    if options.rotation != "none":
        return solve(analysis, options)
    count = max(options.keep, min(analysis.result.rank, _MAX_AXES))
    return rotate(analysis.result, count, "none").named(given_names(analysis, options))


def axis_option(label: str, analysis: Pca, chosen: Any, taken: Sequence[str | None] = ()) -> Option:
    """A component is stored by its place, as PC1, PC2…, whatever its rotation and its name."""
    places = {f"PC{k + 1}": name for k, name in enumerate(for_maps(analysis, chosen).names)}
    free = {place: name for place, name in places.items() if place not in taken}
    return Select(label, free) if free and len(places) > 1 else Fixed()


def on_axes(solution: Solution, *places: str | None) -> list[str]:
    return [solution.names[int(place.removeprefix("PC")) - 1] for place in places if place]


def axis_titles(solution: Solution, components: Sequence[str]) -> list[str]:
    return [f"{name} ({percent(solution.variance['share'][name])})" for name in components]


def supplementary_option(analysis: Pca, _: object) -> Option:
    profile, active = analysis.data.profile, set(analysis.result.data.names)
    too_many = {name for name in profile.categorical if profile.distinct[name] > MAX_COLOURS}
    others = [name for name in profile.usable if name not in active and name not in too_many]
    hint = "Columns to draw that do not shape the components."
    return MultiSelect("Supplementary", others, help=hint) if others else Fixed([])
