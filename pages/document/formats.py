"""Numbers and names as they are shown."""

import html
import math
import re
import textwrap
from collections.abc import Iterable, Sequence

from .names import cut, cut_in_view, cut_together

ABSENT = "–"
LONGEST_TICK = 28  # letters
_LAST_ZEROS = re.compile(r"(\.\d*[1-9])0+(?=e|$)|\.0+(?=e|$)")
_LONGEST_CHOICE = 30  # letters that a picker in the sidebar shows
_LONGEST_TITLE = 38
_LONGEST_ON_HOVER, _HOVER_WIDTH = 200, 60


def number(value: float, digits: int = 4, *, trimmed: bool = False, padded: bool = False) -> str:
    """To `digits` significant digits, but with all of its whole part.

    `trimmed` drops zeros at the end, and `padded` gives them to a whole number too.
    """
    if trimmed:
        return plain_number(value, digits)
    if math.isnan(value):
        return ABSENT
    if math.isinf(value):
        return "−∞" if value < 0 else "∞"
    if value and not 1e-4 <= abs(value) < 1e12:
        return with_exponent(value, digits)
    if not value or (value == round(value) and not padded):
        return fixed(value, 0)
    return fixed(value, decimals_for_digits(value, digits))


def with_exponent(value: float, digits: int) -> str:
    return f"{value:.{digits - 1}e}".replace("-", "−")


def decimals_for_digits(value: float, digits: int) -> int:
    """Those that show this many significant digits. Rounding may add a digit in front, as 9.99 becomes 10.0."""
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    return max(digits - 1 - exponent, 0)


def plain_number(value: float, digits: int = 4) -> str:
    return without_last_zeros(number(value, digits))


def without_last_zeros(text: str) -> str:
    return _LAST_ZEROS.sub(r"\1", text)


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
    text = ""
    for multiple, name in terms:
        if text:
            text += " −\u00a0" if multiple < 0 else " +\u00a0"
        elif multiple < 0:
            text = "−"
        text += f"{number(abs(multiple))}·{name}" if name else number(abs(multiple))
    return text


def shortened(name: object, longest: int) -> str:
    """A name, or text with names in it. Each keeps the part in which it differs from the table's other names."""
    text = str(name)
    return text if len(text) <= longest else cut_in_view(text, longest) or cut(text, longest)


def told_apart(names: Sequence[object], longest: int) -> list[str]:
    """The same for names that stand together. They differ from each other even if they are not the table's."""
    full = [str(name) for name in names]
    if max(map(len, full), default=0) <= longest:
        return full
    short = [cut_in_view(name, longest) or own for name, own in zip(full, cut_together(full, longest), strict=True)]
    return short if len(set(short)) == len(set(full)) else cut_together(full, longest)


def choice_words(choices: Iterable[str]) -> dict[str, str]:
    """What a picker shows for each, as the browser would cut its end.

    Words that lose nothing more by that stay whole, to be searched for.
    """
    full = list(dict.fromkeys(choices))
    words = {
        whole: whole if whole.startswith(short.removesuffix("…")) else short
        for whole, short in zip(full, told_apart(full, _LONGEST_CHOICE), strict=True)
    }
    return words if len(set(words.values())) == len(full) else {whole: whole for whole in full}


def wrapped(name: object, width: int) -> str:
    """Cut to a tick label's length, and broken between words."""
    lines = shortened(name, LONGEST_TICK).split("\n")
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)


def chart_text(name: object, longest: int = 60) -> str:
    """Text that Plotly shows as typed: it would otherwise read HTML, %{templates} and $TeX$."""
    escaped = html.escape(shortened(name, longest), quote=False)
    return escaped.replace("%", "&#37;").replace("$", "&#36;").replace("\n", "<br>")


def title_text(title: object) -> str:
    """The same for an axis, which may be upright and short. Only the names in a title give way to that."""
    text = str(title)
    if len(text) > _LONGEST_TITLE:
        text = cut_in_view(text, _LONGEST_TITLE, fill=True) or text
    return chart_text(text)


def hover_text(name: object) -> str:
    """The same for a tooltip, which has room for a whole question."""
    text = shortened(name, _LONGEST_ON_HOVER)
    return chart_text(textwrap.fill(text, _HOVER_WIDTH) if len(text) > _HOVER_WIDTH else text, 2 * _LONGEST_ON_HOVER)


def scene_text(name: object) -> str:
    """The same for a 3D scene, which reads a few tags but no entities."""
    return shortened(name, LONGEST_TICK).replace("<", "<\u200b")
