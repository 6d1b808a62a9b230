"""The columns that a page opens with, and why each of the others stays out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..problems import counted, listed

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
    "not_chosen",
]

_WORDS: dict[Reason, str] = {
    "copy": "a copy of what is predicted",
    "circular": "tied by a step to what is predicted",
    "combined": "made from other columns",
    "summarised": "part of a scale or a score",
    "groups": "a repeating identifier",
    "identifier": "identifying rows",
    "date": "dates or times",
    "many_levels": "too many levels",
    "mixed": "numbers mixed with words",
    "label": "labels or free text",
    "bookkeeping": "bookkeeping",
    "constant": "constant",
    "empty": "mostly empty",
    "gaps": "gaps would cost many rows",
    "repeat": "repeating another predictor",
    "category": "categories",
    "not_an_item": "unlike the items",
    "few_rows": "too few rows for more terms",
    "limit": "only the first are taken",
    "not_chosen": "not chosen",
}
# These hold only beside the columns that were chosen with them.
_RELATIVE: set[Reason] = {"gaps", "repeat", "not_an_item", "few_rows", "limit"}
_MAX_NAMED = 3


@dataclass(frozen=True)
class Selection:
    chosen: list[str]
    left_out: dict[str, Reason]

    @property
    def offered(self) -> int:
        """All the table's columns, but for the one that is predicted."""
        return len(self.chosen) + len(self.left_out)

    def for_choice(self, used: Sequence[str]) -> "Selection":
        """With the columns that are really in use, which the user or an earlier state of the table may have set."""
        in_use = set(used)
        if in_use == set(self.chosen):
            return self
        lasting = {name: reason for name, reason in self.left_out.items() if reason not in _RELATIVE}
        unused = [name for name in (*self.chosen, *self.left_out) if name not in in_use]
        return Selection(chosen=list(used), left_out={name: lasting.get(name, "not_chosen") for name in unused})


def describe_selection(selection: Selection, *, with_names: bool = True) -> str:
    """How many columns are in, and why the others are out, by name or by count. Empty if all are in."""
    if not selection.left_out:
        return ""
    reasons = []
    for reason, words in _WORDS.items():
        if names := [name for name, why in selection.left_out.items() if why == reason]:
            which = listed(names, _MAX_NAMED) if with_names else f"{len(names):,}"
            reasons.append(f"{which} ({words})")
    count = len(selection.chosen)
    used = f"{count:,} of {counted(selection.offered, 'column')} {'is' if count == 1 else 'are'} used."
    return f"{used} Left out: {'; '.join(reasons)}."
