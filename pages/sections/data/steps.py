"""The list of steps, and beside it the one that is being added or changed."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from core.tables.steps import Step
from pages.controls.binder import bind
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Text, note, notice_blocks
from pages.render.display import show
from pages.workspace.dataset import Dataset
from pages.workspace.options import NoOptions

from .step_editor import changed_position, draw_editor, start_changing
from .step_removal import ask_to_drop, draw_question


def _draw(page: Page, data: Dataset, _: Form[NoOptions]) -> None:
    editor, listing = st.columns([6, 5], gap="large")
    with listing:
        show([Text("Steps, in order", "title")])
        if not data.work.steps:
            show([note("None yet. Each step is repeated on new cases, on a revised file and in the script.")])
        with st.container(gap="xsmall"):
            for position, step in enumerate(data.work.steps):
                _draw_step(page, position, step)
                draw_question(page, position)
        show(notice_blocks(data.prepared.notices))
    with editor:
        draw_editor(page)


def _draw_step(page: Page, position: int, step: Step) -> None:
    def switch_on(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        # A second click may arrive after the first has moved the steps.
        if steps[position : position + 1] != (step,):
            return steps
        return (*steps[:position], replace(step, enabled=True), *steps[position + 1 :])

    def switched(on: bool) -> None:
        if on:
            page.change_steps("Switching a step on", switch_on)
        else:
            ask_to_drop(page, position, remove=False)

    with st.container(key=f"step-row-{position}", horizontal=True, vertical_alignment="center", wrap=False):
        tie = bind(f"step.{position}", step.enabled, switched)
        st.toggle(f"Use step {position + 1}", label_visibility="collapsed", **tie)
        style = "step" if step.enabled else "note"
        if position in page.data.prepared.problems:
            style = "notice"
        show([Text(f"{position + 1}. {step.describe()}", style)])
        change = partial(start_changing, page, position)
        remove = partial(ask_to_drop, page, position, remove=True)
        being_changed = position == changed_position(page)
        st.button("Change", f"change.{position}", on_click=change, type="tertiary", disabled=being_changed)
        st.button("Remove", f"remove.{position}", on_click=remove, type="tertiary")


STEPS = Tab("steps", "Steps", NoOptions, draw=_draw)
