"""What the glossary holds for a statistic."""

from collections.abc import Callable
from typing import NamedTuple

from ..formats import fixed, number


class Entry(NamedTuple):
    heading: str
    meaning: str
    format: Callable[[float], str] = number


def two_places(value: float) -> str:
    return fixed(value, 2)


def three_places(value: float) -> str:
    return fixed(value, 3)
