"""The statistics of columns, alone and in pairs."""

from ..formats import p_value, percent
from .entry import Entry, three_places, two_places

ENTRIES = {
    "column_kind": Entry("Kind", "What the column is for."),
    "column_distinct": Entry("Distinct", "The number of different values."),
    "column_missing": Entry("Gaps", "The number of empty cells."),
    "column_mean": Entry("Mean", "The average of the values."),
    "column_sd": Entry("SD", "The standard deviation, with divisor n − 1."),
    "column_min": Entry("Min", "The smallest value."),
    "column_q1": Entry("Q1", "The lower quartile: a quarter of the values lie below it."),
    "column_median": Entry("Median", "The middle value."),
    "column_q3": Entry("Q3", "The upper quartile: a quarter of the values lie above it."),
    "column_max": Entry("Max", "The largest value."),
    "level_share": Entry("Share", "Of the rows that have a value.", percent),
    "pair_r": Entry("r", "How closely the two rise together, from −1 to 1.", three_places),
    "pair_p_adjusted": Entry("p, adjusted", "The p-value, allowing by Holm's method for the number of pairs.", p_value),
    "cramers_v": Entry("Cramér's V", "How strongly the two go together, from 0 to 1.", two_places),
}


def as_column_statistic(name: str) -> str:
    """The key of a column of a summary. A column's median is not a prediction's."""
    return f"column_{name}" if f"column_{name}" in ENTRIES else name
