"""What components are called, on the page and in a report."""

from collections.abc import Iterable

from core.pca.reliability import points_away
from core.pca.rotation import Solution
from core.tables.steps import ScaleMean
from pages.workspace.dataset import Dataset

REVERSED = " (reversed)"


def added_scale(data: Dataset, name: str) -> ScaleMean | None:
    return next((step for step in data.work.steps if isinstance(step, ScaleMean) and step.name == name), None)


def component_names(solution: Solution, typed: Iterable[str], data: Dataset) -> dict[str, str]:
    """Of those that the user named. One that runs against the column of its name says so wherever it appears."""
    names = {component: name.strip() for component, name in zip(solution.names, typed, strict=False) if name.strip()}
    for component, name in names.items():
        scale = added_scale(data, name)
        if scale and points_away(solution.standard_loadings[component], scale.items, scale.reverse):
            names[component] = name + REVERSED
    return names
