"""Rows that belong together, such as one patient's visits, and errors that allow for them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask
from ..numerics.inference import TestResult, f_test
from ..numerics.lazy import lazy
from ..progress import reserve
from ..tables.columns import select_columns


@dataclass(frozen=True)
class Groups:
    name: str
    codes: Integers  # of each row: 0, 1, 2, … with none unused

    @lazy
    def count(self) -> int:
        return int(self.codes.max()) + 1

    def take(self, rows: Mask | Integers) -> "Groups":
        return Groups(self.name, pd.factorize(self.codes[rows])[0])

    def totals(self, blocks: Iterable[tuple[slice, Floats]], width: int) -> Floats:
        """A row for each group: the sums of blocks that have `width` rows and a column for each case."""
        from scipy import sparse  # noqa: PLC0415 - only a model with groups should wait for it

        reserve(3 * 8 * self.count * width)  # the totals, and two copies while they are factored
        totals = np.zeros((self.count, width))
        for rows, block in blocks:
            local, present = pd.factorize(self.codes[rows])
            members = sparse.csc_array((np.ones(len(local)), local, np.arange(len(local) + 1)))
            totals[present] += members @ block.T
        return totals

    def sandwich_filling(self, totals: Floats) -> Floats:
        """L, where LL' is G/(G − 1) times the cross products of the groups' total scores."""
        root = np.asarray(np.linalg.qr(totals, mode="r"))
        return np.asarray(root.T * np.sqrt(self.count / (self.count - 1)))

    def test(self, wald: float, df: int) -> TestResult:
        """Hotelling's F. For one estimate it is t² on G − 1 degrees of freedom; each further estimate costs one."""
        left = self.count - df
        return f_test(wald * left / (df * (self.count - 1)) if left > 0 else np.nan, df, left)


def read_groups(frame: pd.DataFrame, name: str) -> Groups:
    """A row whose cell is empty is a group of its own."""
    codes, found = pd.factorize(select_columns(frame, [name]).iloc[:, 0])
    alone = codes < 0
    codes[alone] = len(found) + np.arange(alone.sum())
    return Groups(name, codes)
