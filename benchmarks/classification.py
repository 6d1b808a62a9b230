"""Ordinal LogitBoost: its speed beside LightGBM's multiclass, and its log loss on real ordered outcomes."""

from functools import partial

import lightgbm
import numpy as np
import pandas as pd
import statsmodels.api as sm

from core.classification import OrdinalBoostClassifier, compare_classifiers
from core.examples import load_example

from .measuring import duration, heading, median_seconds, row, simulated

MODELS = ["Ordinal LogitBoost", "LogitBoost", "Cumulative logit"]


def ordered_outcomes() -> list[tuple[str, pd.DataFrame, str, int | None]]:
    """Each table's name, the table, its target, and the number of grades to cut that into."""
    anes, fair, rand, star = (
        getattr(sm.datasets, name).load_pandas().data for name in ("anes96", "fair", "randhie", "star98")
    )
    health = ["hlthg", "hlthf", "hlthp"]
    passed = star["NABOVE"] / (star["NABOVE"] + star["NBELOW"])
    return [
        *(("anes96", anes, target, None) for target in ("PID", "selfLR", "ClinLR", "educ")),
        *(("fair", fair, target, None) for target in ("rate_marriage", "religious")),
        ("randhie", rand.drop(columns=health).assign(health=rand[health] @ [1, 2, 3]), "health", None),
        ("randhie", rand, "mdvis", 4),
        ("star98", star.drop(columns=["NABOVE", "NBELOW"]).assign(passed=passed), "passed", 4),
        ("diabetes", load_example("diabetes"), "progression", 4),
    ]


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


def log_loss() -> None:
    heading("Table", "Outcome", "Rows", *MODELS)
    losses = []
    for name, frame, target, grades in ordered_outcomes():
        predictors = [column for column in frame if column != target]
        result = compare_classifiers(frame, target, predictors, ordered=True, grades=grades)
        losses.append(result.scores.loc[MODELS, "log_loss"])
        row(name, target, f"{len(frame):,}", *(f"{loss:.3f}" for loss in losses[-1]))
    row("Mean", "", "", *(f"{loss:.3f}" for loss in np.mean(losses, axis=0)))


def main() -> None:
    speed()
    print()
    log_loss()
