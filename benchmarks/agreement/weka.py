"""LogitBoost with stumps, against Weka's. Both keep their defaults."""

import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import row
from core.classification import LogitBoostClassifier

from .r import as_frame, run_r

JAR = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
ROUNDS = [1, 2, 5, 10, 50]


def wekas_probabilities(frame: pd.DataFrame) -> pd.DataFrame:
    """A row for each round and case, and a column for each class."""
    command = ["java", "-cp", JAR, Path(__file__).with_name("Boost.java"), *map(str, ROUNDS)]
    table = frame.to_csv(index=False, na_rep="?")
    done = subprocess.run(command, input=table, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    cells = pd.read_csv(io.StringIO(done.stdout), names=["round", "row", "class", "p"], float_precision="round_trip")
    return cells.pivot(index=["round", "row"], columns="class", values="p")


def compare() -> None:
    for name, table in run_r()["classified"].items():
        frame = as_frame(table)
        # Weka would take classes that are numbered for a measurement.
        X, y = frame.iloc[:, :-1], "class_" + frame.iloc[:, -1].astype(str)
        model = LogitBoostClassifier(n_estimators=max(ROUNDS)).fit(X, y)
        ours = [p.copy() for rounds, p in enumerate(model.staged_predict_proba(X), 1) if rounds in ROUNDS]
        gap = np.abs(np.vstack(ours) - wekas_probabilities(X.assign(y=y))[model.classes_].to_numpy()).max()
        row("Weka's LogitBoost", name, f"probabilities within {gap:.0e}, to round {max(ROUNDS)}")
