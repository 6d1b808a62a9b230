"""Delimited text -> a grid of cells.

The `csv` module reads the leading rows, and all of an irregular file, as it knows each row's line.
Arrow, many times faster, reads the rest when that is one full row to a line.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ...problems import InputError, quoted
from .grid import HEAD_ROWS, MAX_CELLS, Grid, check_size, grid_from_rows
from .separators import SAMPLE_BYTES, find_separator

Row = tuple[int, list[str]]  # its line, and its cells

_HEAD_CELLS, _FEWEST_HEAD_ROWS = 200_000, 10


def read_delimited(text: bytes, separator: str | None) -> tuple[Grid, str]:
    if re.match(rb'\s*(<[a-zA-Z?!][^\n]*?[>\n]\s*<|\[\s*[{\[]|\{\s*"|\{\\rtf)', text[:2_000]):
        raise InputError("This is a web page, XML, JSON or RTF, not a table of text. Save it as CSV, XLSX or ODS.")
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*\n', text):
        separator, text = separator or hint[1].decode(), text[hint.end() - 1 :]
    if (
        b"\\" in text
        and re.search(rb'[^\\"]\\"[^,;\t|\n" ]', text)
        and not re.search(rb'[^,;\t|\n \\]""[^,;\t|\n ]', text)
    ):
        # R's write.table escapes a quote with a backslash, where everything else doubles it.
        text = text.replace(b'\\"', b'""')
    separator = separator or find_separator(text)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(f"The separator must be one plain character, not {separator!r}.")

    stream = io.BytesIO(text)
    rows = _rows(map(bytes.decode, stream), separator)
    head, more = _leading(rows)
    width = max((len(cells) for _, cells in head), default=0)
    check_size(0, width)
    if more and (rest := _regular_rest(text, stream.tell(), separator, width)) is not None:
        grid = _joined(grid_from_rows(head), rest, text.count(b"\n", 0, stream.tell()) + 1)
    else:
        grid = grid_from_rows(chain(head, rows))
    # Where commas separate, an extra cell in every row may as well come from a decimal comma.
    return replace(grid, may_have_row_names=separator != "," or b'\n"' in text[:SAMPLE_BYTES]), separator


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            taken.append(line.strip(" \n") + "\n" if separator == " " else line)
            yield taken[-1]
        # Were the file to end inside a quote, this would join its last cell and give it away.
        taken.append("\n")
        yield "\n"

    line = 1
    try:
        for cells in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                padded = re.sub(rf'" +(?=[{re.escape(separator)}\n])', '"', "".join(taken))
                next(csv.reader([padded], delimiter=separator, skipinitialspace=True, strict=True))
            if cells:
                yield line, cells
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise InputError(
            f"Line {line:,}, {quoted(taken[0].strip(), 40)}, has a quotation mark that is never closed, or a cell of "
            f"over {csv.field_size_limit():,} characters. Mend that line."
        ) from None


def _leading(rows: Iterator[Row]) -> tuple[list[Row], bool]:
    """Enough rows to judge the layout by, and whether there may be more."""
    head: list[Row] = []
    n_cells = 0
    for row in rows:
        head.append(row)
        n_cells += len(row[1])
        if len(head) == HEAD_ROWS or (n_cells > _HEAD_CELLS and len(head) >= _FEWEST_HEAD_ROWS):
            return head, True
    return head, False


def _regular_rest(text: bytes, start: int, separator: str, width: int) -> pa.Table | None:
    end = len(text)
    while end > start and text[end - 1 : end] == b"\n":
        end -= 1
    if end == start:
        return None
    n_lines = text.count(b"\n", start, end) + 1
    if n_lines * width > MAX_CELLS and text.count(separator.encode(), start) >= n_lines * (width - 1):
        check_size(n_lines, width)
    # Arrow takes a quote after a space literally, and lets one run on to the end of the file.
    has_quotes = text.find(b'"', start) >= 0
    if has_quotes and (text.find(f'{separator} "'.encode(), start) >= 0 or text.count(b'"', start) % 2):
        return None
    names = [str(j) for j in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(text)[start:end],
            arrow_csv.ReadOptions(column_names=names, block_size=max(2**22, 2_000 * width)),
            arrow_csv.ParseOptions(delimiter=separator),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    padded = separator == " " and text.find(b"  ", start) >= 0
    return table if table.num_rows == n_lines and not padded else None


def _joined(head: Grid, rest: pa.Table, first_line: int) -> Grid:
    check_size(len(head.lines) + rest.num_rows - 1, rest.num_columns)
    return replace(
        head,
        columns=[pa.chunked_array([*a.chunks, *b.chunks]) for a, b in zip(head.columns, rest.columns, strict=True)],
        lines=np.r_[head.lines, first_line : first_line + rest.num_rows],
        widths=np.r_[head.widths, np.full(rest.num_rows, rest.num_columns)],
    )
