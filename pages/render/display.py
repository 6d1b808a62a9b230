"""Blocks -> Streamlit elements."""

import mimetypes
import re
from collections.abc import Callable, Iterable
from html import escape
from typing import Any, assert_never
from weakref import WeakKeyDictionary

import streamlit as st

from core.problems import InputError, Notice
from pages.document.blocks import Beside, Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text
from pages.document.escaping import markdown
from pages.document.look import PLAIN_LOOK, Look
from pages.document.mathml import portable_tex
from pages.document.tables import table_csv, table_html, table_latex

from .live_chart import Panel, pack
from .live_mount import mount

# Blocks are cached, and shared between visitors of an example, so each is made ready for the browser once.
_HTML: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
_PACKED: WeakKeyDictionary[Chart, dict[Look, str]] = WeakKeyDictionary()


def show(blocks: Iterable[Block], look: Look = PLAIN_LOOK) -> None:
    """`look` matters only for charts."""
    for block in blocks:
        match block:
            case Heading(text):
                st.subheader(markdown(text), anchor=False)
            case Text(text, style):
                st.html(f'<p class="chalk-{style}">{escape(text)}</p>')
            case Formula(tex):
                _show_formula(tex)
            case Code(text):
                st.code(text, wrap_lines=True)
            case KeyFigures(figures):
                row = st.container(horizontal=True, gap="medium")
                for figure in figures:
                    row.metric(figure.label, markdown(figure.value), help=figure.meaning, width="content")
            case Table():
                _show_table(block)
            case Chart():
                _show_chart(block, look)
            case Beside(columns, widths):
                for column, own in zip(st.columns(widths or len(columns), gap="medium"), columns, strict=True):
                    with column:
                        show(own, look)
            case _:
                assert_never(block)


def show_notices(notices: Iterable[Notice | str]) -> None:
    if text := "".join(f'<p class="chalk-notice">{escape(str(notice))}</p>' for notice in notices):
        st.html(text)


def show_error(error: InputError | str) -> None:
    st.error(markdown(error))


def download(label: str, build: Callable[[], bytes | str], file_name: str, *, place: Any = st, **look: Any) -> None:
    """A button whose file is built only when it is clicked, away from the session."""
    stem, _, suffix = file_name.rpartition(".")
    name = "-".join(re.findall(r"\w+", stem.lower())) + f".{suffix}"
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    place.download_button(label, build, name, mime, key=f"download.{file_name}", **{"on_click": "ignore", **look})


def _show_formula(tex: str) -> None:
    whole = st.container(gap=None)
    whole.latex(tex)
    if r"\begin" in tex:
        whole.html(f'<button class="chalk-copy" data-tex="{escape(portable_tex(tex))}">Copy as LaTeX</button>')


def _show_table(table: Table) -> None:
    if table not in _HTML:
        _HTML[table] = table_html(table)
    whole = st.container(gap="xxsmall")
    bar = whole.container(horizontal=True, vertical_alignment="center")
    bar.html(f'<p class="chalk-title">{escape(table.title)}</p>')
    bar.html('<button class="chalk-copy">Copy</button>', width="content")
    if table.downloads:
        download("CSV", lambda: table_csv(table), f"{table.title}.csv", place=bar, type="tertiary")
        download("LaTeX", lambda: table_latex(table), f"{table.title}.tex", place=bar, type="tertiary")
    whole.html(_HTML[table])


def _show_chart(chart: Chart, look: Look) -> None:
    if chart.title:
        st.html(f'<p class="chalk-title">{escape(chart.title)}</p>')
    packed = _PACKED.setdefault(chart, {})
    if look not in packed:
        packed[look] = pack([Panel(chart.name, chart.figure)], look)
    mount(chart.name, {"content": packed[look]})
