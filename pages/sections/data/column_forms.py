"""The forms of the steps that make or change columns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from core.problems import InputError, listed
from core.tables import Kind, steps
from core.tables.columns import as_levels
from core.tables.steps.computed import scale_ends
from core.tables.steps.typed_lists import read_points
from pages.workspace.options import Fixed, MultiSelect, Real, Select, Switch, Whole, Words, option

from .step_form import Before, Declared, StepForm, one_column, some_columns, their_levels


def _scale_end(label: str, end: int, columns: Callable[[Any], list[str]]) -> Declared:
    return lambda before, chosen: Real(label, float(scale_ends(before.columns(columns(chosen)))[end]), step=1.0)


@dataclass(frozen=True)
class FormulaForm(StepForm):
    title, makes = "Make a column from a formula", steps.AddFormula
    formula: str = option(Words("Formula", placeholder="price / `floor area`"))
    name: str = option(Words("Name", placeholder="The formula itself"))

    def fields(self, before: Before) -> dict[str, Any]:
        return {"formula": self.formula, "name": self.name.strip() or self.formula.replace("`", "")}


@dataclass(frozen=True)
class CutForm(StepForm):
    title, makes, may_be_empty = "Cut numbers into bands", steps.CutNumbers, ("points",)
    column: str = option(one_column("numeric"))
    points: str = option(Words("Cut at", placeholder="30; 50; 65", help="Each band starts at its point."))
    bands: int = option(
        lambda _, chosen: Fixed(4) if chosen.points else Whole("Or equal bands", 2, 100, 4, style="box")
    )
    name: str = option(lambda _, chosen: Words("Name", f"{chosen.column} band"))

    def fields(self, before: Before) -> dict[str, Any]:
        return vars(self) | {"points": read_points(self.points, before.prepared.notation)}


@dataclass(frozen=True)
class RenameForm(StepForm):
    title, makes = "Rename a column", steps.RenameColumn
    column: str = option(one_column())
    name: str = option(Words("New name"))


@dataclass(frozen=True)
class KindForm(StepForm):
    title, makes = "Set the kind of columns", steps.SetKind
    columns: list[str] = option(some_columns())
    kind: Kind = option(Select("Kind", {kind: kind.capitalize() for kind in get_args(Kind)}))


@dataclass(frozen=True)
class OrderForm(StepForm):
    title, makes = "Order the levels of columns", steps.OrderLevels
    columns: list[str] = option(some_columns())
    levels: list[str] = option(their_levels("Levels, lowest first"))
    ordered: bool = option(Switch("Ordered", True, help="Switched off, the first is only the reference level."))

    def fields(self, before: Before) -> dict[str, Any]:
        in_use = {level for name in self.columns for level in as_levels(before.prepared.frame[name])[0]}
        if self.ordered and self.levels and (left := in_use.difference(self.levels)):
            raise InputError(f"An order names every level. Pick {listed(sorted(left), 3)} too.")
        return dict(vars(self))


@dataclass(frozen=True)
class MergeForm(StepForm):
    title, makes = "Merge or rename levels", steps.MergeLevels
    columns: list[str] = option(some_columns())
    levels: list[str] = option(their_levels("Levels"))
    name: str = option(lambda _, chosen: Words("New name", next(iter(chosen.levels), "")))


@dataclass(frozen=True)
class LumpForm(StepForm):
    title, makes = "Lump rare levels", steps.LumpLevels
    columns: list[str] = option(some_columns("nominal", "label"))
    fewest: int = option(Whole("Rows that a level needs", 2, 10**9, 10, style="box"))
    name: str = option(Words("Name for the rest", "Other"))


@dataclass(frozen=True)
class GapsForm(StepForm):
    title, makes = "Make gaps a level", steps.GapsToLevel
    columns: list[str] = option(some_columns("nominal", "ordered", "label"))
    name: str = option(Words("Name of the level", "Missing"))


@dataclass(frozen=True)
class MissingForm(StepForm):
    title, makes = "Count levels as missing", steps.LevelsToGaps
    columns: list[str] = option(some_columns())
    levels: list[str] = option(their_levels("Levels"))


@dataclass(frozen=True)
class ScoreForm(StepForm):
    title, makes = "Turn ordered answers into 1, 2, 3, …", steps.ScoreLevels
    columns: list[str] = option(some_columns("ordered", label="Ordered columns"))


@dataclass(frozen=True)
class ReverseForm(StepForm):
    title, makes = "Reverse a rating", steps.ReverseRating
    columns: list[str] = option(some_columns("numeric", "ordered"))
    low: float = option(_scale_end("Lowest on the scale", 0, lambda chosen: chosen.columns))
    high: float = option(_scale_end("Highest on the scale", 1, lambda chosen: chosen.columns))


@dataclass(frozen=True)
class ScaleForm(StepForm):
    title, makes, may_be_empty = "Average the items of a scale", steps.ScaleMean, ("reverse",)
    items: list[str] = option(some_columns("numeric", "ordered", label="Items"))
    reverse: list[str] = option(lambda _, chosen: MultiSelect("Reversed items", chosen.items))
    low: float = option(_scale_end("Lowest on the scale", 0, lambda chosen: chosen.items))
    high: float = option(_scale_end("Highest on the scale", 1, lambda chosen: chosen.items))
    name: str = option(Words("Name", "scale"))
