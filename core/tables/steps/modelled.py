"""Columns that a model gives. This layer knows no analysis, so the fitting is handed in."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

import pandas as pd
from msgspec.structs import replace

from ...problems import InputError, listed, quoted
from ..columns import as_levels, is_numeric
from .base import BaseStep
from .recipes import Recipe
from .working import FittedModel, WorkingTable

Analysis = Literal["regression", "pca", "classification"]
Output = Literal["fitted", "residual", "scores", "predicted", "probability"]

OUTPUTS = {
    "fitted": "the fitted values",
    "residual": "the residuals",
    "scores": "the component scores",
    "predicted": "the predicted class",
    "probability": "the predicted probabilities",
}
_NAMES = {"fitted": "Fitted {}", "residual": "Residual of {}", "predicted": "Predicted {}"}


class ModelColumns(BaseStep, frozen=True, tag="model"):
    """The model is fitted to the table as it stands at this step. `model_columns` makes one."""

    names: tuple[str, ...]  # one, or one for each component or class
    analysis: Analysis
    output: Output
    arguments: str  # the keyword arguments of the analysis's function, as JSON
    option: str = ""  # the rotation of scores, or the classifier that predicts
    rounds: int | None = None  # where a booster stops, if not at its best
    cutoff: float | None = None

    def keywords(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.arguments))
        except (ValueError, TypeError, RecursionError):
            return {}

    @property
    def response(self) -> str:
        """Empty for components."""
        keywords = self.keywords()
        return str(keywords.get("response", keywords.get("target", "")))

    def with_arguments(self, arguments: str) -> "ModelColumns":
        """The same columns of another model. A round was chosen for the old one, and a cut-off for its response."""
        other = replace(self, arguments=arguments, rounds=None)
        return other if other.response == self.response else replace(other, cutoff=None)

    def outputs(self, frame: pd.DataFrame) -> tuple[Output, ...]:
        """What the model can give on this table."""
        if self.analysis == "pca":
            return ("scores",)
        if self.analysis == "regression" and self.response in frame and is_numeric(frame[self.response]):
            return ("fitted", "residual")
        return ("predicted", "probability")

    def usual_names(self, frame: pd.DataFrame, n_components: int = 0) -> tuple[str, ...]:
        """Found without a fit."""
        if self.output == "scores":
            return tuple(f"{'RC' if self.option else 'PC'}{k}" for k in range(1, n_components + 1))
        if self.output != "probability":
            return (_NAMES[self.output].format(self.response),)
        return tuple(f"P({name})" for name in self._outcomes(frame))

    def _outcomes(self, frame: pd.DataFrame) -> Sequence[str]:
        keywords = self.keywords()
        if grades := keywords.get("grades"):
            return [f"grade {k}" for k in range(1, grades + 1)]
        if self.response not in frame:
            return [self.response]
        if self.analysis == "classification":
            return as_levels(frame[self.response])[0]
        complete = frame.filter(keywords.get("predictors", ())).notna().all(axis=1)
        classes = as_levels(frame[self.response][complete])[0]
        return [keywords.get("positive") or classes[1]] if len(classes) == 2 else classes

    def describe(self) -> str:
        keywords = self.keywords()
        start = f"Add {listed(self.names, 3)}, {OUTPUTS[self.output]}"
        option = f" ({self.option})" if self.option else ""
        if self.analysis == "pca":
            return f"{start}{option} of {_listed(keywords.get('columns'))}"
        return f"{start}{option} of a model of {quoted(self.response)} from {_listed(keywords.get('predictors'))}"

    def uses(self) -> tuple[str, ...]:
        """Any text among the arguments may be a column's name."""
        parts = [value if isinstance(value, list) else [value] for value in self.keywords().values()]
        return (*(name for part in parts for name in part if isinstance(name, str)), *self.names)

    def apply(self, table: WorkingTable) -> None:
        if table.fitter is None:
            raise InputError("This step fits a model. Apply it with `prepare_table` from `core.model_columns`.")
        if not self.names or len(set(self.names)) < len(self.names):
            raise InputError("Give each new column a name of its own.")
        for name in self.names:
            table.check_free(name)
        everything = table.finished()
        model = table.fitter(self, everything if (table.copies == 1).all() else everything.take(table.rows))
        values = model.apply(everything)
        for position, name in enumerate(self.names):
            recipe = Recipe(name, model.inputs, partial(_one_column, model, position))
            table.compute(recipe, values.iloc[:, position], learnt_from=model.responses)


def model_columns(
    names: Sequence[str], analysis: Analysis, output: Output, arguments: Mapping[str, Any], **options: Any
) -> ModelColumns:
    """`arguments` are those of `fit_regression`, `fit_pca` or `compare_classifiers`, by keyword."""
    return ModelColumns(tuple(names), analysis, output, json.dumps(arguments, ensure_ascii=False), **options)


def _one_column(model: FittedModel, position: int, *columns: pd.Series) -> pd.Series:
    return model.apply(pd.DataFrame(dict(zip(model.inputs, columns, strict=True)))).iloc[:, position]


def _listed(names: object) -> str:
    return listed(names, 3) if isinstance(names, list) and names else "no column"
