"""Odds ratios that can be read, whatever the predictors' units."""

from math import prod
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from .verdict import round_step

if TYPE_CHECKING:
    from .logit import LogitFit

# An odds ratio per unit is beyond a float when the unit is far larger than the predictor's range.
_MAX_LOG_ODDS = 700


def odds_columns(coefficients: pd.DataFrame, per: Floats | float = 1.0) -> dict[str, Floats]:
    """The odds ratios and their intervals, for a step of `per` in each term."""
    sources = {"odds_ratio": "estimate", "odds_low": "ci_low", "odds_high": "ci_high"}
    log_odds = {name: coefficients[source].to_numpy() * per for name, source in sources.items()}
    return {name: np.exp(np.where(np.abs(own) < _MAX_LOG_ODDS, own, np.nan)) for name, own in log_odds.items()}


def readable_odds(fit: "LogitFit") -> pd.DataFrame:
    """The slopes' odds ratios `per` a round step of each term, so that one for an income does not read 1.000."""
    # A product's step is that of its factors together, so that its ratio multiplies theirs.
    own = [
        1.0 if v.levels else round_step(float(x.std()), whole=not (x % 1).any())
        for v, x in zip(fit.design.variables, fit.values, strict=True)
    ]
    steps = np.array([prod(own[j] for j, _ in term) if term else np.nan for term in fit.design.terms])
    per = steps[1:] if fit.kind == "cumulative" else np.tile(steps, len(fit.classes) - 1)
    return pd.DataFrame({"per": per, **odds_columns(fit.coefficients, per)}, fit.coefficients.index)
