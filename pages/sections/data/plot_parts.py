"""What the Plot tab's pictures share."""

import pandas as pd

from core.problems import InputError
from pages.document.blocks import Block, note


def gaps_note(complete: pd.Series) -> list[Block]:
    if not complete.any():
        raise InputError("No row has a value in every column of this plot.")
    if complete.all():
        return []
    return [note(f"Left out {int((~complete).sum()):,} of {len(complete):,} rows for a gap.")]
