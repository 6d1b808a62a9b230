"""The logits against statsmodels, and the work behind each tab of the three analyses as the table grows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

from core.classification import Comparison, compare_classifiers
from core.classification.rivals import fit_rivals
from core.classification.shapes import by_importance, shapes, usual_outcome
from core.classification.stability import resample
from core.classification.suggestions import suggest_categories, suggest_terms
from core.classification.summaries import summarise_discriminant, summarise_logit
from core.models.effects import MAX_AVERAGED_ROWS, average_predictions
from core.models.fit import Fit
from core.models.improvements import bends, better_as_categories
from core.models.logit import LogitFit
from core.models.proportional_odds import brant_test, free_slopes_test
from core.models.verdict import effect_size, judge
from core.pca import fit_pca
from core.pca.formulations import two_formulations
from core.pca.misfit import case_distances
from core.pca.reliability import cronbach
from core.pca.retention import suggested_keep
from core.pca.rotation import rotate
from core.regression import RegressionFit, compare_models, fit_regression, readings
from core.regression.diagnostics import most_influential
from core.regression.logit_views import calibration

from .measuring import duration, heading, median_seconds, row, simulated, timed, with_peak

SIZES = (1_000, 100_000, 1_000_000)
NAMES = [f"x{j}" for j in range(20)]

Jobs = dict[str, Callable[[], Any]]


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


def every_effect(fit: Fit) -> None:
    for name in fit.inputs.names:
        _ = average_predictions(fit, name, max_rows=MAX_AVERAGED_ROWS).table, effect_size(fit, name)


def diagnostics(fit: RegressionFit | LogitFit) -> None:
    _ = most_influential(fit, 5), readings.check_overlap(fit), better_as_categories(fit)
    if isinstance(fit, RegressionFit):
        checks = readings.check_bend, readings.check_spread, readings.check_normality, readings.check_serial
        _ = bends(fit, 3), [check(fit) for check in checks]
    else:
        _ = bends(fit), calibration(fit)
        if fit.kind == "cumulative":
            _ = brant_test(fit), free_slopes_test(fit)


def regression_jobs(frame: pd.DataFrame, response: str) -> Jobs:
    fit, smaller = (fit_regression(frame, response, own) for own in (NAMES, NAMES[:5]))
    jobs: Jobs = {
        "fit and verdict": lambda: judge(fit_regression(frame, response, NAMES)),
        "tests of the terms": lambda: fit.term_tests,
        "every effect": lambda: every_effect(fit),
        "diagnostics": lambda: diagnostics(fit),
        "two models compared": lambda: compare_models([smaller, fit]),
        "every row predicted": lambda: fit.predict(frame),
    }
    return {f"{fit.kind}: {name}": job for name, job in jobs.items()}


def pca_jobs(frame: pd.DataFrame) -> Jobs:
    fit = fit_pca(frame, NAMES)
    return {
        "PCA: fit and how many": lambda: suggested_keep(fit_pca(frame, NAMES)),
        "PCA: oblimin scores": lambda: rotate(fit, 4, "oblimin").scores,
        "PCA: distances": lambda: case_distances(fit, 4),
        "PCA: two formulations": lambda: two_formulations(fit),
        "PCA: Cronbach's α": lambda: cronbach(frame, NAMES),
    }


def classification_jobs(frame: pd.DataFrame) -> Jobs:
    """`y` separates the classes, which is the logit's slowest case."""
    found = compare_classifiers(frame, "grade", [*NAMES, "y"], rounds=20, folds=2)
    jobs: Jobs = {
        "the rivals, one fit": lambda: fit_rivals(found.task, slice(None), "shares"),
        "scores and verdict": lambda: (found.scores, found.verdict),
        "suggestions": lambda: (suggest_terms(found), suggest_categories(found)),
        "six shapes": lambda: shapes(found, by_importance(found)[:6], usual_outcome(found)),
        "stability": lambda: resample(found, "x0", usual_outcome(found)),
        "summaries": lambda: summaries(found),
    }
    return {f"classification: {name}": job for name, job in jobs.items()}


def summaries(comparison: Comparison) -> None:
    _ = summarise_logit(comparison).coefficients, summarise_discriminant(comparison)


def timings(n_rows: int) -> dict[str, float]:
    frame = simulated(n_rows, 20, 4)
    frame = frame.assign(high=frame["y"] > 0, kind=frame["grade"].cat.as_unordered())
    analyses = [partial(regression_jobs, response=own) for own in ("y", "high", "grade", "kind")]
    return {
        name: timed(job) for jobs in (*analyses, pca_jobs, classification_jobs) for name, job in jobs(frame).items()
    }


def many_levels(n_rows: int = 220_000) -> None:
    random = np.random.default_rng(0)
    codes = random.integers(0, 45, (10, n_rows))
    y = np.sin(codes).sum(axis=0) + 2 * random.logistic(size=n_rows)
    frame = pd.DataFrame({f"f{j}": pd.Categorical(own) for j, own in enumerate(codes)})
    names, frame["y"], frame["kind"] = list(frame), y, pd.qcut(y, 3, labels=list("abc")).as_unordered()

    def classify() -> None:
        found = compare_classifiers(frame, "kind", names)
        _ = found.scores, found.verdict
        summaries(found)

    jobs: Jobs = {
        "Least squares": lambda: judge(fit_regression(frame, "y", names)),
        "Multinomial logit, 3 classes": lambda: judge(fit_regression(frame, "kind", names)),
        "Classification, with its scores and summaries": classify,
    }
    heading(f"Ten factors of 45 levels, {n_rows:,} rows", "Time", "Peak MB")
    for name, job in jobs.items():
        seconds, peak = with_peak(partial(timed, job))
        row(name, duration(seconds), f"{peak:.0f}")


def main() -> None:
    heading("Fit with errors", "Ours", "statsmodels", "Speed", "Errors differ by")
    against_statsmodels("Logistic regression", 200_000, 2)
    against_statsmodels("Multinomial logit, 4 classes", 100_000, 4)
    print()
    timings(SIZES[0])  # once for the imports and the kernels
    many_levels()
    print()
    heading("20 predictors, 4 classes", *(f"{n_rows:,} rows" for n_rows in SIZES))
    by_size = list(map(timings, SIZES))
    for name in by_size[0]:
        row(name, *(duration(seconds[name]) for seconds in by_size))


if __name__ == "__main__":
    main()
