"""Simulated tables, clocks and Markdown rows."""

import ctypes
import gc
import sys
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

import numpy as np
import pandas as pd
import psutil

# BLAS and OpenMP threads spin for a while after their work, which would slow whoever is next.
_REST = 0.12


def simulated(n_rows: int, n_columns: int, n_classes: int = 3, *, messy: bool = False, seed: int = 0) -> pd.DataFrame:
    """Correlated predictors, a response `y` and its grades `grade`. If `messy`, with categorical columns and gaps."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n_rows, n_columns)) + 0.5 * random.normal(size=(n_rows, 1))
    y = X[:, :5] @ [1, -1, 0.7, 0.5, -0.3] + X[:, 0] * X[:, 1] + random.logistic(size=n_rows)
    frame = pd.DataFrame(X).add_prefix("x")
    if messy:
        for name in frame.columns[3::4]:
            frame[name] = pd.qcut(frame[name], 6, labels=list("ecafbd")).cat.as_unordered()
        for name in frame.columns[::4]:
            frame[name] = frame[name].mask(random.random(n_rows) < 0.1)
    return frame.assign(y=y, grade=pd.qcut(y, n_classes, labels=[f"g{k}" for k in range(n_classes)]))


def timed(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(contenders: list[Callable[[], Any]], budget: float = 6.0) -> list[float]:
    """They take turns, so that a busy spell hits all alike: from 3 to 15 turns each, as the budget allows."""
    turns: list[list[float]] = []
    while len(turns) < 3 or (len(turns) < 15 and np.sum(turns) < budget * len(contenders) / 2):
        turns.append([])
        for work in contenders:
            time.sleep(_REST)
            turns[-1].append(timed(work))
    return list(np.median(turns, axis=0))


def with_peak(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result, and how many megabytes the process grew by at most."""
    gc.collect()
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)  # or freed memory would be reused unseen
    process, done = psutil.Process(), Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        result = work()
    finally:
        done.set()
        watcher.join()
    return result, (max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.{1 if seconds < 0.01 else 0}f} ms"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))
