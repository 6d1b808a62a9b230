"""Totals of (w·z, w) for each code of each pack of columns, and the best split that they offer."""

import numpy as np

from ...numerics.arrays import Bytes, Integers, Mask
from ...numerics.compiling import inner_kernel
from .binning import MISSING
from .packing import ALONE, Packs, unpack_totals
from .responses import Pairs
from .trees import NO_SPLIT
from .vectors import add_pair, four_bytes

# A later split must win by more than rounding, so that ties go to the first column and lowest threshold.
TIE = 1 + 1e-11


@inner_kernel
def clear_histogram(totals: Pairs, sizes: Integers) -> None:
    for p in range(len(totals)):
        pack = totals[p]
        pack[MISSING] = 0
        for code in range(sizes[p]):
            pack[code] = 0


@inner_kernel
def add_rows(
    codes: Bytes, pairs: Pairs, start: int, in_a_run: int, others: Integers, picked: Pairs, totals: Pairs
) -> None:
    """Add the first `in_a_run` rows from `start`, a multiple of four, and then the `others`, counted from there too.

    Four packs at a time share each read of a row's pair, and their totals still fit the fastest cache.
    `picked` is room for the pairs of the `others`, which are then read side by side.
    """
    own, grouped = pairs[start:], len(codes) - len(codes) % 4
    for n in range(len(others)):
        picked[n] = own[others[n]]
    for p in range(0, grouped, 4):
        codes0, codes1 = codes[p][start:], codes[p + 1][start:]
        codes2, codes3 = codes[p + 2][start:], codes[p + 3][start:]
        totals0, totals1, totals2, totals3 = totals[p], totals[p + 1], totals[p + 2], totals[p + 3]
        # Reads are what the processor runs short of, so a run's codes are read four at a time.
        for first in range(0, in_a_run, 4):
            four0, four1 = four_bytes(codes0, first), four_bytes(codes1, first)
            four2, four3 = four_bytes(codes2, first), four_bytes(codes3, first)
            for n in range(4):
                pair = own[np.uint64(first + n)]
                add_pair(totals0, _byte(four0, n), pair)
                add_pair(totals1, _byte(four1, n), pair)
                add_pair(totals2, _byte(four2, n), pair)
                add_pair(totals3, _byte(four3, n), pair)
        for n in range(len(others)):
            i = others[n]
            pair, code0, code1, code2, code3 = picked[n], codes0[i], codes1[i], codes2[i], codes3[i]
            add_pair(totals0, code0, pair)
            add_pair(totals1, code1, pair)
            add_pair(totals2, code2, pair)
            add_pair(totals3, code3, pair)
    for p in range(grouped, len(codes)):
        codes0, totals0 = codes[p][start:], totals[p]
        for first in range(0, in_a_run, 4):
            four0 = four_bytes(codes0, first)
            for n in range(4):
                add_pair(totals0, _byte(four0, n), own[np.uint64(first + n)])
        for n in range(len(others)):
            add_pair(totals0, codes0[others[n]], picked[n])


@inner_kernel
def _byte(four: int, position: int) -> int:
    return four >> 8 * position & 255


@inner_kernel
def combine_histograms(out: Pairs, first: Pairs, sign: float, second: Pairs, sizes: Integers) -> None:
    """out = first + sign · second."""
    for p in range(len(out)):
        target, a, b = out[p], first[p], second[p]
        target[MISSING] = a[MISSING] + sign * b[MISSING]
        for i in range(sizes[p]):
            target[i] = complex(a[i].real + sign * b[i].real, a[i].imag + sign * b[i].imag)


@inner_kernel
def explained(total: complex, negligible: float) -> float:
    """The weighted sum of squares that a leaf's mean accounts for."""
    return total.real * total.real / total.imag if total.imag > negligible else 0.0


@inner_kernel
def best_split(
    totals: Pairs,
    whole: complex,
    packs: Packs,
    counts: Integers,
    categorical: Mask,
    negligible: float,
    lightest: float,
    scratch: Pairs,
) -> tuple[int, int, float, complex, complex]:
    """The column, bin, gain, left total and gaps' total of the split with the least weighted squared error.

    Neither side may weigh less than `lightest`, unless it is empty and the split parts values from gaps.
    Gaps that weigh less get no leaf of their own, and keep the node's mean.
    """
    unsplit, mean = explained(whole, negligible), whole.real / whole.imag
    best, best_column, best_bin, best_left, best_gaps = unsplit, NO_SPLIT, 0, 0j, 0j
    for j in range(len(counts)):
        column, by_level = totals[packs.pack[j]], categorical[j]
        if packs.unit[j] != ALONE:
            unpack_totals(column, packs.sizes[packs.pack[j]], packs.unit[j], packs.base[j], counts[j], scratch)
            column = scratch
        gaps = column[MISSING]
        own_leaf = gaps.imag > lightest
        from_gaps = explained(gaps, negligible) if own_leaf else mean * (2 * gaps.real - mean * gaps.imag)
        present = whole - gaps
        to_beat = best * TIE - from_gaps
        left = 0j
        for b in range(counts[j]):
            left = column[b] if by_level else left + column[b]
            right = present - left
            # Most bins fail this test of `score >= to_beat`. It is multiplied out, which spares two divisions.
            cleared = left.real * left.real * right.imag + right.real * right.real * left.imag
            if (cleared >= to_beat * left.imag * right.imag or right.imag <= negligible) and left.imag > lightest:
                score = explained(left, negligible) + explained(right, negligible)
                parts_values_from_gaps = own_leaf and right.imag <= negligible
                if score > to_beat and (right.imag > lightest or parts_values_from_gaps):
                    best, best_column, best_bin, best_left, best_gaps = score + from_gaps, j, b, left, gaps
                    to_beat = best * TIE - from_gaps
    return best_column, best_bin, best - unsplit, best_left, best_gaps
