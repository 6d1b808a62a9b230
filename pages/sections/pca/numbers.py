"""Tables of the lessons' matrices, with digits enough for a calculator to follow them."""

import math

import numpy as np
import pandas as pd

from core.numerics.arrays import Floats
from pages.document.blocks import Table

DIGITS = 6
_MAX_DECIMALS = 12


def decimals_for(values: Floats, digits: int = DIGITS) -> int:
    """For the largest to have this many digits. Whole numbers need none."""
    if not (values % 1).any():
        return 0
    return max(digits - 1 - math.floor(math.log10(np.abs(values).max())), 0)


def matrix_table(title: str, frame: pd.DataFrame, meaning: str = "", *, decimals: int | None = None) -> Table:
    decimals = decimals_for(frame.to_numpy(float)) if decimals is None else decimals
    shown = decimals if decimals <= _MAX_DECIMALS else None
    return Table(title, frame, meaning, statistics=False, decimals=shown, brief=True)
