"""Which character separates a text's cells."""

import re
from collections import Counter

from .decoding import text_stream
from .fixed_width import cut_at_places
from .grid import VIEW_ROWS
from .numbers import looks_numeric
from .row_shapes import COMMENT

ALIGNED = "  "
# In order of precedence: a file full of tabs or semicolons may hold commas too, but seldom the reverse.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces", ALIGNED: "aligned columns"}
SAMPLE_BYTES = 200_000
GUTTER = r"[ \t]{2,}|\t"
_QUOTED = re.compile(r'"(?<![^\s,;|]")(?:[^"]|"")*+"')
_LONGEST_LINE_SPLIT = 2_000
_MAX_NOTES = 5  # lines below a table


def find_separator(text: bytes) -> str:
    """The separator that gives the most leading rows one width."""
    sample = _leading_text(text)
    # What is quoted says nothing of the separator, so "q" stands for it.
    lines = [line for line in _QUOTED.sub("q", sample).split("\n") if line.strip()] or [""]
    all_spaced = all(re.search(r"\s", line.strip()) for line in lines)
    if all(map(looks_numeric, lines[1:])) and not re.search(r"[,;|\t]", lines[0]) and not all_spaced:
        # One column, although its decimal commas or thousands marks would split evenly.
        return ";"
    scores = {separator: _evenness(lines, separator) for separator in SEPARATORS if separator.strip(" ")}
    best = max(scores, key=lambda separator: scores[separator])
    if not re.search(r"[,;|\t]", lines[0]) and _needs_places(sample.splitlines()):
        return ALIGNED
    # Any prose has spaces, so they separate only where little else does, and between numbers or quoted cells.
    if " " in sample or best == "\t":
        for spaces, pattern in {" ": r"[ \t]+", ALIGNED: GUTTER}.items():
            table = _even_part(lines, pattern)
            if table and (any(map(looks_numeric, table[-1].split())) or '" "' in sample) and _spaces_beat(table, best):
                return spaces
    return best if scores[best] else ","


def splits_evenly(lines: list[str], pattern: str) -> bool:
    return len({len(re.findall(pattern, line.strip())) for line in lines}) == 1


def _needs_places(lines: list[str]) -> bool:
    """Whether the cases stand in columns that their spaces alone would not give."""
    cases = [line for line in lines if "  " in line][1:]
    return len(cases) > 1 and not splits_evenly(cases, r"[ \t]+") and cut_at_places(lines) is not None


def _leading_text(text: bytes) -> str:
    """The first lines that are not comments, unless nearly all are."""
    stream = text_stream(text)
    lines: list[str] = []
    comments: list[str] = []
    size = 0
    while len(lines) < VIEW_ROWS and (len(lines) < 5 or size < SAMPLE_BYTES) and (line := stream.readline().decode()):
        if not lines and len(comments) < 20 * VIEW_ROWS and COMMENT.match(line):
            comments.append(line)
        elif line.strip():
            lines.append(line)
            size += len(line)
    return "".join(lines if len(lines) > 1 else comments + lines)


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


def _even_part(lines: list[str], pattern: str) -> list[str]:
    """The lines that `pattern` splits evenly, if they are a table with at most prose above it and notes below."""
    counts = [len(re.findall(pattern, line.strip())) for line in lines]
    usual = Counter(counts[len(counts) // 2 :]).most_common(1)[0][0]
    even = [i for i, count in enumerate(counts) if count == usual]
    if not usual:
        return []
    if len(even) >= len(lines) - 1 and _evenness([re.sub(pattern, " ", line.strip()) for line in lines], " ") > 0.9:
        return [lines[i] for i in even]
    # The table begins with the first three even lines in a row.
    start = next((i for i, later in zip(even, even[2:], strict=False) if later == i + 2), len(lines))
    table = [lines[i] for i in even if i >= start]
    is_mostly_even = len(table) >= 0.8 * (even[-1] + 1 - start)
    n_notes = len(lines) - 1 - even[-1]
    return table if is_mostly_even and n_notes <= _MAX_NOTES else []


def _spaces_beat(table: list[str], rival: str) -> bool:
    """Whether the spaces that split `table` evenly are a better reading than the `rival` separator."""
    cases = table[len(table) // 2 :]
    evenness = _evenness(cases, rival)
    if evenness < 0.5:
        return not any(_evenness(cases, other) >= 0.5 for other in ";|")
    if rival == ",":
        return not re.search(r"(?<!\d),|,(?!\d)", "\n".join(table)) and "," not in table[0]
    if rival != "\t":
        return False
    # Tabs that only help to align leave several numbers in one cell, or come in uneven runs.
    cells = [cell for line in table for cell in line[:_LONGEST_LINE_SPLIT].split("\t")]
    crowded = [cell for cell in cells if sum(map(looks_numeric, cell.split())) > 1 and not looks_numeric(cell)]
    padded = sum("  " in cell.strip() and any(map(looks_numeric, cell.split())) for cell in cells) >= len(table) - 1
    header_agrees = not any(map(looks_numeric, table[0].split())) and len(crowded) >= len(table) - 1 > 1
    return padded or header_agrees or evenness < 1
