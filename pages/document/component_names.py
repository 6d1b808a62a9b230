"""What components are called, on the page and in a report."""

from collections.abc import Iterable

from core.pca.reliability import points_away
from core.pca.rotation import Solution
from core.tables.steps import ScaleMean
from pages.workspace.dataset import Dataset


def added_scale(data: Dataset, name: str) -> ScaleMean | None:
    return next((step for step in data.work.steps if isinstance(step, ScaleMean) and step.name == name), None)


def typed_names(solution: Solution, typed: Iterable[str]) -> dict[str, str]:
    """By component, for those that the user named."""
    return {component: name.strip() for component, name in zip(solution.names, typed, strict=False) if name.strip()}


def component_names(solution: Solution, typed: Iterable[str], data: Dataset) -> dict[str, str]:
    """The same, but one that runs against the column of its name says so wherever it appears."""
    names = typed_names(solution, typed)
    for component, name in names.items():
        scale = added_scale(data, name)
        if scale and points_away(solution.standard_loadings[component], scale.items, scale.reverse):
            names[component] = f"{name} (reversed)"
    return names
