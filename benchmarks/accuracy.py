"""Held-out accuracy of our defaults beside default LightGBM, on real tables and the same folds."""

import lightgbm
import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn import datasets
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from core.classification import compare_classifiers

from .measuring import heading, row


def real_tables() -> dict[str, tuple[pd.DataFrame, pd.Series]]:
    names = ("iris", "wine", "breast_cancer", "digits")
    tables = {name: getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True) for name in names}
    for name, target, above in (("anes96", "vote", 0), ("fair", "affairs", 0), ("randhie", "mdvis", 1)):
        frame = getattr(sm.datasets, name).load_pandas().data
        tables[name] = frame.drop(columns=target), frame[target] > above
    return tables


def main() -> None:
    heading("Table", "Rows", "LogitBoost", "LightGBM")
    for name, (X, y) in real_tables().items():
        scores = []
        for seed in range(3):
            ours = compare_classifiers(X.assign(target=y), "target", list(X), ordered=False, seed=seed)
            theirs = cross_val_predict(
                lightgbm.LGBMClassifier(verbose=-1),
                X.set_axis(range(X.shape[1]), axis=1),
                y,
                cv=PredefinedSplit(ours.fold_of),
            )
            scores.append([ours.scores["accuracy"]["LogitBoost"], np.mean(theirs == y)])
        row(name, f"{len(X):,}", *(f"{score:.1%}" for score in np.mean(scores, axis=0)))
