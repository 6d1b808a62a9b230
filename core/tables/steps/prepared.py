"""A table with its steps applied."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...numerics.arrays import Integers
from ...problems import Notice
from ..columns import is_numeric, select_columns
from ..reading.notation import Notation
from .catalogue import Step
from .computed import RenameColumn
from .edits import EditCells
from .kinds import OrderLevels, SetKind
from .levels import LumpLevels, MergeLevels
from .recipes import Cases, recipes_for
from .working import Fitter, WorkingTable

PLAIN = Notation()
_MAX_FAULTS_SAID = 3
_UNMATCHED = ("absent_level", "formula")  # codes of notices


@dataclass(frozen=True, eq=False)
class Prepared:
    frame: pd.DataFrame = field(repr=False)  # as the analyses take it
    unfiltered: pd.DataFrame = field(repr=False)  # the same columns, with each of the file's rows once
    rows: Integers = field(repr=False)  # where each row of `frame` is in `unfiltered`
    raw: pd.DataFrame = field(repr=False)
    problems: dict[int, str]  # by a step's position: why it, or a part of it, was skipped
    partly_done: frozenset[int]  # the positions among those of which a part was done
    unmatched: dict[int, str]  # by a step's position: a level that it names, and that no row has
    applied: tuple[Step, ...]  # what was done: without the parts that were skipped, and with rows where they are now
    notices: tuple[Notice, ...]
    notation: Notation
    working: WorkingTable = field(repr=False)  # as the last step left it

    @property
    def origins(self) -> dict[str, str]:
        """The columns that can be edited, each with its name in the file."""
        return self.working.origins

    @property
    def kept_rows(self) -> Integers:
        """Positions in the file of the rows that `frame` has, each once."""
        return np.flatnonzero(self.working.copies)

    @property
    def repeats_rows(self) -> bool:
        return bool(self.working.copies.max(initial=0) > 1)

    def reads_as_numbers(self, name: str) -> bool:
        """Whether a column of the file holds numbers alone, once it is edited."""
        return is_numeric(self.working.edited.get(name, self.raw[name]))

    def preview(self, step: Step) -> "Prepared":
        """The table after one more step, without the work of the others. Its problems and notices are that step's."""
        return _applied(self.working.branch(), self.raw, [step], take_words=())

    def raw_inputs(self, columns: Sequence[str]) -> list[str]:
        """The file's columns that these are made from, in the file's order."""
        needed = recipes_for(self.working.recipes, select_columns(self.frame, columns).columns)[1]
        return [name for name in self.raw.columns if name in needed]

    def raw_cases(self, columns: Sequence[str]) -> pd.DataFrame:
        """The table's own rows as new cases would be given: the `raw_inputs`, with the edits made."""
        cases = self.raw[self.raw_inputs(columns)]
        for name in self.working.edited.keys() & set(cases.columns):
            cases[name] = self.working.edited[name].array
        return cases

    def read_cases(self, new_frame: pd.DataFrame, columns: Sequence[str]) -> Cases:
        """The `raw_inputs` of new cases, read as the table's own were, before any step."""
        names = self.raw_inputs(columns)
        numeric = {name for name in names if self.reads_as_numbers(name)}
        return Cases(new_frame, names, numeric, self.notation)

    def replay(self, new_frame: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
        """These columns for new cases, made with what the steps learnt. No cell is edited, and no row left out.

        A cell that cannot be read stays as typed, in whatever is made from it too, so that its row gets a note.
        """
        cases = self.read_cases(new_frame, columns)
        for recipe in recipes_for(self.working.recipes, columns)[0]:
            cases.follow(recipe)
        return cases.frame(columns)


def apply_steps(
    frame: pd.DataFrame, steps: Sequence[Step] = (), notation: Notation = PLAIN, fitter: Fitter | None = None
) -> Prepared:
    """Apply the steps in order, edits first. One that does not fit is skipped, and listed in `problems`."""
    take_words = _taking_words([step for step in steps if step.enabled])
    while True:
        prepared = _applied(WorkingTable(frame, notation, fitter), frame, steps, take_words)
        # Only a step that is carried out lets a word in among numbers, or `applied` could not be done again.
        doubtful = (take_words & prepared.working.edited.keys()) - _taking_words(prepared.applied)
        unfounded = {name for name in doubtful if is_numeric(frame[name]) and not prepared.reads_as_numbers(name)}
        if not unfounded:
            return prepared
        take_words -= unfounded


def _applied(table: WorkingTable, frame: pd.DataFrame, steps: Sequence[Step], take_words: Collection[str]) -> Prepared:
    problems, unmatched, applied, partly_done = {}, {}, [], set()
    active = [(position, step) for position, step in enumerate(steps) if step.enabled]
    for position, step in sorted(active, key=lambda pair: not isinstance(pair[1], EditCells)):
        n_notices = len(table.notices)
        with table.noting_faults():
            if isinstance(step, EditCells):
                step.apply(table, take_words)
            else:
                step.apply(table)
        if table.done_as is not None or not table.faults:
            applied.append(table.done_as or step)
        if table.faults:
            problems[position] = _summary(table.faults)
            if table.done_as is not None:
                partly_done.add(position)
        if texts := [notice.text for notice in table.notices[n_notices:] if notice.code in _UNMATCHED]:
            unmatched[position] = " ".join(texts)
        table.faults, table.done_as = [], None
    unfiltered, rows = table.finished().set_axis(frame.index), table.rows
    kept = unfiltered if (table.copies == 1).all() else unfiltered.take(rows)
    if table.copies.max(initial=0) > 1:
        kept = kept.reset_index(drop=True)
    return Prepared(
        frame=kept,
        unfiltered=unfiltered,
        rows=rows,
        raw=frame,
        problems=dict(sorted(problems.items())),
        partly_done=frozenset(partly_done),
        unmatched=unmatched,
        applied=tuple(applied),
        notices=tuple(table.notices),
        notation=table.notation,
        working=table,
    )


def _taking_words(steps: Sequence[Step]) -> set[str]:
    """The file's columns that the steps go on to treat as levels or labels."""
    names: set[str] = set()
    for step in reversed(steps):
        if isinstance(step, RenameColumn) and step.name in names:
            names = names - {step.name} | {step.column}
        elif isinstance(step, SetKind) and step.kind == "numeric":
            names -= set(step.columns)
        elif isinstance(step, SetKind | OrderLevels | MergeLevels | LumpLevels):
            names |= set(step.columns)
    return names


def _summary(faults: list[str]) -> str:
    if len(faults) <= _MAX_FAULTS_SAID:
        return " ".join(faults)
    return f"{faults[0]} There are {len(faults) - 1:,} more problems with this step."
