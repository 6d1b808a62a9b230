"""Lists of numbers, as they are typed into a step."""

import re

import numpy as np
import pandas as pd

from ...problems import InputError, listed, quoted
from ..columns import level_name
from ..reading.notation import Notation

_COMMA_BEFORE_SPACE = r",(?=\s|$)"
_COMMA_NOT_IN_THOUSANDS = r",(?!\d{3}(?!\d))"
_ROW_OR_RUN = re.compile(r"([0-9]{1,12})(?:-([0-9]{1,12}))?")


def read_points(text: str, notation: Notation) -> list[float]:
    """Numbers set apart by semicolons, spaces or commas, where a comma cannot be a part of the number."""
    comma = _COMMA_BEFORE_SPACE if notation.decimal == "," else _COMMA_NOT_IN_THOUSANDS
    parts = pd.Series([part for part in re.split(rf"[;\s]+|{comma}", text) if part], dtype="str")
    values = Notation(notation.decimal).to_numbers(parts, "")[0]
    if (wrong := ~np.isfinite(values)).any():
        raise InputError(f"Type numbers, with semicolons between them, and not {listed(parts[wrong], 3)}.")
    return [float(value) for value in values]


def write_points(points: tuple[float, ...], notation: Notation) -> str:
    return "; ".join(level_name(float(point)).replace(".", notation.decimal) for point in points)


def read_row_numbers(text: str, n_rows: int) -> list[int]:
    """Positions, from row numbers that start at 1 and from runs such as 40-45."""
    chosen = np.zeros(n_rows, bool)
    with_tight_dashes = re.sub(r"\s?[-–]\s?", "-", text)
    for part in re.findall(r"[^;,\s]+", with_tight_dashes):
        run = _ROW_OR_RUN.fullmatch(part)
        first, last = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
        if not 1 <= first <= last <= n_rows:
            raise InputError(f"{quoted(part)} is not among the rows, which run from 1 to {n_rows:,}.")
        chosen[first - 1 : last] = True
    return np.flatnonzero(chosen).tolist()
