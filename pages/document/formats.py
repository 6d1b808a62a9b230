"""Numbers and names as they are shown."""

import html
import math
import os.path
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

ABSENT = "–"
_SHORTEST_TOLD_APART, _ROOM_FOR_AN_END = 5, 50


def number(value: float, digits: int = 4, *, trimmed: bool = False, padded: bool = False) -> str:
    """To `digits` significant digits, but with all of its whole part.

    `trimmed` drops zeros at the end, and `padded` gives them to a whole number too.
    """
    if trimmed:
        return re.sub(r"(\.\d*[1-9])0+(?=e|$)|\.0+(?=e|$)", r"\1", number(value, digits))
    if not math.isfinite(value):
        return ABSENT if math.isnan(value) else "−∞" if value < 0 else "∞"
    if value and not 1e-4 <= abs(value) < 1e12:
        return f"{value:.{digits - 1}e}".replace("-", "−")
    rounded = float(f"{value:.{digits - 1}e}")
    whole = not value or (value == round(value) and not padded)
    return fixed(value, 0 if whole else max(digits - 1 - math.floor(math.log10(abs(rounded))), 0))


def plain_number(value: float, digits: int = 4) -> str:
    return number(value, digits, trimmed=True)


def fixed(value: float, decimals: int) -> str:
    """Four digits have no comma, as they may be a year."""
    if not math.isfinite(value):
        return number(value)
    grouping = "," if abs(round(value, decimals)) >= 10_000 else ""
    return f"{value:z{grouping}.{decimals}f}".replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    return f"{fixed(100 * share, decimals)}%" if math.isfinite(share) else ABSENT


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p, 3)


def p_phrase(p: float) -> str:
    return f"p {p_value(p)}" if p < 0.001 else f"p = {p_value(p)}"


def signed_sum(terms: Iterable[tuple[float, str]]) -> str:
    """Multiples of names, as in "2 + 0.5·a − 3·b". An empty name is a constant."""
    text = "".join(f" {'−' if c < 0 else '+'}\u00a0{number(abs(c))}{'·' if name else ''}{name}" for c, name in terms)
    return text[3:] if text.startswith(" +") else f"−{text[3:]}"


def shortened(name: object, longest: int) -> str:
    """Where there is room, the end stays too: it is often what tells one question from the next."""
    text, end = str(name), longest // 2 if longest >= _ROOM_FOR_AN_END else 0
    return text if len(text) <= longest else f"{text[: longest - end - 1]}…{text[len(text) - end :]}"


def told_apart(names: Sequence[object], longest: int, *, keep_start: bool = False) -> list[str]:
    """Each name cut to `longest`. Long ones that start alike lose that start, and keep the part that differs."""
    full = [str(name) for name in names]
    alike = defaultdict(list)
    rests: dict[str, str] = {}
    for name in dict.fromkeys(full):
        alike[name[: longest // 2]].append(name)
    for group in alike.values():
        if len(group) > 1 and max(map(len, group)) > longest > _SHORTEST_TOLD_APART:
            rests |= dict(zip(group, _differing_parts(group, longest - 1), strict=True))
    # Two sets of questions may end alike too, and then a little of the start must stay.
    head = longest // 3 if keep_start or max(Counter(rests.values()).values(), default=0) > 1 else 0
    return [shortened(f"{name[:head]}…{rests[name]}" if name in rests else name, longest) for name in full]


def _differing_parts(names: list[str], longest: int) -> list[str]:
    """Without their shared start, and without the words that they all end in if there is no room for those."""
    shared = _shared_start(names)
    word_start = max(map(shared.rfind, " _.-([/")) + 1
    start = min(max(word_start, len(shared) - longest // 3), min(map(len, names)) - 1)
    parts = [name[start:] for name in names]
    ending = _shared_start([part[:0:-1] for part in parts]).rfind(" ") + 1
    if ending and max(map(len, parts)) > longest:
        parts = [f"{part[:-ending]}…" for part in parts]
    return told_apart(parts, longest, keep_start=True)


def _shared_start(names: list[str]) -> str:
    return os.path.commonprefix(names)  # noqa: RUF071 - these are names, not paths


def wrapped(name: object, width: int) -> str:
    """Cut to a tick label's length, and broken between words."""
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in shortened(name, 28).split("\n"))


def chart_text(name: object, longest: int = 60) -> str:
    """Text that Plotly shows as typed: it would otherwise read HTML, %{templates} and $TeX$."""
    escaped = html.escape(shortened(name, longest), quote=False)
    return escaped.replace("%", "&#37;").replace("$", "&#36;").replace("\n", "<br>")


def scene_text(name: object) -> str:
    """The same for a 3D scene, which reads a few tags but no entities."""
    return shortened(name, 28).replace("<", "<\u200b")
