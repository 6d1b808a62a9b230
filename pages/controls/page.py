"""A page: its table, title bar and messages, and all that its sections may do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.problems import quoted
from core.tables.counts import column_of_counts
from core.tables.steps import RepeatRows, Step, with_step
from pages.document.analysis import Analysis, Call, Result
from pages.document.blocks import Block, or_notice
from pages.document.escaping import markdown
from pages.document.look import Look
from pages.document.names import put_names_in_view
from pages.document.provenance import unseen_changes
from pages.render.display import show, show_error, show_notices
from pages.render.progress import OnPublished, OnWait, await_result
from pages.workspace.dataset import Dataset, digest
from pages.workspace.options import Values, as_stored, resolve
from pages.workspace.state import TEACHING_EXAMPLES, Choices, TableWork

from .computing import load_dataset, remember
from .forms import Form
from .preferences import preferences
from .proposals import propose
from .session import change_table, current_visitor
from .table_picker import ask_for_lost, is_lost, pick_table, remove_button
from .takeover import offer_takeover
from .uploads import show_refused

Context = TypeVar("Context", bound=Dataset | Analysis[Any])
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    data: Dataset
    look: Look
    actions: DeltaGenerator  # room for buttons in the title bar
    sidebar: DeltaGenerator  # room for the model's options

    def form(self, declared: type[Values], context: Dataset | Analysis[Any]) -> Form[Values]:
        """Options that depend on the table alone make the model, so a change of one is a new fit."""
        stored, refits = self.data.choices(self.name), isinstance(context, Dataset)
        if refits or self.data.shared:
            resolved = resolve(declared, stored, context)
        else:
            inputs = (stored, self.data.work.cases)
            slot = f"{declared.__module__}.{declared.__name__}"
            resolved = self.remember(slot, context, inputs, lambda: resolve(declared, stored, context))
        scope = f"{self.name}.{self.data.work.id}"
        return Form(scope, resolved, stored, lambda label, changes: self._save(label, changes, refits=refits))

    def choose(self, label: str, **changes: object) -> None:
        """Change the model from a button, by the names that its options are stored under."""
        self._save(label, {name: as_stored(value) for name, value in changes.items()}, refits=True)

    def choose_view(self, label: str, **changes: object) -> None:
        """The same for a choice that needs no new fit, made before there is one."""
        self._save(label, {name: as_stored(value) for name, value in changes.items()}, refits=False)

    def add_step(self, step: Step) -> None:
        self.change_steps(step.describe(), lambda steps: with_step(steps, step))

    def change_steps(self, label: str, update: Callable[[Steps], Steps]) -> None:
        """For a callback. If a new step does not fit, or `update` raises `InputError`, the page says why instead."""
        propose(label, self.data, lambda work: work.with_steps(update(work.steps)))

    def analyse(
        self,
        call: Call[Result],
        *,
        fit: Callable[[], Result] | None = None,
        remark: str = "",
        on_wait: OnWait | None = None,
        on_published: OnPublished | None = None,
    ) -> Analysis[Result]:
        """Run the call, or a `fit` that gives the same, and stop whatever was running for the one before."""
        data, jobs = self.data, current_visitor().jobs
        work = fit or partial(call.run, data)
        job = jobs.find_or_start(f"fit.{self.name}", call.key(data), self.name, work, shared=data.shared)
        return Analysis(self.name, data, call, await_result(job, remark, on_wait, on_published))

    def show(
        self,
        section: Callable[Concatenate[Context, Arguments], Sequence[Block]],
        context: Context,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        """Build a section as a job, and show it. It is cached under the `repr` of its arguments."""

        def build() -> list[Block]:
            return or_notice(lambda: section(context, *arguments, **named))

        show(self.remember(f"{section.__module__}.{section.__name__}", context, (arguments, named), build), self.look)

    def remember(
        self, slot: str, context: Dataset | Analysis[Any], inputs: object, compute: Callable[[], Value]
    ) -> Value:
        """`inputs` is all that the value depends on beside the table or the fit. A slot holds one value."""

        def on_its_thread() -> Value:
            put_names_in_view(self.data)
            return compute()

        return remember(slot, digest(context.key, inputs), on_its_thread, shared=self.data.shared, page=self.name)

    def _save(self, label: str, changes: Choices, *, refits: bool) -> None:
        def update(work: TableWork) -> TableWork:
            return (work.refitted(self.name) if refits else work).choosing(self.name, changes)

        change_table(label, self.data.work, update)


def open_page(name: str, title: str) -> Page:
    """If the server has lost the page's table, it asks for the file and ends the run."""
    visitor, look = current_visitor(), preferences()
    work, in_lesson = visitor.workspace.table_on(name), name in visitor.workspace.view.lessons
    with st.sidebar:
        if not in_lesson:
            pick_table()
        about, sidebar = st.container(horizontal=True, vertical_alignment="center"), st.container()
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.title(title, anchor=False, width="stretch")
    actions = bar.container(horizontal=True, vertical_alignment="center", width="content")
    if look.values.presenting and name in TEACHING_EXAMPLES and not in_lesson:
        sidebar = actions.popover("Model")  # the sidebar is hidden
    with bar:
        look.draw("presenting")

    messages = st.container(key="messages")
    if is_lost(work):
        with about:
            remove_button(work)
        ask_for_lost(work)
        st.stop()
    data = load_dataset(work)
    put_names_in_view(data)
    about.caption(markdown(data.about or f"{len(data.frame):,} rows, {data.frame.shape[1]:,} columns."))
    if work in visitor.workspace.uploads:
        with about:
            remove_button(work)
    page = Page(name, title, data, look.values, actions, sidebar)
    with messages:
        if visitor.message is not None and visitor.message.refusal:
            show_error(visitor.message.text)
        elif visitor.message is not None:
            st.info(markdown(visitor.message.text))
        if name != "data":  # which says it beside its uploader
            show_refused("table")
        offer_takeover(data)
        show_notices(unseen_changes(data))
        _offer_to_repeat_rows(page)
    return page


def _offer_to_repeat_rows(page: Page) -> None:
    """Every page would take a row of a table of counts for one case, unless the counts were given a role."""
    counts, chosen = column_of_counts(page.data.frame, page.data.profile), page.data.choices("regression")
    if counts is None or counts in (chosen.get("response"), chosen.get("weights")):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        show_notices([f"{quoted(counts)} looks like a number of cases, but each row now counts as one."])
        st.button("Repeat the rows", on_click=page.add_step, args=(RepeatRows(counts),))
