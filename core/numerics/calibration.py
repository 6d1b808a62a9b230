"""Do cases that are given a probability of 0.3 turn out that way three times in ten?"""

import numpy as np
import pandas as pd

from .arrays import Floats, Mask

MAX_BINS = 10


def calibration_bins(chances: Floats, happened: Mask, min_rows: int) -> pd.DataFrame:
    """For bins of about equal size: their `rows`, their mean `predicted` probability, and the share `observed`."""
    count = min(max(len(chances) // min_rows, 2), MAX_BINS)
    bins = np.searchsorted(np.quantile(chances, np.arange(1, count) / count), chances)
    rows, predicted, observed = (np.bincount(bins, x) for x in (None, chances, happened))
    used = rows > 0
    columns = {"rows": rows[used], "predicted": predicted[used] / rows[used], "observed": observed[used] / rows[used]}
    return pd.DataFrame(columns)
