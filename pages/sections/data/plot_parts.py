"""What the Plot tab's pictures share."""

import pandas as pd

from core.problems import InputError
from pages.document.blocks import Block, note
from pages.document.formats import told_apart
from pages.workspace.dataset import Dataset

_LONGEST_TITLE = 40  # what fits up the side of a chart


def axis_title(data: Dataset, name: str) -> str:
    """A long name keeps what tells it from the table's other columns."""
    if len(name) <= _LONGEST_TITLE:
        return name
    names = data.frame.columns.tolist()
    titles = told_apart(names, _LONGEST_TITLE)
    title = titles[names.index(name)]
    return title if titles.count(title) == 1 else name


def gaps_note(complete: pd.Series) -> list[Block]:
    if not complete.any():
        raise InputError("No row has a value in every column of this plot.")
    if complete.all():
        return []
    return [note(f"Left out {int((~complete).sum()):,} of {len(complete):,} rows for a gap.")]
