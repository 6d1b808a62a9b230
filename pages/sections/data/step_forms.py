"""Which form each kind of step has."""

from dataclasses import dataclass
from typing import Any

import msgspec

from core.tables import steps
from core.tables.steps import Prepared, Step
from core.tables.steps.typed_lists import write_points
from pages.workspace.options import Select, option

from . import column_forms, row_forms
from .model_form import ModelForm
from .step_form import StepForm


def tag_of(kind: type[Step]) -> str:
    return str(kind.__struct_config__.tag)


_IN_ORDER: list[type[StepForm]] = [
    column_forms.FormulaForm,
    column_forms.CutForm,
    column_forms.MergeForm,
    column_forms.LumpForm,
    column_forms.GapsForm,
    column_forms.MissingForm,
    column_forms.RenameForm,
    column_forms.KindForm,
    column_forms.OrderForm,
    column_forms.ScoreForm,
    column_forms.ReverseForm,
    column_forms.ScaleForm,
    ModelForm,
    row_forms.KeepFormulaForm,
    row_forms.KeepLevelsForm,
    row_forms.KeepRangeForm,
    row_forms.RowsForm,
    row_forms.RepeatForm,
    row_forms.EditsForm,
]
# By the step's tag. Those with a title can be added here; the rest come from the grid or an analysis.
FORMS = {tag_of(form.makes): form for form in _IN_ORDER}


@dataclass(frozen=True)
class StepChoice:
    step: str = option(Select("Add a step", {tag: form.title for tag, form in FORMS.items() if hasattr(form, "title")}))


def draft_of(step: Step, prepared: Prepared) -> dict[str, Any]:
    """The choices that fill a step's form."""
    notation = prepared.notation
    draft = {"step": tag_of(type(step)), **msgspec.structs.asdict(step)}
    if isinstance(step, steps.CutNumbers):
        draft["points"] = write_points(step.points, notation)
    elif isinstance(step, steps.KeepRange):
        draft |= {end: "" if draft[end] is None else write_points((draft[end],), notation) for end in ("low", "high")}
    elif isinstance(step, steps.ChooseRows):
        draft["rows"] = "; ".join(str(row + 1) for row in step.places(prepared.raw, notation) if row >= 0)
    return {name: value for name, value in draft.items() if name not in ("edits", "marks", "arguments", "enabled")}
