"""Tables of the lessons' matrices, with digits enough for a calculator to follow them."""

import math

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from pages.document.blocks import Beside, Block, Table

DIGITS = 6
_MAX_DECIMALS = 12
_MAX_COLUMNS_BESIDE, _LONGEST_LABEL_BESIDE = 4, 30


def decimals_for(values: Floats, digits: int = DIGITS) -> int:
    """For the largest to have this many digits. Whole numbers need none."""
    if not (values % 1).any():
        return 0
    return max(digits - 1 - math.floor(math.log10(np.abs(values).max())), 0)


def matrix_table(title: str, frame: pd.DataFrame, meaning: str = "", *, decimals: int | None = None) -> Table:
    decimals = decimals_for(frame.to_numpy(float)) if decimals is None else decimals
    shown = decimals if decimals <= _MAX_DECIMALS else None
    return Table(title, frame, meaning, statistics=False, decimals=shown, brief=True)


def has_long_labels(table: Table) -> bool:
    return any(len(str(label)) > _LONGEST_LABEL_BESIDE for label in table.frame.index)


def pair_of_tables(left: Table, right: Table) -> list[Block]:
    """Two tables of one shape. Where half a page would hide their numbers, one stands under the other."""
    if left.frame.shape[1] > _MAX_COLUMNS_BESIDE or has_long_labels(left):
        return [left, right]
    return [Beside([[left], [right]])]
