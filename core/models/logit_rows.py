"""What a logit says of each row, its own or new."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, Mask, ratio
from ..numerics.inference import critical_value
from .checks import flag_extrapolation
from .effects import Settings
from .features import independent_rows
from .newton import Guess

if TYPE_CHECKING:
    from .logit import LogitFit


def row_table(fit: "LogitFit") -> pd.DataFrame:
    """Each row's classes, observed and predicted, and how surprising it is. Two classes give its influence too."""
    chances = fit.model.probabilities(fit.matrix)
    own, classes = chances[np.arange(fit.n_rows), fit.codes], pd.Index(fit.classes)
    deviance = -2 * np.log(np.maximum(own, 1e-300))
    columns: dict[str, object] = {
        "observed": pd.Categorical.from_codes(fit.codes, classes),
        "predicted": pd.Categorical.from_codes(chances.argmax(axis=1), classes),
        **{f"P({name})": chances[:, fit.classes.index(name)] for name in fit.outcomes},
    }
    if fit.kind != "logistic":
        return pd.DataFrame({**columns, "deviance": deviance}, fit.inputs.index)
    leverage = chances.prod(axis=1) * fit.matrix.squared_lengths(fit.model.maximum.errors.T)
    leverage[leverage > 1 - 1e-6] = 1.0
    columns["deviance_residual"] = (2 * fit.codes - 1) * np.sqrt(deviance)
    columns["leverage"] = leverage
    columns["cooks_distance"] = ratio((1 - own) * leverage, own * fit.n_parameters * (1 - leverage) ** 2)
    return pd.DataFrame(columns, fit.inputs.index)


def held_out_chances(fit: "LogitFit", held_out: Mask) -> Floats:
    """The probabilities that a fit to the other rows gives these. A class that it never saw gets none."""
    training, scored = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    present = np.bincount(fit.codes[training], minlength=len(fit.classes)) > 0
    chances = np.tile(present.astype(float), (len(scored), 1))
    if present.sum() > 1:
        fit.reserve_refit()
        matrix, maximum, guess = fit.matrix.take(training), fit.model.maximum, None
        kept = independent_rows(fit.features, matrix)[0]
        if kept.all() and present.all() and maximum.ending == "converged":
            guess = Guess(maximum.parameters, maximum.information * len(training) / fit.n_rows)
        codes = (present.cumsum() - 1)[fit.codes[training]]
        model = fit.fit_same_kind(matrix.select(kept), codes, int(present.sum()), guess)
        chances[:, present] = model.probabilities(fit.matrix.take(scored).select(kept))
    return chances


def mean_chances(fit: "LogitFit", settings: Settings) -> tuple[Floats, Floats]:
    """By setting and class: the mean probability, and its derivatives by the parameters."""
    features, values = fit.features, fit.values if settings.rows is None else [x[settings.rows] for x in fit.values]
    moving = [f for f, term in enumerate(features.terms) if any(j in settings.positions for j, _ in term)]
    terms, places = features.terms, np.array(moving, int)
    centres, scales = features.term_mean[features.positions[places]], features.scale[places]
    n_rows, shape = len(values[0]), (len(settings.values), len(fit.classes))
    totals, gradients = np.zeros(shape), np.zeros((*shape, fit.n_parameters))
    for rows, block in fit.blocks(values, n_rows):
        matrix, own = features.standardise(block), [x[rows] for x in values]
        for n, setting in enumerate(settings.values):
            for j, value in zip(settings.positions, setting, strict=True):
                own[j] = np.array([value])
            for f, centre, scale in zip(moving, centres, scales, strict=True):
                # A plain term has one value in every row, so that one is all that is worked out.
                out = np.empty(1 if len(terms[f]) == 1 else matrix.n_cases)
                fit.design.write_term(terms[f], own, out)
                matrix.plain[f + 1] = (out - centre) / scale
            total, gradient = fit.model.probability_gradients(matrix)
            totals[n] += total
            gradients[n] += gradient
    return totals / n_rows, gradients / n_rows


def predict_rows(fit: "LogitFit", frame: pd.DataFrame) -> pd.DataFrame:
    values, reasons = fit.design.encode_new_rows(frame)
    chances, unusual = np.empty((len(frame), len(fit.classes))), np.empty(len(frame), bool)
    score, error = np.empty((2, len(frame)))
    for rows, block in fit.blocks([np.nan_to_num(x) for x in values], len(frame)):
        matrix = fit.features.standardise(block)
        chances[rows], unusual[rows] = fit.model.probabilities(matrix), fit.breaks_dependence(block).any(axis=0)
        if fit.kind == "logistic":
            score[rows], error[rows] = (
                matrix.combine(fit.model.maximum.parameters),
                np.sqrt(matrix.squared_lengths(fit.errors.T)),
            )
    chances[reasons.any] = score[reasons.any] = np.nan
    columns = {f"P({name})": chances[:, k] for k, name in enumerate(fit.classes)}
    if fit.kind == "logistic":
        error[reasons.any | fit.perfect] = np.nan
        margin = critical_value(fit.level, fit.df_test) * error
        columns = {
            "fit": chances[:, 1],
            "std_error": error * chances.prod(axis=1),
            "ci_low": special.expit(score - margin),
            "ci_high": special.expit(score + margin),
        }
    predicted = pd.Categorical.from_codes(np.where(reasons.any, -1, chances.argmax(axis=1)), pd.Index(fit.classes))
    extrapolated = flag_extrapolation(fit, values, unusual, reasons)
    found = {**columns, "predicted": predicted, "extrapolated": extrapolated, "note": reasons.text}
    return pd.DataFrame(found, index=frame.index)
