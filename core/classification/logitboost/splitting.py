"""From the histograms of one level of a tree to its splits."""

from typing import NamedTuple

from ...numerics.arrays import Bytes, Integers, Mask
from ...numerics.compiling import inner_kernel
from .binning import MISSING
from .histograms import best_split, combine_histograms
from .packing import Packs
from .responses import LARGEST_RESPONSE, Pairs
from .trees import BRANCHES, NO_SPLIT, Nodes

# How a node gets its histogram.
NOT_NEEDED, FROM_ROWS, FROM_PARENT = 0, 1, 2
# Below this share of a tree's weight, a total may be nothing but the rounding of a subtraction.
NEGLIGIBLE_SHARE = 1e-13


class Totals(NamedTuple):
    """Of the tree that is being grown."""

    histograms: Pairs  # node, part, pack, code
    sums: Pairs  # node
    source: Bytes  # node; the root's is always FROM_ROWS
    unpacked: Pairs  # bin: one column's histogram


class Rules(NamedTuple):
    """Which splits are allowed, and how far a leaf moves the score."""

    counts: Integers  # column: of bins
    categorical: Mask  # column
    step_size: float
    lightest_share: float  # of the tree's weight, for a leaf


@inner_kernel
def complete_histograms(totals: Totals, sizes: Integers, first_node: int, last_node: int) -> None:
    """Leave each node's totals in its first part: the sum of its parts, or its parent's less its siblings'."""
    histograms, source = totals.histograms, totals.source
    for node in range(first_node, last_node):
        if source[node] == FROM_ROWS:
            for part in range(1, histograms.shape[1]):
                combine_histograms(histograms[node, 0], histograms[node, 0], 1.0, histograms[node, part], sizes)
    for node in range(first_node, last_node):
        if source[node] == FROM_PARENT:
            own, parent = histograms[node, 0], (node - 1) // BRANCHES
            whole = parent
            for sibling in range(BRANCHES * parent + 1, BRANCHES * parent + 1 + BRANCHES):
                if source[sibling] == FROM_ROWS:
                    combine_histograms(own, histograms[whole, 0], -1.0, histograms[sibling, 0], sizes)
                    whole = node
            if whole == parent:  # an only child has its parent's totals
                combine_histograms(own, histograms[parent, 0], 0.0, histograms[parent, 0], sizes)


@inner_kernel
def split_level(
    totals: Totals, packs: Packs, rules: Rules, nodes: Nodes, r: int, k: int, first_node: int, last_node: int
) -> None:
    """Split these nodes of round r's tree for class k, and say how their children get their histograms."""
    sums, source, values = totals.sums, totals.source, nodes.value[r, k]
    if first_node == 0:
        first_pack = totals.histograms[0, 0, 0]
        sums[0] = 0
        for code in range(packs.sizes[0]):
            sums[0] += first_pack[code]
        sums[0] += first_pack[MISSING]
        values[0] = _leaf_value(sums[0], rules.step_size)
    negligible, lightest = sums[0].imag * NEGLIGIBLE_SHARE, sums[0].imag * rules.lightest_share
    for node in range(first_node, last_node):
        left = BRANCHES * node + 1
        for child in range(left, left + BRANCHES):
            source[child] = NOT_NEEDED
        # Gaps too light for a leaf were totalled only so that a sibling could be had by subtraction.
        if source[node] == NOT_NEEDED or sums[node].imag <= lightest:
            continue
        histogram, whole = totals.histograms[node, 0], sums[node]
        j, split, gain, left_sum, gaps = best_split(
            histogram, whole, packs, rules.counts, rules.categorical, negligible, lightest, totals.unpacked
        )
        if j == NO_SPLIT:
            continue
        nodes.column[r, k, node], nodes.bin[r, k, node], nodes.gain[r, k, node] = j, split, gain
        sums[left], sums[left + 1], sums[left + 2] = left_sum, whole - gaps - left_sum, gaps
        heaviest = left
        for child in range(left, left + BRANCHES):
            values[child] = values[node]
            if sums[child].imag > negligible:
                values[child] = _leaf_value(sums[child], rules.step_size)
                source[child] = FROM_ROWS
            if sums[child].imag > sums[heaviest].imag:
                heaviest = child
        source[heaviest] = FROM_PARENT
        if gaps.imag <= lightest:
            nodes.left_share[r, k, node] = left_sum.imag / (left_sum.imag + sums[left + 1].imag)
            values[left + 2] = values[node]


@inner_kernel
def _leaf_value(total: complex, step_size: float) -> float:
    return step_size * min(max(total.real / total.imag, -LARGEST_RESPONSE), LARGEST_RESPONSE)
