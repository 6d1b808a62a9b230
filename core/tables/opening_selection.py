"""The columns that a page opens with, and why each of the others stays out."""

from dataclasses import dataclass
from typing import Literal

from ..problems import listed

Reason = Literal[
    "copy",
    "circular",
    "combined",
    "summarised",
    "groups",
    "identifier",
    "date",
    "many_levels",
    "mixed",
    "label",
    "bookkeeping",
    "constant",
    "empty",
    "gaps",
    "repeat",
    "category",
    "not_an_item",
    "few_rows",
    "limit",
]

_SENTENCES: dict[Reason, str] = {
    "copy": "Left out as a copy of what is predicted: {}.",
    "circular": "Left out because a step ties it to what is predicted: {}.",
    "combined": "Left out as made from other columns: {}.",
    "summarised": "Left out as part of a scale or a score: {}.",
    "groups": "Rows are grouped by {}.",
    "identifier": "Left out as identifying rows: {}.",
    "date": "Left out for holding dates or times: {}.",
    "many_levels": "Left out for having too many levels: {}.",
    "mixed": "Left out for mixing numbers and words: {}.",
    "label": "Left out for holding labels or free text: {}.",
    "bookkeeping": "Left out as bookkeeping: {}.",
    "constant": "Left out for never changing: {}.",
    "empty": "Left out for being mostly empty: {}.",
    "gaps": "Left out because gaps would cost many rows: {}.",
    "repeat": "Left out for repeating another predictor: {}.",
    "category": "Left out for holding categories: {}.",
    "not_an_item": "Left out for not sharing the items’ answers: {}.",
    "few_rows": "Left out because the rows are too few for more terms: {}.",
    "limit": "Left out because only the first columns are taken: {}.",
}
_MAX_NAMED = 3


@dataclass(frozen=True)
class Selection:
    chosen: list[str]
    left_out: dict[str, Reason]

    @property
    def offered(self) -> int:
        """All the table's columns, but for the one that is predicted."""
        return len(self.chosen) + len(self.left_out)


def describe_selection(selection: Selection) -> str:
    """How many columns are in, and a sentence for each reason that others are out. Empty if all are in."""
    if not selection.left_out:
        return ""
    count, noun = len(selection.chosen), "column" if selection.offered == 1 else "columns"
    sentences = [f"{count:,} of {selection.offered:,} {noun} {'is' if count == 1 else 'are'} used."]
    for reason, sentence in _SENTENCES.items():
        if names := [name for name, why in selection.left_out.items() if why == reason]:
            sentences.append(sentence.format(listed(names, _MAX_NAMED)))
    return " ".join(sentences)
