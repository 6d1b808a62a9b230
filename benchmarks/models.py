"""The logits against statsmodels, and the work behind the Effects and Compare tabs."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm

from core.models.effects import MAX_AVERAGED_ROWS, average_predictions
from core.models.verdict import effect_size, judge
from core.regression import compare_models, fit_regression

from .measuring import duration, heading, median_seconds, row, simulated, timed


def against_statsmodels(title: str, n_rows: int, n_classes: int) -> None:
    frame = simulated(n_rows, 20, n_classes)
    frame["grade"], names = frame["grade"].cat.as_unordered(), list(frame)[:20]
    X, y = sm.add_constant(frame[names]).to_numpy(), frame["grade"].cat.codes.to_numpy()

    def ours() -> np.ndarray:
        return fit_regression(frame, "grade", names).coefficients["std_error"].to_numpy()

    def theirs() -> np.ndarray:
        return (sm.Logit if n_classes == 2 else sm.MNLogit)(y, X).fit(disp=0).bse.ravel(order="F")

    own, peer = median_seconds([ours, theirs])
    difference = np.abs(ours() / theirs() - 1).max()
    row(f"{title}, {n_rows:,} × 20", duration(own), duration(peer), f"{peer / own:.1f}×", f"{difference:.0e}")


def tabs(frame: pd.DataFrame, response: str) -> None:
    names = list(frame)[:20]
    fit, smaller = (fit_regression(frame, response, own) for own in (names, names[:5]))

    def effects() -> None:
        for name in names:
            _ = average_predictions(fit, name, max_rows=MAX_AVERAGED_ROWS).table, effect_size(fit, name)

    works = (partial(judge, fit), effects, partial(compare_models, [smaller, fit]))
    row(fit.kind, *(duration(timed(work)) for work in works))


def main() -> None:
    heading("Fit with errors", "Ours", "statsmodels", "Speed", "Errors differ by")
    against_statsmodels("Logistic regression", 200_000, 2)
    against_statsmodels("Multinomial logit, 4 classes", 100_000, 4)
    print()
    heading("100,000 × 20", "The verdict", "Every effect", "Two models compared")
    frame = simulated(100_000, 20, 4)
    frame = frame.assign(high=frame["y"] > 0, kind=frame["grade"].cat.as_unordered())
    for response in ("y", "high", "grade", "kind"):
        tabs(frame, response)


if __name__ == "__main__":
    main()
