"""Our public functions beside the peers, in one process, each with all the cores.

`python -m benchmarks.peers whole_curve 60000` runs only the jobs whose entry in `JOBS` has all those words.
"""

import io
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
import statsmodels.api as sm
import xgboost
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier
from statsmodels.miscmodels.ordinal_model import OrderedModel

from core.classification import CumulativeLogitClassifier, LogitBoostClassifier, compare_classifiers
from core.classification.tuning import suggested_settings
from core.numerics.threads import thread_count
from core.pca import fit_pca
from core.regression import fit_regression
from core.tables import read_table
from core.tables.export import to_csv

from .measuring import duration, heading, median_seconds, row, simulated, with_peak

Work = Callable[[], Any]
THREADS, ROUNDS, RATE = thread_count(), 200, 0.1


def race(job: str, ours: Work, peers: dict[str, Work], agreement: Callable[[Any, Any], str]) -> None:
    """`agreement` compares our answer with the fastest peer's, and fails if they are not comparable."""
    ours()  # loads the compiled kernels
    own_time, *peer_times = median_seconds([ours, *peers.values()])
    times = dict(zip(peers, peer_times, strict=True))
    fastest = min(times, key=times.__getitem__)
    (own, own_peak), (theirs, their_peak) = with_peak(ours), with_peak(peers[fastest])
    speed = f"{times[fastest] / own_time:.1f}×"
    row(
        job,
        duration(own_time),
        f"{fastest} {duration(times[fastest])}",
        speed,
        f"{own_peak:.0f} / {their_peak:.0f}",
        agreement(own, theirs),
    )


def within(tolerance: float) -> Callable[[Any, Any], str]:
    def agreement(ours: Any, theirs: Any) -> str:
        error = np.abs(np.asarray(ours) - np.asarray(theirs)).max() / np.abs(np.asarray(theirs)).max()
        assert error <= tolerance, f"the answers differ by {error:.1e}"
        return f"differ by {error:.0e}"

    return agreement


def as_accurate(ours: float, theirs: float) -> str:
    assert ours > theirs - 0.03, f"our accuracy is {ours:.3f}, and the peer's {theirs:.3f}"
    return f"accuracy {ours:.3f} / {theirs:.3f}"


def _mess(messy: bool) -> str:
    return ", levels and gaps" if messy else ""


def boosting(n_rows: int, n_columns: int, n_classes: int, depth: int, *, messy: bool = False) -> None:
    frame = simulated(n_rows + 5_000, n_columns, n_classes, messy=messy)
    levelled = [j for j, dtype in enumerate(frame.dtypes[:-2]) if dtype == "category"]
    table = frame.apply(lambda column: column.cat.codes if column.dtype == "category" else column).to_numpy(float)
    X, y = np.ascontiguousarray(table[:, :-2]), table[:, -1].astype(int)
    shared = {"max_depth": depth, "learning_rate": RATE}
    types = {"feature_types": ["c" if j in levelled else "q" for j in range(n_columns)], "enable_categorical": True}

    def fitting(model: Any, **options: Any) -> Work:
        return lambda: model.fit(X[:n_rows], y[:n_rows], **options)

    race(
        f"Depth {depth}, {n_rows:,} × {n_columns:,}, {n_classes} classes" + _mess(messy),
        fitting(
            LogitBoostClassifier(ROUNDS, categorical_features=levelled, min_leaf_weight=20, n_jobs=THREADS, **shared)
        ),
        {
            "LightGBM": fitting(
                lightgbm.LGBMClassifier(n_estimators=ROUNDS, num_leaves=2**depth, n_jobs=THREADS, verbose=-1, **shared),
                categorical_feature=levelled or "auto",
            ),
            "XGBoost": fitting(
                xgboost.XGBClassifier(
                    n_estimators=ROUNDS, max_bin=255, n_jobs=THREADS, **shared, **types if messy else {}
                )
            ),
            "scikit-learn": fitting(
                HistGradientBoostingClassifier(
                    max_iter=ROUNDS, early_stopping=False, categorical_features=levelled or None, **shared
                )
            ),
        },
        lambda *models: as_accurate(*(model.score(X[n_rows:], y[n_rows:]) for model in models)),
    )


