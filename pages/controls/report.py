"""The Report and Word buttons, and the choice of what they hold."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

import streamlit as st

from core.problems import InputError
from core.progress import Cancelled
from pages.document.analysis import Analysis
from pages.document.escaping import markdown
from pages.document.html import report_html
from pages.render.display import download
from pages.render.word_download import ask_for_pictures, save_in_browser
from pages.workspace.options import Each, MultiSelect, resolve
from pages.workspace.state import Choices

from .binder import bind
from .computing import remember
from .folds import open_popover
from .forms import Form
from .page import Page
from .preferences import preferences
from .report_parts import REPORT, ReportOptions, Source, build_report
from .session import change_table, current_visitor

_ORDER = "word order"


@dataclass
class _WordOrder:
    """A click on Word, until its file is saved. That takes several runs, as the browser draws the pictures."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    source: Source | None = None
    pictures: list[bytes] | None = None


def report_buttons(page: Page, analysis: Analysis[Any] | None = None) -> None:
    visitor = current_visitor()
    source = Source(page.name, analysis or page.data, visitor.workspace, list(visitor.jobs.by_slot.values()))
    download(
        "Report",
        # Notes that were still being typed arrive with the click, and so after this run.
        lambda: report_html(build_report(replace(source, workspace=visitor.workspace))),
        f"{page.name} report.html",
        place=page.actions,
        help="One HTML file with these results. It opens offline and prints.",
    )
    page.actions.button(
        "Word",
        on_click=lambda: st.session_state.update({_ORDER: _WordOrder()}),
        help="The report as a Word document, with tables and equations that you can edit.",
    )
    if contents := open_popover("Contents", page.actions):
        with contents, st.container(key="contents"):
            _choose_contents(source)
    if (order := st.session_state.get(_ORDER)) is not None:
        with page.actions.container(key="word"):
            _fill_order(order, source)


def _choose_contents(source: Source) -> None:
    work, stored = source.data.work, source.data.work.choices.get(REPORT, {})

    def save(label: str, changes: Choices) -> None:
        change_table(label, work, lambda table: table.choosing(REPORT, changes))

    # Streamlit starts a widget afresh on another page, even under the same key.
    form = Form(f"{REPORT}.{source.page}.{work.id}", resolve(ReportOptions, stored, source), stored, save)
    form.draw_row("title", "author")
    form.draw("notes")
    by_page = form.resolved.options["sections"]
    assert isinstance(by_page, Each)

    def tick(page: str, tab: str) -> Callable[[bool], None]:
        def ticked(wanted: bool) -> None:
            latest = current_visitor().workspace.table(work.id) or work
            now = by_page.read(latest.choices.get(REPORT, {}), "sections")
            now[page] = [*now[page], tab] if wanted else [other for other in now[page] if other != tab]
            # This page's ticks are kept too, for a report from another page. A page with none has its usual ones.
            is_usual = not now[page] and not by_page.read({}, "sections")[page]
            changes = {f"sections.{page}": None if is_usual else now[page], f"sections.{source.page}": now[source.page]}
            save("The report's sections", changes)

        return ticked

    for column, (page, offered) in zip(st.columns(len(by_page.options)), by_page.options.items(), strict=True):
        assert isinstance(offered, MultiSelect)
        column.caption(offered.label)
        for tab, title in dict(offered.choices).items():
            chosen = tab in form.values.sections[page]
            column.checkbox(markdown(title), **bind(f"{form.scope}.{page}.{tab}", chosen, tick(page, tab)))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        preferences().draw("picture_format")
        form.draw("script")


def _fill_order(order: _WordOrder, present: Source) -> None:
    """The document has the work as it was at the click, whatever is changed meanwhile."""
    source = order.source = order.source or present

    def job(slot: str, compute: Callable[[], Any]) -> Any:
        return remember(slot, order.id, compute, shared=False, page=REPORT, remark="Writing the Word file.")

    try:
        report = job("word.report", lambda: build_report(source))
        if report.charts and order.pictures is None:
            st.text("Drawing the charts for Word…")
            ask_for_pictures(order.id, report.charts, lambda pictures: setattr(order, "pictures", pictures))
            return
        # Imported only now, as no page should wait for the library.
        writer = import_module("pages.document.word.writer")
        content = job("word.file", lambda: writer.report_docx(report, order.pictures or []))
    except (Cancelled, InputError) as problem:
        _close_order()
        st.toast(markdown(str(problem) or "The Word file was cancelled."))
    except Exception:
        _close_order()  # or every later run would fail too
        raise
    else:
        st.text("Saving the Word file…")
        save_in_browser(order.id, f"{source.page}-report.docx", content, _close_order)


def _close_order() -> None:
    st.session_state.pop(_ORDER, None)
    for slot in ("word.report", "word.file"):
        current_visitor().jobs.by_slot.pop(slot, None)
