"""The tests of each predictor's next power, which the page and the drafted findings share."""

import pandas as pd

from core.models.fit import Fit
from core.models.improvements import MIN_TRIED, bends

from .analysis import once_a_fit


@once_a_fit
def bends_of(fit: Fit) -> pd.DataFrame:
    """A logit shows them all in a table. Least squares needs only those that it might advise."""
    return bends(fit, MIN_TRIED) if fit.kind == "least squares" else bends(fit)
