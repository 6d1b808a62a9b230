"""A guided walk through a teaching example. It has a copy of the table and the choices to itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from pages.document.blocks import Formula, Text
from pages.render.display import show
from pages.workspace.state import TableWork, Workspace, lesson_id

from .binder import bind
from .failures import showing_failures
from .page import Page
from .session import change, current_visitor


@dataclass(frozen=True)
class LessonStep:
    title: str
    idea: str
    formula: str
    view: Callable[[Page], None]  # it fits what it needs, so that a failure leaves the lesson's buttons
    on_own_table: str | None = None  # the idea without the example's story; None if it fits no other table


def step_for_any_table(title: str, idea: str, formula: str, view: Callable[[Page], None]) -> LessonStep:
    return LessonStep(title, idea, formula, view, on_own_table=idea)


def show_lesson(page: Page, steps: Sequence[LessonStep]) -> bool:
    """Whether the lesson is open. If not, the title bar offers it."""
    workspace = current_visitor().workspace
    at = workspace.view.lessons.get(page.name)
    if at is None:
        hint = "A guided walk through this page's teaching example."
        page.actions.button("Lesson", on_click=_start, args=(page.name,), help=hint)
        return False
    on_own_table = page.data.work.example != workspace.own_example(page.name)
    fitting = [number for number, step in enumerate(steps, 1) if step.on_own_table or not on_own_table]
    if at not in fitting:
        _go(page.name, _nearest(fitting, at) if 1 <= at <= len(steps) else None)
        st.rerun()

    if any(step.on_own_table for step in steps):
        _table_switch(page, on_own_table=on_own_table)
    _buttons(page, fitting, at)
    step = steps[at - 1]
    words, formula = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.header(f"{fitting.index(at) + 1} of {len(fitting)}: {step.title}", anchor=False)
        show([Text(str(step.on_own_table) if on_own_table else step.idea)])
    with formula:
        show([Formula(step.formula)])
    with showing_failures():
        step.view(page)
    return True


def _nearest(fitting: list[int], at: int) -> int | None:
    """The next step that fits the table, or else the last that does."""
    later = [number for number in fitting if number > at]
    return later[0] if later else max(fitting, default=None)


def _buttons(page: Page, fitting: list[int], at: int) -> None:
    def move(by: int) -> None:
        """From the latest step, as a clicker can be pressed again before the page has answered."""
        latest = current_visitor().workspace.view.lessons.get(page.name)
        if latest in fitting and 0 <= (position := fitting.index(latest) + by) < len(fitting):
            _go(page.name, fitting[position])

    page.actions.button("Back", "lesson-back", on_click=move, args=(-1,), disabled=at == fitting[0])
    page.actions.button("Next", "lesson-next", on_click=move, args=(1,), disabled=at == fitting[-1], type="primary")
    page.actions.button("Leave the lesson", on_click=_go, args=(page.name, None))


def _table_switch(page: Page, *, on_own_table: bool) -> None:
    workspace = current_visitor().workspace
    example, own = _example(workspace, page.name), workspace.table(workspace.current)
    if own is None or own.id == example.example:
        return

    def switched(to_own: bool) -> None:
        change("The lesson's table", lambda latest: latest.with_lesson_on(page.name, own if to_own else example))

    hint = "Run the lesson on a copy of your table and model."
    page.actions.toggle("My table", help=hint, **bind("lesson table", on_own_table, switched))


def _example(workspace: Workspace, page: str) -> TableWork:
    return TableWork(lesson_id(page), example=workspace.own_example(page))


def _start(page: str) -> None:
    def afresh(workspace: Workspace) -> Workspace:
        if workspace.table(lesson_id(page)) is not None:
            workspace = workspace.with_table(_example(workspace, page))
        return workspace.at_step(page, 1)

    change("Starting the lesson afresh", afresh)


def _go(page: str, step: int | None) -> None:
    change("", lambda workspace: workspace.at_step(page, step))
