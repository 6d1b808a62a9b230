"""What the drafts share."""

from dataclasses import dataclass

from core.models.terms import Terms
from core.problems import counted, listed

MAX_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class Draft:
    methods: str
    results: str


def rows_used(used: int, total: int) -> str:
    return f"all {counted(total, 'row')}" if used == total else f"{used:,} of the table's {counted(total, 'row')}"


def describe_terms(terms: Terms) -> list[str]:
    said = []
    if terms.logs:
        said.append(f"The natural logarithm was taken of {listed(terms.logs, MAX_NAMED)}.")
    powers = dict.fromkeys(terms.squares, 2) | {name: power for name, power in terms.powers.items() if power > 1}
    for degree in sorted(set(powers.values())):
        names = listed([name for name, power in powers.items() if power == degree], MAX_NAMED)
        said.append(f"A polynomial of degree {degree} was fitted in {names}.")
    if terms.interactions:
        said.append(f"Interactions were included for {listed(map(' × '.join, terms.interactions), MAX_NAMED)}.")
    if not terms.intercept:
        said.append("The model had no intercept.")
    return said
