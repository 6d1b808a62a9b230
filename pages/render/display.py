"""Blocks -> Streamlit elements."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from html import escape
from itertools import groupby
from typing import Any, assert_never
from weakref import WeakKeyDictionary

import streamlit as st

from core.problems import InputError, Notice
from pages.document.blocks import Beside, Block, Chart, Code, Formula, Heading, KeyFigures, Table, Text
from pages.document.escaping import markdown
from pages.document.look import PLAIN_LOOK, Look
from pages.document.mathml import portable_tex
from pages.document.tables import table_csv, table_html, table_latex
from pages.server.private import rerun_from_afar
from pages.server.worker import Worker

from .live_chart import Panel, pack
from .live_mount import mount

# A table up to this size comes with its files, which spares two of Streamlit's buttons.
_MAX_CELLS_SENT_AS_FILES = 600

# Blocks are cached, and shared between visitors of an example, so each is made ready for the browser once.
_HTML: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
_PACKED: WeakKeyDictionary[Chart, dict[Look, str]] = WeakKeyDictionary()


def show(blocks: Iterable[Block], look: Look = PLAIN_LOOK) -> None:
    """`look` matters only for charts. Neighbours that are plain HTML go as one element, as each costs time."""
    for is_html, neighbours in groupby(blocks, _is_html):
        if is_html:
            st.html(f'<div class="chalk-stack">{"".join(map(_html, neighbours))}</div>')
        else:
            for block in neighbours:
                _show_block(block, look)


def _show_block(block: Block, look: Look) -> None:
    match block:
        case Text():
            show([block])
        case Heading(text):
            st.subheader(markdown(text), anchor=False)
        case Formula(tex):
            _show_formula(tex)
        case Code(text):
            st.code(text, wrap_lines=True)
        case KeyFigures(figures):
            row = st.container(horizontal=True, gap="medium")
            for figure in figures:
                row.metric(figure.label, markdown(figure.value), help=figure.meaning, width="content")
        case Table():
            _show_large_table(block)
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
    name = _plain_name(file_name)
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    key = f"download.{file_name}"
    refusals: dict[str, str] = st.session_state.setdefault("refused downloads", {})
    if key in refusals:
        st.toast(markdown(f"“{name}” was not made. {refusals.pop(key)}"), duration="infinite")
    rerun = rerun_from_afar()

    def as_a_job() -> bytes | str:
        """A report can fit models, so it takes its turn like any other work."""
        worker = Worker(build)
        try:
            return worker.future.result()
        except (CancelledError, InputError) as problem:
            # Streamlit says only that the download failed, so the next run says why.
            refusals[key] = worker.refusal or str(problem)
            rerun()
            raise

    place.download_button(label, as_a_job, name, mime, key=key, **{"on_click": "ignore", **look})


def _plain_name(file_name: str) -> str:
    stem, _, suffix = file_name.rpartition(".")
    return "-".join(re.findall(r"\w+", stem.lower())) + f".{suffix}"


def _show_formula(tex: str) -> None:
    whole = st.container(gap=None)
    whole.latex(tex)
    if r"\begin" in tex:
        whole.html(f'<button class="chalk-copy" data-tex="{escape(portable_tex(tex))}">Copy as LaTeX</button>')


def _is_html(block: Block) -> bool:
    return isinstance(block, Text) or (isinstance(block, Table) and not _needs_download_buttons(block))


def _needs_download_buttons(table: Table) -> bool:
    return table.downloads and table.frame.size > _MAX_CELLS_SENT_AS_FILES


def _html(block: Block) -> str:
    if isinstance(block, Text):
        return f'<p class="chalk-{block.style}">{escape(block.text)}</p>'
    assert isinstance(block, Table)
    if block not in _HTML:
        files = ""
        if block.downloads:
            files = _save_button("CSV", table_csv(block), f"{block.title}.csv")
            files += _save_button("LaTeX", table_latex(block).encode(), f"{block.title}.tex")
        _HTML[block] = f"<div>{_table_bar(block, files)}{table_html(block)}</div>"
    return _HTML[block]


def _table_bar(table: Table, buttons: str = "") -> str:
    title = f'<p class="chalk-title">{escape(table.title)}</p>'
    return f'<div class="chalk-bar">{title}<button class="chalk-copy">Copy</button>{buttons}</div>'


def _save_button(label: str, content: bytes, file_name: str) -> str:
    attributes = f'data-file="{escape(_plain_name(file_name))}" data-base64="{b64encode(content).decode()}"'
    return f'<button class="chalk-save" {attributes}>{label}</button>'


def _show_large_table(table: Table) -> None:
    if table not in _HTML:
        _HTML[table] = table_html(table)
    whole = st.container(gap="xxsmall")
    bar = whole.container(horizontal=True, vertical_alignment="center")
    bar.html(_table_bar(table))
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
