"""New cases that are typed into a grid. They are kept by column name, so they outlast a change of the model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from msgspec.structs import replace

from core.tables import Notation
from core.tables.columns import Columns, level_name
from pages.workspace.dataset import digest
from pages.workspace.state import Case

from .binder import bind_afresh
from .editors import comma_columns, grid
from .page import Page
from .session import change_table


def typed_frame(cases: Sequence[Case], inputs: Columns) -> pd.DataFrame:
    columns: dict[str, Any] = {}
    for variable in inputs.variables:
        cells = pd.Series([case.get(variable.name, inputs.typical[variable.name]) for case in cases], dtype=object)
        if variable.levels:
            # A level that a filter has since emptied stays as typed, and its case gets a note.
            texts = cells.map(level_name, na_action="ignore")
            columns[variable.name] = pd.Categorical(texts, list(dict.fromkeys([*variable.levels, *texts.dropna()])))
        else:
            columns[variable.name] = Notation().to_numbers(cells, variable.name)[0]
    return pd.DataFrame(columns, pd.RangeIndex(len(cases)))


def typing_grid(page: Page, inputs: Columns) -> None:
    work, names = page.data.work, inputs.names
    commas = comma_columns(page.data, [variable.name for variable in inputs.variables if not variable.levels])
    name = f"cases.{work.id}.{digest(inputs.variables, inputs.typical)}"
    # The grid reports its changes against the cases that it first showed, so those stay while it does.
    start = work.cases.typed

    def holds(token: tuple[tuple[Case, ...], tuple[Case, ...]]) -> bool:
        nonlocal start
        first_shown, expected = token
        if expected == work.cases.typed:
            start = first_shown
        return expected == work.cases.typed

    def edited(state: dict[str, Any]) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
        def by_name(cells: dict[str, Any]) -> Case:
            typed = {names[int(position)]: value for position, value in cells.items() if position.isdigit()}
            return {name: _number(value) if name in commas else value for name, value in typed.items()}

        kept = [
            {**case, **by_name(state["edited_rows"].get(row, {}))}
            for row, case in enumerate(start)
            if row not in state["deleted_rows"]
        ]
        added = [{**dict.fromkeys(names), **by_name(cells)} for cells in state["added_rows"]]
        typed = (*kept, *added)
        change_table("Typing a case", work, lambda latest: replace(latest, cases=replace(latest.cases, typed=typed)))
        return start, typed

    tie = bind_afresh(name, holds, edited)
    shown = page.remember("typed cases", page.data, (name, start), lambda: typed_frame(start, inputs))
    st.data_editor(**grid(shown, commas=commas), num_rows="dynamic", hide_index=True, **tie)
    st.caption("A case starts at the means and commonest levels. Click the empty row to add another.")


def _number(typed: str | None) -> float | None:
    """A word is a gap, which the case's note then names."""
    (value,), _ = Notation(decimal=",").to_numbers(pd.Series([typed], dtype=object), "")
    return float(value) if np.isfinite(value) else None
