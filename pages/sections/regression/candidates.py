"""The columns outside a model that would add most to it."""

import pandas as pd
import streamlit as st

from core.models.improvements import candidate_columns, significant_rows
from core.problems import counted, quoted
from core.tables.lineage import made_from
from core.tables.opening import regression_predictors
from pages.controls.page import Page
from pages.document.blocks import Block, Table
from pages.document.escaping import markdown
from pages.document.formats import shortened
from pages.render.display import show

from .sidebar import Regression

_MAX_BUTTONS = 4  # a row of them


def searched_columns(analysis: Regression) -> list[str]:
    """Those that a page might open with, but for the model's own and any that hold something of the response."""
    fit, data = analysis.result, analysis.data
    left_out = regression_predictors(data.profile, fit.response).left_out
    barred = {name for name, reason in left_out.items() if reason == "copy"} | made_from(data.frame, fit.response)
    barred |= {fit.response, *fit.inputs.names, *(analysis.call.arguments[role] for role in ("groups", "weights"))}
    return [name for name in data.profile.sensible if name not in barred]


def _candidates(analysis: Regression) -> pd.DataFrame:
    return candidate_columns(analysis.result, analysis.data.frame, searched_columns(analysis))


def candidate_blocks(analysis: Regression) -> list[Block]:
    return _blocks(analysis, _candidates(analysis))


def _blocks(analysis: Regression, table: pd.DataFrame) -> list[Block]:
    if table.empty:
        return []
    searched, found = counted(len(searched_columns(analysis)), "column"), significant_rows(table)
    said = (
        f"Marked columns are clear of chance, allowing for a search of {searched}."
        if found
        else f"Chance alone could give any of these in a search of {searched}."
    )
    marked = [place for place, name in enumerate(table.index) if name in found]
    remark = "Once a column is picked from this list, quote its adjusted p-value from here."
    return [Table("Columns that would add most", table, f"{said} {remark}", marked=marked)]


def draw_candidates(page: Page, analysis: Regression) -> None:
    table = page.remember("candidates", analysis, (), lambda: _candidates(analysis))
    show(_blocks(analysis, table))
    with st.container(horizontal=True):
        for n, name in enumerate(table.index[:_MAX_BUTTONS]):
            label, predictors = f"Add {quoted(shortened(name, 24))}", [*analysis.result.inputs.names, name]
            st.button(
                markdown(label), f"add.{n}", on_click=page.choose, args=(label,), kwargs={"predictors": predictors}
            )
