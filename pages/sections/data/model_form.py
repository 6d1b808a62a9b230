"""The form of a step that adds a model's columns. The model itself is built on its own page, and taken from there."""

import json
from dataclasses import dataclass
from importlib import import_module
from typing import Any, get_args

from msgspec.structs import replace

from core.pca.rotation import Method, can_rotate
from core.problems import InputError
from core.tables.steps import ModelColumns, Step
from core.tables.steps.modelled import OUTPUTS, Output
from pages.controls.report_parts import PAGES
from pages.workspace.dataset import Dataset
from pages.workspace.options import Each, Fixed, Option, Select, Switch, Whole, Words, option, resolve

from .step_form import Before, StepForm


def model_on_its_page(data: Dataset, step: ModelColumns) -> str | None:
    """The arguments of the model that the step's page shows now, if it has one that a step can hold."""
    # The pages' sections do not import each other, so this one is found by name.
    outline = import_module(f"pages.sections.{step.analysis}.outline").OUTLINE
    try:
        call = outline.call(data, resolve(outline.model, data.choices(step.analysis), data).values)
    except InputError:
        return None
    return None if "test" in call.arguments else json.dumps(call.arguments, ensure_ascii=False)


def _take_model(before: Before, _: object) -> Option:
    if before.page_model in (None, before.original.arguments):
        return Fixed(False)
    return Switch(f"Use the model now on the {PAGES[before.original.analysis]} page")


def _with_model(before: Before, chosen: Any) -> ModelColumns:
    step: ModelColumns = replace(before.original, enabled=True)
    return step.with_arguments(before.page_model) if chosen.take_model and before.page_model else step


def _output(before: Before, chosen: Any) -> Option:
    outputs = _with_model(before, chosen).outputs(before.prepared.frame)
    if len(outputs) == 1:
        return Fixed(outputs[0])
    return Select("Add", {output: OUTPUTS[output] for output in outputs})


def _components(before: Before, chosen: Any) -> Option:
    if chosen.output != "scores":
        return Fixed(0)
    most = max(1, len(_with_model(before, chosen).keywords().get("columns", ())))
    return Whole("Components", 1, most, len(before.original.names), style="box")


def _rotation(before: Before, chosen: Any) -> Option:
    if not can_rotate(chosen.components):
        return Fixed("none")
    return Select("Rotation", {method: method.capitalize() for method in get_args(Method)}, before.original.option)


def _changed(before: Before, chosen: Any) -> ModelColumns:
    """The step keeps its names while they still suit its columns, as later steps and models may use them."""
    frame, original = before.prepared.frame, before.original
    step = replace(_with_model(before, chosen), output=chosen.output)
    if step.output == "scores":
        step = replace(step, option="" if chosen.rotation == "none" else chosen.rotation)
        usual = step.usual_names(frame, chosen.components)
        return replace(step, names=(*original.names, *usual[len(original.names) :])[: len(usual)])
    usual = step.usual_names(frame)
    return step if usual == original.usual_names(frame) else replace(step, names=usual)


def _names(before: Before, chosen: Any) -> Option:
    names = _changed(before, chosen).names
    labels = ["Name"] if len(names) == 1 else [f"Name {place}" for place in range(1, len(names) + 1)]
    return Each({name: Words(label, name) for label, name in zip(labels, names, strict=True)})


@dataclass(frozen=True)
class ModelForm(StepForm):
    makes = ModelColumns
    take_model: bool = option(_take_model)
    output: Output = option(_output)
    components: int = option(_components)
    rotation: str = option(_rotation)
    new_names: dict[str, str] = option(_names)

    def step(self, before: Before) -> Step | None:
        return replace(_changed(before, self), names=tuple(name.strip() for name in self.new_names.values()))
