"""Rows that total or average other rows. Their arithmetic finds them; a label or an odd look only adds weight."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Mask
from .arithmetic import chance_of_mean, chance_of_sum, is_other_statistic, near, near_sum, usual_steps
from .level_totals import find_level_totals
from .row_clues import TOTAL_LABEL, RowClues
from .subtotals import find_subtotals

# A row is set aside if accident would explain it less often than the first, and pointed out below the second.
SURE, SUSPECT = 1e-4, 2e-3
MAX_SUMMARY_ROWS = 6
MAX_UNLISTED_SHARE = 0.05
_MAX_ROWS_SEARCHED = 50_000


@dataclass(frozen=True)
class Totals:
    sure: list[int]
    suspect: list[int]


def find_totals(clues: RowClues) -> Totals:
    if clues.n_rows < 3 or not len(clues.values):
        return Totals([], [])
    search = _Search(clues)
    sure = sorted({*find_subtotals(clues, search.steps), *find_level_totals(clues, search.steps)})
    search.leave_out(sure)
    for _ in range(2):
        found = search.block_at_an_end()
        chances = {} if found else search.single_rows()
        found = found or [row for row in sorted(chances, key=chances.__getitem__)[:1] if chances[row] < SURE]
        if not found:
            break
        sure += found
        search.leave_out(found)
    # Among a handful of small numbers, one is often the sum of the rest.
    limit = SUSPECT if clues.n_rows > 6 else 2 * SURE
    return Totals(sorted(sure), [row for row, chance in chances.items() if chance < limit and row not in sure])


class _Search:
    """`rows` are the table's rows that are still taken for cases, and `x` has their values."""

    def __init__(self, clues: RowClues) -> None:
        self.clues, self.x, self.rows = clues, clues.values, np.arange(clues.n_rows)
        self.steps = usual_steps(self.x)
        self._add_up()

    def leave_out(self, rows: list[int]) -> None:
        if rows:
            kept = ~np.isin(self.rows, rows)
            self.x, self.rows = self.x[:, kept], self.rows[kept]
            self._add_up()

    def _add_up(self) -> None:
        present = ~np.isnan(self.x)
        self.sums = self.x.sum(axis=1) if present.all() else np.array([np.nansum(own) for own in self.x])
        self.counts = np.array([np.count_nonzero(own) for own in present], float)

    def single_rows(self) -> dict[int, float]:
        """The chance of each row that may summarise all the others."""
        n = len(self.rows)
        if n < 3:
            return {}
        places = {0, n - 1}
        for x, total in zip(self.x, self.sums, strict=True):
            # A total is half of its column's sum, and few other values are.
            halves = np.flatnonzero((x >= total / 2 - 0.01 * abs(total)) & (x <= total / 2 + 0.01 * abs(total)))
            places.update(halves[np.argsort(np.abs(x[halves] - total / 2))[:1]].tolist() if total else [])
        if n <= _MAX_ROWS_SEARCHED:
            means = self.sums / np.maximum(self.counts, 1)
            agreeing = (np.abs(self.x - means[:, None]) <= self.steps[:, None]).sum(axis=0)
            places.update(i for i in np.argsort(-agreeing)[:3].tolist() if agreeing[i] > len(self.x) / 2)
        chances = {int(self.rows[i]): self._chance(i, [i], at_end=i in (0, n - 1)) for i in sorted(places)}
        for i in (0, n - 1):
            if self.clues.is_called(row := int(self.rows[i]), TOTAL_LABEL, wholly=True):
                # Parts may have been left out, so it is enough for such a row to exceed all the others.
                above = self.x[:, i] > 1.5 * np.fmax.reduce(np.abs(np.delete(self.x, i, axis=1)), axis=1)
                exceeds = n > 4 and above.sum() > np.isfinite(self.x[:, i]).sum() / 2
                chances[row] = min(chances[row], 0 if exceeds else SURE)
            elif self._is_a_little_over_the_sum(i):
                chances[row] = min(chances[row], SURE)
        return chances

    def _is_a_little_over_the_sum(self, place: int) -> bool:
        """As a total is that also counts cases of no known part, which are not listed."""
        own = self.x[:, place]
        rest = self.sums - own
        over = (own > rest) & (rest > (1 - MAX_UNLISTED_SHARE) * own)
        if over.sum() < max(2, len(own) / 2):
            return False
        return bool((own[over] > 3 * np.fmax.reduce(np.delete(self.x[over], place, axis=1), axis=1)).all())

    def block_at_an_end(self) -> list[int]:
        """Several statistics of the cases, above or below them."""
        n = len(self.rows)
        for size in range(min(MAX_SUMMARY_ROWS, n - 3), 1, -1):
            for block in (list(range(n - size, n)), list(range(size))):
                if not self._roughly_agree(block, block).any():
                    continue
                chances = [self._chance(i, block, at_end=True) for i in block]
                if min(chances) < SURE / 10:
                    cases = np.delete(self.x, block, axis=1)
                    others = [i for i, chance in zip(block, chances, strict=True) if chance >= SUSPECT]
                    if all(is_other_statistic(self.x[:, i], cases, self.steps) for i in others):
                        return self.rows[block].tolist()  # type: ignore[no-any-return]
        return []

    def _roughly_agree(self, places: list[int], block: list[int]) -> Mask:
        """For each of `places`, whether it could summarise the rows outside `block`. This costs no pass over them."""
        own, steps = self.x[:, places], self.steps[:, None]
        sums = (self.sums - np.nansum(self.x[:, block], axis=1))[:, None]
        counts = (self.counts - np.isfinite(self.x[:, block]).sum(axis=1))[:, None]
        means = near(own, sums / np.maximum(counts, 1), steps).sum(axis=0) > np.isfinite(own).sum(axis=0) / 2
        return np.asarray(means | near_sum(own, sums, counts, steps).any(axis=0))

    def _chance(self, place: int, block: list[int], *, at_end: bool) -> float:
        if not self._roughly_agree([place], block).any():
            return 1.0
        row, own, cases = int(self.rows[place]), self.x[:, place], np.delete(self.x, block, axis=1)
        of_sum, summed = chance_of_sum(own, cases, self.steps)
        of_mean, averaged = chance_of_mean(own, cases, self.steps)
        called = self.clues.is_called(row, TOTAL_LABEL, wholly=True)
        if called and (
            summed >= 0.5 or (averaged >= 0.5 and at_end and len(self.rows) > 3 and not self.clues.has_levels)
        ):
            return 0.0
        of_sum *= (1 if at_end else 10) * (1 if summed >= 0.5 else 30)
        of_mean *= 10 if at_end else 100 * len(self.rows)
        if not at_end and len(own) == 1 and not called:
            of_mean = np.inf  # a gap that was filled with the mean
        weight = 1.0 if self.clues.labels(row) else 10.0
        if self.clues.is_called(row, TOTAL_LABEL, wholly=False):
            weight /= 10_000 if called else 1_000
        if self.clues.is_odd(row):
            weight /= 100
        return weight * min(of_sum if summed else np.inf, of_mean if averaged > 0.5 else np.inf)
