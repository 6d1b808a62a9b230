"""The compiled loop that grows trees. A step grows one level of one tree."""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bytes, Floats, Integers
from ...numerics.compiling import inner_kernel, kernel
from .histograms import add_rows, clear_histogram
from .ordinal import ordinal_pairs, step_thresholds, total_by_class
from .packing import Packs
from .responses import Pairs, working_pairs
from .splitting import FROM_ROWS, Rules, Totals, complete_histograms, split_level
from .trees import BRANCHES, NO_SPLIT, Nodes, send_down
from .vectors import find_rows

# The phases of a step, as bits. All but SPLIT and THRESHOLDS can run on several parts of the rows at once.
MOVE = 1  # send the rows down the splits of the step before; if that ended a tree, fold it into their odds
PAIRS = 2  # at the start of a round, work out each row's response and weight
TOTAL = 4  # fill the level's histograms
SPLIT = 8  # add the parts' histograms in order, and split the level's nodes
CLASS_TOTALS = 16  # between two rounds of Ordinal LogitBoost, total what a step in the thresholds needs
THRESHOLDS = 32  # take that step

# A block's pairs stay in a core's own cache while each group of columns reads them.
BLOCK = 16_384


class Work(NamedTuple):
    binned: Bytes
    packs: Packs
    classes: Integers
    bounds: Integers  # where each part of the rows starts
    odds: Floats  # class, row: exp(score), kept by multiplying so that no row needs an exponential
    pairs: Pairs  # class, row
    places: Bytes  # the node that each row has reached in the current tree, padded as `find_rows` needs
    chosen: Integers  # part, row: those of a block that are at one node
    picked: Pairs  # part, row: their pairs
    factors: Floats  # part, node: exp(value)
    totals: Totals
    thresholds: Floats  # round, cut: there are cuts only in Ordinal LogitBoost
    class_totals: Floats  # part, class, total
    rules: Rules
    nodes: Nodes
    depth: int


@kernel
def take_steps(work: Work, plan: Integers, first_part: int, last_part: int) -> None:
    """Each row of `plan` is a step and the phases of it to run.

    This is the only entry, as numba compiles a kernel again for each one that calls it.
    """
    source, histograms, sizes = work.totals.source, work.totals.histograms, work.packs.sizes
    for entry in range(len(plan)):
        step, phases = plan[entry, 0], plan[entry, 1]
        r, k, first_node, last_node = _locate(step, work.depth, len(work.pairs))
        for part in range(first_part, last_part):
            first_row, last_row = work.bounds[part], work.bounds[part + 1]
            chosen, picked = work.chosen[part], work.picked[part]
            for start in range(first_row, last_row, BLOCK):
                stop = min(start + BLOCK, last_row)
                if phases & MOVE:
                    _move_rows(work, step - 1, start, stop, work.factors[part])
                if phases & PAIRS and work.thresholds.size:
                    odds, classes = work.odds[0][start:stop], work.classes[start:stop]
                    ordinal_pairs(odds, classes, work.thresholds[r], work.pairs[0][start:stop])
                elif phases & PAIRS:
                    working_pairs(work.odds, work.classes, start, stop, work.pairs)
                for node in range(first_node, last_node):
                    if not phases & TOTAL or source[node] != FROM_ROWS:
                        continue
                    histogram = histograms[node, part]
                    if start == first_row:
                        clear_histogram(histogram, sizes)
                    # Every row is at the root, so only the last few are looked for.
                    in_a_run = (stop - start) // 4 * 4 if node == 0 else 0
                    count = find_rows(work.places[start:], in_a_run, stop - start, node, chosen)
                    add_rows(work.packs.codes, work.pairs[k], start, in_a_run, chosen[:count], picked, histogram)
            if phases & CLASS_TOTALS:
                odds, classes = work.odds[0][first_row:last_row], work.classes[first_row:last_row]
                total_by_class(odds, classes, work.thresholds[r - 1], work.class_totals[part])
        if phases & SPLIT:
            complete_histograms(work.totals, sizes, first_node, last_node)
            split_level(work.totals, work.packs, work.rules, work.nodes, r, k, first_node, last_node)
        if phases & THRESHOLDS:
            step_thresholds(work.class_totals, work.thresholds[r - 1], work.thresholds[r])


@inner_kernel
def _locate(step: int, depth: int, learners: int) -> tuple[int, int, int, int]:
    """A step's round and class, and the range of nodes at its level."""
    tree, first_node = step // depth, 0
    for _ in range(step % depth):
        first_node = BRANCHES * first_node + 1
    return tree // learners, tree % learners, first_node, BRANCHES * first_node + 1


@inner_kernel
def _move_rows(work: Work, step: int, start: int, stop: int, factors: Floats) -> None:
    r, k, first_node, last_node = _locate(step, work.depth, len(work.pairs))
    places, nodes = work.places[start:stop], work.nodes
    for node in range(first_node, last_node):
        j = nodes.column[r, k, node]
        if j != NO_SPLIT:
            send_down(work.binned[j][start:stop], nodes.bin[r, k, node], work.rules.categorical[j], node, places)
    if (step + 1) % work.depth == 0:
        values, odds = nodes.value[r, k], work.odds[k][start:stop]
        for node in range(len(values)):
            factors[node] = np.exp(values[node]) if values[node] else 1.0
        for i in range(len(places)):
            odds[i] *= factors[places[i]]
        for i in range(len(places)):
            places[i] = 0
