"""Results kept between reruns.

Keys are digests of content and options: Streamlit's own hashing samples a large table, and misses an edit.
Only the unchanged examples are shared between visitors.
"""

import hashlib
from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from .belongings import belongings

Value = TypeVar("Value")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:24]


def remember(slot: str, key: str, compute: Callable[[], Value], *, shared: bool) -> Value:
    """A visitor holds one value for each `slot`, so a new key frees the old value."""
    if shared:
        return cast("Value", _for_everyone(slot, key, compute))
    kept = belongings().results
    if slot not in kept or kept[slot][0] != key:
        kept.pop(slot, None)
        with st.spinner("Working…", show_time=True):
            kept[slot] = (key, compute())
    return cast("Value", kept[slot][1])


@st.cache_resource(max_entries=400, show_spinner=False)
def _for_everyone(slot: str, key: str, _compute: Callable[[], object]) -> object:
    return _compute()
