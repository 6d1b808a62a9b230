"""The compiled steps of growing trees.

A step grows one level of one tree: `scan` totals each part of the rows, and `decide` adds the parts in order
and splits the level's nodes.
"""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bytes, Floats, Integers, Mask
from .binning import MISSING
from .compiling import inner_kernel, kernel
from .histograms import best_split, fill_histogram
from .ordinal import ordinal_pairs, step_thresholds, total_by_class
from .responses import LARGEST_RESPONSE, Pairs, working_pairs
from .trees import BRANCHES, NO_SPLIT, Nodes, send_down

# How a node gets its histogram.
_NOT_NEEDED, _FROM_ROWS, _FROM_PARENT = 0, 1, 2
# Below this share of a tree's weight, a total may be nothing but the rounding of a subtraction.
NEGLIGIBLE_SHARE = 1e-13


class Work(NamedTuple):
    binned: Bytes
    classes: Integers
    counts: Integers
    categorical: Mask
    bounds: Integers  # where each part of the rows starts
    odds: Floats  # class, row: exp(score), kept by multiplying so that no row needs an exponential
    pairs: Pairs  # class, row
    places: Bytes  # the node that each row has reached in the current tree
    chosen: Integers  # scratch: the rows of one node
    histograms: Pairs  # node, part, column, bin
    sums: Pairs  # node
    source: Bytes  # node
    thresholds: Floats  # round, cut: there are cuts only in Ordinal LogitBoost
    class_totals: Floats  # part, class, total
    nodes: Nodes
    depth: int
    step_size: float
    lightest_share: float


@kernel
def grow_alone(work: Work, first_tree: int, last_tree: int, with_pairs: bool) -> None:
    first, last, parts = first_tree * work.depth, last_tree * work.depth, len(work.bounds) - 1
    for step in range(first, last):
        scan(work, step, step % work.depth > 0, with_pairs, np.int64(0), parts)  # type: ignore[arg-type]
        decide(work, step)
        if (step + 1) % work.depth == 0:
            finish_tree(work, step, np.int64(0), parts)  # type: ignore[arg-type]
            if work.thresholds.size:
                r = step // work.depth
                step_thresholds(work.class_totals, work.thresholds[r], work.thresholds[r + 1])


