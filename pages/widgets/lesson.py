"""A guided walk through a teaching example."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from .blocks import Formula, Text
from .choices import Choices
from .display import show
from .page import Page, use_teaching_examples

_MAX_STEPS = 7


@dataclass(frozen=True)
class Step:
    title: str
    idea: str
    formula: str
    view: Callable[[], None]


def in_lesson(page: Page) -> bool:
    """Whether the lesson is open. If not, the title bar offers it."""
    if page.data.scope == page.example and page.choices.whole_value("step", 1, _MAX_STEPS, 0):
        return True

    def start() -> None:
        if page.data.scope != page.example:
            st.session_state["before_lesson"] = st.session_state["source"]
            use_teaching_examples()
        Choices(f"{page.name}.{page.example}").save("step", 1)

    page.actions.button("Lesson", on_click=start, help="A guided walk through this page's teaching example.")
    return False


def teach(page: Page, steps: Sequence[Step]) -> None:
    at = page.choices.whole_value("step", 1, len(steps), 1)

    def leave() -> None:
        page.choices.forget("step")
        if "before_lesson" in st.session_state:
            st.session_state["source"] = st.session_state.pop("before_lesson")

    page.actions.button("Back", on_click=page.choices.save, args=("step", at - 1), disabled=at == 1)
    page.actions.button(
        "Next", on_click=page.choices.save, args=("step", at + 1), disabled=at == len(steps), type="primary"
    )
    page.actions.button("Leave the lesson", on_click=leave)
    step = steps[at - 1]
    words, formula = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.header(f"{at} of {len(steps)}: {step.title}", anchor=False)
        show([Text(step.idea)])
    with formula:
        show([Formula(step.formula)])
    step.view()
