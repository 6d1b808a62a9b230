"""Saying how a file was read, and overruling it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.problems import counted, quoted
from core.tables import Table
from core.tables.reading.decoding import ENCODINGS
from core.tables.reading.separators import SEPARATORS

from .escaping import markdown
from .uploads import Upload

_DECIMALS = {".": "decimal point", ",": "decimal comma"}


def describe_reading(table: Table) -> str:
    how = table.reading
    if how.sheet is None:
        parts = [
            ENCODINGS.get(how.encoding or "", how.encoding),
            SEPARATORS.get(how.separator or "", how.separator),
            _DECIMALS[how.decimal],
        ]
    else:
        parts = [f"sheet {quoted(how.sheet)}"]
    header = f"header in {'row' if how.sheet else 'line'} {how.header_row}" if how.header_row else "no header"
    size = f"{counted(len(table.frame), 'row')} and {counted(table.frame.shape[1], 'column')}"
    return f"Read {size}: {', '.join(map(str, parts))}, {header}."


def reading_options(upload: Upload) -> None:
    """The options of the latest file, which may be one that was refused."""
    file = upload.refused or upload.file
    if file is None:
        return
    table = upload.table if upload.file and upload.file.digest == file.digest else None

    def bound(name: str, value: object, parse: Any = lambda chosen: chosen) -> dict[str, Any]:
        key = f"reading.{upload.name}.{name}"
        st.session_state[key] = value
        return {"key": key, "on_change": lambda: upload.reread(**{name: parse(st.session_state[key])})}

    def pick(place: Any, name: str, label: str, options: Mapping[str, str]) -> None:
        known = file.options.get(name) if file.options.get(name) in options else ""
        look = bound(name, known, lambda chosen: chosen or None)
        place.selectbox(label, ["", *options], format_func=lambda key: options.get(key, "Automatic"), **look)

    if table is not None and upload.refused is None:
        row = (
            st.container(horizontal=True, vertical_alignment="center")
            if table.strays or table.totals_dropped is not None
            else st
        )
        for name in table.strays[:5]:
            accepted = {"strays_as_missing": [*file.options.get("strays_as_missing", []), name]}
            row.button(
                markdown(f"Treat the words in {quoted(name)} as missing"),
                on_click=upload.reread,
                kwargs=accepted,
                key=f"stray.{upload.name}.{name}",
            )
        if table.totals_dropped is not None:
            row.toggle("Leave out the totals row", **bound("drop_totals", table.totals_dropped))
    with st.expander("Reading options"):
        left, middle, right = st.columns(3)
        if table is not None and table.reading.sheets:
            pick(left, "sheet", "Sheet", {name: name for name in table.reading.sheets})
        else:
            pick(left, "encoding", "Encoding", ENCODINGS)
            pick(left, "separator", "Separator", {sign: name.capitalize() for sign, name in SEPARATORS.items()})
        pick(middle, "decimal", "Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"})
        hint = "The line of the file that holds the column names, counted from 1. Enter 0 if there is none."
        middle.number_input(
            "Header row",
            0,
            10**7,
            None,
            placeholder="Automatic",
            help=hint,
            **bound("header_row", file.options.get("header_row")),
        )
        codes = "; ".join(file.options.get("missing_codes", []))
        look = bound(
            "missing_codes",
            codes,
            lambda typed: [code.strip() for code in typed.replace(", ", ";").split(";") if code.strip()],
        )
        right.text_input(
            "Missing-value codes", placeholder="9999; refused", help="Separate the codes with semicolons.", **look
        )
