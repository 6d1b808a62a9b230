"""A user's say in how a file is read. Project files store it, so a field is never renamed or given a new meaning."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec

from ...problems import InputError
from ..columns import as_levels, is_numeric
from .notation import ByColumn, as_codes
from .table import LoadedTable

MAX_KNOWN_LEVELS = 1_000
_BY_COLUMN = ("column_codes", "kept_values", "known_levels")
_LISTS = ("restored_rows", "dropped_rows", "strays_as_missing", "text_columns", "flagged_columns", "keep_spellings")


class ReadingOptions(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The options of `read_table`. One that is left at None is worked out from the file."""

    # These hold for the whole file.
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    likely_decimal: str | None = None  # the mark to use unless the file's own numbers show the other
    missing_codes: tuple[str, ...] = ()

    sheet: str | None = None
    table_number: int | None = None  # from 1, where tables lie one below another

    # These belong to one table. Rows are the file's lines or the sheet's rows, from 1.
    header_row: int | None = None  # 0 for none
    header_height: int | None = None
    restored_rows: tuple[int, ...] = ()
    dropped_rows: tuple[int, ...] = ()
    drop_totals: bool | None = None
    pad_short_rows: bool = False
    column_codes: ByColumn = ()  # missing codes for one column
    kept_values: ByColumn = ()  # values that look like gaps and are not, such as a region called NA
    strays_as_missing: tuple[str, ...] = ()
    text_columns: tuple[str, ...] = ()
    flagged_columns: tuple[str, ...] | None = None  # where a flag after a number, as in "12.5 p", is dropped
    keep_spellings: tuple[str, ...] = ()  # columns in which OSLO and Oslo stay two levels
    known_levels: ByColumn = ()  # the spellings to which others are brought
    renamed_columns: tuple[tuple[str, str], ...] = ()  # the file's name, and the one that all other options go by

    def arguments(self) -> dict[str, Any]:
        """Those that differ from their defaults, as plain values for `read_table`."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        mappings = (*_BY_COLUMN, "renamed_columns")
        return {name: dict(value) if name in mappings else value for name, value in plain.items()}

    def changed(self, **changes: Any) -> "ReadingOptions":
        """Any collection serves for a tuple, and a dict for the options that go by column."""
        if unknown := changes.keys() - set(self.__struct_fields__):
            raise TypeError(f"There is no reading option {min(unknown)!r}.")
        plain = {name: _plain(name, value) for name, value in (self.arguments() | changes).items()}
        try:
            return msgspec.convert(plain, ReadingOptions)
        except msgspec.ValidationError as error:
            raise InputError(f"A reading option has the wrong type. {error}.") from None

    def adding(self, option: str, values: Iterable[object] | Mapping[str, Iterable[object]]) -> dict[str, Any]:
        """The change that adds `values` to an option, and keeps what it holds."""
        present = getattr(self, option)
        if not isinstance(values, Mapping):
            return {option: [*present, *values]}
        held = dict(present)
        return {option: held | {name: [*held.get(name, ()), *more] for name, more in values.items()}}

    def restoring(self, rows: Collection[int]) -> dict[str, Any]:
        """The change that brings rows back, whether the reader or the user left them out."""
        return self.adding("restored_rows", rows) | {"dropped_rows": [r for r in self.dropped_rows if r not in rows]}

    def dropping(self, rows: Collection[int]) -> dict[str, Any]:
        return self.adding("dropped_rows", rows) | {"restored_rows": [r for r in self.restored_rows if r not in rows]}

    def changes_to(self, other: "ReadingOptions") -> dict[str, Any]:
        wanted = msgspec.structs.asdict(other)
        return {name: value for name, value in wanted.items() if value != getattr(self, name)}

    def for_same_table(self) -> "ReadingOptions":
        """Only those that say which table of the file is meant."""
        return ReadingOptions(sheet=self.sheet, table_number=self.table_number)

    def for_sheet(self, name: str | None) -> "ReadingOptions":
        """The options with which another sheet starts: only those that hold for the whole file."""
        return ReadingOptions(
            encoding=self.encoding,
            separator=self.separator,
            decimal=self.decimal,
            likely_decimal=self.likely_decimal,
            missing_codes=self.missing_codes,
            sheet=name,
        )

    def for_table(self, number: int) -> "ReadingOptions":
        """The options with which another table of the same sheet or file starts."""
        return self.for_sheet(self.sheet).changed(table_number=number)

    def for_second_file(self, first: LoadedTable) -> "ReadingOptions":
        """These, a second file's own options, completed so that its cells mean what they do in `first`."""
        text = {name: column for name, column in first.frame.items() if not is_numeric(column)}
        levels = {name: as_levels(column)[0] for name, column in text.items() if column.nunique() <= MAX_KNOWN_LEVELS}
        return self.changed(
            likely_decimal=first.notation.decimal,
            missing_codes=first.notation.missing_codes + self.missing_codes,
            column_codes=dict(first.notation.column_codes + self.column_codes),
            kept_values=dict(first.notation.kept_values + self.kept_values),
            flagged_columns=first.notation.flagged_columns,
            text_columns=[*text, *self.text_columns],
            known_levels=levels | dict(self.known_levels),
            renamed_columns={**first.renamed_columns, **dict(self.renamed_columns)},
        )


def _plain(name: str, value: Any) -> Any:
    """An option's value as msgspec takes it."""
    if name in _BY_COLUMN:
        pairs = value.items() if isinstance(value, Mapping) else value
        return [(column, codes) for column, values in pairs if (codes := as_codes(_one_or_many(values)))]
    if name == "renamed_columns" and isinstance(value, Mapping):
        return list(value.items())
    if name == "missing_codes":
        return as_codes(_one_or_many(value))
    if name in _LISTS and isinstance(value, Iterable):
        return [_python_value(item) for item in dict.fromkeys(_one_or_many(value))]
    return _python_value(value)


def _one_or_many(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _python_value(value: Any) -> Any:
    """msgspec does not take NumPy's numbers for Python's."""
    return value.item() if hasattr(value, "item") else value
