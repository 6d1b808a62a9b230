"""R that gives a page's numbers, and the table that it reads."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ..analysis import Analysis
from .table import RScript


def r_script(analysis: Analysis[Any], view: Mapping[str, Any]) -> RScript:
    """Each page has a module here, so that no page waits for another's libraries."""
    script: RScript = import_module(f"{__name__}.{analysis.page}").script(analysis, view)
    return script
