"""What the reader did to a file, and overruling it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from core.tables import LoadedTable
from core.tables.reading.decoding import ENCODINGS
from core.tables.reading.messages import ReadingNotice
from core.tables.reading.notation import split_codes, values_for
from core.tables.reading.separators import SEPARATORS
from core.tables.reading.subheaders import MAX_HEADER_ROWS
from pages.document.escaping import markdown
from pages.document.formats import choice_words
from pages.render.display import show_notices
from pages.server.visitor import Role
from pages.workspace.state import File

from .folds import open_expander
from .preferences import preferences
from .reading_form import ReadingForm
from .reading_rows import rows_set_aside
from .session import current_visitor

MAX_NOTICES_IN_VIEW = 4
MAX_BUTTONS_A_NOTICE = 3
# These leave something for the user to do, so they come first.
_UNSETTLED = ("tables", "no_header", "short_header", "totals", "strays", "possible_sentinel")


def reading_options(role: Role, table_id: str, file: File | None, table: LoadedTable | None) -> None:
    """The notices and options of `file`, which was read as `table`, or else the options of a file that was refused."""
    owner: str | None = table_id
    if (refused := current_visitor().arrivals.get(role)) is not None:
        if file is None or file.digest != refused.file.digest:
            table = None
        file, owner = refused.file, refused.table_id
    if file is None:
        return
    form = ReadingForm(role, file, owner)
    # The picker says all that the notice of other sheets does.
    notices = [notice for notice in table.notices if notice.code != "sheets"] if table and not refused else []
    presenting = not refused and preferences().values.presenting
    if presenting:
        notices = [notice for notice in notices if notice.code in _UNSETTLED]
    notices.sort(key=lambda notice: (notice.code not in _UNSETTLED, not notice.answers))
    # The containers keep the expander in its place, and so open, as notices come and go.
    with st.container(gap=None, key=f"reading-notices-{role}"):
        if table is not None and len(table.reading.sheets) > 1:
            _sheet_picker(form, table)
        _show_with_answers(form, notices[:MAX_NOTICES_IN_VIEW])
        if more := notices[MAX_NOTICES_IN_VIEW:]:
            with st.popover(f"{len(more)} more about this file", type="tertiary"):
                _show_with_answers(form, more)
    if presenting:
        return
    if fold := open_expander("Reading options", role):
        with fold:
            if table is None or table.reading.kind in ("text", "workbook"):
                _layout(form, table)
            _missing_codes(form, table)
            if table is not None:
                rows_set_aside(form, table)
            if form.options != (plain := form.options.for_same_table()):
                st.button(
                    "Read it automatically again", on_click=form.read_with, args=(plain,), key=f"reading.{role}.reset"
                )


def _show_with_answers(form: ReadingForm, notices: list[ReadingNotice]) -> None:
    for notice in notices:
        with st.container(horizontal=True, vertical_alignment="center"):
            show_notices([notice])
            for label, changes in list(notice.answers.items())[:MAX_BUTTONS_A_NOTICE]:
                key = form.key(notice.text, label)
                st.button(markdown(label), on_click=partial(form.change, **changes), type="tertiary", key=key)


def _sheet_picker(form: ReadingForm, table: LoadedTable) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    tie = form.bind("sheet", table.reading.sheet, lambda sheet: form.read_with(form.options.for_sheet(sheet)))
    words = choice_words(table.reading.sheets)
    row.selectbox("Sheet", list(words), format_func=words.__getitem__, width=260, label_visibility="collapsed", **tie)
    row.caption(f"One of the workbook's {len(table.reading.sheets)} sheets.")


def _layout(form: ReadingForm, table: LoadedTable | None) -> None:
    row = st.container(horizontal=True)
    if table is not None and (names := table.reading.tables):
        tie = form.bind("table", table.reading.table_number, lambda n: form.read_with(form.options.for_table(n)))
        row.selectbox(
            "Table in the file", range(1, len(names) + 1), format_func=lambda n: f"{n}. {names[n - 1]}", **tie
        )
    if form.options.sheet is None and (table is None or table.reading.kind == "text"):
        _pick(form, row, "encoding", "Encoding", ENCODINGS)
        _pick(form, row, "separator", "Separator", {sign: name.capitalize() for sign, name in SEPARATORS.items()})
    _pick(form, row, "decimal", "Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"})
    hint = "The line of the file that holds the column names, counted from 1. Enter 0 if there is none."
    row.number_input("Header row", 0, 10**7, None, placeholder="Automatic", help=hint, **form.bind_option("header_row"))
    hint = "The names in a header of several rows are joined."
    tie = form.bind_option("header_height")
    row.number_input("Rows in the header", 1, MAX_HEADER_ROWS, None, placeholder="Automatic", help=hint, **tie)


def _pick(form: ReadingForm, place: Any, name: str, label: str, choices: Mapping[str, str]) -> None:
    given = getattr(form.options, name)
    tie = form.bind(name, given if given in choices else "", lambda chosen: form.change(**{name: chosen or None}))
    place.selectbox(label, ["", *choices], format_func=lambda key: choices.get(key, "Automatic"), **tie)


def _missing_codes(form: ReadingForm, table: LoadedTable | None) -> None:
    split = partial(split_codes, decimal=table.reading.decimal if table else ".")
    row = st.container(horizontal=True)
    tie = form.bind(
        "codes", "; ".join(form.options.missing_codes), lambda typed: form.change(missing_codes=split(typed))
    )
    hint = "These count as missing in every column. Separate them with commas or semicolons."
    row.text_input("Missing-value codes", placeholder="-99, refused", help=hint, **tie)
    if table is None:
        return
    words = choice_words(table.frame.columns)
    column = row.selectbox(
        "For one column",
        list(words),
        None,
        format_func=words.__getitem__,
        placeholder="Choose a column",
        key=form.key("column"),
    )
    if column is None:
        return

    def field(option: str, label: str, hint: str) -> None:
        present = getattr(form.options, option)
        tie = form.bind(
            f"{option}.{form.key(column)}",
            "; ".join(values_for(present, column)),
            lambda typed: form.change(**{option: dict(present) | {column: split(typed)}}),
        )
        row.text_input(label, help=hint, **tie)

    field("column_codes", "Its own codes", "These count as missing in this column alone.")
    field("kept_values", "Never missing", "Values that only look like gaps, such as a region called NA, or a true -99.")
