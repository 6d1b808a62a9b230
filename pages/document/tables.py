"""A table block as HTML, CSV or LaTeX."""

import math
from dataclasses import dataclass
from html import escape
from numbers import Real

import numpy as np
import pandas as pd

from core.tables.columns import is_numeric
from core.tables.export import to_csv

from .blocks import Table
from .escaping import latex
from .formats import ABSENT, fixed, number, told_apart
from .glossary import GLOSSARY, Entry
from .notation import Format, mostly_fractions, one_notation, with_commas_alike

MAX_ROWS, MAX_COLUMNS = 100, 20
_ROWS_UNSCROLLED = 31
_LONGEST_UNWRAPPED = 28
_LONGEST_SHARING = 60
# Statistics in one unit, which are read across a row, and so share a notation.
_KINDRED = (
    {"sum_sq", "mean_sq"},
    {"estimate", "difference", "slope", "fit", "std_error", "ci_low", "ci_high", "pi_low", "pi_high"},
)
_WRAPS, _FADED, _NO_CLASS = ' class="words"', ' class="faded"', ""


@dataclass(frozen=True, kw_only=True)
class ShownTable:
    """The part of a table that is shown, as text. The page, the report and Word all set these same cells."""

    corner: str
    columns: list[Entry]
    numeric: list[bool]  # of each column
    labels: list[str]  # of each row
    cells: list[list[str]]
    remark: str


def shown_table(table: Table) -> ShownTable:
    shown = table.frame if table.whole else table.frame.iloc[:MAX_ROWS, :MAX_COLUMNS]
    entries = _entries(table, shown)
    cuts = [
        f"{a:,} of {b:,} {what}"
        for a, b, what in zip(shown.shape, table.frame.shape, ("rows", "columns"), strict=True)
        if a < b
    ]
    return ShownTable(
        corner=_corner(table),
        columns=_with_short_headings(entries),
        numeric=[is_numeric(column) for _, column in shown.items()],
        labels=[str(label) for label in shown.index],
        cells=_cells(shown, entries),
        remark=" ".join(filter(None, [table.note, f"Showing the first {' and '.join(cuts)}." if cuts else ""])),
    )


def table_html(table: Table) -> str:
    shown, faded = shown_table(table), set(table.faded)
    aligned = [_NO_CLASS if numeric else _WRAPS for numeric in shown.numeric]
    head = "".join(
        f'<th scope="col"{align}'
        + (f' title="{escape(e.meaning)}"' if e.meaning else "")
        + f">{escape(e.heading)}</th>"
        for e, align in zip(shown.columns, aligned, strict=True)
    )
    body = "".join(
        ('<tr class="marked">' if i in table.marked else "<tr>")
        + label
        + "".join(f"<td{_FADED if (i, j) in faded else aligned[j]}>{escape(cell)}</td>" for j, cell in enumerate(cells))
        + "</tr>"
        for i, (label, cells) in enumerate(zip(_row_headings(shown.labels), shown.cells, strict=True))
    )
    scrolled = ""
    if len(shown.labels) > _ROWS_UNSCROLLED and not table.whole:
        scrolled = " brief" if table.brief else " long"
    remark = f'<p class="chalk-note">{escape(shown.remark)}</p>' if shown.remark else ""
    return (
        f'<div class="chalk-table{scrolled}" tabindex="0">'
        f'<table aria-label="{escape(table.title)}">'
        f'<thead><tr><th scope="col" class="words">{escape(shown.corner)}</th>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>{remark}"
    )


def table_csv(table: Table) -> bytes:
    """Every row, at full precision."""
    headings = [entry.heading for entry in _entries(table, table.frame)]
    labelled = table.frame.set_axis(headings, axis=1).rename_axis(_corner(table))
    return to_csv(labelled.reset_index(allow_duplicates=True))


def table_latex(table: Table) -> str:
    entries = _entries(table, table.frame)
    rows = [[_corner(table), *(entry.heading for entry in entries)]]
    rows += [[str(label), *cells] for label, cells in zip(table.frame.index, _cells(table.frame, entries), strict=True)]
    head, *body = (" & ".join(map(latex, row)) + r" \\" for row in rows)
    alignment = "".join("r" if is_numeric(column) else "l" for _, column in table.frame.items())
    return "\n".join(
        [rf"\begin{{tabular}}{{l{alignment}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", ""]
    )


def _row_headings(labels: list[str]) -> list[str]:
    """Long labels lose a start that they share, and have it in their tooltips. Any other wraps."""
    headings = []
    for label, short in zip(labels, told_apart(labels, _LONGEST_SHARING), strict=True):
        text, tooltip = (short, f' title="{escape(label)}"') if short.startswith("…") else (label, "")
        wraps = _WRAPS if len(text) > _LONGEST_UNWRAPPED else _NO_CLASS
        headings.append(f'<th scope="row"{wraps}{tooltip}>{escape(text)}</th>')
    return headings


def _with_short_headings(entries: list[Entry]) -> list[Entry]:
    """A whole question would wrap to many lines. It becomes the heading's tooltip."""
    short = told_apart([entry.heading for entry in entries], _LONGEST_UNWRAPPED)
    return [
        entry if heading == entry.heading else Entry(heading, entry.meaning or entry.heading, entry.format)
        for entry, heading in zip(entries, short, strict=True)
    ]


def _corner(table: Table) -> str:
    name = str(table.frame.index.name or "")
    return name[:1].upper() + name[1:]  # it may be the user's "Patient ID"


def _entries(table: Table, frame: pd.DataFrame) -> list[Entry]:
    if table.statistics:
        return [GLOSSARY[name] for name in frame.columns]
    decimals = _common_decimals(frame) if table.decimals == "common" else table.decimals
    return [
        Entry(str(name), "", number if decimals is None else lambda v: fixed(v, decimals)) for name in frame.columns
    ]


def _common_decimals(frame: pd.DataFrame) -> int | None:
    """Enough for three digits of a typical cell in each column, unless they differ too much in size to share."""
    cells = np.nan_to_num(frame.to_numpy(float))
    sizes = np.abs(cells).mean(axis=0)
    if not (cells % 1).any():
        return 0 if sizes.max() < 1e12 else None
    smallest = sizes[sizes > 0].min()
    return (
        max(2 - math.floor(math.log10(smallest)), 0)
        if 1e-4 < smallest <= sizes.max() < min(1e12, 1e4 * smallest)
        else None
    )


def _cells(frame: pd.DataFrame, entries: list[Entry]) -> list[list[str]]:
    formats = [_column_format(frame, position, entry) for position, entry in enumerate(entries)]
    return [[_cell(value, shown) for value, shown in zip(row, formats, strict=True)] for row in frame.to_numpy(object)]


def _column_format(frame: pd.DataFrame, position: int, entry: Entry) -> Format:
    column = frame.iloc[:, position]
    if not is_numeric(column):
        return entry.format
    own = column.to_numpy(float)
    kindred = next((names for names in _KINDRED if column.name in names), None)
    together = frame.loc[:, frame.columns.isin(kindred)].select_dtypes("number").to_numpy(float) if kindred else own
    shown = one_notation(together, padded=mostly_fractions(own)) if entry.format is number else entry.format
    return with_commas_alike(shown, together)


def _cell(value: object, shown: Format) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return shown(float(value))
    return ABSENT if value is None else str(value)