@kernel
def finish_tree(work: Work, step: int, first_part: int, last_part: int) -> None:
    """Give these parts a tree's last step, and total what a step in the thresholds needs of them."""
    for part in range(first_part, last_part):
        start, stop = work.bounds[part], work.bounds[part + 1]
        _apply_step(work, step, start, stop)
        if work.thresholds.size:
            thresholds = work.thresholds[step // work.depth]
            total_by_class(work.odds[0][start:stop], work.classes[start:stop], thresholds, work.class_totals[part])


@inner_kernel
def _locate(work: Work, step: int) -> tuple[int, int, int, int]:
    """A step's round and class, and the range of nodes at its level."""
    tree, level = divmod(step, work.depth)
    r, k = divmod(tree, len(work.pairs))
    first_node = 0
    for _ in range(level):
        first_node = BRANCHES * first_node + 1
    return r, k, first_node, BRANCHES * first_node + 1


@kernel
def scan(work: Work, step: int, after_a_step: bool, with_pairs: bool, first_part: int, last_part: int) -> None:
    """While a part is in the cache, it can also be given the step before, and a new round's pairs."""
    r, k, first_node, last_node = _locate(work, step)
    for part in range(first_part, last_part):
        start, stop = work.bounds[part], work.bounds[part + 1]
        if after_a_step:
            _apply_step(work, step - 1, start, stop)
        if first_node == 0:
            if work.thresholds.size:
                odds, classes = work.odds[0][start:stop], work.classes[start:stop]
                ordinal_pairs(odds, classes, work.thresholds[r], work.pairs[0][start:stop])
            elif k == 0 and with_pairs:
                working_pairs(work.odds, work.classes, start, stop, work.pairs)
            fill_histogram(work.binned, work.pairs[k], start, stop, None, work.histograms[0, part])
            continue
        places, chosen = work.places[start:stop], work.chosen[start:stop]
        for node in range(first_node, last_node):
            if work.source[node] == _FROM_ROWS:
                count = 0
                for i in range(len(places)):
                    chosen[np.uint64(count)] = i
                    count += places[i] == node
                fill_histogram(work.binned, work.pairs[k], start, stop, chosen[:count], work.histograms[node, part])


@inner_kernel
def _apply_step(work: Work, step: int, start: int, stop: int) -> None:
    """Send rows down the splits that `step` made; if that ended the tree, fold it into their odds."""
    r, k, first_node, last_node = _locate(work, step)
    places = work.places[start:stop]
    for node in range(first_node, last_node):
        j = work.nodes.column[r, k, node]
        if j != NO_SPLIT:
            send_down(work.binned[j][start:stop], work.nodes.bin[r, k, node], work.categorical[j], node, places)
    if (step + 1) % work.depth == 0:
        values, odds = work.nodes.value[r, k], work.odds[k][start:stop]
        factors = np.empty(len(values))
        for node in range(len(values)):
            factors[node] = np.exp(values[node])
        for i in range(len(places)):
            odds[i] *= factors[places[i]]
        for i in range(len(places)):
            places[i] = 0


@kernel
def decide(work: Work, step: int) -> None:
    r, k, first_node, last_node = _locate(work, step)
    if first_node == 0:
        work.source[0] = _FROM_ROWS
    _complete_histograms(work, first_node, last_node)
    sums, values = work.sums, work.nodes.value[r, k]
    if first_node == 0:
        sums[0] = 0
        for total in work.histograms[0, 0, 0]:
            sums[0] += total
        values[0] = _leaf_value(sums[0], work.step_size)
    negligible, lightest = sums[0].imag * NEGLIGIBLE_SHARE, sums[0].imag * work.lightest_share
    for node in range(first_node, last_node):
        left = BRANCHES * node + 1
        for child in range(left, left + BRANCHES):
            work.source[child] = _NOT_NEEDED
        # Gaps too light for a leaf were totalled only so that a sibling could be had by subtraction.
        if work.source[node] == _NOT_NEEDED or sums[node].imag <= lightest:
            continue
        totals = work.histograms[node, 0]
        j, split, gain, left_sum = best_split(totals, sums[node], work.counts, work.categorical, negligible, lightest)
        if j == NO_SPLIT:
            continue
        work.nodes.column[r, k, node], work.nodes.bin[r, k, node], work.nodes.gain[r, k, node] = j, split, gain
        sums[left], sums[left + 1], sums[left + 2] = (
            left_sum,
            sums[node] - totals[j, MISSING] - left_sum,
            totals[j, MISSING],
        )
        gaps_share_out = sums[left + 2].imag <= lightest
        if gaps_share_out:
            work.nodes.left_share[r, k, node] = left_sum.imag / (left_sum.imag + sums[left + 1].imag)
        heaviest = left
        for child in range(left, left + BRANCHES):
            values[child] = values[node]
            if sums[child].imag > negligible:
                values[child] = _leaf_value(sums[child], work.step_size)
                work.source[child] = _FROM_ROWS
            if sums[child].imag > sums[heaviest].imag:
                heaviest = child
        work.source[heaviest] = _FROM_PARENT
        if gaps_share_out:
            values[left + 2] = values[node]


@inner_kernel
def _leaf_value(total: complex, step_size: float) -> float:
    return step_size * min(max(total.real / total.imag, -LARGEST_RESPONSE), LARGEST_RESPONSE)


@inner_kernel
def _complete_histograms(work: Work, first_node: int, last_node: int) -> None:
    """Leave each node's totals in its first part: the sum of its parts, or its parent's less its siblings'."""
    histograms = work.histograms
    for node in range(first_node, last_node):
        if work.source[node] == _FROM_ROWS:
            for part in range(1, histograms.shape[1]):
                _combine(histograms[node, 0], histograms[node, 0], 1.0, histograms[node, part])
    for node in range(first_node, last_node):
        if work.source[node] == _FROM_PARENT:
            parent = (node - 1) // BRANCHES
            whole = parent
            for sibling in range(BRANCHES * parent + 1, BRANCHES * parent + 1 + BRANCHES):
                if work.source[sibling] == _FROM_ROWS:
                    _combine(histograms[node, 0], histograms[whole, 0], -1.0, histograms[sibling, 0])
                    whole = node
            if whole == parent:  # an only child has its parent's totals
                _combine(histograms[node, 0], histograms[parent, 0], 0.0, histograms[parent, 0])


@inner_kernel
def _combine(out: Pairs, first: Pairs, sign: float, second: Pairs) -> None:
    """out = first + sign · second."""
    for j in range(len(out)):
        target, a, b = out[j], first[j], second[j]
        for i in range(len(target)):
            target[i] = complex(a[i].real + sign * b[i].real, a[i].imag + sign * b[i].imag)
