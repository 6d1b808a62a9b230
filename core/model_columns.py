"""Preparing a table whose steps include a model's columns: the one place that knows both steps and analyses."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, cast
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
from msgspec.structs import replace

from .models.logit import LogitFit
from .pca import fit_pca
from .pca.rotation import Method, rotate
from .problems import InputError, counted
from .regression import fit_regression
from .tables import preparation
from .tables.reading.notation import Notation
from .tables.steps import ModelColumns, Prepared, Step, prepared
from .tables.steps.prepared import PLAIN
from .tables.steps.working import FittedModel

# A change to a later step finds the model here. It goes with the last table that uses it.
_IN_USE: WeakValueDictionary[str, FittedModel] = WeakValueDictionary()


def apply_steps(frame: pd.DataFrame, steps: Sequence[Step] = (), notation: Notation = PLAIN) -> Prepared:
    """`tables.steps.apply_steps`, able to fit models."""
    return prepared.apply_steps(frame, steps, notation, _fit)


def prepare_table(frame: pd.DataFrame, **options: Any) -> pd.DataFrame:
    """`tables.prepare_table`, able to fit models."""
    return preparation.prepare_table(frame, fitter=_fit, **options)


def _fit(step: ModelColumns, frame: pd.DataFrame) -> FittedModel:
    key = _fingerprint(step, frame)
    if (model := _IN_USE.get(key)) is None:
        fit = {"regression": _regression, "pca": _components, "classification": _classifier}[step.analysis]
        model = _IN_USE[key] = fit(step, frame)
    if (count := model.apply(frame.iloc[:1]).shape[1]) != len(step.names):
        raise InputError(f"The model now gives {counted(count, 'column')}, not {len(step.names)}. Add them again.")
    return model


def _fingerprint(step: ModelColumns, frame: pd.DataFrame) -> str:
    """All that a fit depends on. The names of the new columns do not matter, but their number does."""
    kinds = [
        (dtype.categories.tolist(), dtype.ordered) if isinstance(dtype, pd.CategoricalDtype) else dtype
        for dtype in frame.dtypes
    ]
    described = (replace(step, names=()), len(step.names), frame.columns.tolist(), kinds, frame.attrs)
    cells = pd.util.hash_pandas_object(frame).to_numpy().tobytes()
    return hashlib.sha256(ascii(described).encode() + cells).hexdigest()


def _called(function: Callable[..., Any], step: ModelColumns, frame: pd.DataFrame) -> Any:
    try:
        return function(frame, **step.keywords())
    except TypeError:
        raise InputError("The model's options cannot be understood. Remove this step, and add it again.") from None


def _regression(step: ModelColumns, frame: pd.DataFrame) -> FittedModel:
    fit, response = _called(fit_regression, step, frame), step.keywords()["response"]
    inputs = tuple(fit.inputs.names)
    if isinstance(fit, LogitFit):
        return FittedModel(inputs, (response,), lambda cases: _of_classes(fit.predict(cases), step))

    def residuals(cases: pd.DataFrame) -> pd.DataFrame:
        y = cases[response].where(np.isfinite(cases[response]))
        observed = np.log(y.where(y > 0)) if fit.log_response else y
        return pd.DataFrame({"residual": observed - fit.predict(cases)["fit"]})

    if step.output == "residual":
        return FittedModel((*inputs, response), (response,), residuals)
    if step.output != "fitted":
        raise InputError("The response is now numeric, so the model predicts no class. Add its fitted values.")
    return FittedModel(inputs, (response,), lambda cases: fit.predict(cases)[["median" if fit.log_response else "fit"]])


def _components(step: ModelColumns, frame: pd.DataFrame) -> FittedModel:
    fit = _called(fit_pca, step, frame)
    solution = rotate(fit, len(step.names), cast("Method", step.option or "none"))
    return FittedModel(tuple(fit.data.names), (), solution.transform)


def _classifier(step: ModelColumns, frame: pd.DataFrame) -> FittedModel:
    # Importing the boosting kernels takes most of a second, which other tables should not pay.
    fit = _called(import_module(".classification", __package__).compare_classifiers, step, frame)
    options = {"model": step.option or None, "rounds": step.rounds, "cutoff": step.cutoff}
    predict = partial(fit.predict, **{name: value for name, value in options.items() if value is not None})
    inputs, target = tuple(fit.task.inputs.names), step.keywords()["target"]
    return FittedModel(inputs, (target,), lambda cases: _of_classes(predict(cases), step))


def _of_classes(predictions: pd.DataFrame, step: ModelColumns) -> pd.DataFrame:
    if step.output == "predicted":
        return predictions[["predicted"]].astype("category")
    if step.output != "probability":
        raise InputError("The response now has levels, so the model gives classes and their probabilities.")
    return predictions[["fit"]] if "fit" in predictions else predictions.filter(regex=r"^P\(")