def whole_curve(n_rows: int, n_columns: int, n_classes: int, depth: int | None, *, values: int | None = None) -> None:
    """With no `depth`, the page's own depth and rate. `values` cuts each column into that many, as in a survey."""
    frame = simulated(n_rows, n_columns, n_classes)
    names, y = list(frame)[:-2], frame["grade"].cat.codes
    if values:
        frame[names] = np.digitize(frame[names], np.linspace(-1.3, 1.3, values - 1)) + 1.0
    depth, rate = suggested_settings(n_rows) if depth is None else (depth, RATE)
    kind = "binary" if n_classes == 2 else "multi"
    options: dict[str, Any] = {"objective": "binary"}
    if n_classes > 2:
        options = {"objective": "multiclass", "num_class": n_classes}
    options |= {"metric": [f"{kind}_error", f"{kind}_logloss"], "verbose": -1, "num_threads": THREADS}
    options |= {"max_depth": depth, "num_leaves": 2**depth, "learning_rate": rate}

    def theirs() -> float:
        data = lightgbm.Dataset(frame[names], y, free_raw_data=False)
        errors = lightgbm.cv(options, data, ROUNDS, nfold=5)[f"valid {kind}_error-mean"]
        lightgbm.train(options, data, ROUNDS)
        return 1 - min(errors)

    def ours() -> float:
        result = compare_classifiers(frame, "grade", names, ordered=False, max_depth=depth, learning_rate=rate)
        return result.curve["accuracy"].max()

    race(
        f"Whole curve, depth {depth}, {n_rows:,} × {n_columns}, {n_classes} classes"
        + (f", {values} values a column" if values else ""),
        ours,
        {"`lightgbm.cv` + fit": theirs},
        as_accurate,
    )


def cumulative_logit(n_rows: int, n_columns: int) -> None:
    frame = simulated(n_rows, n_columns, 4)
    X, y = frame.iloc[:, :-2].to_numpy(), frame["grade"].cat.codes.to_numpy()

    def ours() -> Any:
        model = CumulativeLogitClassifier().fit(X, y)
        return model.coef_, np.sqrt(np.diag(model.covariance_))[3:]

    def theirs() -> Any:
        fit = OrderedModel(y, X, distr="logit").fit(method="bfgs", maxiter=500, disp=False)
        return fit.params[:-3], fit.bse[:-3]

    race(f"Cumulative logit, {n_rows:,} × {n_columns}, 4 classes", ours, {"statsmodels": theirs}, within(1e-3))


def regression(n_rows: int, n_columns: int, *, messy: bool = False) -> None:
    frame = simulated(n_rows, n_columns, messy=messy).drop(columns="grade")
    names = sorted(list(frame)[:-1], key=lambda name: frame[name].dtype == "category")

    def theirs() -> Any:
        X = pd.get_dummies(frame[names], drop_first=True, dtype=float) if messy else frame[names]
        fit = sm.OLS(frame["y"], sm.add_constant(X), missing="drop" if messy else "none").fit()
        return np.column_stack([fit.params, fit.bse])

    job = f"Regression, {n_rows:,} × {n_columns:,}" + _mess(messy)
    race(job, lambda: fit_regression(frame, "y", names).coefficients.iloc[:, :2], {"statsmodels": theirs}, within(1e-9))


def components(n_rows: int, n_columns: int, solver: str, *, spread: float = 0) -> None:
    """With `spread`, the singular values span that many powers of ten."""
    frame = simulated(n_rows, n_columns).iloc[:, :-2]
    if spread:
        turn = np.linalg.qr(np.random.default_rng(0).normal(size=(n_columns, n_columns)))[0]
        frame = pd.DataFrame(frame.to_numpy() * np.logspace(0, -spread, n_columns) @ turn, columns=frame.columns)

    def theirs() -> Any:
        fit = PCA(svd_solver=solver).fit(frame)
        return fit.components_.T * np.sqrt(fit.explained_variance_)

    race(
        f"PCA, {n_rows:,} × {n_columns:,}" + (", ill-conditioned" if spread else ""),
        lambda: fit_pca(frame, list(frame), mode="covariance").loadings,
        {f"scikit-learn ({solver})": theirs},
        lambda ours, peer: within(1e-7)(ours, peer[:, : ours.shape[1]]),
    )


