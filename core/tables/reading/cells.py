"""Cells -> numbers or text. A column's spelling is settled by all its cells and, failing that, by the file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Integers
from ...numerics.threads import map_on_threads, threads_for
from ...problems import listed, quoted
from .grid import BAND_CELLS, Grid, take_rows_of
from .messages import AmbiguityError, ReadingNotice
from .notation import values_for
from .numbers import FLAGGED, MANY_NUMBERS, Spelling, is_figure, matches, read_spelt, without_flags, without_gaps
from .options import ReadingOptions
from .plain import read_plain

# These signs lead their sums only where commas group thousands.
_MONEY_IN_THOUSANDS = re.compile(r"[-−(]?[$£¥￥₹][-(]?\d+,\d{3}\)?")
_USUAL_WIDTH = 20  # a wide table is as much work as a long one of this many columns


@dataclass(frozen=True, slots=True)
class RawColumn:
    """`spelling` is None for a column of text. Where it has words, `cells` are trimmed, and null for a gap."""

    cells: pa.ChunkedArray
    spelling: Spelling | None
    typed: pa.ChunkedArray  # the cells as the file has them
    coded: Mapping[str, int] = field(default_factory=dict)  # how many cells are, to the letter, each missing code
    flagged: tuple[str, ...] = ()  # some cells from which a flag was dropped


def examine_columns(
    grid: Grid, used: Mapping[str, int], rows: Integers, options: ReadingOptions
) -> dict[str, RawColumn]:
    """`used` gives the position in the grid of each column that is wanted."""
    names, text = list(used), set(options.text_columns)
    size = max(1, BAND_CELLS // len(rows))

    def examine_band(band: list[str]) -> list[RawColumn]:
        columns = take_rows_of([grid.columns[used[name]] for name in band], rows)
        spellings = read_plain(columns, options.decimal or ".,") if grid.numbers is None else [None] * len(band)
        examined = []
        for name, cells, spelling in zip(band, columns, spellings, strict=True):
            if spelling and name not in text:
                examined.append(RawColumn(cells=cells, spelling=spelling, typed=cells))
            else:
                stored = grid.numbers[used[name]][rows] if grid.numbers else None
                examined.append(examine(name, cells, stored, options))
        return examined

    bands = [names[start : start + size] for start in range(0, len(names), size)]
    examined = map_on_threads(examine_band, bands, threads_for(max(len(rows), len(rows) * len(names) // _USUAL_WIDTH)))
    return dict(zip(names, (column for band in examined for column in band), strict=True))


def examine(name: str, typed: pa.ChunkedArray, stored: Floats | None, options: ReadingOptions) -> RawColumn:
    """`stored` holds the cells that a workbook keeps as numbers, which need no reading."""
    marks = options.decimal or ".,"
    is_text = name in options.text_columns
    if stored is not None and not is_text and _all_empty(typed.filter(np.isnan(stored))):
        return RawColumn(typed, stored_spelling(stored), typed)
    column = text_column(name, typed, options)
    if is_text or _plainly_words(column.cells):
        return column
    spelling = _read(column.cells, stored, marks)
    may_have_flags = options.flagged_columns is None or name in options.flagged_columns
    if may_have_flags and (spelling is None or spelling.words.any()):
        flagged = column.cells.filter(matches(column.cells, FLAGGED))
        bare = _read(without_flags(column.cells), stored, marks) if len(flagged) else None
        if bare and (options.flagged_columns or _are_flags(flagged, column.cells)):
            return replace(column, spelling=bare, flagged=tuple(flagged[:3].to_pylist()))
    return replace(column, spelling=spelling)


def _all_empty(cells: pa.ChunkedArray) -> bool:
    return not pc.any(pc.binary_length(cells).cast(pa.bool_())).as_py()


def stored_spelling(values: Floats) -> Spelling:
    return Spelling({".": values, ",": values}, np.zeros(len(values), bool), evidence=False)


def text_column(name: str, typed: pa.ChunkedArray, options: ReadingOptions) -> RawColumn:
    cells = pc.utf8_trim_whitespace(typed)
    codes: Sequence[str] = options.missing_codes + values_for(options.column_codes, name)
    coded = {code: pc.sum(pc.equal(cells, code)).as_py() or 0 for code in codes}
    return RawColumn(without_gaps(cells, codes, values_for(options.kept_values, name)), None, typed, coded)


def settle_decimal(
    columns: Mapping[str, RawColumn], separator: str | None, likely: str | None
) -> tuple[str, list[ReadingNotice]]:
    """The file's decimal mark. Where a column needs it and nothing shows it, ask."""
    spellings = {name: column.spelling for name, column in columns.items() if column.spelling}
    telling = {name: own.values for name, own in spellings.items() if own.evidence and len(own.values) == 1}
    shown = {mark: [name for name, values in telling.items() if mark in values] for mark in ".,"}
    if bool(shown["."]) != bool(shown[","]):
        return "." if shown["."] else ",", []
    if likely:
        return likely, []
    for name, spelling in spellings.items():
        # A point is a decimal point unless something hints at a locale where it groups thousands.
        if _MONEY_IN_THOUSANDS.fullmatch(spelling.example):
            continue
        if spelling.example and ("," in spelling.example or separator == ";" or shown[","]):
            mark, other = (",", ".") if "," in spelling.example else (".", ",")
            raise AmbiguityError(
                f"In {quoted(name)}, is the mark in {spelling.example} a decimal mark or a thousands separator? "
                "The rest of the file does not settle it.",
                {"A decimal mark": {"decimal": mark}, "A thousands separator": {"decimal": other}},
            )
    if shown[","]:
        text = f"Read decimal commas in {listed(shown[','])}, although other columns have decimal points."
        return ".", [ReadingNotice("mixed_decimals", text)]
    return ".", []


