"""Each statistic's heading, one-line meaning and format, by its column name in `core`."""

import pandas as pd

from ..blocks import KeyFigure
from . import classification, common, data, pca, regression
from .entry import Entry

__all__ = ["GLOSSARY", "Entry", "key_figure", "with_headings"]

# A name has one meaning: `dict` refuses one that is given twice.
GLOSSARY: dict[str, Entry] = dict(
    **common.ENTRIES, **data.ENTRIES, **regression.ENTRIES, **pca.ENTRIES, **classification.ENTRIES
)


def key_figure(key: str, value: float) -> KeyFigure:
    entry = GLOSSARY[key]
    return KeyFigure(entry.heading, entry.format(value), entry.meaning)


def with_headings(table: pd.DataFrame) -> pd.DataFrame:
    """For a table in which only some columns are statistics, and the others are named for the user's classes."""
    return table.rename(columns=lambda name: GLOSSARY[name].heading if name in GLOSSARY else name)
