"""The address bar. For an example it carries the whole view; for an upload, nothing of the data."""

import json
from contextlib import suppress
from typing import Any

import streamlit as st

from core.examples import EXAMPLES, load_example
from core.tables import prepare_table

from .choices import Choices, Stored
from .dataset import Changes, Dataset, stored_changes
from .preferences import preferences

_PREFERENCES = ("present", "pictures")


def open_link(page: str, own_example: str) -> None:
    """Take in the link that a visitor arrived by."""
    if st.session_state.get("arrived"):
        return
    st.session_state["arrived"] = True
    given = {name: st.query_params.get_all(name) for name in st.query_params}
    example = given.pop("example", [""])[0]
    if example not in EXAMPLES:
        example = own_example
    if example != own_example:
        st.session_state["source"] = example
    preferences().stored.update({name: given.pop(name) for name in _PREFERENCES if name in given})
    # Whatever is wrong with the text, the example opens unchanged.
    with suppress(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        changes = _well_formed(json.loads(given.pop("changes")[0]))
        prepare_table(load_example(example), **changes)
        stored_changes()[example] = changes
    Choices(f"{page}.{example}").stored.update(given)


def write_link(data: Dataset, choices: Choices) -> None:
    link: Stored = dict(preferences().stored)
    if data.file is None:
        link = {"example": [data.scope]} | choices.stored | link
        if data.changes:
            link["changes"] = [json.dumps(data.changes, ensure_ascii=False, separators=(",", ":"))]
    if link != {name: st.query_params.get_all(name) for name in st.query_params}:
        st.query_params.from_dict(link)


def _well_formed(given: Any) -> Changes:
    def finite(value: Any) -> float:
        if not abs(float(value)) < 1e50:
            raise ValueError(value)
        return float(value)

    changes = {
        "edits": [
            [int(row), str(name), v if isinstance(v, str | None) else finite(v)]
            for row, name, v in given.get("edits", [])
        ],
        "kinds": {name: str(kind) for name, kind in given.get("kinds", {}).items()},
        "levels": {name: list(map(str, levels)) for name, levels in given.get("levels", {}).items()},
        "keep": {name: list(map(str, levels)) for name, levels in given.get("keep", {}).items()},
        "ranges": {name: [finite(low), finite(high)] for name, (low, high) in given.get("ranges", {}).items()},
    }
    # A lone surrogate is valid JSON, but cannot be sent back to the browser.
    json.dumps(changes, ensure_ascii=False).encode()
    return {part: value for part, value in changes.items() if value}
