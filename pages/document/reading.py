"""How a file was read, in a sentence."""

from core.problems import counted
from core.tables import FileFormat, LoadedTable
from core.tables.reading.decoding import ENCODINGS
from core.tables.reading.separators import SEPARATORS

_DECIMALS = {".": "decimal point", ",": "decimal comma"}


def describe_reading(table: LoadedTable) -> str:
    how = table.reading
    size = f"{counted(len(table.frame), 'row')} and {counted(table.frame.shape[1], 'column')}"
    if how.kind == "workbook":
        return f"Read {size} of a workbook, {_header(how)}."
    if how.kind == "text":
        encoding = ENCODINGS.get(how.encoding or "", how.encoding)
        separator = SEPARATORS.get(how.separator or "", how.separator)
        return f"Read {size}: {encoding}, {separator}, {_DECIMALS[how.decimal]}, {_header(how)}."
    return f"Read {size} of {how.kind} data."


def _header(how: FileFormat) -> str:
    return f"header in {how.unit} {how.header_row}" if how.header_row else "no header"
