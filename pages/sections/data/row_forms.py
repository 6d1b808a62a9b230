"""The forms of the steps that choose, repeat or correct rows."""

from dataclasses import dataclass
from typing import Any

from core.problems import InputError
from core.tables import steps
from core.tables.steps import Step
from core.tables.steps.typed_lists import read_points, read_row_numbers
from pages.workspace.options import MultiSelect, Option, Select, Switch, Words, option

from .step_form import Before, StepForm, one_column, their_levels


@dataclass(frozen=True)
class KeepFormulaForm(StepForm):
    title, makes = "Keep rows by a formula", steps.KeepFormula
    formula: str = option(Words("Keep rows where", placeholder='age >= 18 and town != "Leeds"'))


@dataclass(frozen=True)
class KeepLevelsForm(StepForm):
    title, makes = "Keep rows by level", steps.KeepLevels
    column: str = option(one_column())
    levels: list[str] = option(their_levels("Levels to keep", lambda chosen: [chosen.column]))


@dataclass(frozen=True)
class KeepRangeForm(StepForm):
    title, makes, may_be_empty = "Keep rows in a range", steps.KeepRange, ("low", "high")
    column: str = option(one_column())
    low: str = option(Words("From", placeholder="The lowest"))
    high: str = option(Words("To", placeholder="The highest"))

    def fields(self, before: Before) -> dict[str, Any]:
        low, high = read_points(self.low, before.prepared.notation), read_points(self.high, before.prepared.notation)
        if len(low) > 1 or len(high) > 1:
            raise InputError("Type one number for each end of the range.")
        return {"column": self.column, "low": low[0] if low else None, "high": high[0] if high else None}


@dataclass(frozen=True)
class RowsForm(StepForm):
    title, makes = "Leave out or keep rows by number", steps.ChooseRows
    rows: str = option(Words("Rows", placeholder="3; 17; 40-45"))
    keep: bool = option(Switch("Keep only these"))

    def step(self, before: Before) -> Step | None:
        raw = before.prepared.raw
        rows = read_row_numbers(self.rows, len(raw))
        return steps.choose_rows(raw, rows, keep=self.keep) if rows else None


def _counts(before: Before, _: object) -> Option:
    return Select("Counts", {"": "Choose a column", **{name: name for name in before.names("numeric")}})


@dataclass(frozen=True)
class RepeatForm(StepForm):
    title, makes = "Repeat rows by a column of counts", steps.RepeatRows
    column: str = option(_counts)


def _edit_choices(before: Before, _: object) -> Option:
    edits = {place: steps.EditCells((edit,)).describe() for place, edit in enumerate(before.original.edits)}
    return MultiSelect("Edits to take back", edits)


@dataclass(frozen=True)
class EditsForm(StepForm):
    makes = steps.EditCells
    taken_back: list[int] = option(_edit_choices)

    def step(self, before: Before) -> Step | None:
        kept = tuple(edit for place, edit in enumerate(before.original.edits) if place not in self.taken_back)
        return steps.EditCells(kept)
