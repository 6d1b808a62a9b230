"""Examined columns -> a frame, with its gaps found and its levels merged."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Integers
from ...problems import counted, listed, quoted
from ...progress import checkpoint
from ..columns import level_name, select_columns
from .cells import RawColumn, settle_decimal
from .levels import check_level_called_na, merge_spellings
from .messages import ReadingNotice
from .notation import Notation, code_value
from .options import ReadingOptions
from .sentinels import find_sentinels
from .table import FileFormat, LoadedTable

MAX_STRAY_NOTICES = 5
_TEXT = pd.api.types.pandas_dtype("str")


def build_table(
    columns: Mapping[str, RawColumn], lines: Integers, reading: FileFormat, options: ReadingOptions
) -> LoadedTable:
    if options.decimal:
        decimal, notices = options.decimal, list[ReadingNotice]()
    else:
        decimal, notices = settle_decimal(columns, reading.separator, options.likely_decimal)
    spellings = {name: column.spelling for name, column in columns.items() if column.spelling}
    notation = Notation(
        decimal=decimal,
        missing_codes=options.missing_codes,
        column_codes=options.column_codes,
        other_decimal=tuple(name for name, spelling in spellings.items() if decimal not in spelling.values),
        flagged_columns=tuple(name for name, column in columns.items() if column.flagged),
        kept_values=options.kept_values,
    )
    numbers = {name: own.values_by(decimal) for name, own in spellings.items()}
    if options.missing_codes or options.column_codes:
        notices.append(_apply_codes(numbers, columns, notation))
    checkpoint()
    sentinels, said = find_sentinels(numbers, options)
    for name, codes in sentinels.items():
        numbers[name] = np.where(np.isin(numbers[name], codes), np.nan, numbers[name])
    found = options.adding("column_codes", {name: map(level_name, codes) for name, codes in sentinels.items()})
    notation = replace(notation, column_codes=options.changed(**found).column_codes)
    notices += said + _marks_and_flags(columns) + check_level_called_na(columns, options)

    # The quick way with plain numbers leaves `cells` as they were typed, and finds no words.
    worded = [
        name for name, own in spellings.items() if columns[name].cells is not columns[name].typed and own.words.any()
    ]
    strays = [name for name in worded if name not in options.strays_as_missing]
    notices += _stray_notices({name: columns[name] for name in worded}, lines, reading, options)
    text = {name: column.cells for name, column in columns.items() if column.spelling is None}
    merged, said = merge_spellings(text, options)
    for name in strays:
        text[name] = pc.if_else(np.isnan(numbers.pop(name)) & ~spellings[name].words, None, columns[name].cells)
    text |= merged
    typed = {
        name: _writable(numbers[name]) if name in numbers else pd.array(text[name], dtype=_TEXT) for name in columns
    }
    return LoadedTable(
        frame=_as_frame(typed),
        notices=(*notices, *said),
        reading=replace(reading, decimal=decimal),
        notation=notation,
        source_rows=lines,
        renamed_columns=dict(options.renamed_columns),
        strays=tuple(strays),
    )


def _apply_codes(numbers: dict[str, Floats], columns: Mapping[str, RawColumn], notation: Notation) -> ReadingNotice:
    """Put gaps in `numbers` for the user's codes, and say how many cells each matched."""
    matched = Counter[str]()
    for name, column in columns.items():
        for code in notation.codes(name):
            matched[code] += column.coded.get(code, 0)
            if name in numbers and (same := numbers[name] == code_value(code, notation.mark(name))).any():
                matched[code] += int(same.sum())
                numbers[name] = np.where(same, np.nan, numbers[name])
    counts = [f"{quoted(code)} in {counted(count, 'cell')}" for code, count in matched.items()]
    return ReadingNotice("missing_codes", f"Read as missing: {', '.join(counts) or 'no cell'}.")


def _marks_and_flags(columns: Mapping[str, RawColumn]) -> list[ReadingNotice]:
    notices = []
    if marked := {name: c.spelling.gap_marks for name, c in columns.items() if c.spelling and c.spelling.gap_marks}:
        marks = dict.fromkeys(mark for own in marked.values() for mark in own)
        text = f"Among the numbers of {listed(marked)}, {listed(marks, joined_by='or')} was read as missing."
        notices.append(ReadingNotice("gap_marks", text))
    if flagged := {name: column.flagged[0] for name, column in columns.items() if column.flagged}:
        text = f"Dropped the flags after numbers in {listed(flagged)}, as in {quoted(next(iter(flagged.values())))}."
        notices.append(ReadingNotice("flags", text, {"Keep as text": {"flagged_columns": []}}))
    return notices


def _stray_notices(
    columns: Mapping[str, RawColumn], lines: Integers, reading: FileFormat, options: ReadingOptions
) -> list[ReadingNotice]:
    notices = []
    for name, column in list(columns.items())[:MAX_STRAY_NOTICES]:
        assert column.spelling is not None
        at = np.flatnonzero(column.spelling.words)
        words = listed(column.cells.take(at).unique().to_pylist(), 3)
        where = f"{reading.unit} {lines[at[0]]:,}"
        if len(at) > 1:
            where += f" and {counted(len(at) - 1, 'other')}"
        if name in options.strays_as_missing:
            undo = {"strays_as_missing": [other for other in options.strays_as_missing if other != name]}
            text = f"In {quoted(name)}, {words} ({where}) counts as missing."
            notices.append(ReadingNotice("strays_missing", text, {"Keep as text": undo}))
        else:
            text = f"{quoted(name)} is read as text, as it has {words} ({where}) among its numbers."
            notices.append(
                ReadingNotice(
                    "strays",
                    text,
                    {f"Treat the words in {quoted(name, 30)} as missing": options.adding("strays_as_missing", [name])},
                )
            )
    if more := [name for name in list(columns)[MAX_STRAY_NOTICES:] if name not in options.strays_as_missing]:
        text = f"Words among the numbers also keep {listed(more)} as text."
        notices.append(
            ReadingNotice("strays", text, {"Treat them as missing": options.adding("strays_as_missing", more)})
        )
    return notices


def _writable(values: Floats) -> Floats:
    return values if values.flags.writeable else values.copy()


def _as_frame(columns: dict[str, Any]) -> pd.DataFrame:
    numeric = [name for name, column in columns.items() if isinstance(column, np.ndarray)]
    if len(numeric) <= 100:
        return pd.DataFrame(columns, copy=False)
    # Gathering the numbers into one block costs a copy, which pays only when there are many columns.
    block = pd.DataFrame(np.array([columns[name] for name in numeric]).T, columns=numeric, copy=False)
    text = pd.DataFrame({name: column for name, column in columns.items() if not isinstance(column, np.ndarray)})
    return select_columns(pd.concat([block, text], axis=1), list(columns)) if text.shape[1] else block
