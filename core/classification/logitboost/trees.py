"""Fitted trees as flat arrays, and how rows find their leaves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bytes, Floats, Integers, Mask
from .binning import MISSING
from .compiling import inner_kernel, kernel

# Node n has three children: 3n+1 (at or below the threshold, or the level), 3n+2 (the rest), 3n+3 (a gap).
BRANCHES = 3
NO_SPLIT = -1
MAX_DEPTH = 4


class Nodes(NamedTuple):
    """Each array is indexed by round, class and node. `value` is what a leaf adds to the score."""

    column: Integers
    bin: Bytes
    gain: Floats
    value: Floats


def empty_nodes(rounds: int, learners: int, depth: int) -> Nodes:
    inner = (rounds, learners, (BRANCHES**depth - 1) // 2)
    value = np.zeros((rounds, learners, BRANCHES * inner[2] + 1))
    return Nodes(np.full(inner, NO_SPLIT, np.int32), np.zeros(inner, np.uint8), np.zeros(inner), value)


@dataclass(frozen=True)
class Trees:
    nodes: Nodes
    categorical: Mask

    def add_scores(self, binned: Bytes, first: int, last: int, stages: Floats) -> None:
        """Add rounds first to last to `stages[0]`; given a stage for each round, keep each running total."""
        _add_scores(self.nodes, self.categorical, binned, first, last, stages)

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
def _add_scores(nodes: Nodes, categorical: Mask, binned: Bytes, first: int, last: int, stages: Floats) -> None:
    places = np.empty(binned.shape[1], np.uint8)
    for r in range(first, last):
        stage = min(r - first, len(stages) - 1)
        for k in range(nodes.column.shape[1]):
            for i in range(len(places)):
                places[i] = 0
            for node in range(nodes.column.shape[2]):
                j = nodes.column[r, k, node]
                if j != NO_SPLIT:
                    send_down(binned[j], nodes.bin[r, k, node], categorical[j], node, places)
            before, after, values = stages[max(stage - 1, 0), k], stages[stage, k], nodes.value[r, k]
            for i in range(len(places)):
                after[i] = before[i] + values[places[i]]
