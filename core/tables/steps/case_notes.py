"""A model's notes on new cases name its own columns. The user gave those of the file, and must be told of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...numerics.arrays import Mask
from ...problems import listed, quoted
from ..new_rows import NOTE_SEPARATOR, missing_note
from .prepared import Prepared


def in_raw_columns(notes: pd.Series, prepared: Prepared, raw_cases: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """`notes` are on the `columns` that `prepared.replay` made from `raw_cases`."""
    noted = np.flatnonzero(notes != "")
    texts: list[str] = notes.iloc[noted].tolist()
    given = prepared.read_cases(raw_cases.iloc[noted], columns).columns
    for name in columns:
        origin = prepared.origins.get(name)
        if origin is None:  # a step works it out
            gaps = {source: given[source].isna().to_numpy() for source in prepared.raw_inputs([name])}
            for row, text in enumerate(texts):
                if missing_note(name) in text:
                    texts[row] = text.replace(missing_note(name), _why_no_value(name, gaps, row))
        elif origin != name:
            texts = [text.replace(quoted(name), quoted(origin)) for text in texts]
    told = notes.copy()
    # One gap may spoil several columns, and is told once.
    told.iloc[noted] = [NOTE_SEPARATOR.join(dict.fromkeys(text.split(NOTE_SEPARATOR))) for text in texts]
    return told


def _why_no_value(name: str, gaps: dict[str, Mask], row: int) -> str:
    """`gaps` are those of the file's columns that `name` is made from."""
    if missing := [source for source, is_gap in gaps.items() if is_gap[row]]:
        return NOTE_SEPARATOR.join(map(missing_note, missing))
    if name in gaps:  # a step has replaced the file's own column
        return f"a step on {quoted(name)} has no result"
    return f"{quoted(name)} cannot be worked out from {listed(gaps)}"
