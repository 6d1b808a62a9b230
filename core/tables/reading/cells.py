"""Cells -> typed columns. A column's spelling is settled by all its cells and, failing that, by the file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats
from ...problems import Notice, listed, quoted
from .grid import AmbiguityError
from .notation import Notation
from .numbers import Spelling, looks_numeric, read_plain, read_spelt, without_gaps


@dataclass(frozen=True)
class RawColumn:
    """`cells` are trimmed, and null for a gap. `spelling` is None for a column of text."""

    cells: pa.ChunkedArray
    spelling: Spelling | None


def examine(
    cells: pa.ChunkedArray, stored: Floats | None, marks: str, codes: Sequence[str], *, as_text: bool
) -> RawColumn:
    """`stored` holds the cells that a workbook keeps as numbers, which need no reading."""
    quick = stored is None and "." in marks and not as_text
    # Arrow would go through all of a column before it reported a word in the first cell.
    if quick and (len(cells) < 1_000 or read_plain(cells[:20])) and (spelling := read_plain(cells)):
        return RawColumn(cells, spelling)
    cells = without_gaps(cells, codes)
    if as_text or _plainly_words(cells):
        return RawColumn(cells, None)
    if stored is None or np.isnan(stored).all():
        return RawColumn(cells, (read_plain(cells) if quick else None) or read_spelt(cells, marks))
    # Stored numbers count towards the column being numeric, but are no evidence of a decimal mark.
    is_stored = ~np.isnan(stored)
    if (is_stored | cells.is_null().to_numpy()).all():
        return RawColumn(cells, Spelling(dict.fromkeys(marks, stored), np.zeros(len(cells), bool), evidence=False))
    if (spelling := read_spelt(pc.if_else(is_stored, "0", cells), marks)) is None:
        return RawColumn(cells, None)
    values = {mark: np.where(is_stored, stored, typed) for mark, typed in spelling.values.items()}
    return RawColumn(cells, replace(spelling, values=values))


def settle_decimal(
    columns: dict[str, RawColumn], separator: str | None, likely: str | None
) -> tuple[str, list[Notice]]:
    """The file's decimal mark. Where a column needs it and nothing shows it, ask."""
    spellings = {name: column.spelling for name, column in columns.items() if column.spelling}
    shown = {mark: [name for name, s in spellings.items() if s.evidence and s.marks == [mark]] for mark in ".,"}
    if bool(shown["."]) != bool(shown[","]):
        return "." if shown["."] else ",", []
    if likely:
        return likely, []
    for name, spelling in spellings.items():
        # A point is a decimal point unless something hints at a locale where it groups thousands.
        if spelling.example and ("," in spelling.example or separator == ";" or shown[","]):
            mark, other = (",", ".") if "," in spelling.example else (".", ",")
            raise AmbiguityError(
                f"In {quoted(name)}, is the mark in {spelling.example} a decimal mark or a thousands separator? "
                "The rest of the file does not settle it.",
                {"A decimal mark": {"decimal": mark}, "A thousands separator": {"decimal": other}},
            )
    if shown[","]:
        text = f"Read decimal commas in {listed(shown[','])}, although other columns have decimal points."
        return ".", [Notice("mixed_decimals", text)]
    return ".", []


def as_numbers(spelling: Spelling, notation: Notation, name: str) -> Floats:
    values = spelling.values[notation.mark(name)]
    if notation.codes(name):
        values = np.where(notation.is_code(values, name), np.nan, values)
    return np.require(values, requirements="W")


def as_text(cells: pa.ChunkedArray) -> "pd.api.extensions.ExtensionArray":
    return pd.array(cells, dtype="str")


def _plainly_words(cells: pa.ChunkedArray) -> bool:
    """A cheap look at cells spread through a long column, to spare it the patterns."""
    if len(cells) < 1_000:
        return False
    sample = cells.take(np.linspace(0, len(cells) - 1, 200).astype(int)).drop_null().to_pylist()
    return len(sample) > 50 and not any(map(looks_numeric, sample))
