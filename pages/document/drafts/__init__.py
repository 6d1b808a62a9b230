"""Paragraphs of methods and results, drafted for the user to edit. `core` decides all that they claim."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from core.tables.steps import Filter
from pages.workspace.dataset import Dataset

from ..analysis import Analysis
from .common import Draft


def draft(analysis: Analysis[Any], view: Mapping[str, Any]) -> Draft:
    """Each page has a module here, which is imported only if the report has that page."""
    drafted: Draft = import_module(f"{__name__}.{analysis.page}").draft(analysis, view)
    return replace(drafted, methods=" ".join([*_filters(analysis.data), drafted.methods]))


def _filters(data: Dataset) -> list[str]:
    if not (filters := [step.describe() for step in data.prepared.applied if isinstance(step, Filter)]):
        return []
    return [f"We kept {len(data.prepared.kept_rows):,} of the file's {len(data.raw):,} rows ({'; '.join(filters)})."]
