"""Rows that total a group of rows."""

import numpy as np

from ...numerics.arrays import Floats, Integers, Mask
from ...progress import checkpoint
from .arithmetic import chance_of_sum, near_sum
from .row_clues import TOTAL_LABEL, RowClues

SURE_OF_A_CHAIN = 1e-6
MAX_GROUP_ROWS = 5_000


def find_subtotals(clues: RowClues, steps: Floats) -> list[int]:
    """Rows that each total the run of rows above them, or each the run below. A grand total may come first."""
    for order in (slice(None), slice(None, None, -1)):
        x, rows = clues.values[:, order], np.arange(clues.n_rows)[order]
        for first in (0, 1):
            found: list[int] = []
            chance, start, least_share = 1.0, first, 1.0
            while link := _next_subtotal(clues, steps, x[:, start:], rows[start:], n_before=len(found)):
                length, own_chance, share = link
                found.append(int(rows[start + length]))
                chance, start, least_share = chance * own_chance, start + length + 1, min(least_share, share)
                if len(found) % 20 == 0:
                    alike = _count_runs(steps, x[:, start:], length)
                    found += rows[start + length :: length + 1][:alike].tolist()
                    start += alike * (length + 1)
            covers = len(found) > 1 and start >= len(rows) - 2 and chance < SURE_OF_A_CHAIN
            several_columns = least_share * len(x) > 1.5 and chance < SURE_OF_A_CHAIN ** np.clip(len(found) / 2, 1, 10)
            # One total near the end is the whole table's, and may have other statistics beside it.
            if (covers or several_columns) and (len(found) > 1 or start < len(rows) - 6):
                return found
    return []


def _next_subtotal(
    clues: RowClues, steps: Floats, x: Floats, rows: Integers, *, n_before: int
) -> tuple[int, float, float] | None:
    """The length of the run, the chance, and the share of the numbers that agree."""
    checkpoint()
    for reach in (50, MAX_GROUP_ROWS):
        window = x[:, : reach + 1]
        sums = np.nancumsum(window[:, :-1], axis=1)
        enough = _most_agree(steps, window[:, 1:], sums, np.arange(1.0, window.shape[1]))
        for length in (np.flatnonzero(enough)[:4] + 1).tolist():
            labelled = any(map(TOTAL_LABEL.search, clues.labels(int(rows[length]))))
            if length == 1 and labelled and n_before:
                return 1, 1.0, 1.0
            chance, share = chance_of_sum(x[:, length], x[:, :length], steps)
            # In a series such as Fibonacci's, the next row is a sum again.
            runs_on = (
                length == 2 and x.shape[1] > 3 and (x[:, 2:4] == x[:, :2] + x[:, 1:3]).all(axis=1)[x[:, 2] != 0].any()
            )
            if share >= 0.5 and (labelled or (n_before >= 3 and length > 1) or (chance < 0.05 and not runs_on)):
                return length, chance / 100 if labelled else min(1, chance * length), share
        if x.shape[1] <= reach:
            break
    return None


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
