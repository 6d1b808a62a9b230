"""Delimited text -> a grid of cells.

The `csv` module reads the leading rows, and all of an irregular file, as it knows each row's line.
Arrow, many times faster, reads the rest when that is one full row to a line.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ...problems import InputError, quoted
from ...progress import reserve
from .decoding import text_stream
from .fixed_width import cut_at_places
from .grid import MAX_CELLS, VIEW_ROWS, Grid, check_size, grid_from_rows, reading_bytes
from .separators import ALIGNED, GUTTER, SAMPLE_BYTES, find_separator, splits_evenly
from .short_wide import is_short_and_wide, split_short_wide

Line = tuple[int, list[str]]  # its number, and its cells

_HEAD_CELLS, _FEWEST_HEAD_ROWS = 20_000, 4
_ARROW_BYTES_A_COLUMN = 10_000
_MARKUP = re.compile(rb'\s*(<[a-zA-Z?!][^\n]*?[>\n]\s*<|\[\s*[{\[]|\{\s*"|\{\\rtf)')
_EXCEL_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*\n')
# R's write.table escapes a quote inside a cell with a backslash, where everything else doubles it.
_ESCAPED_QUOTE = re.compile(rb'[^\\"]\\"[^,;\t|\n" ]')
_DOUBLED_QUOTE = re.compile(rb'[^,;\t|\n \\]""[^,;\t|\n ]')


def read_delimited(text: bytes, separator: str | None) -> Grid:
    top = text_stream(text).read(2_000)
    if _MARKUP.match(top):
        raise InputError("This is a web page, XML, JSON or RTF, not a table of text. Save it as CSV, XLSX or ODS.")
    if hint := _EXCEL_HINT.match(top):
        separator, text = separator or hint[1].decode(), text[text.index(b"\n") :]
    if b"\\" in text and _ESCAPED_QUOTE.search(text) and not _DOUBLED_QUOTE.search(text):
        text = text.replace(b'\\"', b'""')
    is_given, separator = bool(separator), separator or find_separator(text)
    if separator == ALIGNED:
        grid = _split(_with_tabs(text_stream(text).read()), "\t")
    elif len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(f"The separator must be one plain character, not {separator!r}.")
    else:
        grid = _split(text.replace(b"\t", b" ") if separator == " " else text, separator)
    # The first blank cell may lie below the lines that the separator was judged from.
    has_short_rows = separator == " " and not is_given and len(np.unique(grid.widths[VIEW_ROWS - 1 :])) > 1
    if has_short_rows and (cut := cut_at_places(text.decode("utf-8-sig").split("\n"))):
        grid, separator = _split("\n".join(cut).encode(), "\t"), ALIGNED
    return replace(grid, separator=separator, quoted_rows=b'\n"' in text[:SAMPLE_BYTES])


def _with_tabs(aligned: bytes) -> bytes:
    """Columns end at their gutters or, where those would give rows of several widths, at their places."""
    lines = aligned.decode().split("\n")
    if not splits_evenly([line for line in lines if line.strip()], GUTTER) and (cut := cut_at_places(lines)):
        return "\n".join(cut).encode()
    return re.sub(GUTTER.encode(), b"\t", re.sub(rb"(?m)^[ \t]+|[ \t]+$", b"", aligned))


def _split(text: bytes, separator: str) -> Grid:
    rows = _rows(map(bytes.decode, text_stream(text)), separator)
    head, more = _leading(rows)
    check_size(0, max((len(cells) for _, cells in head), default=0))
    if more:
        # Arrow starts where the leading rows become regular, which is most often at the top.
        (line, cells), start = head[-1], len(head) - 1
        while start and head[start - 1][0] == line - 1 and len(head[start - 1][1]) == len(cells):
            line, start = line - 1, start - 1
        stream = text_stream(text)
        offset = stream.tell() + sum(map(len, islice(stream, line - 1)))
        if (rest := _regular_rest(text, offset, separator, len(cells))) is not None:
            return _joined(grid_from_rows(head[:start]), rest, line)
    return grid_from_rows(chain(head, rows))


def _rows(lines: Iterable[str], separator: str) -> Iterator[Line]:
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
            if len(taken) > 1:  # a cell of several lines, or an unclosed quote, which a strict reading raises for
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


def _leading(rows: Iterator[Line]) -> tuple[list[Line], bool]:
    """Enough rows to show the table's width, and whether there may be more."""
    head: list[Line] = []
    n_cells = 0
    for row in rows:
        head.append(row)
        n_cells += len(row[1])
        if len(head) == VIEW_ROWS or (n_cells > _HEAD_CELLS and len(head) >= _FEWEST_HEAD_ROWS):
            return head, True
    return head, False


def _regular_rest(text: bytes, start: int, separator: str, width: int) -> list[pa.ChunkedArray] | None:
    end = len(text)
    while end > start and text[end - 1 : end] == b"\n":
        end -= 1
    n_lines = _count(b"\n", text, start, end) + 1
    if n_lines * width > MAX_CELLS and _count(separator.encode(), text, start, end) >= n_lines * (width - 1):
        check_size(n_lines - 1, width)
    if n_lines * width > MAX_CELLS + width:  # most lines are empty or short, and Arrow would pad the empty ones
        return None
    # Arrow takes a quote after a space literally, and lets one run on to the end of the file.
    quotes_end = text.rfind(b'"', start) + 1
    if text.find(f'{separator} "'.encode(), start, quotes_end) >= 0 or _count(b'"', text, start, quotes_end) % 2:
        return None
    if separator == " " and text.find(b"  ", start) >= 0:
        return None
    rest, needed = pa.py_buffer(text)[start:end], reading_bytes(n_lines, width, end - start)
    reserve(needed)
    if is_short_and_wide(n_lines, width) and (columns := split_short_wide(rest, separator, n_lines, width)):
        return columns
    reserve(needed + _ARROW_BYTES_A_COLUMN * width)
    return _split_by_arrow(rest, separator, n_lines, width)


def _split_by_arrow(text: pa.Buffer, separator: str, n_lines: int, width: int) -> list[pa.ChunkedArray] | None:
    names = [str(j) for j in range(width)]
    try:
        table = arrow_csv.read_csv(
            text,
            arrow_csv.ReadOptions(column_names=names, block_size=max(2**22, 2_000 * width)),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return table.columns if table.num_rows == n_lines else None


def _count(byte: bytes, text: bytes, start: int, end: int) -> int:
    """NumPy is several times as fast at this as `bytes.count`."""
    codes = np.frombuffer(text, np.uint8)[start:end]
    return sum(int(np.count_nonzero(codes[at : at + 2**18] == ord(byte))) for at in range(0, len(codes), 2**18))


def _joined(head: Grid, rest: list[pa.ChunkedArray], first_line: int) -> Grid:
    width, n_rows = max(len(head.columns), len(rest)), len(rest[0])
    check_size(len(head) + n_rows - 1, width)
    columns = list(rest)
    if len(head):
        above = head.columns + [pa.chunked_array([pa.repeat("", len(head))])] * (width - len(head.columns))
        if width > len(columns):
            columns += [pa.chunked_array([pa.repeat("", n_rows)])] * (width - len(columns))
        columns = [pa.chunked_array([*a.chunks, *b.chunks]) for a, b in zip(above, columns, strict=True)]
    lines = np.concatenate([head.lines, np.arange(first_line, first_line + n_rows)])
    return Grid(columns, lines, np.concatenate([head.widths, np.full(n_rows, len(rest))]))
