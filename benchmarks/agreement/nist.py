"""NIST's eleven linear least squares problems, against their certified coefficients and exact arithmetic."""

import os
import re
from pathlib import Path

import pandas as pd

from benchmarks.measuring import row
from core.regression import fit_regression
from tests.exact import exact_least_squares

from .digits import shared_digits

# NIST's own .dat files. Debian's gretl-data has them.
FOLDER = Path(os.environ.get("NIST_FOLDER", "/usr/share/gretl/data/nist"))
LINES_BEFORE_DATA = 60


def compare() -> None:
    paths = sorted(FOLDER.glob("*.dat"))
    if not paths:
        raise SystemExit(f"NIST's .dat files are not in {FOLDER}. Set NIST_FOLDER to where they are.")
    for path in paths:
        certified = {int(j): float(value) for j, value in re.findall(r"(?m)^ +B(\d+) +(\S+)", path.read_text("ascii"))}
        y, *columns = pd.read_csv(
            path, sep=r"\s+", skiprows=LINES_BEFORE_DATA, header=None, dtype=float, float_precision="round_trip"
        ).T.to_numpy()
        if len(columns) == 1:
            columns = [columns[0] ** power for power in range(1, max(certified) + 1)]
        X, intercept = pd.DataFrame({f"x{j}": column for j, column in enumerate(columns)}), 0 in certified
        ours = fit_regression(X.assign(y=y), "y", list(X), intercept=intercept).coefficients["estimate"]
        if intercept:
            X.insert(0, "constant", 1.0)
        # Rounding the inputs to float64 moves the solution, so not even exact arithmetic finds all of NIST's digits.
        reached, possible = (
            shared_digits(found, list(certified.values())) for found in (ours, exact_least_squares(X.to_numpy(), y))
        )
        row("NIST", path.stem, f"{reached:.1f} digits; exact fractions reach {possible:.1f}")
