"""Findings in words, each with the buttons that lead to its picture or its remedy."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

import streamlit as st

from core.problems import counted, listed
from core.tables.findings import Finding, find_findings
from core.tables.formulas import written_name
from core.tables.steps import AddFormula, SetKind, choose_rows
from pages.controls.page import Page
from pages.document.blocks import Block, Text
from pages.document.formats import fixed, plain_number, told_apart
from pages.render.display import show
from pages.workspace.dataset import Dataset

from .moving import open_tab
from .table import MAX_PICKED_ROWS

_IN_VIEW = 3
_LONGEST_NAME = 44  # so that a finding takes about a line on screen
Buttons = dict[str, Callable[[], None]]


def finding_blocks(data: Dataset) -> list[Block]:
    sentences = [_sentence(data, finding, finding.columns) for finding in _findings(data)]
    return [Text(sentence) for sentence in sentences or ["Nothing stands out."]]


def show_findings(page: Page) -> None:
    data = page.data
    found = page.remember("findings", data, (), lambda: _findings(data))
    if not found:
        return
    whole = st.container(key="findings", gap=None)
    first = rest = whole.container(gap=None)
    if len(found) > _IN_VIEW + 1:  # a fold would take as much room as one more
        rest = whole.expander(f"{len(found) - _IN_VIEW} more worth a look")
    for position, finding in enumerate(found):
        with (first if position < _IN_VIEW else rest).container(horizontal=True, vertical_alignment="center"):
            show([Text(_sentence(data, finding, told_apart(finding.columns, _LONGEST_NAME)), "step")])
            buttons = st.container(horizontal=True, width="content", wrap=False)
            for label, action in _buttons(page, finding).items():
                buttons.button(label, f"finding.{position}.{label}", on_click=action, type="tertiary")


def _findings(data: Dataset) -> list[Finding]:
    return find_findings(data.frame, data.profile, repeats_meant=data.prepared.repeats_rows)


def _sentence(data: Dataset, finding: Finding, column_names: Sequence[str]) -> str:
    names, count = listed(column_names, 3), len(finding.rows)
    match finding.code:
        case "outlier":
            far, others = plain_number(finding.size, 6), " to ".join(plain_number(end) for end in finding.others)
            if count == 1:
                row = data.prepared.rows[finding.rows[0]] + 1
                return f"{names} is {far} in row {row:,}, while the rest run from {others}."
            return f"{names} has {count:,} values as far out as {far}, while the rest run from {others}."
        case "repeated_rows":
            return f"{counted(count, 'row repeats', 'rows repeat')} an earlier row in every column."
        case "near_copy":
            return f"{names} are nearly copies (r = {fixed(finding.size, 3)}), so a model needs only one."
        case "gaps_together":
            return f"{names} have their gaps together, in {counted(count, 'row')}."
        case "skew":
            side = "high" if finding.size > 0 else "low"
            return f"{names} has a long tail of {side} values (skewness {fixed(finding.size, 1)})."
        case _:
            assert_never(finding.code)


def _buttons(page: Page, finding: Finding) -> Buttons:
    rows, name = page.data.prepared.rows[finding.rows], next(iter(finding.columns), "")
    in_table = partial(open_tab, page, "table", rows=rows[:MAX_PICKED_ROWS].tolist(), first_row=None)
    picture = partial(open_tab, page, "plot", plot="distribution", plot_x=name)

    def leave_out() -> None:
        page.add_step(choose_rows(page.data.raw, rows, keep=False))

    match finding.code:
        case "outlier":
            return {"Plot": picture, "Correct": in_table, "Leave out": leave_out}
        case "repeated_rows":
            return {"Show the rows": in_table, "Leave out": leave_out}
        case "near_copy":
            second = finding.columns[1]
            return {
                "Plot": partial(open_tab, page, "plot", plot="pair", plot_x=name, plot_y=second),
                "Set the second aside": partial(page.add_step, SetKind((second,), "label")),
            }
        case "gaps_together":
            return {"Show the rows": in_table}
        case "skew" if finding.log_helps:
            logarithm = AddFormula(f"log({name})", f"log({written_name(name)})")
            return {"Plot": picture, "Add its logarithm": partial(page.add_step, logarithm)}
        case _:
            return {"Plot": picture}