def _read(cells: pa.ChunkedArray, stored: Floats | None, marks: str) -> Spelling | None:
    if stored is None or np.isnan(stored).all():
        return read_plain([cells.fill_null("")], marks)[0] or read_spelt(cells, marks)
    # Stored numbers count towards the column being numeric, but are no evidence of a decimal mark.
    is_stored = ~np.isnan(stored) & cells.is_valid().to_numpy()
    # So whole numbers stand in for them: all different if they have many values, and else all the same.
    has_many_values = len(np.unique(stored[is_stored])) >= MANY_NUMBERS
    stand_ins = pa.array(np.arange(len(cells)) if has_many_values else np.zeros(len(cells), int))
    if (spelling := read_spelt(pc.if_else(is_stored, stand_ins.cast(pa.string()), cells), marks)) is None:
        return None
    return replace(spelling, values={mark: np.where(is_stored, stored, x) for mark, x in spelling.values.items()})


def _are_flags(flagged: pa.ChunkedArray, cells: pa.ChunkedArray) -> bool:
    """A lone "17e" is a slip. The letters of "5 b" and "5 c" are part of their names, where few go without one."""
    if len(flagged) == 1 and matches(flagged, r"\d\pL$")[0]:
        return False
    if len(flagged) <= 0.7 * (len(cells) - cells.null_count) or matches(flagged, r"\d[.,]\d").any():
        return True
    return len(without_flags(flagged).unique()) > max(5, 0.9 * len(flagged.unique()))


def _plainly_words(cells: pa.ChunkedArray) -> bool:
    """A cheap look at cells spread through a column, to spare it the patterns."""
    if len(cells) < 1_000:
        return cells.null_count < len(cells) and not matches(cells, r"\pN|[Ii]nf|^[<≤]").any()
    sample = cells.take(np.linspace(0, len(cells) - 1, 200).astype(int)).drop_null().to_pylist()
    return len(sample) > 50 and len(set(sample)) > 1 and not any(map(is_figure, sample))
