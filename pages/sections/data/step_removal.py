"""Removing a step or switching it off. If later steps would no longer fit, the user is asked first."""

from collections.abc import Collection

import streamlit as st
from msgspec.structs import replace

from core.model_columns import apply_steps
from core.tables.steps import Step
from core.tables.steps.revising import upsets
from pages.controls.page import Page
from pages.controls.session import change, current_visitor
from pages.document.blocks import Text, note
from pages.render.display import show
from pages.workspace.dataset import Dataset
from pages.workspace.state import Choices, merged


def ask_to_drop(page: Page, position: int, *, remove: bool) -> None:
    """For a callback."""
    steps = page.data.work.steps
    if steps[position].enabled and any(step.enabled for step in steps[position + 1 :]):
        _keep_request(page, {"position": position, "remove": remove, "table": page.data.key})
    else:
        _drop(page, [position], remove=remove)


def draw_question(page: Page, position: int) -> None:
    """Under the step that is to go. If no other needs it, it goes with no question."""
    data = page.data
    request = current_visitor().workspace.view.drafts.get(_slot(page), {})
    if (request.get("position"), request.get("table")) != (position, data.key):
        return
    remove = bool(request.get("remove"))
    dependants = page.remember("dependants", data, position, lambda: _dependants(data, position))
    if not dependants:
        _drop(page, [position], remove=remove)
        st.rerun()
    said = "Another step needs this one:" if len(dependants) == 1 else f"{len(dependants):,} other steps need this one:"
    verb = "Remove" if remove else "Switch off"
    with st.container(key="step-question", gap="xsmall"):
        show([Text(said), *(note(f"{other + 1}. {data.work.steps[other].describe()}") for other in dependants)])
        row, how = st.container(horizontal=True), {"remove": remove}
        everything = "both" if len(dependants) == 1 else f"all {len(dependants) + 1:,}"
        row.button(f"{verb} {everything}", on_click=_drop, args=(page, [position, *dependants]), kwargs=how)
        row.button(f"{verb} only this", on_click=_drop, args=(page, [position]), kwargs=how)
        row.button("Keep it", on_click=_keep_request, args=(page, None))


def _dependants(data: Dataset, position: int) -> list[int]:
    """Tried and not guessed, as a step may need another's order or levels as well as its column."""
    without = apply_steps(data.raw, _switched_off(data.work.steps, [position]), data.loaded.notation)
    return sorted(upsets(data.prepared, without))


def _switched_off(steps: tuple[Step, ...], positions: Collection[int]) -> tuple[Step, ...]:
    return tuple(replace(step, enabled=False) if place in positions else step for place, step in enumerate(steps))


def _drop(page: Page, positions: Collection[int], *, remove: bool) -> None:
    shown = page.data.work.steps

    def update(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        # A second click may arrive after the first has moved the steps.
        if any(steps[place : place + 1] != (shown[place],) for place in positions):
            return steps
        if remove:
            return tuple(step for place, step in enumerate(steps) if place not in positions)
        return _switched_off(steps, positions)

    _keep_request(page, None)
    what = "a step" if len(positions) == 1 else f"{len(positions):,} steps"
    page.change_steps(f"Removing {what}" if remove else f"Switching {what} off", update)


def _slot(page: Page) -> str:
    return f"{page.data.work.id}.dropping"


def _keep_request(page: Page, request: Choices | None) -> None:
    change("", lambda workspace: workspace.looking(drafts=merged(workspace.view.drafts, {_slot(page): request})))
