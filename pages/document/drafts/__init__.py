"""Paragraphs of methods and results, drafted for the user to edit. `core` decides all that they claim."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ..analysis import Analysis
from .common import Draft


def draft(analysis: Analysis[Any], view: Mapping[str, Any]) -> Draft:
    """Each page has a module here, which is imported only if the report has that page."""
    drafted: Draft = import_module(f"{__name__}.{analysis.page}").draft(analysis, view)
    return drafted
