"""Boosting with trees, on threads that share out the parts of a long table or the classes of a shorter one.

The parts depend on the row count alone, so the result does not depend on the thread count.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np

from ...numerics.arrays import Bytes
from .binning import MISSING, Bins
from .ordinal import N_TOTALS, step_thresholds
from .responses import working_pairs
from .start import Start
from .steps import NEGLIGIBLE_SHARE, Work, decide, finish_tree, grow_alone, scan
from .trees import Trees, empty_nodes

# A tiny table must still be able to split.
_HEAVIEST_MINIMUM = 0.1
_CELLS_WORTH_A_MEETING = 700_000
_MAX_ROWS_BY_CLASSES = 100_000
_SCRATCH = ("places", "chosen", "histograms", "sums", "source")


def grow_trees(
    binned: Bytes,
    bins: Bins,
    start: Start,
    *,
    rounds: int,
    depth: int,
    min_leaf_weight: float,
    threads: int,
) -> Trees:
    """Boost for `rounds` more rounds."""
    n_columns, n_rows = binned.shape
    learners = start.learners
    nodes = empty_nodes(rounds, learners, depth)
    # A part's pairs stay in a core's own cache while each group of columns reads them.
    parts = 1 if n_rows < 20_000 else 4 * (n_rows // 130_000 + 1)
    work = Work(
        binned=binned,
        classes=start.classes,
        counts=bins.counts,
        categorical=bins.categorical,
        bounds=np.arange(parts + 1) * n_rows // parts,
        odds=start.odds,
        pairs=np.empty((learners, n_rows), complex),
        places=np.zeros(n_rows, np.uint8),
        chosen=np.empty(n_rows, np.uint32),
        histograms=np.empty((nodes.column.shape[2], parts, n_columns, MISSING + 1), complex),
        sums=np.zeros(nodes.value.shape[2], complex),
        source=np.zeros(nodes.value.shape[2], np.uint8),
        thresholds=start.thresholds,
        class_totals=np.zeros((parts, start.thresholds.shape[1] + 1, N_TOTALS)),
        nodes=nodes,
        depth=depth,
        step_size=start.step_size,
        lightest_share=max(min(min_leaf_weight / n_rows, _HEAVIEST_MINIMUM), NEGLIGIBLE_SHARE),
    )
    with ThreadPoolExecutor(threads) as pool:
        _share_out(work, threads, pool)(0, rounds)
    return Trees(nodes, bins.categorical)


def _share_out(work: Work, threads: int, pool: ThreadPoolExecutor) -> Callable[[int, int], None]:
    """A function that grows a range of rounds. Threads meet after each level by parts, but each round by classes."""
    (learners, n_rows), parts = work.pairs.shape, len(work.bounds) - 1

    def together(task: Callable[..., None], shares: list[tuple[Any, ...]]) -> None:
        others = [pool.submit(task, *share) for share in shares[1:]]
        task(*shares[0])
        for other in others:
            other.result()

    def by_parts(first: int, last: int) -> None:
        for step in range(first * learners * work.depth, last * learners * work.depth):
            together(scan, [(work, step, step > 0, True, *share) for share in _spans(parts, threads)])
            decide(work, step)
        together(finish_tree, [(work, step, *share) for share in _spans(parts, threads)])

    def by_parts_with_thresholds(first: int, last: int) -> None:
        for r in range(first, last):
            for step in range(r * work.depth, (r + 1) * work.depth):
                together(scan, [(work, step, step > r * work.depth, True, *share) for share in _spans(parts, threads)])
                decide(work, step)
            together(finish_tree, [(work, step, *share) for share in _spans(parts, threads)])
            step_thresholds(work.class_totals, work.thresholds[r], work.thresholds[r + 1])

    def by_classes(first: int, last: int) -> None:
        for r in range(first, last):
            working_pairs(work.odds, work.classes, 0, n_rows, work.pairs)
            together(grow_alone, [(own, r * learners + a, r * learners + b, False) for own, (a, b) in crews])

    long_levels = parts > 1 and work.binned.size > _CELLS_WORTH_A_MEETING
    if threads > 1 and long_levels and (n_rows > _MAX_ROWS_BY_CLASSES or learners % threads):
        return by_parts_with_thresholds if work.thresholds.size else by_parts
    if threads > 1 and learners > 1 and work.binned.size * learners > _CELLS_WORTH_A_MEETING:
        crews = [
            (work._replace(**{name: getattr(work, name).copy() for name in _SCRATCH}), span)
            for span in _spans(learners, threads)
        ]
        return by_classes
    return lambda first, last: grow_alone(work, first * learners, last * learners, True)


def _spans(count: int, threads: int) -> list[tuple[int, int]]:
    shares = min(count, threads)
    return list(pairwise(count * share // shares for share in range(shares + 1)))
