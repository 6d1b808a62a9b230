"""What a row looks like beside those below it: a case, or names."""

import re
from itertools import pairwise

from .grid import Row
from .numbers import GAPS_AMONG_NUMBERS, is_figure

COMMENT = re.compile(r"#(?![A-ZА-ЯΑ-Ω/0¡]+[!?]|N/A)|[%!*;]|//|-- ")
_SAMPLE_ROWS, _SAMPLE_CELLS = 30, 600


def numeric_columns(rows: list[Row]) -> set[int]:
    """The first few rows may still belong to the header, and a lone cell may be a note, so they do not count."""
    rows = [row for row in rows[: _SAMPLE_ROWS + 4] if len(row) - row.count("") > 1] or rows
    rows = rows[min(4, (len(rows) - 1) // 2) :]
    balance: dict[int, int] = {}
    for row in rows[: min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(len(rows[0]), 1)) if rows else 0]:
        for j, cell in enumerate(row):
            if cell not in GAPS_AMONG_NUMBERS:
                balance[j] = balance.get(j, 0) + (1 if is_figure(cell) else -2)
    return {j for j, score in balance.items() if score > 0}


def cells_over(row: Row, columns: set[int]) -> list[str]:
    return [cell for j, cell in enumerate(row) if j in columns and cell not in GAPS_AMONG_NUMBERS]


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


def recurs(row: Row, below: list[Row], numeric: set[int]) -> bool:
    """Whether a word of the row stands again in its column, as a level does and a name does not."""
    words = [(j, cell) for j, cell in enumerate(row) if j not in numeric and cell]
    return any(other[j : j + 1] == [cell] and other != row for j, cell in words for other in below)


def is_data(row: Row, below: list[Row]) -> bool:
    """Whether a first row is like those below it. Years and other even steps are names, though numbers."""
    numeric = numeric_columns(below)
    numbers = cells_over(row, numeric)
    if not numbers or not all(map(is_figure, numbers)):
        return False
    cases = [other for other in below if any(map(is_figure, other))]
    if recurs(row, cases, numeric) or not all(re.fullmatch(r"\d{1,9}([.,]\d)?", cell) for cell in numbers):
        return True
    values = [float(cell.replace(",", ".")) for cell in numbers]
    steps = {round(b - a, 1) for a, b in pairwise(values)}
    if all(map(is_year, numbers)):
        labelled = len(numbers) > 1 or any(cell for j, cell in enumerate(row) if j not in numeric)
        return not labelled or (all(map(is_year, cells_over(below[-1], numeric))) and min(steps, default=0) <= 0)
    return not (len(values) >= 3 and len(steps) == 1 and min(steps) > 0)


def names_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row has a name over each column of numbers. The first may lack one, as row names do."""
    numeric = numeric_columns(below)
    names = cells_over(row, numeric)
    if not names or len(cells_over(row, numeric - {0})) < len(numeric - {0}):
        return False
    figures = [j for j in numeric if j < len(row) and is_figure(row[j])]
    return all(is_year(row[j]) and not is_year("".join(below[-1][j : j + 1])) for j in figures)
