"""Gathering the ticked sections of any page. This runs away from the session, once a report is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from core.problems import InputError
from pages.document.analysis import Analysis, Call
from pages.document.blocks import Text, note
from pages.document.report import Part, Report, Section, compose_report
from pages.document.script import Further, script_without_a_model
from pages.document.settings import changed_settings
from pages.server.caches import SHARED
from pages.server.jobs import Job
from pages.workspace.dataset import Dataset, open_dataset
from pages.workspace.options import Each, MultiSelect, Switch, Words, option, resolve
from pages.workspace.state import TableWork, Workspace

from .outline import Outline
from .tabs import Tab

REPORT = "report"  # its choices are kept as if it were a page
PAGES = {"data": "Data", "regression": "Regression", "pca": "PCA", "classification": "Classification"}


@dataclass(frozen=True)
class Source:
    """What a report is made from: the page that asked for it, and the visitor's work on the others."""

    page: str
    context: Dataset | Analysis[Any]
    workspace: Workspace
    jobs: Sequence[Job[Any]]

    @property
    def data(self) -> Dataset:
        return self.context if isinstance(self.context, Dataset) else self.context.data

    def work_on(self, page: str) -> TableWork:
        """Until a table is chosen, each page has an example of its own."""
        return self.workspace.looking(lessons={}).table_on(page)


def tabs_of(page: str) -> list[Tab[Any, Any]]:
    """Those that a report can have. The pages stand above this layer, so they are found by name."""
    module = import_module(f"pages.sections.{page}.outline")
    return [tab for tab in (module.TABS if page == "data" else module.OUTLINE.tabs) if tab.build is not None]


def _offered(source: Source, page: str) -> MultiSelect:
    tabs, usual = tabs_of(page), []
    if page == source.page:
        tabs = [tab for tab in tabs if tab.applies(source.context)]
        usual = [tab.id for tab in tabs if tab.in_report(source.context)]
    elif page == "data" and _has_kept_plots(source):
        usual = ["plot"]
    return MultiSelect(PAGES[page], {tab.id: tab.title for tab in tabs}, usual)


def _has_kept_plots(source: Source) -> bool:
    return "kept_plots" in source.data.work.choices.get("data", {}) and source.work_on("data").id == source.data.work.id


def _sections(source: Source, _: object) -> Each:
    return Each({page: _offered(source, page) for page in PAGES})


def ticked_for_script(source: Source) -> tuple[list[str], list[Further]]:
    """This page's ticks, and the other pages'. A page with none is not imported, as this is asked on every run."""
    stored = source.data.work.choices.get(REPORT, {})
    usual = {source.page, "data"} if _has_kept_plots(source) else {source.page}
    pages = [page for page in PAGES if page in usual or f"sections.{page}" in stored]
    ticked = Each({page: _offered(source, page) for page in pages}).read(stored, "sections")
    own = ticked.pop(source.page)
    return own, [Further(page, tabs, source.work_on(page)) for page, tabs in ticked.items()]


@dataclass(frozen=True)
class ReportOptions:
    title: str = option(Words("Title"))
    author: str = option(Words("Your name"))
    notes: str = option(Words("Notes", long=True, placeholder="They open the report, and are saved in the project."))
    script: bool = option(Switch("End with the Python script", default=True))
    sections: Mapping[str, list[str]] = option(_sections)  # by page: ids of tabs


def build_report(source: Source) -> Report:
    work = source.workspace.table(source.data.work.id) or source.data.work
    options = resolve(ReportOptions, work.choices.get(REPORT, {}), source).values
    parts = [build_part(source, page, ticked) for page, ticked in options.sections.items() if ticked]
    if not options.script:
        parts = [replace(part, script="") for part in parts]
    return compose_report(parts, source.data, title=options.title, author=options.author, notes=options.notes)


def build_part(source: Source, page: str, ticked: Sequence[str]) -> Part:
    data = _data_on(source, page)
    if page == "data":
        script = script_without_a_model(Further(page, ticked, data.work), data.files)
        return Part(title=PAGES[page], data=data, sections=_built(page, data, ticked), script=script)
    outline: Outline[Any, Any] = import_module(f"pages.sections.{page}.outline").OUTLINE
    try:
        model = resolve(outline.model, data.choices(page), data)
        call = outline.call(data, model.values)
        analysis = Analysis(page, data, call, _known_fit(source, page, call, data) or call.run(data))
        view, script = outline.view(analysis), outline.script(analysis, ticked)
    except InputError as error:
        return Part(title=outline.title, data=data, sections=[Section("No results", [Text(str(error), "notice")])])
    return Part(
        title=outline.title,
        data=data,
        sections=_built(page, analysis, ticked),
        analysis=analysis,
        view=view,
        settings=changed_settings(model),
        script=script,
    )


def _built(page: str, context: Dataset | Analysis[Any], ticked: Sequence[str]) -> list[Section]:
    """A section that the user added says so if it is empty. A usual one, such as predictions, is left out."""
    sections = []
    for tab in tabs_of(page):
        if tab.id not in ticked:
            continue
        blocks = tab.blocks(page, context)
        is_usual = tab.applies(context) and tab.in_report(context)
        if not blocks and not is_usual:
            blocks = [note("This section has nothing to show with the present choices.")]
        sections.append(Section(tab.title, blocks))
    return sections


def _data_on(source: Source, page: str) -> Dataset:
    work = source.work_on(page)
    return source.data if work.id == source.data.work.id else open_dataset(work, source.data.files)


def _known_fit(source: Source, page: str, call: Call[Any], data: Dataset) -> Any:
    """The fit that this visitor has, or for an example one that any visitor has. None if there is none."""
    key = call.key(data)
    if isinstance(source.context, Analysis) and source.context.key == key:
        return source.context.result
    for job in source.jobs:
        if job.key == key and job.future.done() and not job.cancelled:
            return job.future.result()
    return SHARED.finished(f"fit.{page}{key}") if data.shared else None
