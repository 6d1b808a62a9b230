"""The classical models' coefficients, in the predictors' own units."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ..numerics.arrays import sample_rows
from ..numerics.inference import TestResult, chi_square_test, coefficient_table
from ..problems import InputError
from .cumulative import CumulativeLogit
from .discriminant import LinearDiscriminant
from .features import Features
from .multinomial import MultinomialLogit
from .result import Comparison
from .rivals import LINEAR, Model


@dataclass(frozen=True)
class LogitSummary:
    """An estimate that separation makes infinite is NaN. A multinomial logit has no thresholds."""

    thresholds: pd.DataFrame
    coefficients: pd.DataFrame
    log_likelihood: float
    aic: float
    against_null: TestResult
    separated: bool


@dataclass(frozen=True)
class DiscriminantSummary:
    classes: pd.DataFrame  # the prior, then each term's mean
    axes: pd.DataFrame
    strengths: pd.DataFrame
    functions: pd.DataFrame
    scores: pd.DataFrame  # on the axes, for a sample of rows
    score_classes: pd.Series


def fitted_rival(comparison: Comparison, name: str) -> tuple[Model, Features]:
    """A model's fit to all rows, which may exist although a fold's does not."""
    rivals = comparison.rivals
    if name not in rivals.models or rivals.features is None:
        raise InputError(f"The {name.lower()} cannot be fitted. {rivals.failures[name]}")
    return rivals.models[name], rivals.features


def summarise_logit(comparison: Comparison, level: float = 0.95) -> LogitSummary:
    model, features = fitted_rival(comparison, comparison.logit)
    assert isinstance(model, CumulativeLogit | MultinomialLogit)
    names, terms = comparison.classes, features.labels(comparison.task.inputs.variables)
    if isinstance(model, CumulativeLogit):
        cuts = [f"{below} | {above}" for below, above in pairwise(names)]
    else:
        cuts, terms = [], [f"{name} · {term}" for name in names[1:] for term in ["Intercept", *terms]]
    table = coefficient_table([*cuts, *terms], *model.maximum.estimates(model.to_raw(features)), level)
    slopes = table.iloc[len(cuts) :]
    # An odds ratio per unit is beyond a float when the unit is far larger than the predictor's range.
    odds = {
        name: np.exp(slopes[source].where(slopes[source].abs() < 700).to_numpy())
        for name, source in {"odds_ratio": "estimate", "odds_low": "ci_low", "odds_high": "ci_high"}.items()
    }
    counts, fitted = comparison.task.counts, model.maximum.log_likelihood
    null = float(counts @ np.log(counts / counts.sum()))
    return LogitSummary(
        table.iloc[: len(cuts)],
        slopes.assign(**odds),
        fitted,
        aic=2 * (len(table) - fitted),
        against_null=chi_square_test(2 * (fitted - null), len(table) - len(names) + 1),
        separated=model.maximum.separated,
    )


def summarise_discriminant(comparison: Comparison, max_points: int = 5_000) -> DiscriminantSummary:
    model, features = fitted_rival(comparison, LINEAR)
    assert isinstance(model, LinearDiscriminant)
    task, names = comparison.task, pd.Index(comparison.classes, name="class")
    terms = pd.Index(features.labels(task.inputs.variables), name="term")
    axes, between = model.axes(features)
    axis_names = pd.Index([f"LD{k + 1}" for k in range(len(between))])
    strengths = {
        "singular_value": np.sqrt(between * len(task.classes) / (len(names) - 1)),
        "share": between / between.sum(),
    }
    constants, weights = model.raw_functions(features)
    shown = sample_rows(len(task.classes), max_points)
    centred = features.encode([x[shown] for x in task.inputs.values]).T - model.priors @ model.means
    means = model.means * features.scale + features.mean
    return DiscriminantSummary(
        pd.DataFrame(np.column_stack([model.priors, means]), names, ["Prior", *terms]),
        pd.DataFrame(axes / features.scale[:, None], terms, axis_names),
        pd.DataFrame(strengths, axis_names.rename("axis")),
        pd.DataFrame(np.vstack([constants, weights.T]), terms.insert(0, "Constant"), list(names)),
        pd.DataFrame(centred @ axes, task.inputs.index[shown], axis_names),
        pd.Series(pd.Categorical.from_codes(task.classes[shown], names), task.inputs.index[shown], name=task.target),
    )
