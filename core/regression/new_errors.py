"""How far a model misses on other rows whose response is known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models.fit import Fit
from ..tables.new_rows import encode_new_rows


@dataclass(frozen=True)
class NewErrors:
    """`table` has a row for the model, and one for a baseline that knows only the fitted rows' mean or class shares."""

    n_rows: int  # that have a prediction and a usable response
    table: pd.DataFrame


def errors_on_new_rows(fit: Fit, frame: pd.DataFrame) -> NewErrors | None:
    """RMSE and mean absolute error in the response's own units, or accuracy and log loss. None with no response."""
    if fit.response not in frame:
        return None
    (observed,), _ = encode_new_rows([fit.sample.response], frame)
    predicted = fit.predict(frame)
    usable = ~np.isnan(observed) & predicted.iloc[:, 0].notna().to_numpy()
    if not usable.any():
        return None
    observed, predicted = observed[usable], predicted[usable]
    if classes := fit.classes:
        chances = predicted.iloc[:, : len(fit.outcomes)].to_numpy()
        if fit.kind == "logistic":
            chances = np.hstack([1 - chances, chances])
        shares = np.bincount(fit.sample.y.astype(int), minlength=len(classes)) / fit.n_rows
        own = np.arange(len(observed)), observed.astype(int)
        rows = [
            {"accuracy": np.mean(p.argmax(axis=1) == observed), "log_loss": -np.log(np.maximum(p[own], 1e-15)).mean()}
            for p in (chances, np.broadcast_to(shares, chances.shape))
        ]
    else:
        guesses = predicted.get("median", predicted["fit"]).to_numpy(), fit.sample.y.mean()
        misses = (np.abs(observed - guess) for guess in guesses)
        rows = [{"rmse": np.sqrt(np.mean(miss**2)), "mean_absolute_error": miss.mean()} for miss in misses]
    return NewErrors(len(observed), pd.DataFrame(rows, pd.Index(["Model", "Baseline"], name="model")))
