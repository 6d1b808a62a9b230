"""Recognising a totals row at the foot of a table."""

import re

import numpy as np

from ...numerics.arrays import Integers
from .cells import examine
from .grid import Grid
from .numbers import looks_numeric

_LABEL = re.compile(
    r"(grand )?totals?|sums?|totale|totaal|summe|gesamt|insgesamt|mean|average|итого?|всего|сумма|среднее"
    r"|σ[υύ]νολ[οα]|άθροισμα|合[计計]|总计|總計",
    re.IGNORECASE,
)
_COLUMNS_CHECKED = 4


def find_totals(grid: Grid, rows: Integers, marks: str) -> bool | None:
    """True if the last row is labelled as totals and adds up, False if only one of these holds, else None."""
    if len(rows) < 3:
        return None
    last = [column[rows[-1]].as_py().strip() for column in grid.columns[:50]]
    labelled = any(
        _LABEL.fullmatch(cell.strip(" :：")) and _only_here(grid, j, rows, cell) for j, cell in enumerate(last)
    )
    matches: list[bool] = []
    for j in [j for j, cell in enumerate(last) if looks_numeric(cell)][-_COLUMNS_CHECKED:]:
        matches.append(_adds_up(grid, j, rows, marks, labelled=labelled))
        if not labelled and not matches[-1]:
            break
    if labelled:
        return bool(matches) and sum(matches) >= len(matches) / 2
    # Without a label, it takes two sums to rule out chance.
    return False if sum(matches) >= 2 and len(rows) > 3 else None


def _only_here(grid: Grid, j: int, rows: Integers, label: str) -> bool:
    """ "Average" may as well be a level."""
    return bool(grid.columns[j].take(rows).index(label).as_py() in (-1, len(rows) - 1))


def _adds_up(grid: Grid, j: int, rows: Integers, marks: str, *, labelled: bool) -> bool:
    stored = None if grid.numbers is None else grid.numbers[j][rows]
    spelling = examine(grid.columns[j].take(rows), stored, marks, (), as_text=False).spelling
    for values in spelling.values.values() if spelling else ():
        above = values[:-1][np.isfinite(values[:-1])]
        with np.errstate(over="ignore", invalid="ignore"):
            # A labelled row may show rounded sums, or means.
            candidates = values[-1] * np.array([1, len(above)] if labelled else [1])
            near = np.abs(candidates - above.sum()) <= (5e-3 if labelled else 1e-9) * abs(above.sum())
        if np.count_nonzero(above) > 1 and near.any():
            return True
    return False
