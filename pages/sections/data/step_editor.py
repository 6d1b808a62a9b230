"""Adding or changing a step, with a preview. The draft is a part of the view, so typing is nothing to undo."""

import streamlit as st
from msgspec.structs import replace

from core.problems import InputError
from core.tables.formulas import FUNCTIONS
from core.tables.steps import EditCells, ModelColumns, Step
from core.tables.steps.revising import with_changed_step
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.proposals import propose
from pages.controls.session import change, current_visitor, refuse
from pages.document.blocks import Text, notice_blocks
from pages.render.display import show
from pages.workspace.dataset import after_steps, digest
from pages.workspace.options import MultiSelect, Words, resolve, stored_names
from pages.workspace.renaming import chosen_names
from pages.workspace.state import Choices, TableWork, merged

from .model_form import model_on_its_page
from .step_form import Before, StepForm
from .step_forms import FORMS, StepChoice, draft_of, tag_of
from .step_preview import show_preview

_WHOLE_LINE = 2_000  # pixels, which Streamlit cuts to the room that there is
_SYNTAX = (
    "Use `+ - * / ^`, the comparisons `== != < <= > >=`, and `and`, `or`, `not`. Text goes in quotes, and a name "
    "with spaces in backticks. A gap gives a gap.\n\n"
) + "\n".join(f"- `{function.example}`: {function.meaning}" for function in FUNCTIONS.values())


def start_changing(page: Page, position: int) -> None:
    step = page.data.work.steps[position]
    _set_draft(page, {**draft_of(step, page.data.prepared), "position": position, "changing": _identity(step)})


def changed_position(page: Page) -> int | None:
    return _draft(page).get("position")


def draw_editor(page: Page) -> None:
    data, draft, position = page.data, _draft(page), changed_position(page)
    if not draft and _stored_draft(page):
        _set_draft(page, {})  # or Undo, by bringing the old step back, would open its form again
    if position is None:
        choice = Form("draft", resolve(StepChoice, draft), draft, lambda _, changes: _set_draft(page, changes))
        choice.draw("step")
        before, kind = Before(data.prepared), choice.values.step
    else:
        original, earlier = data.work.steps[position], data.work.steps[:position]
        stage = page.remember("before step", data, position, lambda: after_steps(data.loaded, earlier))
        page_model = model_on_its_page(data, original) if isinstance(original, ModelColumns) else None
        before, kind = Before(stage.prepared, original, page_model), tag_of(type(original))
        show([Text(f"Change step {position + 1}", "title")])
        if problem := data.prepared.problems.get(position):
            show(notice_blocks([f"{problem} Check each box before you save."]))

    def save(_: str, changes: Choices) -> None:
        _set_draft(page, merged(_draft(page), {**changes, "sent": None}))

    form: Form[StepForm] = Form(f"draft.{kind}", resolve(FORMS[kind], draft, before), draft, save)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        _draw_fields(form)
    label = "Add the step" if position is None else "Save the change"
    row.button(label, on_click=_finish, args=(page, kind, before), type="primary")
    if position is not None:
        row.button("Cancel", on_click=_set_draft, args=(page, {}))
    try:
        step = form.values.step(before)
    except InputError as error:
        show(notice_blocks([str(error)]))
        return
    if step is not None:
        show_preview(page, before.prepared, step, position)


def _draw_fields(form: Form[StepForm]) -> None:
    """A formula or a list of names takes a whole line."""
    for field in stored_names(type(form.values)):
        declared = form.resolved.options[field]
        if field == "formula":
            form.draw(field, live=True, help=_SYNTAX, width=_WHOLE_LINE)
        elif isinstance(declared, Words):
            form.draw(field, live=True)
        elif isinstance(declared, MultiSelect) or field == "take_model":
            form.draw(field, width=_WHOLE_LINE)
        else:
            form.draw(field)


def _finish(page: Page, kind: str, before: Before) -> None:
    # The last keystrokes may reach the server together with the click.
    draft, position = _draft(page), changed_position(page)
    try:
        step = resolve(FORMS[kind], draft, before).values.step(before)
    except InputError as error:
        refuse(error)
        return
    if step is None:
        refuse("The step is not complete. Fill in its boxes first.")
        return
    _set_draft(page, {**draft, "sent": _identity(step)})
    if position is None:
        page.add_step(step)
    elif step == EditCells(()):
        page.change_steps("Changing a step", lambda steps: (*steps[:position], *steps[position + 1 :]))
    else:

        def changed(work: TableWork) -> TableWork:
            return work.with_steps(with_changed_step(work.steps, position, step, chosen_names(work.choices)))

        propose("Changing a step", page.data, changed, position)


def _identity(step: Step) -> str:
    return digest(replace(step, enabled=True))


def _stored_draft(page: Page) -> Choices:
    """Beside the form's boxes, `sent` is the step last sent, and `position` and `changing` the one being changed."""
    return current_visitor().workspace.view.drafts.get(page.data.work.id, {})


def _draft(page: Page) -> Choices:
    """It lasts until its step is in the list, so a refusal leaves the boxes as they were filled."""
    draft = _stored_draft(page)
    listed = [_identity(step) for step in page.data.work.steps]
    if "position" not in draft:
        is_added = draft.get("sent") in listed
        return {"step": draft.get("step")} if is_added else draft
    old_step_stands = (draft["position"], draft.get("changing")) in list(enumerate(listed))
    saved_unchanged = draft.get("sent") == draft.get("changing")
    return draft if old_step_stands and not saved_unchanged else {}


def _set_draft(page: Page, draft: Choices) -> None:
    table = page.data.work.id
    change("", lambda workspace: workspace.looking(drafts=merged(workspace.view.drafts, {table: draft or None})))
