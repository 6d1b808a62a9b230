"""Lists of numbers, as they are typed into a step."""

import re

import numpy as np
import pandas as pd

from ...problems import InputError, listed, quoted
from ..columns import level_name
from ..reading.notation import Notation


def read_points(text: str, notation: Notation) -> list[float]:
    """Numbers set apart by semicolons, spaces or commas, where a comma cannot be a part of the number."""
    comma = r",(?=\s|$)" if notation.decimal == "," else r",(?!\d{3}(?!\d))"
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
    for part in re.findall(r"[^;,\s]+", re.sub(r"\s?[-–]\s?", "-", text)):
        ends = [int(end) for end in part.split("-")] if re.fullmatch(r"[0-9]{1,12}(-[0-9]{1,12})?", part) else [0]
        if not 1 <= ends[0] <= ends[-1] <= n_rows:
            raise InputError(f"{quoted(part)} is not among the rows, which run from 1 to {n_rows:,}.")
        chosen[ends[0] - 1 : ends[-1]] = True
    return np.flatnonzero(chosen).tolist()
