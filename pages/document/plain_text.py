"""Blocks as text for a terminal. Tables are whole, and charts are left out."""

from collections.abc import Iterable
from typing import assert_never

from .blocks import Beside, Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text
from .mathml import portable_tex


def plain_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block_text, blocks)))


def _block_text(block: Block) -> str:
    match block:
        case Heading(text) | Text(text) | Code(text):
            return text
        case Formula(tex):
            return portable_tex(tex).replace(r"\\", "\\\\\n")
        case KeyFigures(figures):
            return "\n".join(f"{figure.label}: {figure.value}" for figure in figures)
        case Table(title, frame, note):
            return f"{title}\n{frame.to_string()}\n{note}".rstrip()
        case Chart():
            return ""
        case Beside(columns):
            return plain_text(inner for column in columns for inner in column)
        case _:
            assert_never(block)
