"""What a report says, in the order that it says it. The HTML and Word writers only set it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import PackageNotFoundError, version
from platform import python_version
from typing import Any

from pages.workspace.dataset import Dataset

from .analysis import Analysis
from .blocks import Block, Chart, Code, Heading, Text, note
from .drafts import draft
from .paper import ChartRow, on_paper
from .provenance import describe_table, draft_preparation

_LIBRARIES = ("chalkstat", "numpy", "scipy", "pandas", "scikit-learn", "numba", "plotly")


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True, kw_only=True)
class Part:
    """One page's share. It has no `analysis` if that page fits no model, or its model could not be fitted."""

    title: str
    data: Dataset
    sections: Sequence[Section]
    analysis: Analysis[Any] | None = None
    view: dict[str, Any] = field(default_factory=dict)  # the tabs' options that a draft speaks of
    settings: Sequence[str] = ()  # those that the user changed
    script: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Report:
    title: str
    author: str
    date: str
    notes: str
    sections: Sequence[Section]

    @property
    def byline(self) -> str:
        return f"{self.author} · {self.date}" if self.author else self.date

    @property
    def charts(self) -> list[Chart]:
        blocks = (block for section in self.sections for block in on_paper(section.blocks))
        return [chart for block in blocks if isinstance(block, ChartRow) for chart in block.charts]


def compose_report(parts: Sequence[Part], data: Dataset, *, title: str, author: str, notes: str) -> Report:
    """`data` is the table of the page that the report was asked for on."""
    tables = list({part.data.work.id: part.data for part in parts}.values()) or [data]
    fitted = [(part, part.analysis) for part in parts if part.analysis is not None]
    drafts = [draft(analysis, part.view) for part, analysis in fitted]
    preparations = list(filter(None, map(draft_preparation, tables))) if drafts else []
    own: list[Section] = []
    scripts: list[Block] = []
    for part in parts:
        prefix = f"{part.title}: " if len(parts) > 1 else ""
        own += [Section(prefix + section.title, section.blocks) for section in part.sections]
        if part.script:
            scripts += [Heading(part.title), Code(part.script)] if len(parts) > 1 else [Code(part.script)]
    origins: list[Block] = [block for table in tables for block in _origin(table)]
    for part, _ in fitted:
        if part.settings:
            origins.append(Text(f"Chosen for {part.title.lower()}. {' '.join(part.settings)}"))
    versions = ", ".join([f"Python {python_version()}", *map(_version, _LIBRARIES)])
    sections = [
        Section("Findings", [Text(drafted.results) for drafted in drafts]),
        Section("Methods", [*map(Text, preparations), *(Text(drafted.methods) for drafted in drafts)]),
        *own,
        Section("Data and settings", [*origins, note(f"Made with {versions}.")]),
        Section("To reproduce this", scripts),
    ]
    subject = parts[0].title if len(parts) == 1 else "Report"
    return Report(
        title=title.strip() or f"{subject}: {', '.join(table.title for table in tables)}",
        author=author.strip(),
        date=date.today().isoformat(),
        notes=notes.strip(),
        sections=[section for section in sections if section.blocks],
    )


def _origin(data: Dataset) -> list[Block]:
    return [Text(f"Data: {data.title}. {data.about}".strip()), *map(note, describe_table(data))]


def _version(library: str) -> str:
    try:
        return f"{library} {version(library)}"
    except PackageNotFoundError:
        return f"{library} from a checkout"
