"""Which character separates a text's cells."""

import io
import re
from collections import Counter

from .grid import HEAD_ROWS
from .numbers import looks_numeric

# In order of precedence: a file full of tabs or semicolons may hold commas too, but seldom the reverse.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SAMPLE_BYTES = 200_000
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')


def find_separator(text: bytes) -> str:
    """The separator that gives the most leading rows one width."""
    sample = _leading_text(text)
    # What is quoted says nothing of the separator.
    lines = [line for line in _QUOTED.sub("q", sample).split("\n") if line.strip()] or [""]
    all_spaced = all(" " in line.strip() for line in lines)
    if all(map(looks_numeric, lines[1:])) and not re.search(r"[,;|\t]", lines[0]) and not all_spaced:
        # One column, although its decimal commas or thousands marks would split evenly.
        return ";"
    scores = {separator: _evenness(lines, separator) for separator in SEPARATORS if separator != " "}
    best = max(scores, key=lambda separator: scores[separator])
    # Any prose has spaces, so they separate only where little else does, and between numbers or quoted cells.
    spaces = _evenness([" ".join(line.split()) for line in lines], " ")
    only_decimal_commas = best == "," and scores[best] < 1 and not re.search(r"(?<!\d),|,(?!\d)", "\n".join(lines))
    if (
        spaces > 0.9
        and (scores[best] < 0.5 or only_decimal_commas)
        and (any(map(looks_numeric, lines[-1].split())) or '" "' in sample)
    ):
        return " "
    return best if scores[best] else ","


def _leading_text(text: bytes) -> str:
    stream = io.BytesIO(text)
    lines: list[bytes] = []
    while len(lines) < HEAD_ROWS and (len(lines) < 5 or stream.tell() < SAMPLE_BYTES) and (line := stream.readline()):
        lines += [line] * bool(line.strip())
    return b"".join(lines).decode()


def _evenness(lines: list[str], separator: str) -> float:
    """The share of lines that have the usual count of `separator`."""
    counts = [line.count(separator) for line in lines]
    if not any(counts):
        return 0.0
    usual, agreeing = Counter(count for count in counts if count).most_common(1)[0]
    # A header may be one short, as R writes it, or lack the separator that ends each row.
    first = counts.index(usual)
    one_short = first > 0 and counts[first - 1] == usual - 1 and (usual > 1 or lines[first].startswith("q "))
    return (agreeing + one_short) / len(lines)
