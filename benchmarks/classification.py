"""Ordinal LogitBoost: its speed beside LightGBM's multiclass, and its log loss on real ordered outcomes."""

from functools import partial

import lightgbm
import numpy as np

from core.classification import OrdinalBoostClassifier, compare_classifiers

from .measuring import duration, heading, median_seconds, row, simulated
from .ordered_outcomes import Outcome, tuned_on, unseen

MODELS = ["Ordinal LogitBoost", "LogitBoost", "Cumulative logit"]


def speed() -> None:
    heading("Five classes, 100 rounds", "Ordinal LogitBoost", "LightGBM", "Ratio")
    for n_rows, n_columns in ((500, 8), (100_000, 20)):
        frame = simulated(n_rows, n_columns, 5)
        X, y = frame.iloc[:, :n_columns].to_numpy(), frame["grade"].cat.codes.to_numpy()
        for depth in (1, 3):
            models = [
                OrdinalBoostClassifier(100, depth),
                lightgbm.LGBMClassifier(n_estimators=100, max_depth=depth, num_leaves=2**depth, verbose=-1),
            ]
            ours, theirs = median_seconds([partial(model.fit, X, y) for model in models])
            row(f"Depth {depth}, {n_rows:,} × {n_columns}", duration(ours), duration(theirs), f"{theirs / ours:.1f}×")


def log_loss(title: str, outcomes: list[Outcome]) -> None:
    heading(title, "Outcome", "Rows", *MODELS)
    losses = []
    for each in outcomes:
        result = compare_classifiers(
            each.frame, each.target, each.predictors, ordered=True, grades=each.grades, groups=each.groups
        )
        losses.append(result.scores.loc[MODELS, "log_loss"])
        row(each.table, each.target, f"{result.n_rows:,}", *(f"{loss:.3f}" for loss in losses[-1]))
    row("Mean", "", "", *(f"{loss:.3f}" for loss in np.mean(losses, axis=0)))


def main() -> None:
    speed()
    print()
    log_loss("Tuned on", tuned_on())
    print()
    log_loss("Unseen", unseen())
