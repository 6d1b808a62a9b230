"""What is asked for a step. A form's fields are named as its step's are, so that a step can fill its form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import msgspec
import pandas as pd

from core.tables import Kind, kind_of
from core.tables.steps import Prepared, Step
from core.tables.steps.levels import all_levels
from pages.workspace.options import MultiSelect, Option, Select

_MAX_LEVELS = 1_000


@dataclass(frozen=True)
class Before:
    """The table that a step is to be applied to, and the step that it is to replace."""

    prepared: Prepared
    original: Any = None
    page_model: str | None = None  # for a model's step: the arguments that its page has now

    def names(self, *kinds: Kind) -> list[str]:
        return [str(name) for name, column in self.prepared.frame.items() if not kinds or kind_of(column) in kinds]

    def columns(self, names: list[str]) -> list[pd.Series]:
        return [self.prepared.unfiltered[name] for name in names if name is not None]

    def levels(self, names: list[str]) -> list[str]:
        return list(
            dict.fromkeys(level for column in self.columns(names) for level in all_levels(column)[:_MAX_LEVELS])
        )


@dataclass(frozen=True)
class StepForm:
    title: ClassVar[str]
    makes: ClassVar[type[Step]]
    may_be_empty: ClassVar[tuple[str, ...]] = ()

    def fields(self, before: Before) -> dict[str, Any]:
        return dict(vars(self))

    def step(self, before: Before) -> Step | None:
        """None while a box is still to be filled."""
        fields = {
            name: value.strip() if name in ("name", "formula") else value for name, value in self.fields(before).items()
        }
        if any(value in ("", [], None) for name, value in fields.items() if name not in self.may_be_empty):
            return None
        return msgspec.convert(fields, self.makes)


Declared = Callable[[Before, Any], Option]  # from the table, and from the fields before this one


def one_column(*kinds: Kind, label: str = "Column") -> Declared:
    return lambda before, _: Select(label, before.names(*kinds))


def some_columns(*kinds: Kind, label: str = "Columns") -> Declared:
    return lambda before, _: MultiSelect(label, before.names(*kinds), placeholder="Choose columns")


def their_levels(label: str, columns: Callable[[Any], list[str]] = lambda chosen: chosen.columns) -> Declared:
    return lambda before, chosen: MultiSelect(label, before.levels(columns(chosen)), placeholder="Choose levels")
