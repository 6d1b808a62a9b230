"""Telling a header from the titles above it, the units below it, and data."""

import re
from itertools import pairwise

from .grid import Grid
from .numbers import GAPS_AMONG_NUMBERS, looks_numeric

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%°#$€£]|°[CF]|[kcmµμn]?(m|g|l|L|s|mol|Pa|W|V|J|Hz)[²³23]?(/\w+[²³]?)?|[\w%]+/\w{1,3}[²³]?"
    r"|t|h|ha|min|lbs?|ft|in|years?|yrs?|days?|hours?|count|pcs|points|EUR|USD|кг|г|см|мм|м|л|шт\.?|руб\.?|лет"
)
_SAMPLE_ROWS = 30


def find_header(grid: Grid) -> tuple[int | None, int]:
    """The header's position in the grid, or None without one, and the position of the row after it."""
    rows = grid.head
    counts = [0 if _is_comment(row, int(grid.widths[-1])) else sum(map(bool, row)) for row in rows]
    width = max(counts)
    # A ragged line must not pass for the table's width.
    if counts.count(width) == 1 and len(rows) > 2:
        width = max(sorted(counts)[-2], counts[0] * (counts[0] == width), 1)
    candidates = [i for i, row in enumerate(rows) if counts[i] and _spans_table(row, counts[i], width)]
    if not candidates:
        return (first := counts.index(max(counts))), first + 1
    header = candidates[0]
    for later in candidates[1:_SAMPLE_ROWS]:
        # Lines such as "Date, 1 May", or headings over groups of columns, are outdone by a fuller row of names.
        if counts[later] > counts[header]:
            below = rows[later + 1 :]
            set_apart = grid.lines[later] - grid.lines[header] > later - header or 0 in counts[header:later]
            named = not any(map(looks_numeric, rows[later])) and (set_apart or not is_units_row(rows[later], below))
            if named and (
                _heads_numbers(rows[later], below) or (set_apart and later - header < 8 and counts[header] <= 2)
            ):
                header = later
            break
    return (None, header) if _is_data(rows[header], rows[header + 1 :]) else (header, header + 1)


def is_units_row(row: list[str], below: list[list[str]]) -> bool:
    if any(row) and not "".join(row).strip("-–—="):
        return True
    numeric = _numeric_columns(below)
    over_numbers = [cell for j, cell in enumerate(row) if j in numeric and cell not in GAPS_AMONG_NUMBERS]
    if not over_numbers or any(map(looks_numeric, over_numbers)):
        return False
    others = [cell for j, cell in enumerate(row) if j not in numeric and cell]
    recognised = sum(bool(_UNIT.fullmatch(cell)) for cell in over_numbers)
    if not all(_UNIT.fullmatch(cell) or cell.lower() in ("unit", "units") for cell in others):
        return recognised == len(over_numbers) > 1
    return recognised > 0 or len(set(over_numbers)) > 1


def _is_comment(row: list[str], row_width: int) -> bool:
    return row[0].startswith(("# ", "//")) and len(row) != row_width


def _spans_table(row: list[str], count: int, width: int) -> bool:
    # In a table of two columns, a lone cell is a title on the left, and a header beside row names on the right.
    return count > width / 2 or (width == 2 and not row[0] and len(row) == 2)


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    balance: dict[int, int] = {}
    for row in rows[: max(3, min(_SAMPLE_ROWS, 3_000 // max(len(rows[0]), 1))) if rows else 0]:
        for j, cell in enumerate(row):
            if cell not in GAPS_AMONG_NUMBERS:
                balance[j] = balance.get(j, 0) + (1 if looks_numeric(cell) else -2)
    return {j for j, score in balance.items() if score > 0}


def _heads_numbers(row: list[str], below: list[list[str]]) -> bool:
    numeric = _numeric_columns(below)
    return bool(numeric) and all(j < len(row) and row[j] not in GAPS_AMONG_NUMBERS for j in numeric)


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether a first row is like those below it. Years and other even steps are names, though numbers."""
    numeric = _numeric_columns(below)
    numbers = [cell for j, cell in enumerate(row) if j in numeric and cell not in GAPS_AMONG_NUMBERS]
    if not numbers or not all(map(looks_numeric, numbers)):
        return False
    texts = [(j, cell) for j, cell in enumerate(row) if j not in numeric and cell]
    if any(other[j : j + 1] == [cell] for j, cell in texts for other in below):
        return True
    if not all(re.fullmatch(r"\d{1,9}([.,]\d)?", cell) for cell in numbers):
        return True
    values = [float(cell.replace(",", ".")) for cell in numbers]
    steps = {round(b - a, 1) for a, b in pairwise(values)}
    years = all(1800 <= value <= 2200 and value.is_integer() for value in values) and min(steps, default=len(texts)) > 0
    return not (years or (len(values) >= 3 and len(steps) == 1 and min(steps) > 0))
