"""Totals of (w·z, w) for each bin of each column, and the best split that they offer."""

import numpy as np

from ...numerics.arrays import Bytes, Integers, Mask
from .binning import MISSING
from .compiling import add_pair, inner_kernel
from .responses import Pairs
from .trees import NO_SPLIT

# A later split must win by more than rounding, so that ties go to the first column and lowest threshold.
_TIE = 1 + 1e-11


@inner_kernel
def fill_histogram(binned: Bytes, pairs: Pairs, start: int, stop: int, rows: Integers | None, totals: Pairs) -> None:
    """Total the rows start to stop, or only those of them at the offsets `rows`."""
    for j in range(len(totals)):
        for b in range(totals.shape[1]):
            totals[j, b] = 0
    own = pairs[start:stop]
    count = len(own) if rows is None else len(rows)
    # Four columns at a time share each read of a row's pair, and their totals still fit the fastest cache.
    grouped = len(binned) - len(binned) % 4
    for j in range(0, grouped, 4):
        bins0, bins1 = binned[j][start:stop], binned[j + 1][start:stop]
        bins2, bins3 = binned[j + 2][start:stop], binned[j + 3][start:stop]
        totals0, totals1, totals2, totals3 = totals[j], totals[j + 1], totals[j + 2], totals[j + 3]
        for n in range(count):
            i = np.uint64(n) if rows is None else np.uint64(rows[n])
            pair, bin0, bin1, bin2, bin3 = own[i], bins0[i], bins1[i], bins2[i], bins3[i]
            add_pair(totals0, bin0, pair)
            add_pair(totals1, bin1, pair)
            add_pair(totals2, bin2, pair)
            add_pair(totals3, bin3, pair)
    for j in range(grouped, len(binned)):
        bins0, totals0 = binned[j][start:stop], totals[j]
        for n in range(count):
            i = np.uint64(n) if rows is None else np.uint64(rows[n])
            add_pair(totals0, bins0[i], own[i])


@inner_kernel
def explained(total: complex, negligible: float) -> float:
    """The weighted sum of squares that a leaf's mean accounts for."""
    return total.real * total.real / total.imag if total.imag > negligible else 0.0


@inner_kernel
def best_split(
    totals: Pairs, whole: complex, counts: Integers, categorical: Mask, negligible: float, lightest: float
) -> tuple[int, int, float, complex]:
    """The column, bin, gain and left total of the split with the least weighted squared error.

    Neither side may weigh less than `lightest`, unless it is empty and the split parts values from gaps.
    Gaps that weigh less get no leaf of their own, and keep the node's mean.
    """
    unsplit, mean = explained(whole, negligible), whole.real / whole.imag
    best, best_column, best_bin, best_left = unsplit, NO_SPLIT, 0, 0j
    for j in range(len(totals)):
        column, by_level = totals[j], categorical[j]
        gaps = column[MISSING]
        own_leaf = gaps.imag > lightest
        from_gaps = explained(gaps, negligible) if own_leaf else mean * (2 * gaps.real - mean * gaps.imag)
        present = whole - gaps
        to_beat = best * _TIE - from_gaps
        left = 0j
        for b in range(counts[j]):
            left = column[b] if by_level else left + column[b]
            right = present - left
            # The test is cleared of fractions, which spares two divisions a bin.
            cleared = left.real * left.real * right.imag + right.real * right.real * left.imag
            if (cleared >= to_beat * left.imag * right.imag or right.imag <= negligible) and left.imag > lightest:
                score = explained(left, negligible) + explained(right, negligible)
                if score > to_beat and (right.imag > lightest or (own_leaf and right.imag <= negligible)):
                    best, best_column, best_bin, best_left = score + from_gaps, j, b, left
                    to_beat = best * _TIE - from_gaps
    return best_column, best_bin, best - unsplit, best_left
