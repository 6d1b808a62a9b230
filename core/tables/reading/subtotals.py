"""Rows that total a group of rows."""

import numpy as np

from ...numerics.arrays import Floats, Integers, Mask
from ...progress import checkpoint
from .arithmetic import Agreement, agreement_with_sum, near_sum
from .row_clues import TOTAL_LABEL, RowClues

SURE_OF_A_CHAIN = 1e-6
USUAL_GROUP_ROWS, MAX_GROUP_ROWS = 50, 5_000
_LENGTHS_TRIED = 4
_SURE_OF_A_LINK = 0.05
_LABELLED = 100  # a label makes an accident this many times less likely
_LINKS_ONE_BY_ONE = 20
_SUMMARY_ROWS = 6  # that may stand at the end of a table


def find_subtotals(clues: RowClues, steps: Floats) -> list[int]:
    """Rows that each total the run of rows above them, or each the run below. A grand total may come first."""
    downwards, upwards = slice(None), slice(None, None, -1)
    for order in (downwards, upwards):
        x, rows = clues.values[:, order], np.arange(clues.n_rows)[order]
        for first in (0, 1):
            if found := _chain(clues, steps, x[:, first:], rows[first:]):
                return found
    return []


def _chain(clues: RowClues, steps: Floats, x: Floats, rows: Integers) -> list[int]:
    """The subtotals of the runs that follow one another from the first row. Empty if accident would explain them."""
    found: list[int] = []
    chance, least_share, start = 1.0, 1.0, 0
    while link := _next_subtotal(clues, steps, x[:, start:], rows[start:], n_before=len(found)):
        length, agreement = link
        found.append(int(rows[start + length]))
        chance *= agreement.chance
        least_share = min(least_share, agreement.share)
        start += length + 1
        if len(found) % _LINKS_ONE_BY_ONE == 0:
            n_alike = _count_runs(steps, x[:, start:], length)
            found += rows[start + length :: length + 1][:n_alike].tolist()
            start += n_alike * (length + 1)
    rows_left = len(rows) - start
    # One total near the end is the whole table's, and may have other statistics beside it.
    if len(found) <= 1 and rows_left <= _SUMMARY_ROWS:
        return []
    if len(found) > 1 and rows_left <= 2 and chance < SURE_OF_A_CHAIN:
        return found
    # A chain that stops short must agree in several columns, and more surely the longer it is.
    in_several_columns = least_share * len(x) > 1.5
    return found if in_several_columns and chance < SURE_OF_A_CHAIN ** np.clip(len(found) / 2, 1, 10) else []


def _next_subtotal(
    clues: RowClues, steps: Floats, x: Floats, rows: Integers, *, n_before: int
) -> tuple[int, Agreement] | None:
    """The length of the first run that ends in its total, and how well that agrees."""
    checkpoint()
    for reach in (USUAL_GROUP_ROWS, MAX_GROUP_ROWS):
        window = x[:, : reach + 1]
        sums = np.nancumsum(window[:, :-1], axis=1)
        enough = _most_agree(steps, window[:, 1:], sums, np.arange(1.0, window.shape[1]))
        for length in (np.flatnonzero(enough)[:_LENGTHS_TRIED] + 1).tolist():
            labelled = any(map(TOTAL_LABEL.search, clues.labels(int(rows[length]))))
            if length == 1 and labelled and n_before:  # a group of one row
                return 1, Agreement(chance=1.0, share=1.0)
            chance, share = agreement_with_sum(x[:, length], x[:, :length], steps)
            if share < 0.5:
                continue
            if labelled:
                return length, Agreement(chance=chance / _LABELLED, share=share)
            is_expected = n_before >= 3 and length > 1
            if is_expected or (chance < _SURE_OF_A_LINK and not _runs_on(x, length)):
                return length, Agreement(chance=min(1, chance * length), share=share)
        if x.shape[1] <= reach:
            break
    return None


def _runs_on(x: Floats, length: int) -> bool:
    """In a series such as Fibonacci's, the next row is a sum again."""
    if length != 2 or x.shape[1] < 4:
        return False
    summed_twice = (x[:, 2:4] == x[:, :2] + x[:, 1:3]).all(axis=1)
    return bool(summed_twice[x[:, 2] != 0].any())


def _count_runs(steps: Floats, x: Floats, length: int) -> int:
    """How many runs of one length each end in their total. A long table has thousands, so they go together."""
    count = min(x.shape[1], 10 * MAX_GROUP_ROWS) // (length + 1)
    runs = x[:, : count * (length + 1)].reshape(len(x), count, length + 1)
    totals, sums = runs[:, :, -1], np.nansum(runs[:, :, :-1], axis=2)
    enough = _most_agree(steps, totals, sums, np.array(float(length)))
    return count if enough.all() else int(enough.argmin())


def _most_agree(steps: Floats, totals: Floats, sums: Floats, counts: Floats) -> Mask:
    agree = near_sum(totals, sums, counts, steps[:, None]).sum(axis=0)
    return np.asarray((agree > 0) & (agree >= np.isfinite(totals).sum(axis=0) / 2))
