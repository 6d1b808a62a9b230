"""MathML -> Word's own equations (OMML), which can be edited there."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement
from xml.sax.saxutils import escape, quoteattr

from ..mathml import formula_pieces

_NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)
_LINE_WIDTH, _POINTS = 68, 11  # digits to a line, in type of this size
_MIN_COLUMNS_CUT = 5  # with fewer, a half and its dots would be no narrower
_PARTS = {  # a MathML element -> Word's, and its names for the children
    "msub": ("sSub", "e", "sub"),
    "msup": ("sSup", "e", "sup"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munderover": ("sSubSup", "e", "sub", "sup"),
    "mfrac": ("f", "num", "den"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0305", "―": "\u0305", "˙": "\u0307", "→": "\u20d7"}
_BRACES = {"⏟": ("bot", "top"), "⏞": ("top", "bot")}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def equation_lines(tex: str) -> list[str]:
    """The XML of an `oMathPara` for each line."""
    lines: list[list[Element]] = [[]]
    for piece in (part for whole in formula_pieces(tex) for part in _cut_to_fit(whole)):
        if lines[-1] and sum(map(_width, [*lines[-1], piece])) > _LINE_WIDTH:
            lines.append([])
        lines[-1].append(piece)
    return list(map(_line, lines))


def _cut_to_fit(piece: Element) -> list[Element]:
    """A matrix that is wider than the page continues on the next line, as LibreOffice ignores a smaller type."""
    bracketed = [node for node in piece.iter() if node.find("mtable") is not None]
    if _width(piece) <= _LINE_WIDTH or len(bracketed) != 1:
        return [piece]
    first, rest = deepcopy(piece), deepcopy(bracketed[0])
    left, right = next(first.iter("mtable")), next(rest.iter("mtable"))
    columns = max(map(len, left), default=0)
    ends_in_the_matrix = "".join(piece.itertext()).endswith("".join(rest.itertext()))
    if columns < _MIN_COLUMNS_CUT or not ends_in_the_matrix:
        return [piece]
    for before, after in zip(left, right, strict=True):
        dots = Element("mtd")
        SubElement(dots, "mtext").text = "⋯"
        before[columns // 2 :], after[: columns // 2] = [dots], [dots]
    return [*_cut_to_fit(first), *_cut_to_fit(rest)]


def _line(pieces: list[Element]) -> str:
    # LibreOffice takes a line that starts or ends with a sign for an error.
    edge = _words("\u200a")
    math = _tag("oMath", edge, _row(pieces), edge)
    if (width := sum(map(_width, pieces))) > _LINE_WIDTH:
        half_points = int(2 * _POINTS * _LINE_WIDTH / width)
        math = math.replace("</w:rPr>", f'<w:sz w:val="{half_points}"/></w:rPr>')
    return f"<m:oMathPara {_NAMESPACES}>{math}</m:oMathPara>"


def _width(node: Element) -> float:
    """Roughly, in digits."""
    if node.tag == "mtable":
        columns = zip_longest(*([_width(cell) + 1 for cell in row] for row in node), fillvalue=0)
        return sum(map(max, columns))
    if node.tag in ("mfrac", "munder", "mover"):
        return max(map(_width, node))
    if node.tag == "mspace":
        return 2
    return len(node.text or "") + sum(map(_width, node))


def _row(nodes: Iterable[Element]) -> str:
    """A pair of brackets becomes one object, which grows with what it holds."""
    written: list[str] = []
    opened: list[tuple[int, str]] = []
    for node in nodes:
        scripted = node.tag in ("msub", "msup", "msubsup")
        sign = (node[0] if scripted else node).text or ""
        if opened and sign == _BRACKETS[opened[-1][1]]:
            start, opener = opened.pop()
            fenced = _fenced(opener, "".join(written[start + 1 :]), sign)
            written[start:] = [_built(node.tag, [fenced, *map(_converted, node[1:])]) if scripted else fenced]
            continue
        if sign in _BRACKETS and not scripted:
            opened.append((len(written), sign))
        written.append(_converted(node))
    return "".join(written)


def _converted(node: Element) -> str:
    text = node.text or ""
    match node.tag:
        case "mi":
            return _run(text, upright=len(text) > 1)
        case "mn" | "mo":
            return _run(text, upright=True)
        case "mtext":
            return _words(text)
        case "mspace":
            return _space(node.get("width", "0"))
        case "msqrt":
            return _tag("rad", _tag("radPr", _setting("degHide", "1")), _tag("deg"), _tag("e", _row(node)))
        case "mtable":
            return _matrix(node)
        case "mover" if node[1].text in _ACCENTS:
            accent = _setting("chr", _ACCENTS[node[1].text])
            return _tag("acc", _tag("accPr", accent), _tag("e", _converted(node[0])))
        case "munder" | "mover" if node[1].text in _BRACES:
            place, base = _BRACES[node[1].text]
            settings = _setting("chr", node[1].text), _setting("pos", place), _setting("vertJc", base)
            return _tag("groupChr", _tag("groupChrPr", *settings), _tag("e", _converted(node[0])))
        case tag if tag in _PARTS:
            return _built(tag, map(_converted, node))
        case _:
            return _row(node)


def _built(tag: str, children: Iterable[str]) -> str:
    name, *parts = _PARTS[tag]
    return _tag(name, *(_tag(part, child) for part, child in zip(parts, children, strict=False)))


def _matrix(table: Element) -> str:
    count = max(map(len, table), default=1)
    aligned = [cell.get("columnalign", "center") for cell in max(table, key=len, default=[])]
    columns = [_tag("mc", _tag("mcPr", _setting("count", "1"), _setting("mcJc", side))) for side in aligned]
    rows = []
    for row in table:
        cells = [_tag("e", _row(cell)) for cell in row]
        rows.append(_tag("mr", *cells, _tag("e") * (count - len(cells))))
    return _tag("m", _tag("mPr", _setting("plcHide", "1"), _tag("mcs", *columns)), *rows)


def _fenced(opener: str, content: str, closer: str) -> str:
    return _tag("d", _tag("dPr", _setting("begChr", opener), _setting("endChr", closer)), _tag("e", content))


def _space(width: str) -> str:
    ems = float(width.removesuffix("em")) if width.endswith("em") else 0
    return _words("\u2003" * round(ems) or "\u2009") if ems > 0 else ""


def _run(text: str, *, upright: bool) -> str:
    style = _tag("rPr", _setting("sty", "p")) if upright else ""
    font = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
    return _tag("r", style, font, f'<m:t xml:space="preserve">{escape(text)}</m:t>')


def _words(text: str) -> str:
    return _tag("r", _tag("rPr", _tag("nor")), f'<m:t xml:space="preserve">{escape(text)}</m:t>')


def _tag(name: str, *content: str) -> str:
    return f"<m:{name}>{''.join(content)}</m:{name}>"


def _setting(name: str, value: str) -> str:
    return f"<m:{name} m:val={quoteattr(value)}/>"
