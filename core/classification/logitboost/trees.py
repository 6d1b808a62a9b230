"""Fitted trees as flat arrays, and how rows find their leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bytes, Floats, Integers, Mask
from ...numerics.compiling import allocating_inner_kernel, inner_kernel, kernel
from .binning import MISSING

# Node n has three children: 3n+1 (at or below the threshold, or the level), 3n+2 (the rest), 3n+3 (a gap).
BRANCHES = 3
NO_SPLIT = -1
OWN_BRANCH = -1.0
MAX_DEPTH = 4


class Nodes(NamedTuple):
    """Each array is indexed by round, class and node. `value` is what a leaf adds to the score.

    Where too few gaps reached a split to learn from, a row with a gap goes down both other branches, and
    `left_share` of it goes left. Elsewhere that is `OWN_BRANCH`.
    """

    column: Integers
    bin: Bytes
    gain: Floats
    left_share: Floats
    value: Floats


def empty_nodes(rounds: int, learners: int, depth: int) -> Nodes:
    inner = (rounds, learners, (BRANCHES**depth - 1) // 2)
    return Nodes(
        column=np.full(inner, NO_SPLIT, np.int32),
        bin=np.zeros(inner, np.uint8),
        gain=np.zeros(inner),
        left_share=np.full(inner, OWN_BRANCH),
        value=np.zeros((rounds, learners, BRANCHES * inner[2] + 1)),
    )


@dataclass(frozen=True)
class Trees:
    nodes: Nodes
    categorical: Mask

    def add_scores(self, binned: Bytes, first: int, last: int, stages: Floats) -> None:
        """Add rounds first to last to `stages[0]`; given a stage for each round, keep each running total."""
        has_gaps, places = binned.max(axis=1) == MISSING, np.empty(binned.shape[1], np.uint8)
        # With None, the code for gaps is not compiled, which shortens the very first launch.
        gapped = has_gaps if has_gaps.any() else None
        _add_scores(self.nodes, self.categorical, binned, gapped, first, last, stages, places)

    def followed_by(self, later: Sequence["Trees"], rounds: int) -> "Trees":
        """The first `rounds` rounds of them all."""
        by_array = zip(*(trees.nodes for trees in (self, *later)), strict=True)
        return Trees(Nodes(*(np.concatenate(arrays)[:rounds] for arrays in by_array)), self.categorical)

    def gains(self, rounds: int) -> Floats:
        """The squared error that each column's splits removed in the first `rounds` rounds."""
        column = self.nodes.column[:rounds]
        split = column != NO_SPLIT
        totals = np.bincount(column[split], self.nodes.gain[:rounds][split], len(self.categorical))
        return totals.astype(float)


@inner_kernel
def send_down(bins: Bytes, split: int, categorical: bool, node: int, places: Bytes) -> None:
    """Move the rows at `node` to its children. Every row is visited, as that runs 32 at a time."""
    parent, left = np.uint8(node), np.uint8(BRANCHES * node + 1)
    lowest, highest = np.uint8(split if categorical else 0), np.uint8(split)
    for i in range(len(places)):
        found = bins[i]
        right = np.uint8((found < lowest) | (found > highest))
        child = np.uint8(left + right + np.uint8(found == MISSING))
        places[i] = child if places[i] == parent else places[i]


@kernel
def _add_scores(
    nodes: Nodes,
    categorical: Mask,
    binned: Bytes,
    has_gaps: Mask | None,
    first: int,
    last: int,
    stages: Floats,
    places: Bytes,
) -> None:
    for r in range(first, last):
        stage = min(r - first, len(stages) - 1)
        for k in range(nodes.column.shape[1]):
            for i in range(len(places)):
                places[i] = 0
            unlearnt_gaps = False
            for node in range(nodes.column.shape[2]):
                j = nodes.column[r, k, node]
                if j != NO_SPLIT:
                    send_down(binned[j], nodes.bin[r, k, node], categorical[j], node, places)
                    if has_gaps is not None:
                        unlearnt_gaps |= has_gaps[j] and nodes.left_share[r, k, node] != OWN_BRANCH
            before, after, values = stages[max(stage - 1, 0), k], stages[stage, k], nodes.value[r, k]
            for i in range(len(places)):
                after[i] = before[i] + values[places[i]]
            if has_gaps is not None and unlearnt_gaps:
                _share_out_gaps(nodes, r, k, categorical, binned, places, after)


@allocating_inner_kernel
def _share_out_gaps(
    nodes: Nodes, r: int, k: int, categorical: Mask, binned: Bytes, places: Bytes, scores: Floats
) -> None:
    """Send each row that stopped at a gap with no branch of its own down the other two, and mend its score."""
    column, split, left_share, values = nodes.column[r, k], nodes.bin[r, k], nodes.left_share[r, k], nodes.value[r, k]
    stopped_at = np.empty(len(values), np.int64)
    for node in range(len(values)):
        stopped_at[node] = -1
    for node in range(len(column)):
        if left_share[node] != OWN_BRANCH:
            stopped_at[BRANCHES * node + 3] = node
    # A stack of the nodes that parts of a row have yet to go down, and the size of each part.
    waiting, shares = np.empty(MAX_DEPTH + 1, np.int64), np.empty(MAX_DEPTH + 1)
    for i in range(len(places)):
        if stopped_at[places[i]] < 0:
            continue
        scores[i] -= values[places[i]]
        waiting[0], shares[0], count = stopped_at[places[i]], 1.0, 1
        while count:
            count -= 1
            node, share = waiting[count], shares[count]
            while node < len(column) and column[node] != NO_SPLIT:
                found, left = binned[column[node], i], BRANCHES * node + 1
                if found != MISSING:
                    goes_left = found == split[node] if categorical[column[node]] else found <= split[node]
                    node = left if goes_left else left + 1
                elif left_share[node] == OWN_BRANCH:
                    node = left + 2
                else:
                    waiting[count], shares[count] = left + 1, share * (1 - left_share[node])
                    count += 1
                    node, share = left, share * left_share[node]
            scores[i] += share * values[node]
