"""The rows between a header's first row and the cases: more names, question text, units and types."""

import re
from collections import Counter
from itertools import pairwise
from typing import Literal

from .grid import Row
from .numbers import GAPS_AMONG_NUMBERS, is_figure
from .row_shapes import cells_over, is_year, numeric_columns, recurs, year_columns

Subheader = Literal["units", "types", "text"]

MAX_HEADER_ROWS = 6
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%°#$€£]|(°|deg ?)[CF]|[kcmµμn]?(m|g|l|L|s|mol|Pa|W|V|J|Hz)[²³23]?(/\w+[²³]?)?|[\w%]+/\w{1,3}[²³]?"
    r"|t|h|ha|min|lbs?|ft|in|years?|yrs?|days?|hours?|count|pcs|points|EUR|USD|кг|г|см|мм|м|л|шт\.?|руб\.?|лет"
)
_TYPE = re.compile(
    r"[cdst]|\d+[snd]|<\w+>|\{.*\}|#[a-z_]+(\+\w+)*|(u?int|float|varchar|char|str)\(?\d*\)?|(q2:)?(numeric|categorical)"
    r"|integer|double|real|decimal|number|string|text|character|factor|logical|bool(ean)?|date(time)?|time|object"
    r"|category|continuous|discrete|nominal|ordinal|scale|class|meta|ignore|weight",
    re.IGNORECASE,
)
_TYPES_OR_NAMES = {"time", "weight", "date", "class"}
_RULING = "-–—=:+ "


def find_subheaders(header: Row, rows: list[Row]) -> list[Subheader]:
    """What each row under the header is, up to the first case."""
    found: list[Subheader] = []
    for i, row in enumerate(rows[: min(MAX_HEADER_ROWS, len(rows)) - 1]):
        if (kind := _kind_of(row, header, rows[i + 1 :], found)) is None:
            break
        found.append(kind)
    return found


def is_units_or_types(row: Row, below: list[Row]) -> bool:
    return _units_or_types(row, cells_over(row, numeric_columns(below))) is not None


def has_spans(names: Row) -> bool:
    """Whether a heading stands over several columns, by being repeated beside itself or followed by blanks."""
    return any(name and after in ("", name) for name, after in pairwise(names))


def _units_or_types(row: Row, over_numbers: list[str]) -> Subheader | None:
    cells = list(filter(None, row))
    if cells and not "".join(cells).strip(_RULING):
        return "types"  # a line ruled under the names, which is skipped as types are
    if not over_numbers or any(map(is_figure, over_numbers)):
        return None
    if _are_types(row):
        return "types"
    n_units = sum(bool(_UNIT.fullmatch(cell)) for cell in over_numbers)
    over_text = [cell for cell in cells if cell not in over_numbers]
    if all(_UNIT.fullmatch(cell) or cell.lower() in ("unit", "units") for cell in over_text):
        return "units" if n_units > len(over_numbers) / 2 else None
    return "units" if n_units == len(over_numbers) > 1 else None


def _are_types(row: Row) -> bool:
    cells = list(filter(None, row))
    words = cells[1:] if row[0].startswith("#") else cells
    if not all(map(_TYPE.fullmatch, words)) or all(map(_UNIT.fullmatch, cells)):
        return False
    # Names would all differ.
    return len(set(cells)) < len(cells) or _TYPES_OR_NAMES.isdisjoint(cell.lower() for cell in cells)


def _kind_of(row: Row, header: Row, below: list[Row], earlier: list[Subheader]) -> Subheader | None:
    """None for a case."""
    numeric = numeric_columns(below)
    over_numbers = cells_over(row, numeric)
    if row == header:
        return None
    if kind := _units_or_types(row, over_numbers):
        return kind
    if figures := list(filter(is_figure, over_numbers)):
        are_years = len(figures) > 1 and all(map(is_year, figures)) and has_spans(header)
        return "text" if are_years and not year_columns(below, numeric) else None
    cases = below[min(3, len(below) // 3) :]  # the next few rows may belong to the header too
    # A heading under a question of several choices stands again as each tick of that choice.
    if recurs(row, cases, numeric) and not (_lacks_row_name(row, cases) and has_spans(header)):
        return None
    if earlier and all(_TYPE.fullmatch(cell) for cell in row if cell):
        return "types"
    return "text" if _is_header_text(row, header, cases, numeric) else None


def _is_header_text(row: Row, header: Row, cases: list[Row], numeric: set[int]) -> bool:
    """Whether a row without numbers is more of the header, and not a case that lacks them."""
    over_numbers = cells_over(row, numeric)
    over_text = {j: cell for j, cell in enumerate(row) if j not in numeric and cell not in GAPS_AMONG_NUMBERS}
    new_levels = [cell for j, cell in over_text.items() if _has_levels(cases, j)]
    echoes_header = any(cell and _bare(cell) == _bare(name) for cell, name in zip(row, header, strict=False))
    unnamed = _lacks_row_name(row, cases)
    if not over_numbers:
        # It takes levels that no case has: the fewer, the more else speaks for a header.
        if unnamed and has_spans(header) and len(over_text) > 1:
            return True
        if echoes_header:
            return len(new_levels) >= 1
        if unnamed or has_spans(header) or all(" " in cell for cell in new_levels):
            return len(new_levels) >= 2
        return len(new_levels) >= 3
    # A remark that stands again among the numbers belongs to a case.
    if recurs([cell if j in numeric else "" for j, cell in enumerate(row)], cases, set()):
        return False
    if echoes_header or unnamed or new_levels:
        return True
    # "Ann, absent" and "Ann, absent, absent" are cases too.
    if len(over_numbers) == 1:
        return " " in over_numbers[0]
    return len(set(over_numbers)) > 1 or not over_text


def _lacks_row_name(row: Row, cases: list[Row]) -> bool:
    return not row[0] and all(case[0] for case in cases)


def _has_levels(cases: list[Row], j: int) -> bool:
    """Whether a column seldom has a value that stands only once."""
    cells = [case[j] for case in cases if j < len(case) and case[j]]
    return len(cells) >= 6 and sum(count == 1 for count in Counter(cells).values()) <= len(cells) / 8


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower() or name
