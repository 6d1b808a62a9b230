"""Expanders and popovers whose contents are drawn only while they are open. Every widget slows every rerun."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Opener = Callable[[str], DeltaGenerator | None]


def open_expander(label: str, which: str = "") -> DeltaGenerator | None:
    """None while it is closed. `which` tells apart two with one label."""
    return _if_open(st.expander(label, key=f"fold.{label}{which}", on_change="rerun"))


def open_popover(label: str, place: Any = st, **look: Any) -> DeltaGenerator | None:
    """None while it is closed."""
    return _if_open(place.popover(label, key=f"fold.{label}", on_change="rerun", **look))


def _if_open(fold: Any) -> DeltaGenerator | None:
    return fold if fold.open else None
