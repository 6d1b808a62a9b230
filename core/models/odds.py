"""Odds ratios that can be read, whatever the predictors' units."""

import numpy as np
import pandas as pd

from .logit import LogitFit, odds_columns
from .verdict import round_step


def readable_odds(fit: LogitFit) -> pd.DataFrame:
    """The slopes' odds ratios `per` a round step of each term, so that one for an income does not read 1.000."""
    steps = np.full(len(fit.design.terms), np.nan)
    for i, spread in zip(fit.features.positions, np.linalg.norm(fit.features.raw_terms[1:, 1:], axis=0), strict=True):
        term = fit.design.terms[i]
        has_unit = any(level is None for _, level in term)
        whole = len(term) == 1 and not (fit.values[term[0][0]] % 1).any()
        steps[i] = round_step(float(spread), whole=whole) if has_unit else 1.0
    per = steps[1:] if fit.kind == "cumulative" else np.tile(steps, len(fit.classes) - 1)
    return pd.DataFrame({"per": per, **odds_columns(fit.coefficients, per)}, fit.coefficients.index)
