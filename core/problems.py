"""What `core` says when input is unusable, or usable with a caveat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

MAX_QUOTED = 150  # a questionnaire's names are whole questions, which may differ in any one word
_LONG_START = 30
_ITEM_CODE = re.compile(r"[A-Za-z]{0,4}\d[\w.]{0,5}[):]? ")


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


def quoted(name: object, longest: int = MAX_QUOTED) -> str:
    """One that is too long loses its middle, as names that start alike often differ at the end."""
    text = str(name)
    if len(text) > longest:
        end = longest // 2
        text = f"{text[: longest - end - 1]}…{text[len(text) - end :]}"
    return f"“{text}”"


def listed(names: Iterable[object], most: int = 6, *, joined_by: str = "and") -> str:
    """Quoted names as an English list, cut short after `most`. A long start that they share is said once."""
    everything = list(names)
    texts = [str(name) for name in everything[:most]]
    shown = [quoted(_after(texts[0], text) if place else text) for place, text in enumerate(texts)]
    if len(everything) > most:
        shown.append(f"{len(everything) - most:,} more")
    return f" {joined_by} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def item_code(name: str) -> str:
    """The number that a question starts with and the space after it, such as "Q12. " or "3b) ". It may be empty."""
    found = _ITEM_CODE.match(name)
    return found[0] if found else ""


def shared_start(names: Iterable[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike)


def _after(first: str, name: str) -> str:
    """`name`, from the word in which it parts from `first`. A question keeps its number."""
    code = item_code(name)
    words = name.removeprefix(code)
    start = shared_start([first.removeprefix(item_code(first)), words[:-1]]).rfind(" ") + 1
    return f"{code}…{words[start:]}" if start >= _LONG_START else name
