"""Numbers and names as they are shown."""

import html
import math
import re
import textwrap
from collections.abc import Iterable

ABSENT = "–"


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


def fixed(value: float, decimals: int) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−") if math.isfinite(value) else number(value)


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
    text = str(name)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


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
