"""A guided walk through a teaching example. It has a copy of the table and the choices to itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from pages.document.blocks import Formula, Text
from pages.render.display import show
from pages.workspace.state import TableWork, Workspace, lesson_id

from .frame import showing_failures
from .page import Page
from .session import change, current_visitor


@dataclass(frozen=True)
class LessonStep:
    title: str
    idea: str
    formula: str
    view: Callable[[Page], None]  # it fits what it needs, so that a failure leaves the lesson's buttons


def show_lesson(page: Page, steps: Sequence[LessonStep]) -> bool:
    """Whether the lesson is open. If not, the title bar offers it."""
    at = current_visitor().workspace.view.lessons.get(page.name)
    if at is None:
        hint = "A guided walk through this page's teaching example."
        page.actions.button("Lesson", on_click=_start, args=(page.name,), help=hint)
        return False
    if not 1 <= at <= len(steps):
        _go(page.name, None)
        st.rerun()

    page.actions.button("Back", on_click=_go, args=(page.name, at - 1), disabled=at == 1)
    page.actions.button("Next", on_click=_go, args=(page.name, at + 1), disabled=at == len(steps), type="primary")
    page.actions.button("Leave the lesson", on_click=_go, args=(page.name, None))
    step = steps[at - 1]
    words, formula = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.header(f"{at} of {len(steps)}: {step.title}", anchor=False)
        show([Text(step.idea)])
    with formula:
        show([Formula(step.formula)])
    with showing_failures():
        step.view(page)
    return True


def _start(page: str) -> None:
    def afresh(workspace: Workspace) -> Workspace:
        if workspace.table(lesson_id(page)) is not None:
            workspace = workspace.with_table(TableWork(lesson_id(page), example=workspace.own_example(page)))
        return workspace.at_step(page, 1)

    change("Starting the lesson afresh", afresh)


def _go(page: str, step: int | None) -> None:
    change("", lambda workspace: workspace.at_step(page, step))