def reading(n_rows: int, n_columns: int) -> None:
    content = to_csv(simulated(n_rows, n_columns).iloc[:, :-2].round(5))
    ours, theirs = lambda: read_table(io.BytesIO(content)).frame, lambda: pd.read_csv(io.BytesIO(content))
    race(f"Reading a CSV, {n_rows:,} × {n_columns:,}", ours, {"pandas": theirs}, within(1e-15))


def reading_export(n_rows: int, n_columns: int) -> None:
    """With text, gaps, semicolons and decimal commas, of which pandas is told."""
    frame = simulated(n_rows, n_columns, messy=True).round(3)
    content, numbers = frame.to_csv(index=False, sep=";", decimal=",").encode(), frame.select_dtypes("number").columns
    race(
        f"Reading a CSV with text, gaps and decimal commas, {n_rows:,} × {frame.shape[1]:,}",
        lambda: read_table(io.BytesIO(content)).frame,
        {"pandas": lambda: pd.read_csv(io.BytesIO(content), sep=";", decimal=",")},
        lambda ours, theirs: within(1e-15)(ours[numbers].fillna(0), theirs[numbers].fillna(0)),
    )


def reading_workbook(n_rows: int, n_columns: int) -> None:
    book = io.BytesIO()
    simulated(n_rows, n_columns).iloc[:, :-2].round(5).to_excel(book, index=False)
    race(
        f"Reading an XLSX, {n_rows:,} × {n_columns:,}",
        lambda: read_table(io.BytesIO(book.getvalue())).frame,
        {"pandas (calamine)": lambda: pd.read_excel(io.BytesIO(book.getvalue()), engine="calamine")},
        within(1e-15),
    )


JOBS = [
    *(
        partial(boosting, *shape, k, depth)
        for depth in (1, 3)
        for shape in ((500, 8), (100_000, 20))
        for k in (2, 3, 5)
    ),
    partial(boosting, 30_000, 13, 4, 1, messy=True),
    partial(boosting, 30_000, 13, 4, 3, messy=True),
    partial(boosting, 2_000, 500, 2, 1),
    partial(boosting, 7_000, 45, 6, 1, messy=True),
    partial(boosting, 400_000, 7, 2, 1),
    partial(whole_curve, 500, 8, 3, 1),
    partial(whole_curve, 100_000, 20, 3, 1),
    partial(whole_curve, 100_000, 20, 3, 3),
    partial(whole_curve, 60_000, 22, 2, None),
    partial(whole_curve, 60_000, 22, 2, None, values=5),
    partial(cumulative_logit, 100_000, 20),
    partial(cumulative_logit, 500, 8),
    partial(regression, 1_000_000, 20),
    partial(regression, 300_000, 13, messy=True),
    partial(regression, 5_000, 400),
    partial(regression, 20_000, 6),
    partial(regression, 500, 8),
    partial(components, 1_000_000, 20, "auto"),
    partial(components, 1_000_000, 20, "full"),
    partial(components, 1_000_000, 20, "full", spread=4),
    partial(components, 100, 20_000, "auto"),
    partial(components, 130, 9_000, "auto"),
    partial(components, 50_000, 150, "auto"),
    partial(components, 500, 8, "auto"),
    partial(reading, 1_000_000, 20),
    partial(reading, 100, 20_000),
    partial(reading_export, 300_000, 13),
    partial(reading_export, 2_000, 13),
    partial(reading_workbook, 20_000, 20),
]


def main(*words: str) -> None:
    heading("Job", "Ours", "Fastest peer", "Speed", "Peak MB, ours / peer", "Answers, ours / peer")
    for job in JOBS:
        entry = f"{job.func.__name__} {job.args} {job.keywords}"
        if set(words) <= set(re.findall(r"\w+", entry)):
            job()


if __name__ == "__main__":
    main(*sys.argv[1:])
