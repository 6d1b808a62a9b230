"""Users' text, made safe for the languages that would otherwise read it."""

import re

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\n": " ",
    "\r": " ",
    "[": "{[}",
    "*": "{*}",
}
_LATEX |= {sign: f"\\{sign}" for sign in "&%$#_{}"}
# Our own symbols, which pdfLaTeX does not know as text.
_LATEX |= {
    sign: f"${command}$"
    for sign, command in {
        "−": "-",
        "²": "^2",
        "³": "^3",
        "⁴": "^4",
        "⁵": "^5",
        "≤": r"\le",
        "≥": r"\ge",
        "Δ": r"\Delta",
        "Λ": r"\Lambda",
        "α": r"\alpha",
        "×": r"\times",
        "·": r"\cdot",
        "σ": r"\sigma",
        "μ": r"\mu",
        "λ": r"\lambda",
        "χ": r"\chi",
        "κ": r"\kappa",
        "ŷ": r"\hat y",
        "∞": r"\infty",
        "▲": r"\uparrow",
        "▼": r"\downarrow",
    }.items()
}


def markdown(text: object) -> str:
    """For Streamlit's labels and alerts. Word joiners stop the links, emoji and arrows that escapes do not."""
    flat = " ".join(str(text).split())
    joined = re.sub(r"((?<!\d)\.|[:@<>=-])(?=\S)", "\\g<0>\u2060", flat)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", joined)


def latex(text: object) -> str:
    return str(text).translate(str.maketrans(_LATEX))
