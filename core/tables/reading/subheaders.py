"""The rows between a header's first row and the cases: more names, question text, units and types."""

import re
from collections import Counter
from itertools import pairwise
from typing import Literal

from .grid import Row
from .numbers import GAPS_AMONG_NUMBERS, is_figure
from .row_shapes import cells_over, is_year, numeric_columns, recurs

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


def name_columns(
    header: Row, subheaders: list[tuple[Subheader, Row]], *, always_join: bool
) -> tuple[list[str], list[str]]:
    """Each column's name and description. Rows that complete the names are joined to them; other text describes."""
    width = max([len(header), *(len(row) for _, row in subheaders)])
    names, descriptions = header + [""] * (width - len(header)), [""] * width
    padded = [row + [""] * (width - len(row)) for _, row in subheaders]
    for i, (kind, row) in enumerate(subheaders):
        # Units that spaces separate lose their places where a column has none.
        if kind == "types" or (kind == "units" and len(row) < len(header)):
            continue
        cells = padded[i]
        if has_spans(names) and i + 1 < len(subheaders) and subheaders[i + 1][0] == "text":
            cells = _spread(cells, padded[i + 1], stops=names)
        spans = has_spans(names[: max((j + 1 for j, cell in enumerate(cells) if cell), default=0)])
        questions = any(cell.endswith("?") for cell in cells)
        if spans or (kind == "text" and always_join and not questions):
            names = _joined(names, cells)
            continue
        repeats = Counter(cells)
        for j, cell in enumerate(cells):
            if not names[j] and kind == "text":
                names[j] = cell
            elif cell not in ("", "-", names[j]) and (kind == "units" or repeats[cell] == 1):
                descriptions[j] = f"{descriptions[j]} {cell}".strip()
    return names, descriptions


def _spread(upper: Row, lower: Row, stops: Row) -> Row:
    """Each heading also over the blanks after it, as far as there are names below, or up to a higher heading."""
    headings, first, repeats = list(upper), 0, Counter(lower)
    if any(name and name == after for name, after in pairwise(upper)):
        return headings
    for j, cell in enumerate(lower):
        if upper[j] or stops[j]:
            first = j
        # Where the groups repeat their names, a name that does not repeat is in none of them.
        elif j and cell and lower[j - 1] and (repeats[cell] > 1 or repeats[lower[first]] == 1):
            headings[j] = headings[j - 1]
    return headings


def _joined(upper: Row, lower: Row) -> Row:
    headings = _spread(upper, lower, stops=upper)
    spans = Counter(headings)
    # A word such as "Response", under many headings that need no more, tells no columns apart.
    idle = Counter(cell for name, cell in zip(headings, lower, strict=True) if name and spans[name] == 1)
    return [
        name
        if cell == name or (spans[name] == 1 and idle[cell] > 1 and " " in name and not is_year(cell))
        else f"{name} {cell}".strip()
        for name, cell in zip(headings, lower, strict=True)
    ]


def _units_or_types(row: Row, over_numbers: list[str]) -> Subheader | None:
    cells = list(filter(None, row))
    if cells and not "".join(cells).strip("-–—=:+ "):
        return "types"
    if not over_numbers or any(map(is_figure, over_numbers)):
        return None
    if all(map(_TYPE.fullmatch, cells[1:] if row[0].startswith("#") else cells)):
        # "Time", "weight" and "class" may as well be names, which would all differ.
        sure = len(set(cells)) < len(cells) or not {"time", "weight", "date", "class"} & {c.lower() for c in cells}
        if sure and not all(map(_UNIT.fullmatch, cells)):
            return "types"
    others = [cell for cell in cells if cell not in over_numbers]
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in over_numbers)
    if all(_UNIT.fullmatch(cell) or cell.lower() in ("unit", "units") for cell in others):
        return "units" if units > len(over_numbers) / 2 else None
    return "units" if units == len(over_numbers) > 1 else None


def _kind_of(row: Row, header: Row, below: list[Row], earlier: list[Subheader]) -> Subheader | None:
    numeric = numeric_columns(below)
    words = cells_over(row, numeric)
    if row == header:
        return None
    if kind := _units_or_types(row, words):
        return kind
    figures = list(filter(is_figure, words))
    if len(figures) > 1 and all(map(is_year, figures)) and has_spans(header):
        return None if any(map(is_year, cells_over(below[-1], numeric))) else "text"
    cases = below[min(3, len(below) // 3) :]
    unnamed = not row[0] and all(case[0] for case in cases)
    # A heading under a question of several choices stands again as each tick of that choice.
    if figures or (recurs(row, cases, numeric) and not (unnamed and has_spans(header))):
        return None
    if earlier and all(_TYPE.fullmatch(cell) for cell in row if cell):
        return "types"
    text = {j: cell for j, cell in enumerate(row) if j not in numeric and cell not in GAPS_AMONG_NUMBERS}
    new_levels = [cell for j, cell in text.items() if _has_levels(cases, j)]
    echoes = any(cell and _bare(cell) == _bare(name) for cell, name in zip(row, header, strict=False))
    if not words:
        # It may be a case whose numbers are all missing, so it takes several levels that no other case has.
        needed = 1 if echoes else 2 if unnamed or has_spans(header) or all(" " in cell for cell in new_levels) else 3
        return "text" if len(new_levels) >= needed or (unnamed and has_spans(header) and len(text) > 1) else None
    # "Ann, absent, absent" is a case, as is a row whose remark stands again among the numbers.
    remarks = [cell if j in numeric else "" for j, cell in enumerate(row)]
    if recurs(remarks, cases, set()):
        return None
    one_remark = len(set(words)) == 1 and (len(words) > 1 or " " not in words[0]) and (bool(text) or len(words) == 1)
    return "text" if echoes or unnamed or new_levels or not one_remark else None


def _has_levels(cases: list[Row], j: int) -> bool:
    cells = [case[j] for case in cases if j < len(case) and case[j]]
    return len(cells) >= 6 and sum(count == 1 for count in Counter(cells).values()) <= len(cells) / 8


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower() or name
