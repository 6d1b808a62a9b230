"""What a section has to show, apart from where: the page and the report each render these. All text is literal."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from core.problems import InputError, Notice
from pages.document.charts.style import Figure


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    style: str = "reading"  # or another class in blocks.css


@dataclass(frozen=True)
class Formula:
    tex: str  # never users' text


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    meaning: str


@dataclass(frozen=True)
class KeyFigures:
    figures: Sequence[KeyFigure]


@dataclass(frozen=True, eq=False)
class Table:
    """With `statistics`, the columns are keys of the glossary; without, they are shown as they are named."""

    title: str
    frame: pd.DataFrame
    note: str = ""
    statistics: bool = True
    # For columns outside the glossary: a count, one count that suits all cells, or None for significant digits.
    decimals: int | Literal["common"] | None = None
    marked: Collection[int] = ()  # positions of rows to stand out
    faded: Collection[tuple[int, int]] = ()  # positions of cells that matter little, as (row, column)
    downloads: bool = True
    brief: bool = False  # whether the first rows are enough, if there are many: the page scrolls, and a report cuts it
    whole: bool = False  # never cut or scrolled


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # unique on its page; also names the saved picture
    figure: Figure
    title: str = ""
    small: bool = False  # whether half the width of a printed page is enough


@dataclass(frozen=True)
class Beside:
    columns: "Sequence[Sequence[Block]]"
    widths: Sequence[float] | None = None


Block = Heading | Text | Formula | Code | KeyFigures | Table | Chart | Beside
CheckResult = tuple[Sequence[float], str]


def note(text: str) -> Text:
    return Text(text, "note")


def or_notice(build: Callable[[], Sequence[Block]]) -> list[Block]:
    """The blocks, or the reason why there are none, so that one part failing leaves the rest."""
    try:
        return list(build())
    except InputError as error:
        return [Text(str(error), "notice")]


def table_of_checks(
    title: str, kind: str, columns: Sequence[str], checks: Mapping[str, Callable[[], CheckResult]]
) -> Table:
    """A row for each check: its figures, then what they say. One that cannot be made says why instead."""

    def row(check: Callable[[], CheckResult]) -> CheckResult:
        try:
            return check()
        except InputError as error:
            return [math.nan] * len(columns), str(error)

    rows = [[*figures, said] for figures, said in map(row, checks.values())]
    return Table(title, pd.DataFrame(rows, pd.Index(checks, name=kind), [*columns, "reading"]))


def leading_note(shown: int, total: int) -> str:
    return f" Showing the leading {shown} of {total:,} variables." if shown < total else ""


def sampling_note(shown: int, total: int) -> list[Block]:
    if shown >= total:
        return []
    return [note(f"Drawn from a sample of {shown:,} of the {total:,} rows. The figures use them all.")]


def notice_blocks(notices: Iterable[Notice | str]) -> list[Block]:
    return [Text(str(notice), "notice") for notice in notices]
