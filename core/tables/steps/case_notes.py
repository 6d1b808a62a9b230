"""A model's notes on new cases name its own columns. The user gave those of the file, and must be told of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...problems import listed, quoted
from ..new_rows import NOTE_SEPARATOR, missing_note
from .prepared import Prepared


def in_raw_columns(notes: pd.Series, prepared: Prepared, raw_cases: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """`notes` are on the `columns` that `prepared.replay` made from `raw_cases`."""
    noted = np.flatnonzero(notes != "")
    texts = notes.to_numpy(object, copy=True)
    given = prepared.read_cases(raw_cases.iloc[noted], columns)
    gaps = {name: cells.isna().to_numpy() for name, cells in given.columns.items()}
    for name in columns:
        sources = prepared.raw_inputs([name])
        if sources == [name]:
            continue
        for place, row in enumerate(noted):
            if missing := [source for source in sources if gaps[source][place]]:
                cause = NOTE_SEPARATOR.join(map(missing_note, missing))
            else:
                cause = f"{quoted(name)} cannot be worked out from {listed(sources)}"
            texts[row] = texts[row].replace(missing_note(name), cause)
            if name in prepared.origins:  # it was only renamed
                texts[row] = texts[row].replace(f" in {quoted(name)} is ", f" in {quoted(sources[0])} is ")
    # One gap may spoil several columns, and is told once.
    texts[noted] = [NOTE_SEPARATOR.join(dict.fromkeys(text.split(NOTE_SEPARATOR))) for text in texts[noted]]
    return pd.Series(texts, notes.index, dtype=notes.dtype)
