"""Rows that total or average other rows. Their arithmetic finds them; a label or an odd look only adds weight."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Mask
from .arithmetic import agreement_with_mean, agreement_with_sum, is_other_statistic, near, near_sum, usual_steps
from .level_totals import find_level_totals
from .row_clues import TOTAL_LABEL, RowClues
from .subtotals import find_subtotals

# A row is set aside if accident would explain it less often than the first, and pointed out below the second.
SURE, SUSPECT = 1e-4, 2e-3
MAX_SUMMARY_ROWS = 6
MAX_UNLISTED_SHARE = 0.05
_MAX_ROWS_SEARCHED = 50_000
_SEARCHES = 2  # one summary may hide another
_HANDFUL = 6

# Each of these multiplies the chance that a row's arithmetic is an accident: its looks, and where it agrees.
_WITHOUT_LABEL, _CALLED_TOTAL, _MENTIONS_TOTAL, _LOOKS_ODD = 10, 1e-4, 1e-3, 1e-2
_SUM_AMONG_CASES, _SUM_IN_FEW_COLUMNS = 10, 30
_MEAN_AT_END, _MEAN_AMONG_CASES_A_ROW = 10, 100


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
    chances: dict[int, float] = {}
    for _ in range(_SEARCHES):
        if found := search.block_at_an_end():
            chances = {}
        else:
            chances = search.single_rows()
            if min(chances.values(), default=1) >= SURE:
                break
            found = [min(chances, key=chances.__getitem__)]
        sure += found
        search.leave_out(found)
    # Among a handful of small numbers, one is often the sum of the rest.
    limit = SUSPECT if clues.n_rows > _HANDFUL else 2 * SURE
    suspect = [row for row, chance in chances.items() if chance < limit and row not in sure]
    return Totals(sure=sorted(sure), suspect=suspect)


class _Search:
    """`rows` are those still taken for cases, `x` has their values, and a `place` is a position in both."""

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
        if len(self.rows) < 3:
            return {}
        ends = (0, len(self.rows) - 1)
        places = sorted({*ends, *self._places_like_totals(), *self._places_like_means()})
        chances = {int(self.rows[place]): self._chance(place, [place], at_end=place in ends) for place in places}
        for place in ends:
            row = int(self.rows[place])
            is_called_total = self.clues.is_called(row, TOTAL_LABEL, wholly=True)
            if is_called_total and self._exceeds_the_rest(place):
                chances[row] = 0
            elif is_called_total or self._is_a_little_over_the_sum(place):
                chances[row] = min(chances[row], SURE)  # enough to be pointed out
        return chances

    def _places_like_totals(self) -> list[int]:
        """A total is half of its column's sum, and few other values are."""
        places = []
        for x, column_sum in zip(self.x, self.sums, strict=True):
            half, margin = column_sum / 2, 0.01 * abs(column_sum)
            halves = np.flatnonzero((x >= half - margin) & (x <= half + margin))
            if column_sum and len(halves):
                places.append(int(halves[np.abs(x[halves] - half).argmin()]))
        return places

    def _places_like_means(self) -> list[int]:
        """The best three of the rows that are near the mean in most columns."""
        if len(self.rows) > _MAX_ROWS_SEARCHED:
            return []
        means = self.sums / np.maximum(self.counts, 1)
        agreeing = (np.abs(self.x - means[:, None]) <= self.steps[:, None]).sum(axis=0)
        return [place for place in np.argsort(-agreeing)[:3].tolist() if agreeing[place] > len(self.x) / 2]

    def _exceeds_the_rest(self, place: int) -> bool:
        """As a total does in most columns, even if some of its parts were left out."""
        own, largest = self.x[:, place], np.fmax.reduce(np.abs(np.delete(self.x, place, axis=1)), axis=1)
        return bool(len(self.rows) > 4 and (own > 1.5 * largest).sum() > np.isfinite(own).sum() / 2)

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
                if self._are_statistics(block):
                    return [int(row) for row in self.rows[block]]
        return []

    def _are_statistics(self, block: list[int]) -> bool:
        """One row is surely a total or a mean, and each of the others is some statistic of the cases."""
        if not self._roughly_agree(block, block).any():
            return False
        chances = {place: self._chance(place, block, at_end=True) for place in block}
        if min(chances.values()) >= SURE / 10:  # stricter, as many blocks are tried
            return False
        cases = np.delete(self.x, block, axis=1)
        others = [place for place, chance in chances.items() if chance >= SUSPECT]
        return all(is_other_statistic(self.x[:, place], cases, self.steps) for place in others)

    def _roughly_agree(self, places: list[int], block: list[int]) -> Mask:
        """For each of `places`, whether it could summarise the rows outside `block`. This costs no pass over them."""
        own, steps = self.x[:, places], self.steps[:, None]
        sums = (self.sums - np.nansum(self.x[:, block], axis=1))[:, None]
        counts = (self.counts - np.isfinite(self.x[:, block]).sum(axis=1))[:, None]
        means = near(own, sums / np.maximum(counts, 1), steps).sum(axis=0) > np.isfinite(own).sum(axis=0) / 2
        return np.asarray(means | near_sum(own, sums, counts, steps).any(axis=0))

    def _chance(self, place: int, block: list[int], *, at_end: bool) -> float:
        """That a row agrees by accident with the sum or the mean of the rows outside `block`."""
        if not self._roughly_agree([place], block).any():
            return 1.0
        row, own, cases = int(self.rows[place]), self.x[:, place], np.delete(self.x, block, axis=1)
        as_sum = agreement_with_sum(own, cases, self.steps)
        as_mean = agreement_with_mean(own, cases, self.steps)
        is_called_total = self.clues.is_called(row, TOTAL_LABEL, wholly=True)
        if is_called_total and as_sum.share >= 0.5:
            return 0.0
        # "Average" may be one of a column's levels.
        if is_called_total and as_mean.share >= 0.5 and at_end and len(self.rows) > 3 and not self.clues.has_levels:
            return 0.0

        of_sum = of_mean = np.inf
        if as_sum.share:
            of_sum = as_sum.chance * (1 if at_end else _SUM_AMONG_CASES)
            of_sum *= 1 if as_sum.share >= 0.5 else _SUM_IN_FEW_COLUMNS
        may_be_filled_gap = not at_end and len(own) == 1 and not is_called_total
        if as_mean.share > 0.5 and not may_be_filled_gap:
            of_mean = as_mean.chance * (_MEAN_AT_END if at_end else _MEAN_AMONG_CASES_A_ROW * len(self.rows))
        return self._weight_of_looks(row, is_called_total=is_called_total) * min(of_sum, of_mean)

    def _weight_of_looks(self, row: int, *, is_called_total: bool) -> float:
        weight = 1.0 if self.clues.labels(row) else _WITHOUT_LABEL
        if self.clues.is_called(row, TOTAL_LABEL, wholly=False):
            weight *= _CALLED_TOTAL if is_called_total else _MENTIONS_TOTAL
        if self.clues.is_odd(row):
            weight *= _LOOKS_ODD
        return weight
