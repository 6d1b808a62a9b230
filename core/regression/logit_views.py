"""A logit's calibration, hits and misses, Newton steps and parallel lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..models.effects import CURVE_POINTS
from ..models.grids import prediction_grid
from ..models.logit import LogitFit
from ..numerics.arrays import Floats, ratio
from ..numerics.calibration import calibration_bins
from ..numerics.hits import accuracy, area_under_curve, confusion_matrix, confusion_table, recall
from ..numerics.inference import TestResult, chi_square_test, confirmed
from ..problems import InputError

MIN_BIN_ROWS = 15
MIN_TESTED_BIN_ROWS = 5
# With fewer, the test seldom finds a misfit.
MIN_TESTED_BINS = 6


@dataclass(frozen=True)
class NewtonSteps:
    """In the predictors' own units. `path` has a row a step: the log-likelihood, then each parameter."""

    path: pd.DataFrame
    information: Floats
    covariance: Floats


@dataclass(frozen=True)
class Hits:
    """Of the fitted rows, each given its likeliest class. Only two classes have an `auc`."""

    table: pd.DataFrame  # the true classes as rows
    recall: Floats  # the share of each class that is right: of two, the specificity and then the sensitivity
    accuracy: float
    auc: float | None


def hits_and_misses(fit: LogitFit) -> Hits:
    chances = fit.model.probabilities(fit.matrix)
    counts = confusion_matrix(fit.codes, chances.argmax(axis=1), len(fit.classes))
    return Hits(
        table=confusion_table(counts, fit.classes),
        recall=recall(counts),
        accuracy=float(accuracy(counts)),
        auc=area_under_curve(fit.codes == 1, chances[:, 1]) if fit.kind == "logistic" else None,
    )


def calibration(fit: LogitFit) -> dict[str, pd.DataFrame]:
    """For each outcome, rows in bins of about one size: their mean `predicted` probability and `observed` share."""
    chances, found = fit.model.probabilities(fit.matrix), {}
    for name in fit.outcomes:
        k = fit.classes.index(name)
        found[name] = calibration_bins(chances[:, k], fit.codes == k, MIN_BIN_ROWS).rename(columns={"rows": "n_rows"})
    return found


def hosmer_lemeshow(fit: LogitFit) -> TestResult:
    """Pearson's χ² over the tenths of a logistic regression's probabilities. Rows that tie share a bin.

    One surprise in a bin that expects less than one makes χ² huge. If a rejection rests on that, p is withheld.
    """
    if fit.kind != "logistic":
        raise InputError("The Hosmer-Lemeshow test is for a response with two classes.")
    if fit.groups or fit.separated:
        raise InputError("The Hosmer-Lemeshow test needs independent rows, and classes that are not separated.")
    bins = calibration_bins(fit.model.probabilities(fit.matrix)[:, 1], fit.codes == 1, MIN_TESTED_BIN_ROWS)
    if len(bins) < MIN_TESTED_BINS:
        raise InputError("The Hosmer-Lemeshow test needs more rows with different probabilities.")
    variances = bins["predicted"] * (1 - bins["predicted"]) / bins["rows"]
    parts, df = np.nan_to_num(ratio((bins["observed"] - bins["predicted"]) ** 2, variances)), len(bins) - 2
    expects_both = np.minimum(bins["predicted"], 1 - bins["predicted"]) * bins["rows"] >= 1
    return confirmed(chi_square_test(parts.sum(), df), chi_square_test(parts[expects_both].sum(), df))


def calibration_finding(test: TestResult) -> Literal["fits", "misfits", "thin"]:
    if np.isnan(test.p_value):
        return "thin"
    return "misfits" if test.significant else "fits"


def newton_steps(fit: LogitFit) -> NewtonSteps:
    maximum, to_raw = fit.model.maximum, fit.model.to_raw(fit.features)
    from_raw = np.linalg.inv(to_raw)
    path = pd.DataFrame(
        [[value, *(to_raw @ parameters)] for parameters, value in maximum.path],
        pd.RangeIndex(len(maximum.path), name="step"),
        ["Log-likelihood", *fit.parameter_table.index],
    )
    return NewtonSteps(path, from_raw.T @ maximum.information @ from_raw, to_raw @ maximum.covariance @ to_raw.T)


def parallel_lines(fit: LogitFit, name: str, held: Mapping[str, float | str] | None = None) -> pd.DataFrame:
    """logit P(Y ≤ k) = θ_k − x'β along one predictor: a row for each of its values, and a column for each cut."""
    if fit.kind != "cumulative":
        raise InputError("Only the cumulative logit has parallel lines.")
    grid = prediction_grid(fit.inputs, [name], held, steps=CURVE_POINTS)
    chances = fit.predict(grid.cases).iloc[:, : len(fit.classes)].to_numpy()
    at_most, above = chances.cumsum(axis=1)[:, :-1], chances[:, :0:-1].cumsum(axis=1)[:, ::-1]
    lines = np.log(np.maximum(at_most, 1e-300)) - np.log(np.maximum(above, 1e-300))
    return pd.DataFrame(lines, pd.Index(grid.ticks[0], name=name), fit.thresholds.index)
