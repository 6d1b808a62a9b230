"""A formula's text -> a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...problems import InputError, quoted

MAX_LENGTH, MAX_DEPTH = 4_000, 100

_NAME = r"[^\W\d][\w.]*"
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>{_NAME})
    |(?P<column>`(?:[^`]|``)*`)
    |(?P<text>"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”)
    |(?P<sign><=|>=|==|!=|<>|\*\*|\S)""",
    re.VERBOSE,
)
_SAME_AS = {
    "=": "==",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "−": "-",
    "×": "*",
    "**": "^",
    "&": "and",
    "|": "or",
}
_WORDS = ("and", "or", "not")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NOT, _COMPARE, _NEGATE = 3, 4, 7
_STRENGTH = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, _COMPARE), "+": 5, "-": 5, "*": 6, "/": 6, "^": 8}


class FormulaError(InputError):
    """A mistake in a formula. `position` counts its characters from 0."""

    def __init__(self, fault: str, position: int = 0) -> None:
        super().__init__(f"At character {position + 1:,} of the formula: {fault}")
        self.position = position


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    position: int


@dataclass(frozen=True)
class Node:
    kind: Literal["number", "text", "column", "operator", "function"]
    text: str
    position: int
    parts: tuple["Node", ...] = ()
    depth: int = 1

    def columns(self) -> Iterator["Node"]:
        if self.kind == "column":
            yield self
        for part in self.parts:
            yield from part.columns()


def parse(formula: str) -> Node:
    if len(formula) > MAX_LENGTH:
        raise FormulaError(f"it is over the limit of {MAX_LENGTH:,} characters. Make it in several steps.", MAX_LENGTH)
    parser = _Parser(formula)
    tree = parser.expression(0, 1)
    if parser.next.kind != "end":
        raise _unexpected(parser.next)
    return tree


def columns_in(formula: str) -> tuple[str, ...]:
    """The columns that a formula names. One that cannot be parsed names none."""
    try:
        return tuple(dict.fromkeys(node.text for node in parse(formula).columns()))
    except FormulaError:
        return ()


def written_name(column: str) -> str:
    """A column's name as a formula must spell it."""
    plain = re.fullmatch(_NAME, column) and column.lower() not in _WORDS
    return column if plain else f"`{column.replace('`', '``')}`"


def _tokens(formula: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(formula):
        kind, text = str(match.lastgroup), match.group()
        if kind in ("column", "text"):
            text = text[1:-1].replace(2 * text[0], text[0])
        elif kind == "sign":
            text = _SAME_AS.get(text, text)
        elif text.lower() in _WORDS:
            kind, text = "sign", text.lower()
        yield Token(kind, text, match.start())
    yield Token("end", "", len(formula))


class _Parser:
    """Precedence climbing: an operator takes, on its right, all that binds more strongly than it does."""

    def __init__(self, formula: str) -> None:
        self._tokens = _tokens(formula)
        self.next = next(self._tokens)

    def expression(self, weakest: int, depth: int) -> Node:
        _check_depth(depth, self.next)
        left, compared = self._operand(depth), False
        while self.next.kind == "sign" and (strength := _STRENGTH.get(self.next.text, 0)) > weakest:
            sign = self._take()
            if compared and strength == _COMPARE:
                raise FormulaError("comparisons cannot be chained. Write 1 < x and x < 3.", sign.position)
            compared = strength == _COMPARE
            # 2^3^2 is 2^(3^2).
            right = self.expression(strength - 1 if sign.text == "^" else strength, depth + 1)
            left = _branch("operator", sign, left, right)
        return left

    def _operand(self, depth: int) -> Node:
        token = self._take()
        if token.kind == "name" and self._at("("):
            return _branch("function", token, *self._arguments(depth))
        if token.kind in ("name", "column"):
            return Node("column", token.text, token.position)
        if token.kind in ("number", "text"):
            return Node("number" if token.kind == "number" else "text", token.text, token.position)
        if token.text in ("-", "+", "not"):
            return _branch("operator", token, self.expression(_NOT if token.text == "not" else _NEGATE, depth + 1))
        if token.text != "(":
            raise _unexpected(token)
        inside = self.expression(0, depth + 1)
        self._close(token)
        return inside

    def _arguments(self, depth: int) -> list[Node]:
        bracket = self._take()
        arguments = [] if self._at(")") else [self.expression(0, depth + 1)]
        while self._at(",") or self._at(";"):
            self._take()
            arguments.append(self.expression(0, depth + 1))
        self._close(bracket)
        return arguments

    def _close(self, bracket: Token) -> None:
        if self.next.kind == "end":
            raise FormulaError("this bracket is never closed.", bracket.position)
        if not self._at(")"):
            raise _unexpected(self.next)
        self._take()

    def _at(self, sign: str) -> bool:
        return (self.next.kind, self.next.text) == ("sign", sign)

    def _take(self) -> Token:
        token, self.next = self.next, next(self._tokens, self.next)
        return token


def _branch(kind: Literal["operator", "function"], token: Token, *parts: Node) -> Node:
    depth = 1 + max((part.depth for part in parts), default=0)
    _check_depth(depth, token)
    return Node(kind, token.text, token.position, parts, depth)


def _check_depth(depth: int, token: Token) -> None:
    if depth > MAX_DEPTH:
        raise FormulaError(f"it is more than {MAX_DEPTH} operations deep. Make it in several steps.", token.position)


def _unexpected(token: Token) -> FormulaError:
    if token.kind == "end":
        fault = "it stops where a number or a column should come."
    elif token.kind != "sign":
        fault = f"an operator should come before {quoted(token.text)}. A name with spaces goes in `backticks`."
    elif token.text in "`\"'“":
        fault = "this quotation is never closed."
    elif token.text == ",":
        fault = "a comma does not belong here. Write decimals with a point, as in 1.5."
    else:
        fault = f"{quoted(token.text)} does not belong here."
    return FormulaError(fault, token.position)
