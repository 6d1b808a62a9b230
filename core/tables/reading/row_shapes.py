"""What a row looks like beside those below it: a case, or names."""

import re
from collections import Counter
from itertools import pairwise

from .grid import Row
from .numbers import GAPS_AMONG_NUMBERS, is_figure

# A spreadsheet's errors, such as #REF!, are no comments.
COMMENT = re.compile(r"#(?![A-ZА-ЯΑ-Ω/0¡]+[!?]|N/A)|[%!*;]|//|-- ")
_SHORT_NUMBER = re.compile(r"\d{1,9}([.,]\d)?")  # such as might head a column
_SAMPLE_ROWS, _SAMPLE_CELLS = 30, 600
_ROWS_PASSED_OVER, _LAST_ROWS = 4, 5


def count_filled(row: Row) -> int:
    return len(row) - row.count("")


def numeric_columns(rows: list[Row]) -> set[int]:
    """Those with over twice as many numbers as words."""
    # A lone cell may be a note, and the first few rows may still belong to the header.
    rows = [row for row in rows[: _SAMPLE_ROWS + _ROWS_PASSED_OVER] if count_filled(row) > 1] or rows
    rows = rows[min(_ROWS_PASSED_OVER, (len(rows) - 1) // 2) :]
    if not rows:
        return set()
    n_rows = min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(len(rows[0]), 1))
    numbers, words = Counter[int](), Counter[int]()
    for row in rows[:n_rows]:
        for j, cell in enumerate(row):
            if cell not in GAPS_AMONG_NUMBERS:
                tally = numbers if is_figure(cell) else words
                tally[j] += 1
    return {j for j, count in numbers.items() if count > 2 * words[j]}


def cells_over(row: Row, columns: set[int]) -> list[str]:
    return [cell for j, cell in enumerate(row) if j in columns and cell not in GAPS_AMONG_NUMBERS]


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


def year_columns(rows: list[Row], numeric: set[int]) -> set[int]:
    """Those of the `numeric` columns that end in years. Up to half may be codes, such as 9999."""
    last = rows[-_LAST_ROWS:]
    numbers = {j: [row[j] for row in last if j < len(row) and is_figure(row[j])] for j in numeric}
    return {j for j, cells in numbers.items() if cells and 2 * sum(map(is_year, cells)) >= len(cells)}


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
    if recurs(row, cases, numeric) or not all(map(_SHORT_NUMBER.fullmatch, numbers)):
        return True
    values = [float(cell.replace(",", ".")) for cell in numbers]
    steps = {round(b - a, 1) for a, b in pairwise(values)}
    rises = min(steps, default=0) > 0
    if not all(map(is_year, numbers)):
        return not (len(values) >= 3 and len(steps) == 1 and rises)
    is_lone_year = len(numbers) == 1 and not any(cell for j, cell in enumerate(row) if j not in numeric)
    years_below = year_columns(below, numeric) == numeric
    return is_lone_year or (years_below and not rises)


def names_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row has a name over each column of numbers. The first may lack one, as row names do."""
    numeric = numeric_columns(below)
    names = cells_over(row, numeric)
    if not names or len(cells_over(row, numeric - {0})) < len(numeric - {0}):
        return False
    # A year is a name, unless its column holds years.
    figures = {j for j in numeric if j < len(row) and is_figure(row[j])}
    return all(is_year(row[j]) for j in figures) and not year_columns(below, figures)
