"""Mirkin's model: each entry is talent × load, summed over components, plus an error."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Integers
from ..problems import InputError
from .result import PcaFit, centred_block


@dataclass(frozen=True)
class TalentModel:
    """Tables hold the leading rows. In a centred mode, `observed` is the centred or standardised data."""

    observed: pd.DataFrame
    reconstructed: pd.DataFrame
    residuals: pd.DataFrame
    talent: pd.DataFrame
    load: pd.DataFrame
    left_vectors: pd.DataFrame  # z
    scatter_split: pd.DataFrame


def talent_model(fit: PcaFit, count: int, max_rows: int | None = None) -> TalentModel:
    rows = np.arange(min(max_rows or fit.n_rows, fit.n_rows))
    scores = fit.leading_scores(count, rows)
    root = np.sqrt(fit.singular_values[:count])
    talent, load = scores.div(root), fit.directions.iloc[:, :count].mul(root)
    observed = pd.DataFrame(centred_block(fit.data.values, fit.centres, rows).T / fit.scales, scores.index, load.index)
    reconstructed = observed if count == fit.rank else talent @ load.T
    squares = fit.singular_values**2
    parts = np.r_[squares[:count], squares[count:].sum(), fit.scatter]
    split = pd.DataFrame(
        {"sum_sq": parts, "share": parts / fit.scatter},
        pd.Index([*load.columns, "Error", "Data scatter T"], name="source"),
    )
    return TalentModel(
        observed=observed,
        reconstructed=reconstructed,
        residuals=observed - reconstructed.to_numpy(),
        talent=talent,
        load=load,
        left_vectors=talent.div(root),
        scatter_split=split,
    )


def shrinking_error(fit: PcaFit, most: int) -> pd.DataFrame:
    """The squared error left by no talent, by one, by two…, its share of the scatter, and a typical residual."""
    from_each_on = np.cumsum(fit.singular_values[::-1] ** 2)[::-1]
    left = np.append(from_each_on, 0.0)[: most + 1]
    typical = np.sqrt(left / (fit.n_rows * len(fit.centres)))
    columns = {"sum_sq": left, "share": left / left[0], "root_mean_square": typical}
    return pd.DataFrame(columns, pd.RangeIndex(len(left), name="talents"))


def scale_scores(fit: PcaFit) -> pd.DataFrame:
    """The first component as a weighted average Xc/Σc, beside the plain average. Rank 1 is the highest."""
    weights = fit.vectors[:, 0]
    if fit.mode != "uncentred":
        raise InputError("A score on the data's own scale needs the uncentred model.")
    if (weights < -1e-12).any():
        raise InputError("The first loads differ in sign, so the first component is not an average of the columns.")
    score = fit.leading_scores(1).iloc[:, 0] / weights.sum()
    average = pd.Series(sum(fit.data.values) / len(weights), score.index)
    by_score, by_average = _ranks(score), _ranks(average)
    columns = {
        "score": score.to_numpy(),
        "average": average.to_numpy(),
        "rank_by_score": by_score,
        "rank_by_average": by_average,
        "rank_change": by_average - by_score,
    }
    return pd.DataFrame(columns, score.index)


def _ranks(values: pd.Series) -> Integers:
    """Rounded first, so that the same marks in another order of columns do not rank apart."""
    relative = values / (values.abs().max() or 1)
    return np.asarray(relative.round(13).rank(ascending=False, method="min"), int)
