"""For scripts: the report's sections as text, worked out afresh by the code that makes the report."""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any


def print_sections(page: str, sections: Sequence[str], work: Mapping[str, Any]) -> None:
    """Print these tabs of a page. `work` is a table as a project holds it; its files are in the current folder."""
    # The pages import from the app's folder, which Streamlit puts on the path when it runs them.
    if (root := str(Path(__file__).parent)) not in sys.path:
        sys.path.insert(0, root)
    print(import_module("pages.controls.script_sections").sections_as_text(page, sections, work))
