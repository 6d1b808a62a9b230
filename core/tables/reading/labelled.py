"""SPSS and Stata files -> a table. Value labels become levels, and variable labels descriptions."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from ...problems import InputError
from ...progress import checkpoint, reserve
from ..columns import level_name
from .cells import RawColumn, stored_spelling, text_column
from .frame import build_table
from .grid import MAX_CELLS, MAX_COLUMNS, check_size
from .names import rename_columns
from .notation import values_for
from .options import ReadingOptions
from .set_aside import MAX_CELLS_SHOWN, describe
from .table import FileFormat, LoadedTable, SetAside
from .workbook import spelt

LabelledKind = Literal["SPSS", "Stata"]
Labels = dict[Any, str]

# A column is one of levels if this share of its cells have a label. Else the labels only mark points of a scale.
LABELLED_SHARE = 0.9
MAX_SECONDS, MAX_SECONDS_A_MEGABYTE = 30, 5
_WORKER_BYTES, _BYTES_A_CELL, _FEWEST_CELLS_ALLOWED = 120 * 2**20, 70, 500_000
WORKER = [sys.executable, "-P", str(Path(__file__).with_name("labelled_worker.py"))]


def labelled_kind(data: bytes) -> LabelledKind | None:
    if data.startswith((b"$FL2", b"$FL3")):
        return "SPSS"
    # Before version 13, Stata's files start with their format's number and their byte order.
    return "Stata" if re.match(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01", data) else None


def read_labelled(data: bytes, kind: LabelledKind, options: ReadingOptions) -> LoadedTable:
    if data.startswith(b"<stata_dta>") and b"</stata_dta>" not in data[-100:]:
        raise _damaged(kind, "its end is missing")
    cells, facts = _convert(data, kind, options.encoding)
    if cells.num_rows < facts["n_rows"]:
        raise _damaged(kind, "rows are missing")
    lines = np.arange(cells.num_rows) + 1
    dropped = np.isin(lines, options.dropped_rows)
    if dropped.all():
        raise InputError("The file has no data rows. Choose another file.")
    shown = cells.select(range(min(cells.num_columns, MAX_CELLS_SHOWN))).filter(dropped).to_pylist()
    set_aside = tuple(
        SetAside(line, "dropped", tuple("" if cell is None else level_name(cell) for cell in row.values()))
        for line, row in zip(lines[dropped].tolist(), shown, strict=True)
    )
    cells = cells.filter(~dropped) if set_aside else cells

    names, renamed = rename_columns(cells.column_names, options)
    columns, labelled, descriptions = {}, {}, {}
    for name, own_name, column in zip(names, cells.column_names, cells.columns, strict=True):
        checkpoint()
        columns[name] = _examine(name, column, options)
        if own_name in facts["descriptions"]:
            descriptions[name] = facts["descriptions"][own_name]
        if not (labels := dict(facts["labels"].get(own_name, ()))):
            continue
        values = column.to_pandas().replace("", np.nan)
        if _are_levels(values.dropna(), labels):
            codes = options.missing_codes + values_for(options.column_codes, name)
            labelled[name], coded = _as_levels(values, labels, codes, ordered=own_name in facts["ordinal"])
            # Labels are as their author wrote them, so the rules for text are given nothing to work on.
            blank = pa.chunked_array([pa.repeat("", len(column))])
            columns[name] = RawColumn(blank, None, blank, coded)
        elif points := [f"{level_name(code)} = {label}" for code, label in labels.items() if (values == code).any()]:
            descriptions[name] = f"{descriptions.get(name, '')} ({', '.join(points[:6])})".strip()
    table = build_table(columns, lines[~dropped], FileFormat(kind=kind), options)
    return replace(
        table,
        frame=pd.DataFrame(dict(table.frame.items()) | labelled) if labelled else table.frame,
        notices=(*describe(set_aside, "row", options), *renamed, *table.notices),
        descriptions=descriptions,
        set_aside=set_aside,
    )


def _examine(name: str, column: pa.ChunkedArray, options: ReadingOptions) -> RawColumn:
    """The file says which columns are text."""
    if column.type == pa.string():
        return text_column(name, column, options)
    values = column.to_numpy()
    if name in options.text_columns:
        return text_column(name, pa.chunked_array([spelt(values).fill_null("")]), options)
    blank = pa.chunked_array([pa.nulls(len(values), pa.string())])
    return RawColumn(blank, stored_spelling(values), blank)


def _are_levels(values: pd.Series, labels: Labels) -> bool:
    counts = values.value_counts()
    named = counts.index.isin(list(labels))
    return bool(len(values) and counts[named].sum() >= LABELLED_SHARE * len(values) and named.mean() > 0.6)


def _as_levels(
    values: pd.Series, labels: Labels, missing: tuple[str, ...], *, ordered: bool
) -> tuple["pd.Categorical[str]", dict[str, int]]:
    """The levels in the order of their codes, and how many cells each missing code matched, as a code or a label."""
    positions, codes = pd.factorize(values, sort=True)
    names = [labels.get(code, "").strip() or level_name(code) for code in codes]
    repeats = Counter(names)
    names = [
        name if repeats[name] == 1 else f"{name} ({level_name(code)})" for name, code in zip(names, codes, strict=True)
    ]
    levels = pd.Categorical.from_codes(positions, pd.Index(names), ordered=ordered)
    gaps: dict[str, str] = {}  # each missing code -> the level that it names
    for name, code in zip(names, codes, strict=True):
        gaps |= {gap: name for gap in missing if gap in (name, level_name(code))}
    matched = {gap: int((levels == name).sum()) for gap, name in gaps.items()}
    return levels.remove_categories(list(set(gaps.values()))), matched


def _convert(data: bytes, kind: LabelledKind, encoding: str | None) -> tuple[pa.Table, dict[str, Any]]:
    """A compressed file's length hides its size. One that outgrows the memory reserved is read again, with more."""
    allowed = min(max(len(data) // 7, _FEWEST_CELLS_ALLOWED), MAX_CELLS)
    while True:
        reserve(_WORKER_BYTES + 2 * len(data) + _BYTES_A_CELL * allowed)
        cells = _convert_apart(data, kind, encoding, allowed)
        facts = json.loads(cells.schema.metadata[b"facts"])
        n_rows, n_columns = max(facts["n_rows"], cells.num_rows), facts["n_columns"]
        check_size(n_rows, n_columns)
        if n_rows * n_columns <= allowed:
            return cells, facts
        allowed = n_rows * n_columns if facts["n_rows"] else min(2 * allowed, MAX_CELLS)


def _convert_apart(data: bytes, kind: LabelledKind, encoding: str | None, max_cells: int) -> pa.Table:
    """In a process of its own, through pipes."""
    command = [*WORKER, json.dumps([kind, MAX_COLUMNS, max_cells, encoding])]
    deadline = time.monotonic() + MAX_SECONDS + MAX_SECONDS_A_MEGABYTE * len(data) / 2**20
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange = pool.submit(worker.communicate, data)
        try:
            while not wait([exchange], timeout=0.05).done:
                checkpoint()
                if time.monotonic() > deadline:
                    raise _damaged(kind, "reading it does not end")
        finally:
            worker.kill()
    output = exchange.result()[0]
    if worker.returncode:
        raise _damaged(kind, output[:200].decode(errors="replace") if worker.returncode == 2 else "it makes no sense")
    return pa.ipc.open_stream(output).read_all()


def _damaged(kind: LabelledKind, cause: str) -> InputError:
    return InputError(
        f"This {kind} file is damaged, or of a kind that cannot be read ({cause}). Save it again, or as CSV."
    )
