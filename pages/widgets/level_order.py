"""Setting the order of a column's levels, which then holds on every page."""

import streamlit as st

from core.tables import kind_of

from .dataset import Dataset


def order_editor(data: Dataset, name: str, label: str, hint: str) -> None:
    """The order takes effect once every level is picked."""
    levels, ordered = list(data.frame[name].cat.categories), kind_of(data.frame[name]) == "ordered"
    key = f"order.{data.key}.{name}"

    def picked() -> None:
        if len(order := st.session_state[key]) == len(levels):
            kinds, orders = data.changes.get("kinds", {}), data.changes.get("levels", {})
            data.change(kinds=kinds | {name: "ordered"}, levels=orders | {name: order})

    chosen = st.multiselect(
        label,
        levels,
        levels if ordered else [],
        key=key,
        on_change=picked,
        help=hint,
        placeholder="Pick the lowest first",
        select_all=False,
    )
    if 0 < len(chosen) < len(levels):
        st.caption(f"Pick the other {len(levels) - len(chosen)} to set the order.")
