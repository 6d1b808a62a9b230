"""A user's say in how a file is read. Project files store it, so a field is never renamed or given a new meaning."""

from typing import Any

import msgspec


class ReadingOptions(msgspec.Struct, frozen=True, omit_defaults=True):
    """The options of `read_table`. One that is left at None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    missing_codes: tuple[str, ...] = ()
    strays_as_missing: tuple[str, ...] = ()
    text_columns: tuple[str, ...] = ()
    drop_totals: bool | None = None
    pad_short_rows: bool = False

    def arguments(self) -> dict[str, Any]:
        """Those that differ from their defaults, as plain values for `read_table`."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain

    def changed(self, **changes: Any) -> "ReadingOptions":
        return msgspec.convert(self.arguments() | changes, ReadingOptions)
