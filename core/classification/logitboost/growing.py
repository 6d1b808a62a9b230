"""Boosting with trees, on threads that share out the parts of a long table or the classes of a shorter one.

The parts never depend on the thread count, so neither does the result.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import pairwise
from typing import Any

import numpy as np

from ...numerics.arrays import Bytes, Integers
from .binning import MISSING, Bins
from .ordinal import N_TOTALS
from .packing import pack_columns
from .splitting import FROM_ROWS, NEGLIGIBLE_SHARE, Rules, Totals
from .start import Start
from .steps import BLOCK, CLASS_TOTALS, MOVE, PAIRS, SPLIT, THRESHOLDS, TOTAL, Work, take_steps
from .trees import Trees, empty_nodes
from .vectors import BYTES_AT_ONCE

# A leaf is never asked to weigh more than this share of the rows, so that a tiny table can still split.
_HEAVIEST_MINIMUM = 0.1
# With less work than this between two waits for each other, threads lose more time than they save.
_CELLS_WORTH_A_MEETING = 700_000
_MAX_ROWS_BY_CLASSES = 100_000
_FEWEST_ROWS_SHARED = 20_000
# Longer sums would gather more rounding.
_MAX_ROWS_IN_A_PART = 65_000
_ON_ALL_PARTS = SPLIT | THRESHOLDS

Together = Callable[[list[tuple[Any, ...]]], None]  # runs `take_steps` with each of these arguments at once


def grow_trees(
    binned: Bytes, bins: Bins, start: Start, *, rounds: int, depth: int, min_leaf_weight: float, threads: int | None
) -> Trees:
    """Boost for `rounds` more rounds. With `threads` None the fit is never shared, and so needs fewer parts."""
    n_rows, learners = binned.shape[1], start.learners
    nodes, packs = empty_nodes(rounds, learners, depth), pack_columns(binned, bins.counts)
    n_inner, n_nodes = nodes.column.shape[2], nodes.value.shape[2]
    parts = _count_parts(n_rows, shared=threads is not None)
    work = Work(
        binned=binned,
        packs=packs,
        classes=start.classes,
        bounds=np.arange(parts + 1) * n_rows // parts,
        odds=start.odds,
        pairs=np.empty((learners, n_rows), complex),
        places=np.zeros(n_rows + BYTES_AT_ONCE, np.uint8),
        chosen=np.empty((parts, min(BLOCK, n_rows)), np.uint16),
        picked=np.empty((parts, min(BLOCK, n_rows)), complex),
        factors=np.empty((parts, n_nodes)),
        totals=Totals(
            histograms=np.empty((n_inner, parts, len(packs.codes), MISSING + 1), complex),
            sums=np.zeros(n_nodes, complex),
            source=np.full(n_nodes, FROM_ROWS, np.uint8),
            unpacked=np.empty(MISSING + 1, complex),
        ),
        thresholds=start.thresholds,
        class_totals=np.zeros((parts, start.thresholds.shape[1] + 1, N_TOTALS)),
        rules=Rules(
            counts=bins.counts,
            categorical=bins.categorical,
            step_size=start.step_size,
            lightest_share=max(min(min_leaf_weight / n_rows, _HEAVIEST_MINIMUM), NEGLIGIBLE_SHARE),
        ),
        nodes=nodes,
        depth=depth,
    )
    _grow(work, threads or 1)
    return Trees(nodes, bins.categorical)


def _count_parts(n_rows: int, *, shared: bool) -> int:
    if shared and n_rows >= _FEWEST_ROWS_SHARED:
        # A multiple of four, which two or four threads can share evenly.
        return 4 * (n_rows // (2 * _MAX_ROWS_IN_A_PART) + 1)
    return n_rows // _MAX_ROWS_IN_A_PART + 1


def _grow(work: Work, threads: int) -> None:
    (learners, n_rows), parts, cells = work.pairs.shape, len(work.bounds) - 1, work.packs.codes.size
    with ThreadPoolExecutor(threads) as pool:

        def together(shares: list[tuple[Any, ...]]) -> None:
            others = [pool.submit(take_steps, *share) for share in shares[1:]]
            take_steps(*shares[0])
            for other in others:
                other.result()

        parts_pay = threads > 1 and parts > 1 and cells > _CELLS_WORTH_A_MEETING
        classes_pay = threads > 1 and learners > 1 and cells * learners > _CELLS_WORTH_A_MEETING
        classes_are_better = n_rows <= _MAX_ROWS_BY_CLASSES and learners % threads == 0
        if parts_pay and not classes_are_better:
            _grow_by_parts(work, _spans(parts, threads), together)
        elif classes_pay:
            _grow_by_classes(work, _spans(learners, threads), together)
        else:
            take_steps(work, _plan(work), 0, parts)


def _plan(work: Work) -> Integers:
    """Every step with its phases. Rows are moved by one step while they are in the cache for the next."""
    steps_a_round = len(work.pairs) * work.depth
    steps = np.arange(len(work.nodes.value) * steps_a_round + 1)
    phases = np.full(len(steps), MOVE | TOTAL | SPLIT)
    phases[::steps_a_round] |= PAIRS
    phases[0], phases[-1] = PAIRS | TOTAL | SPLIT, MOVE
    if not work.thresholds.size:
        return np.column_stack([steps, phases])
    # The thresholds need every row moved, and the next round's pairs need the thresholds.
    between = steps[steps_a_round::steps_a_round]
    phases[between] &= ~MOVE
    extra = np.column_stack([between, np.full(len(between), MOVE | CLASS_TOTALS | THRESHOLDS)])
    return np.insert(np.column_stack([steps, phases]), between, extra, axis=0)


def _grow_by_parts(work: Work, spans: list[tuple[int, int]], together: Together) -> None:
    """The threads meet after each step."""
    plan = _plan(work)
    on_rows, on_all = plan.copy(), plan.copy()
    on_rows[:, 1] &= ~_ON_ALL_PARTS
    on_all[:, 1] &= _ON_ALL_PARTS
    for entry in range(len(plan)):
        together([(work, on_rows[entry : entry + 1], *span) for span in spans])
        take_steps(work, on_all[entry : entry + 1], 0, 0)


def _grow_by_classes(work: Work, spans: list[tuple[int, int]], together: Together) -> None:
    """The threads meet after each round. Each has its own scratch arrays."""
    parts, steps_a_round = len(work.bounds) - 1, len(work.pairs) * work.depth
    by_thread = []
    for first, last in spans:
        scratch = {name: getattr(work, name).copy() for name in ("places", "chosen", "picked", "factors")}
        own = work._replace(totals=deepcopy(work.totals), **scratch)
        plan = np.array([(step, MOVE | TOTAL | SPLIT) for step in range(first * work.depth, last * work.depth + 1)])
        plan[0, 1], plan[-1, 1] = TOTAL | SPLIT, MOVE
        by_thread.append((own, plan))
    for first_step in range(0, len(work.nodes.value) * steps_a_round, steps_a_round):
        take_steps(work, np.array([(first_step, PAIRS)]), 0, parts)
        together([(own, np.add(plan, [first_step, 0]), 0, parts) for own, plan in by_thread])


def _spans(count: int, threads: int) -> list[tuple[int, int]]:
    shares = min(count, threads)
    return list(pairwise(count * share // shares for share in range(shares + 1)))
