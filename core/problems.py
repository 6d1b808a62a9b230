"""What `core` says when input is unusable, or usable with a caveat."""

from collections.abc import Iterable
from dataclasses import dataclass


class InputError(ValueError):
    """The input cannot be used. The text names the cause, where it is, and the remedy."""


@dataclass(frozen=True)
class Notice:
    """Something done to the data, or found in it, that the user should hear once."""

    code: str
    text: str

    def __str__(self) -> str:
        return self.text


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(name: object, longest: int = 60) -> str:
    text = str(name)
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def listed(names: Iterable[object], most: int = 6, *, joined_by: str = "and") -> str:
    """Quoted names as an English list, cut short after `most`."""
    everything = list(names)
    shown = [quoted(name) for name in everything[:most]]
    if len(everything) > most:
        shown.append(f"{len(everything) - most:,} more")
    return f" {joined_by} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
