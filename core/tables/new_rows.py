"""New rows -> numbers, coded as a model's own rows were."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Mask
from ..problems import quoted
from .columns import LARGEST_VALUE, Variable, as_levels, is_numeric, level_name, select_columns


class Reasons:
    """What is to be said about each new row, gathered a cause at a time."""

    def __init__(self, n_rows: int) -> None:
        self.text = np.full(n_rows, "", object)
        self.any = np.zeros(n_rows, bool)

    def add(self, rows: Mask, reason: str | list[str]) -> None:
        self.text[rows & self.any] += "; "
        self.text[rows] += np.array(reason, object)
        self.any |= rows


def encode_new_rows(
    variables: Sequence[Variable], frame: pd.DataFrame, *, gaps_allowed: bool = False
) -> tuple[list[Floats], Reasons]:
    """New rows coded as the training rows were. A cell that cannot be is NaN, and its row has a reason."""
    source = select_columns(frame, [variable.name for variable in variables])
    values, reasons = [], Reasons(len(source))
    for variable, (_, column) in zip(variables, source.items(), strict=True):
        if variable.levels is None:
            numbers = column if is_numeric(column) else pd.to_numeric(column.astype("str"), errors="coerce")
            x = numbers.to_numpy(float, na_value=np.nan)
            x, fault = np.where(np.abs(x) < LARGEST_VALUE, x, np.nan), "not a usable number"
        else:
            levels, codes = as_levels(column)
            known = pd.Index(variable.levels).get_indexer(pd.Index(levels))
            x, fault = np.append(np.where(known < 0, np.nan, known), np.nan)[codes], "not a level the model has seen"
        missing = column.isna().to_numpy()
        unusable = np.isnan(x) & ~missing
        if unusable.any():
            name = quoted(variable.name)
            reasons.add(unusable, [f"{quoted(level_name(cell))} in {name} is {fault}" for cell in column[unusable]])
        if missing.any() and not gaps_allowed:
            reasons.add(missing, f"{quoted(variable.name)} is missing")
        values.append(x)
    return values, reasons
