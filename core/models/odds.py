"""Odds ratios that can be read, whatever the predictors' units."""

from math import prod

import numpy as np
import pandas as pd

from .logit import LogitFit, odds_columns
from .verdict import round_step


def readable_odds(fit: LogitFit) -> pd.DataFrame:
    """The slopes' odds ratios `per` a round step of each term, so that one for an income does not read 1.000."""
    # A product's step is that of its factors together, so that its ratio multiplies theirs.
    own = [
        1.0 if v.levels else round_step(float(x.std()), whole=not (x % 1).any())
        for v, x in zip(fit.design.variables, fit.values, strict=True)
    ]
    steps = np.array([prod(own[j] for j, _ in term) if term else np.nan for term in fit.design.terms])
    per = steps[1:] if fit.kind == "cumulative" else np.tile(steps, len(fit.classes) - 1)
    return pd.DataFrame({"per": per, **odds_columns(fit.coefficients, per)}, fit.coefficients.index)
