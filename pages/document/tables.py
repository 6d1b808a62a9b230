"""A table block as HTML, CSV or LaTeX."""

import math
from dataclasses import dataclass
from html import escape
from numbers import Real

import numpy as np
import pandas as pd

from core.problems import item_code
from core.tables.columns import is_numeric
from core.tables.export import to_csv

from .blocks import Table
from .escaping import latex
from .formats import ABSENT, fixed, number, told_apart
from .glossary import GLOSSARY, Entry
from .names import own_numbers
from .notation import Format, one_notation, share_of_fractions, with_commas_alike

MAX_ROWS, MAX_COLUMNS = 100, 20
_ROWS_UNSCROLLED = 31
_MAX_QUESTIONS_ACROSS = 4  # more are headed by their numbers alone, if they have any
_BRIEF_ROWS, _BRIEF_COLUMNS = 20, 8  # what paper holds of a brief table that is too long or too wide
# In letters: a heading or label that needs no second line, a label that keeps a start that it shares, and a word.
_LONGEST_UNWRAPPED, _LONGEST_SHARING, _LONGEST_WORD = 28, 60, 14
# Statistics in one unit, which are read across a row, and so share a notation.
_KINDRED = (
    {"sum_sq", "mean_sq"},
    {"estimate", "difference", "slope", "fit", "std_error", "ci_low", "ci_high", "pi_low", "pi_high"},
)


@dataclass(frozen=True, kw_only=True)
class ShownTable:
    """The part of a table that is shown, as text. The page, the report and Word all set these same cells."""

    corner: str
    columns: list[Entry]
    numeric: list[bool]  # of each column
    labels: list[str]  # of each row
    cells: list[list[str]]
    remark: str


def shown_table(table: Table, max_rows: int = MAX_ROWS, max_columns: int = MAX_COLUMNS) -> ShownTable:
    shown = table.frame if table.whole else table.frame.iloc[:max_rows, :max_columns]
    entries = _entries(table, shown)
    return ShownTable(
        corner=_corner(table),
        columns=_with_short_headings(entries),
        numeric=[is_numeric(column) for _, column in shown.items()],
        labels=[str(label) for label in shown.index],
        cells=_cells(table, shown, entries),
        remark=f"{table.note} {_cut_note(shown, table.frame)}".strip(),
    )


def shown_on_paper(table: Table) -> ShownTable:
    """Paper cannot scroll, so a brief table would otherwise fill pages."""
    rows, columns = table.frame.shape
    return shown_table(
        table,
        _BRIEF_ROWS if table.brief and rows > _ROWS_UNSCROLLED else MAX_ROWS,
        _BRIEF_COLUMNS if table.brief and columns > MAX_COLUMNS else MAX_COLUMNS,
    )


def table_html(table: Table, shown: ShownTable | None = None) -> str:
    shown = shown or shown_table(table)
    scrolled = ""
    if len(shown.labels) > _ROWS_UNSCROLLED and not table.whole:
        scrolled = " brief" if table.brief else " long"
    remark = f'<p class="chalk-note">{escape(shown.remark)}</p>' if shown.remark else ""
    return (
        f'<div class="chalk-table{scrolled}" tabindex="0"><table aria-label="{escape(table.title)}">'
        f"<thead>{_head_html(shown)}</thead><tbody>{_body_html(table, shown)}</tbody></table></div>{remark}"
    )


def table_csv(table: Table) -> bytes:
    """Every row, at full precision."""
    headings = [entry.heading for entry in _entries(table, table.frame)]
    labelled = table.frame.set_axis(headings, axis=1).rename_axis(_corner(table))
    return to_csv(labelled.reset_index(allow_duplicates=True))


def table_latex(table: Table) -> str:
    entries = _entries(table, table.frame)
    rows = [[_corner(table), *(entry.heading for entry in entries)]]
    rows += [
        [str(label), *cells]
        for label, cells in zip(table.frame.index, _cells(table, table.frame, entries), strict=True)
    ]
    head, *body = (" & ".join(map(latex, row)) + r" \\" for row in rows)
    alignment = "".join("r" if is_numeric(column) else "l" for _, column in table.frame.items())
    return "\n".join(
        [rf"\begin{{tabular}}{{l{alignment}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", ""]
    )


