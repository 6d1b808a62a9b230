"""Columns of few values share a byte, so that one addition a row totals several of them.

A *pack* is a row of bytes. It is one column's bins, or a number whose digits are the bins of several columns.
"""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bytes, Integers
from ...numerics.compiling import inner_kernel
from .binning import MISSING
from .responses import Pairs

ALONE = 0
# Each node's totals must be unpacked again, which pays only where there are many rows to a code.
_ROWS_A_CODE = 100


class Packs(NamedTuple):
    codes: Bytes  # pack, row
    sizes: Integers  # pack: its codes are under this, or are the `MISSING` of a column that is alone
    pack: Integers  # column
    unit: Integers  # column: what a step in its digit adds to the code, or `ALONE`
    base: Integers  # column: how many values its digit has. If the column has gaps, they are the last.


def pack_columns(binned: Bytes, counts: Integers) -> Packs:
    """`counts` has each column's number of bins."""
    bases = np.maximum(counts + (binned.max(axis=1) == MISSING), 1)
    groups = _group_columns(bases.tolist(), min(MISSING, binned.shape[1] // _ROWS_A_CODE))
    pack, unit = np.arange(len(binned)), np.full(len(binned), ALONE)
    if len(groups) == len(binned):
        return Packs(codes=binned, sizes=counts, pack=pack, unit=unit, base=bases)
    codes, sizes = np.zeros((len(groups), binned.shape[1]), np.uint8), np.ones(len(groups), np.int64)
    for p, columns in enumerate(groups):
        pack[columns] = p
        if len(columns) == 1:
            codes[p], sizes[p] = binned[columns[0]], counts[columns[0]]
            continue
        for j in columns:
            unit[j] = sizes[p]
            codes[p] += np.minimum(binned[j], np.uint8(bases[j] - 1)) * np.uint8(unit[j])
            sizes[p] *= bases[j]
    return Packs(codes=codes, sizes=sizes, pack=pack, unit=unit, base=bases)


def _group_columns(bases: list[int], max_size: int) -> list[list[int]]:
    """From the fewest values up, each column joins the last group if their combinations still fit."""
    groups: list[list[int]] = []
    size = 0
    for j in sorted(range(len(bases)), key=bases.__getitem__):
        size *= bases[j]
        if 0 < size <= max_size:
            groups[-1].append(j)
        else:
            groups.append([j])
            size = bases[j]
    return groups


@inner_kernel
def unpack_totals(packed: Pairs, size: int, unit: int, base: int, count: int, column: Pairs) -> None:
    """Fill in a `column`'s totals, for its `count` bins and its gaps, from those of its pack."""
    column[MISSING] = 0
    for digit in range(base):
        total = 0j
        for first in range(digit * unit, size, base * unit):
            for code in range(first, first + unit):
                total += packed[np.uint64(code)]
        column[digit if digit < count else MISSING] = total
