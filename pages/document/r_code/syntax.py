"""Names, strings and calls in R. Users' text enters a script only through `r_names` and `r_string`."""

import json
import re
from collections.abc import Iterable, Sequence

_RESERVED = {
    *("if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE", "FALSE", "NULL", "Inf"),
    *("NaN", "NA", "NA_integer_", "NA_real_", "NA_complex_", "NA_character_"),
    *("d", "orthogonal"),  # the scripts' own, which a column would hide
}
_LONGEST_NAME, _LINE = 40, 76
_LINE_OF_ITEMS = 60  # which leaves room for the call around them


def r_names(names: Iterable[str]) -> dict[str, str]:
    """Distinct names that need no backticks, which several of R's packages mishandle."""
    found: dict[str, str] = {}
    taken = set(_RESERVED)
    for name in names:
        kept = "".join(sign if sign.isalpha() or sign in "0123456789." else " " for sign in name)
        stem = "_".join(kept.split())[:_LONGEST_NAME]
        chosen = stem = stem if stem[:1].isalpha() else f"X{stem}"
        count = 1
        while chosen in taken:
            count += 1
            chosen = f"{stem}_{count}"
        taken.add(chosen)
        found[name] = chosen
    return found


def r_string(text: str) -> str:
    """R reads JSON's escapes. It refuses some unprintable signs unless they are escaped."""
    written = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda sign: sign[0] if sign[0].isprintable() else rf"\U{{{ord(sign[0]):x}}}", written)


def r_vector(items: Sequence[str]) -> str:
    return f"c({filled(items, ',')})"


def filled(items: Sequence[str], sign: str) -> str:
    """Joined by `sign`, which ends each line, so that R reads on."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _LINE_OF_ITEMS:
            lines.append("")
        lines[-1] += f"{item}{sign} "
    return "\n    ".join(line.rstrip() for line in lines).removesuffix(sign)


def r_call(function: str, *arguments: str) -> str:
    """Empty arguments are left out."""
    given = [argument for argument in arguments if argument]
    if len(line := f"{function}({', '.join(given)})") <= _LINE and "\n" not in line:
        return line
    return f"{function}(\n  " + ",\n  ".join(given) + "\n)"