def _cut_note(shown: pd.DataFrame, whole: pd.DataFrame) -> str:
    cuts = []
    if len(shown) < len(whole):
        cuts.append(f"{len(shown):,} of {len(whole):,} rows")
    if shown.shape[1] < whole.shape[1]:
        cuts.append(f"{shown.shape[1]:,} of {whole.shape[1]:,} columns")
    return f"Showing the first {' and '.join(cuts)}." if cuts else ""


def _head_html(shown: ShownTable) -> str:
    cells = [f'<th scope="col" class="words">{escape(shown.corner)}</th>']
    for entry, numeric in zip(shown.columns, shown.numeric, strict=True):
        attributes = "" if numeric else ' class="words"'
        if entry.meaning:
            attributes += f' title="{escape(entry.meaning)}"'
        if "…" in entry.heading:
            attributes += " data-long"
        cells.append(f'<th scope="col"{attributes}>{escape(entry.heading)}</th>')
    return f"<tr>{''.join(cells)}</tr>"


def _body_html(table: Table, shown: ShownTable) -> str:
    faded, rows = set(table.faded), []
    usual = [_cell_attributes(shown, column) for column in range(len(shown.columns))]
    for row, heading in enumerate(_row_headings(shown.labels)):
        rows.append('<tr class="marked">' if row in table.marked else "<tr>")
        rows.append(heading)
        for column, cell in enumerate(shown.cells[row]):
            attributes = ' class="faded"' if (row, column) in faded else usual[column]
            rows.append(f"<td{attributes}>{escape(cell)}</td>")
        rows.append("</tr>")
    return "".join(rows)


def _cell_attributes(shown: ShownTable, column: int) -> str:
    """Sentences are given room to wrap in, which single words do not need."""
    if shown.numeric[column]:
        return ""
    is_short = all(len(row[column]) <= _LONGEST_WORD for row in shown.cells)
    return ' class="words" data-short' if is_short else ' class="words"'


def _row_headings(labels: list[str]) -> list[str]:
    """Long labels lose a start that they share, and have it in their tooltips. Any other wraps."""
    headings = []
    for label, short in zip(labels, told_apart(labels, _LONGEST_SHARING), strict=True):
        lost_its_start = short.startswith(f"{item_code(label)}…")
        text, tooltip = (short, f' title="{escape(label)}"') if lost_its_start else (label, "")
        wraps = ' class="words"' if len(text) > _LONGEST_UNWRAPPED else ""
        headings.append(f'<th scope="row"{wraps}{tooltip}>{escape(text)}</th>')
    return headings


def _with_short_headings(entries: list[Entry]) -> list[Entry]:
    """A whole question would wrap to many lines. It becomes the heading's tooltip."""
    full = [entry.heading for entry in entries]
    long = [heading for heading in full if len(heading) > _LONGEST_UNWRAPPED]
    numbers = dict(zip(long, own_numbers(long), strict=False)) if len(long) > _MAX_QUESTIONS_ACROSS else {}
    short = told_apart([numbers.get(heading, heading) for heading in full], _LONGEST_UNWRAPPED)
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
    if smallest <= 1e-4 or sizes.max() >= min(1e12, 1e4 * smallest):
        return None
    return max(2 - math.floor(math.log10(smallest)), 0)


def _cells(table: Table, frame: pd.DataFrame, entries: list[Entry]) -> list[list[str]]:
    formats = [_column_format(table, frame, position, entry) for position, entry in enumerate(entries)]
    return [list(map(_cell, row, formats)) for row in frame.to_numpy(object)]


def _column_format(table: Table, frame: pd.DataFrame, position: int, entry: Entry) -> Format:
    column = frame.iloc[:, position]
    if not is_numeric(column):
        return entry.format
    own = column.to_numpy(float)
    kindred = next((names for names in _KINDRED if column.name in names), None)
    together = frame.loc[:, frame.columns.isin(kindred)].select_dtypes("number").to_numpy(float) if kindred else own
    if entry.format is not number:
        return with_commas_alike(entry.format, together)
    # A column of statistics may mix counts with fractions. One of the user's holds a single measure.
    padded = share_of_fractions(own) > (0.5 if table.statistics else 0)
    return with_commas_alike(one_notation(together, padded=padded), together)


def _cell(value: object, shown: Format) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return shown(float(value))
    return ABSENT if value is None else str(value)
