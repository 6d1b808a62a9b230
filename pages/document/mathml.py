"""A formula's TeX -> MathML, in pieces that a line may break between."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# KaTeX has these environments, and latex2mathml only their equivalents.
_AS_ARRAY = {"aligned": "rl", "gathered": "c"}
_TOKENS = re.compile(r"\\[a-zA-Z]+|\\.|[{}]")
_OPENERS, _CLOSERS = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
_BREAKS = (r"\quad", r"\qquad", r"\allowbreak")


def formula_pieces(tex: str) -> list[Element]:
    """A `math` element for each piece. Neither a browser nor Word breaks a row of matrices by itself."""
    for name, columns in _AS_ARRAY.items():
        tex = tex.replace(rf"\begin{{{name}}}", rf"\begin{{array}}{{{columns}}}")
        tex = tex.replace(rf"\end{{{name}}}", r"\end{array}")
    return [_converted(piece) for piece in _split(tex) if piece.strip()]


def portable_tex(tex: str) -> str:
    """For the clipboard: without our hints on where to break a line."""
    return tex.replace(r"\allowbreak", " ")


def _split(tex: str) -> list[str]:
    """Before each wide space or allowed break that is inside no group, and before an equals sign after a matrix."""
    starts, depth = [0], 0
    for token in _TOKENS.finditer(tex):
        if token[0] in _OPENERS:
            depth += 1
        elif token[0] in _CLOSERS:
            depth -= 1
        if depth:
            continue
        piece_has_matrix = r"\begin" in tex[starts[-1] : token.end()]
        if token[0] in _BREAKS:
            starts.append(token.start())
        elif piece_has_matrix and re.match(r"\]?\s*=", tex[token.end() :]):
            starts.append(tex.index("=", token.end()))
    return [tex[start:end] for start, end in zip(starts, [*starts[1:], len(tex)], strict=True)]


def _converted(tex: str) -> Element:
    math: Element = convert_to_element(portable_tex(tex).strip() or "{}")
    for element in math.iter():
        # The converter leaves entities in the tree's text.
        element.text = html.unescape(element.text or "")
    for row in list(math.iter()):
        _join_digits(row)
        _lower_primes(row)
    return math


def _lower_primes(row: Element) -> None:
    """A font's prime is raised already, and as a superscript it is too small to see."""
    for at, child in reversed(list(enumerate(row))):
        if child.tag == "msup" and child[1].text == "′":
            child.tag, child[1].tag = "mrow", "mtext"
            # A closing bracket must stay in the row that has its opening one.
            if row.tag in ("mrow", "mtd"):
                row[at : at + 1] = list(child)


def _join_digits(row: Element) -> None:
    """`1{,}200` becomes one number, as a comma on its own is followed by a space."""
    if row.tag not in ("mrow", "mtd"):
        return
    at = 0
    while at + 2 < len(row):
        before, comma, after = row[at : at + 3]
        if before.tag == after.tag == "mn" and comma.tag == "mrow" and "".join(comma.itertext()) == ",":
            before.text = f"{before.text},{after.text}"
            del row[at + 1 : at + 3]
        else:
            at += 1
