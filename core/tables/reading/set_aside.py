"""Rows whose numbers show that they are not cases, and the record of every row that was set aside."""

from collections.abc import Mapping

import numpy as np

from ...numerics.arrays import Integers
from ...problems import counted, quoted
from .cells import RawColumn
from .grid import Grid
from .marks import first_row_is_maximum
from .messages import AmbiguityError, ReadingNotice
from .options import ReadingOptions
from .row_clues import RowClues
from .table import Reason, SetAside
from .totals import find_totals

MAX_CELLS_SHOWN = 12
_SENTENCES: dict[Reason, str] = {
    "title_rows": "Skipped {count} above the table: {text}.",
    "units_row": "Skipped the units in {where}: {text}.",
    "header_rows": "Read {where} as part of the header: {text}.",
    "repeated_header": "Skipped the header where it is repeated, in {where}.",
    "comments": "Skipped the comments in {where}: {text}.",
    "footnotes": "Skipped {count} below the table: {text}.",
    "totals": "Left out the totals or averages of other rows, in {where}: {text}.",
    "marks": "Left out the maximum marks in {where}: {text}.",
    "dropped": "Left out {where} of the file, as you chose: {text}.",
}


def find_summaries(
    grid: Grid, rows: Integers, columns: Mapping[str, RawColumn], options: ReadingOptions
) -> tuple[dict[int, Reason], list[ReadingNotice], bool | None]:
    """The grid's rows to set aside, a notice of those in doubt, and whether totals were dropped, if there are any."""
    clues = RowClues(columns)
    totals = find_totals(clues)
    sure, suspect = (
        [row for row in rows[places].tolist() if grid.lines[row] not in options.restored_rows]
        for places in (totals.sure, totals.suspect)
    )
    if options.drop_totals is not None:
        both = sorted(sure + suspect)
        sure, suspect = (both, []) if options.drop_totals else ([], both)
    aside: dict[int, Reason] = dict.fromkeys(sure, "totals")
    notices = []
    if suspect:
        lines = grid.lines[suspect].tolist()
        label = "Leave out the totals row" if len(lines) == 1 else "Leave out the totals rows"
        text = f"There may be totals or averages in {_where(grid.unit, lines)}. Kept, they would distort results."
        notices.append(ReadingNotice("totals", text, {label: options.dropping(lines)}))

    line = int(grid.lines[rows[0]])
    if 0 not in totals.sure and line not in options.restored_rows:
        verdict = first_row_is_maximum(clues)
        if verdict == "yes":
            aside[int(rows[0])] = "marks"
        elif verdict == "perhaps":
            raise AmbiguityError(
                f"Hardly any row exceeds {_where(grid.unit, [line])}, {quoted(_as_text(grid.view(rows[0], 1)[0]))}. "
                "Does it hold the maximum marks, or is it a case?",
                {
                    "Maximum marks": options.adding("dropped_rows", [line]),
                    "A case": options.adding("restored_rows", [line]),
                },
            )
    return aside, notices, bool(sure) if totals.sure or totals.suspect else None


def record(grid: Grid, reasons: Mapping[int, Reason]) -> tuple[SetAside, ...]:
    if not reasons:
        return ()
    rows = np.array(sorted(reasons))
    columns = [column.slice(0, rows[-1] + 1).take(rows).to_pylist() for column in grid.columns[:MAX_CELLS_SHOWN]]
    return tuple(
        SetAside(int(grid.lines[row]), reasons[row], tuple(cell.strip() for cell in cells))
        for row, *cells in zip(rows.tolist(), *columns, strict=True)
    )


def describe(set_aside: tuple[SetAside, ...], unit: str, options: ReadingOptions) -> list[ReadingNotice]:
    """One notice for each reason."""
    notices = []
    for reason, sentence in _SENTENCES.items():
        if own := [one for one in set_aside if one.reason == reason]:
            lines = [one.row for one in own]
            text = quoted(_as_text(own[0].cells), 50)
            text = sentence.format(count=counted(len(own), unit), where=_where(unit, lines), text=text)
            answers = {"Restore": options.restoring(lines)} if own[0].restorable else {}
            notices.append(ReadingNotice(reason, text, answers))
    if options.restored_rows:
        text = f"Kept {_where(unit, sorted(options.restored_rows))} of the file, as you chose."
        notices.append(ReadingNotice("restored", text, {"Take that back": {"restored_rows": []}}))
    return notices


def _as_text(cells: list[str] | tuple[str, ...]) -> str:
    return ", ".join(filter(None, cells))


def _where(unit: str, lines: list[int]) -> str:
    if len(lines) == 1:
        return f"{unit} {lines[0]}"
    named = list(map(str, lines)) if len(lines) <= 4 else [*map(str, lines[:3]), f"{len(lines) - 3:,} more"]
    return f"{unit}s {', '.join(named[:-1])} and {named[-1]}"
