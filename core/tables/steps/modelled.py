"""Columns that a model gives. This layer knows no analysis, so the fitting is handed in."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

import pandas as pd

from ...problems import InputError, listed, quoted
from .base import BaseStep
from .recipes import Recipe
from .working import FittedModel, WorkingTable

Analysis = Literal["regression", "pca", "classification"]
Output = Literal["fitted", "residual", "scores", "predicted", "probability"]

_OUTPUTS = {
    "fitted": "the fitted values",
    "residual": "the residuals",
    "scores": "the component scores",
    "predicted": "the predicted class",
    "probability": "the predicted probabilities",
}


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

    def describe(self) -> str:
        keywords = self.keywords()
        start = f"Add {listed(self.names, 3)}, {_OUTPUTS[self.output]}"
        option = f" ({self.option})" if self.option else ""
        if self.analysis == "pca":
            return f"{start}{option} of {_listed(keywords.get('columns'))}"
        response = keywords.get("response", keywords.get("target"))
        return f"{start}{option} of a model of {quoted(response)} from {_listed(keywords.get('predictors'))}"

    def uses(self) -> tuple[str, ...]:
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
