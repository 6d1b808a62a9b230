"""Overruling how a file is read."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from core.problems import quoted
from core.tables import LoadedTable
from core.tables.reading.decoding import ENCODINGS
from core.tables.reading.separators import SEPARATORS
from pages.document.escaping import markdown
from pages.server.visitor import Role
from pages.workspace.state import File

from .arrivals import reread
from .binder import bind
from .session import current_visitor


def reading_options(role: Role, table_id: str, file: File | None, table: LoadedTable | None) -> None:
    """The options of `file`, which was read as `table`, or else of the latest file that was refused."""
    owner: str | None = table_id
    if (refused := current_visitor().arrivals.get(role)) is not None:
        if file is None or file.digest != refused.file.digest:
            table = None
        file, owner = refused.file, refused.table_id
    if file is None:
        return
    reading = file.reading

    def change(**changes: Any) -> None:
        reread(role, file, owner, reading.changed(**changes))

    def bound(name: str, value: object, parse: Callable[[Any], object] = lambda chosen: chosen) -> dict[str, Any]:
        return bind(f"reading.{role}.{name}", value, lambda new: change(**{name: parse(new)}), file.digest)

    def pick(place: Any, name: str, label: str, options: Mapping[str, str]) -> None:
        known = getattr(reading, name) if getattr(reading, name) in options else ""
        tie = bound(name, known, lambda chosen: chosen or None)
        place.selectbox(label, ["", *options], format_func=lambda key: options.get(key, "Automatic"), **tie)

    if table is not None and refused is None and (table.strays or table.totals_dropped is not None):
        row = st.container(horizontal=True, vertical_alignment="center")
        for name in table.strays[:5]:
            row.button(
                markdown(f"Treat the words in {quoted(name)} as missing"),
                on_click=change,
                kwargs={"strays_as_missing": [*reading.strays_as_missing, name]},
                key=f"stray.{role}.{name}",
            )
        if table.totals_dropped is not None:
            row.toggle("Leave out the totals row", **bound("drop_totals", table.totals_dropped))
    with st.expander("Reading options"):
        left, middle, right = st.columns(3)
        if table is not None and table.reading.sheets:
            tie = bind(
                f"reading.{role}.sheet",
                table.reading.sheet,
                lambda sheet: reread(role, file, owner, reading.for_sheet(sheet)),
                file.digest,
            )
            left.selectbox("Sheet", table.reading.sheets, disabled=len(table.reading.sheets) == 1, **tie)
        else:
            pick(left, "encoding", "Encoding", ENCODINGS)
            pick(left, "separator", "Separator", {sign: name.capitalize() for sign, name in SEPARATORS.items()})
        pick(middle, "decimal", "Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"})
        hint = "The line of the file that holds the column names, counted from 1. Enter 0 if there is none."
        tie = bound("header_row", reading.header_row)
        middle.number_input("Header row", 0, 10**7, None, placeholder="Automatic", help=hint, **tie)
        tie = bound(
            "missing_codes",
            "; ".join(reading.missing_codes),
            lambda typed: [code.strip() for code in typed.replace(", ", ";").split(";") if code.strip()],
        )
        right.text_input(
            "Missing-value codes", placeholder="9999; refused", help="Separate the codes with semicolons.", **tie
        )
